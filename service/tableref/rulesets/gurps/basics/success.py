"""The success roll: 3d against a score."""

from collections.abc import Callable, Hashable, Mapping
from enum import auto
from functools import partial
from typing import NamedTuple

from tableref.core.custom.tables import ReplaceableRows
from tableref.core.dice import THREE_DICE
from tableref.core.errors import Illegal
from tableref.core.keys import RollKind
from tableref.core.model import Choice
from tableref.core.tally import Score
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook

SUCCESS_ROLL = GURPS.rule("gurps.success-roll", Text("Success roll", "Бросок успеха"), "B343")
LEAST_SKILL = GURPS.rule(
    "gurps.minimum-skill", Text("No roll below 3", "Ниже 3 бросок невозможен"), "B345"
)
CHECK = RollKind("check", Text("Success roll", "Бросок успеха"), SUCCESS_ROLL, under=True)


class Result(Choice):
    """How a success roll came out."""

    CRITICAL_SUCCESS = auto()
    """ru: Критический успех"""
    SUCCESS = auto()
    """ru: Успех"""
    FAILURE = auto()
    """ru: Провал"""
    CRITICAL_FAILURE = auto()
    """ru: Критический провал"""


RESULT_WORDS = {
    Result.CRITICAL_SUCCESS: Text("critical success", "критический успех"),
    Result.SUCCESS: Text("success", "успех"),
    Result.FAILURE: Text("failure", "провал"),
    Result.CRITICAL_FAILURE: Text("critical failure", "критический провал"),
}


class Verdict(NamedTuple):
    result: Result
    margin: int
    rolled: int

    @property
    def succeeded(self) -> bool:
        return self.result in (Result.SUCCESS, Result.CRITICAL_SUCCESS)

    @property
    def margin_of_success(self) -> int:
        """Never negative, though a 3 or 4 succeeds at a lower score."""
        return max(0, self.margin)


Judge = Callable[[int, int], Verdict]
Adjusted = Callable[[Judge, int, int], Verdict]
"""A rule's own verdict on a skill and a roll, built on that of the table in force."""


class Thresholds(NamedTuple):
    """The highest rolls that are a critical success and a success, and the lowest that is a
    critical failure."""

    critical_success: int
    success: int
    critical_failure: int

    def result(self, rolled: int) -> Result:
        rolled = min(max(rolled, 3), 18)
        if rolled <= self.success:
            return Result.CRITICAL_SUCCESS if rolled <= self.critical_success else Result.SUCCESS
        return Result.CRITICAL_FAILURE if rolled >= self.critical_failure else Result.FAILURE


CUSTOM_THRESHOLDS = ReplaceableRows[int, Thresholds]("success-roll")
PRINTED_SKILLS = range(3, 19)
LEAST_SCORE = 3


def judge(skill: int, rolled: int) -> Verdict:
    """By the printed table. A rule takes `judge_under(book)`, which knows of own rows."""
    if rolled <= 4 or (rolled == 5 and skill >= 15) or (rolled == 6 and skill >= 16):
        result = Result.CRITICAL_SUCCESS
    elif rolled == 18 or (rolled == 17 and skill <= 15) or rolled >= skill + 10:
        result = Result.CRITICAL_FAILURE
    elif rolled == 17 or rolled > skill:
        result = Result.FAILURE
    else:
        result = Result.SUCCESS
    return Verdict(result, skill - rolled, rolled)


def judge_under(book: Rulebook) -> Judge:
    own = CUSTOM_THRESHOLDS.of(book)
    return partial(_judge_by_rows, own.rows) if own else judge


def custom_thresholds(rows: Mapping[int, Thresholds], skill: int) -> Thresholds | None:
    """Above 18 the nearest row below holds. Below 3, that for 3 goes on as the book's does."""
    if skill >= PRINTED_SKILLS[-1]:
        return rows.get(max((n for n in rows if PRINTED_SKILLS[-1] <= n <= skill), default=0))
    short = PRINTED_SKILLS[0] - skill
    if short <= 0 or PRINTED_SKILLS[0] not in rows:
        return rows.get(skill)
    critical, success, failure = rows[PRINTED_SKILLS[0]]
    success = max(3, critical, success - short)
    # A 17 or 18 is critical for being that roll, and not for its margin.
    return Thresholds(
        critical, success, failure if failure >= 17 else max(success + 1, failure - short)
    )


def _judge_by_rows(rows: Mapping[int, Thresholds], skill: int, rolled: int) -> Verdict:
    row = custom_thresholds(rows, skill)
    return Verdict(row.result(rolled), skill - rolled, rolled) if row else judge(skill, rolled)


def missed_by_one(book: Rulebook, verdict: Verdict) -> bool:
    """Not a critical failure, nor a roll such as 17 that one more point would not have saved."""
    near = verdict.margin == -1 and verdict.result is Result.FAILURE
    return near and judge_under(book)(verdict.rolled, verdict.rolled).succeeded


def only_a_wide_miss(book: Rulebook, verdict: Verdict) -> bool:
    """Whether a critical failure is one only for having missed by 10 or more."""
    if verdict.margin > -10 or verdict.rolled >= 17:
        return False
    by_nine = judge_under(book)(verdict.rolled - 9, verdict.rolled)
    return by_nine.result is not Result.CRITICAL_FAILURE


def result_alone(verdict: Verdict) -> Result:
    return verdict.result


def success_alone(verdict: Verdict) -> bool:
    return verdict.succeeded


def success_roll(
    play: Play,
    score: Score,
    matters: Callable[[Verdict], Hashable] = result_alone,
    judged_by: Judge = judge,
    *,
    adjusted: Adjusted | None = None,
) -> Verdict:
    """Roll against a score, however low. `matters` is all that the caller reads of the verdict.
    A judge of the caller's passes over a table's own critical ranges; `adjusted` builds on them."""
    own = play.book.custom_tables.get(CUSTOM_THRESHOLDS.id) if judged_by is judge else None
    judged = partial(_judge_by_rows, own.rows) if own else judged_by
    printed: Judge = judge
    if adjusted:
        judged, printed = partial(adjusted, judged), partial(adjusted, printed)
    rolled = play.roll(score, THREE_DICE, lambda total: matters(judged(score.total, total)))
    verdict = judged(score.total, rolled)
    play.judge(verdict.result, verdict.margin)
    if own and verdict.result is not printed(score.total, rolled).result:
        blanks = {"title": own.rule.title, "roll": score.kind.label}
        play.note(
            own.rule, _BY_CUSTOM_ROWS, score.who, result=RESULT_WORDS[verdict.result], **blanks
        )
    return verdict


def require_a_chance(score: Score) -> None:
    """Nobody may choose to try something at less than 3."""
    if score.total < LEAST_SCORE:
        raise Illegal(LEAST_SKILL, _NO_CHANCE(score=score.total), "action", _THREE_UP)


_NO_CHANCE = Text(
    "Effective skill is {score}, which allows no roll.",
    "Эффективный навык равен {score}, бросок невозможен.",
)
_THREE_UP = Text("an effective skill of 3 or more", "эффективный навык от 3")
_BY_CUSTOM_ROWS = Text(
    '{roll}: by "{title}", this is a {result}.', "{roll}: по правилу «{title}» это {result}."
)
