"""Quick and Regular Contests, for any rule that calls for one."""

from collections.abc import Callable
from enum import auto
from typing import NamedTuple

from tableref.core.keys import RollKind
from tableref.core.model import Choice
from tableref.core.rules import Rule
from tableref.core.tally import NamedModifier, Score
from tableref.core.telling import lines_telling_of, score_telling_of
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.success import Verdict, success_alone, success_roll
from tableref.rulesets.gurps.ruleset import GURPS, Play

CONTESTS = GURPS.rule("gurps.contest", Text("Contest", "Состязание"), "B348")
EXTREME_SCORES = GURPS.rule(
    "gurps.extreme-scores", Text("Extreme scores brought to 10", "Приведение значений к 10"), "B349"
)
OPPOSITION = RollKind("opposition", Text("Opposing roll", "Бросок соперника"), CONTESTS, under=True)

TO_TEN = NamedModifier(EXTREME_SCORES, shows_zero=True)


class Winner(Choice):
    """Who won a contest."""

    ACTOR = auto()
    """ru: Действующий"""
    OPPONENT = auto()
    """ru: Соперник"""
    TIE = auto()
    """ru: Ничья"""


class Victory(NamedTuple):
    winner: Winner
    margin: int


def quick_contest(play: Play, actor: Score, opponent: Score) -> Victory:
    ours = success_roll(play, actor, standing)
    theirs = success_roll(play, opponent, lambda verdict: victory(ours, verdict))
    return victory(ours, theirs)


def victory(actor: Verdict, opponent: Verdict) -> Victory:
    """A success beats a failure, even one whose margin looks better: 17 fails at any skill."""
    if standing(actor) == standing(opponent):
        return Victory(Winner.TIE, 0)
    if standing(actor) > standing(opponent):
        return Victory(Winner.ACTOR, max(1, actor.margin - opponent.margin))
    return Victory(Winner.OPPONENT, max(1, opponent.margin - actor.margin))


def regular_contest(play: Play, scores: Callable[[Play], tuple[Score, Score]]) -> Winner:
    """Both roll until exactly one succeeds. `scores` is called anew for each round."""

    def one_round(play: Play) -> Winner | None:
        first, second = scores(play)
        # Whether a score was brought to 10 at all depends on the other.
        ours, theirs = (
            success_roll(play, score_telling_of(score, other.who), success_alone).succeeded
            for score, other in ((first, second), (second, first))
        )
        if ours == theirs:
            return None
        return Winner.ACTOR if ours else Winner.OPPONENT

    return play.until(one_round)


def are_extreme(first: int, second: int) -> bool:
    return max(first, second) <= 6 or min(first, second) >= 14


def brought_to_ten(first: int, second: int) -> tuple[int, int]:
    """The lower score becomes 10. The other keeps its lead, or above 20 its ratio."""
    lower = min(first, second)
    if lower > 20:
        return first * 10 // lower, second * 10 // lower
    return first - lower + 10, second - lower + 10


def adjusted_if_extreme(play: Play, actor: Score, opponent: Score) -> tuple[Score, Score]:
    if not are_extreme(actor.total, opponent.total):
        return actor, opponent
    return at_ten(play, actor, opponent, EXTREME_SCORES)


def at_ten(play: Play, actor: Score, opponent: Score, rule: Rule) -> tuple[Score, Score]:
    """Both scores brought to 10, in the name of the rule that calls for it."""

    def moved(score: Score, to: int, other: Score) -> Score:
        who = play[score.who] if score.who else None
        lines = TO_TEN.lines(play.book, who, to - score.total, rule=rule)
        return score.plus(*lines_telling_of(lines, other.who))

    ours, theirs = brought_to_ten(actor.total, opponent.total)
    return moved(actor, ours, opponent), moved(opponent, theirs, actor)


def standing(verdict: Verdict) -> tuple[bool, int]:
    return verdict.succeeded, verdict.margin
