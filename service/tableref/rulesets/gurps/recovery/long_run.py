"""Running for some time out of a fight."""

from enum import auto

from tableref.core.model import Choice
from tableref.rulesets.gurps.basics.clock import (
    MINUTE,
    STEP_ENDS,
    Spent,
    Step,
    comes_due_as_spent,
    count,
    left_of,
)
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.resilience import tires
from tableref.rulesets.gurps.state.turn import SPRINT_BETWEEN_ROLLS
from tableref.rulesets.gurps.turns.exertion import goes_on
from tableref.rulesets.gurps.turns.running import roll_for_running


class RunningPace(Choice):
    """How hard someone runs."""

    PACED = auto()
    """ru: Размеренный бег"""
    SPRINT = auto()
    """ru: Спринт"""


BETWEEN_ROLLS = {RunningPace.PACED: MINUTE, RunningPace.SPRINT: SPRINT_BETWEEN_ROLLS}


def _runs(who: Combatant, spent: Spent) -> bool:
    return bool(spent.running) and tires(who) and not (who.helpless or who.vehicle) and who.dx > 0


@comes_due_as_spent
def a_roll_for_running(play: Play, who: Combatant, spent: Spent) -> int | None:
    return left_of(spent.running, who.counted.running) if _runs(who, spent) else None


@STEP_ENDS.then(priority=77)
def running_tires(play: Play, step: Step) -> None:
    who = play[step.who.id]
    if not (_runs(step.who, step.spent) and _runs(who, step.spent)):
        count(play, who.id, running=0)
        return
    seconds = who.counted.running + step.seconds
    due = seconds >= step.spent.running
    count(play, who.id, running=0 if due else seconds)
    if due and goes_on(play, who.id):
        roll_for_running(play, who.id)
