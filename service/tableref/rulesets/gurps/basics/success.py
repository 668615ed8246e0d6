"""The success roll: 3d against a score."""

from collections.abc import Callable, Hashable
from enum import auto
from typing import NamedTuple

from tableref.core.dice import THREE_DICE
from tableref.core.errors import Illegal
from tableref.core.keys import RollKind
from tableref.core.model import Choice
from tableref.core.tally import Score
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS, Play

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


def judge(skill: int, rolled: int) -> Verdict:
    if rolled <= 4 or (rolled == 5 and skill >= 15) or (rolled == 6 and skill >= 16):
        result = Result.CRITICAL_SUCCESS
    elif rolled == 18 or (rolled == 17 and skill <= 15) or rolled >= skill + 10:
        result = Result.CRITICAL_FAILURE
    elif rolled == 17 or rolled > skill:
        result = Result.FAILURE
    else:
        result = Result.SUCCESS
    return Verdict(result, skill - rolled, rolled)


def result_alone(verdict: Verdict) -> Result:
    return verdict.result


def success_alone(verdict: Verdict) -> bool:
    return verdict.succeeded


def success_roll(
    play: Play,
    score: Score,
    matters: Callable[[Verdict], Hashable] = result_alone,
    judged_by: Judge = judge,
) -> Verdict:
    """Roll against a score, however low. `matters` is all that the caller reads of the verdict."""
    rolled = play.roll(score, THREE_DICE, lambda total: matters(judged_by(score.total, total)))
    verdict = judged_by(score.total, rolled)
    play.judge(verdict.result, verdict.margin)
    return verdict


def require_a_chance(score: Score) -> None:
    """Nobody may choose to try something at less than 3."""
    if score.total < 3:
        raise Illegal(LEAST_SKILL, _NO_CHANCE(score=score.total), "action", _THREE_UP)


_NO_CHANCE = Text(
    "Effective skill is {score}, which allows no roll.",
    "Эффективный навык равен {score}, бросок невозможен.",
)
_THREE_UP = Text("an effective skill of 3 or more", "эффективный навык от 3")
