"""Whether a combatant may move, change posture or turn, and which maneuvers are open to them."""

from typing import NamedTuple

from tableref.core.errors import Illegal
from tableref.core.hooks import Quality, quality
from tableref.core.rules import Rule
from tableref.core.text import Words
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import Deed, Maneuver


class Barred(NamedTuple):
    """The reason for a refusal."""

    rule: Rule
    why: Words
    accepted: Words | None = None


class Intent(NamedTuple):
    """A maneuver that is about to be begun or held."""

    who: Combatant
    maneuver: Maneuver
    deed: Deed | None = None
    """What one of its attacks is about to be spent on, if that is known."""


@quality
def bar_to_maneuver(intent: Intent) -> Barred | None:
    """It is never asked about Do Nothing."""
    return None


@quality
def bar_to_moving(who: Combatant) -> Barred | None:
    """It bars a step, a slam and a retreat too."""
    return None


@quality
def bar_to_changing_posture(who: Combatant) -> Barred | None:
    return None


@quality
def bar_to_turning(who: Combatant) -> Barred | None:
    return None


def require_unbarred(
    bar: Quality[Combatant, Barred | None], who: Combatant, field: str = "action"
) -> None:
    if barred := bar(who):
        raise Illegal(barred.rule, barred.why, field, barred.accepted)


def is_open(who: Combatant, maneuver: Maneuver, deed: Deed | None = None) -> bool:
    return maneuver is Maneuver.DO_NOTHING or not bar_to_maneuver(Intent(who, maneuver, deed))


def require_open(who: Combatant, maneuver: Maneuver, deed: Deed | None = None) -> None:
    if maneuver is Maneuver.DO_NOTHING or not who.borne:
        return
    if barred := bar_to_maneuver(Intent(who, maneuver, deed)):
        others = ", ".join(other for other in Maneuver if is_open(who, other, deed))
        raise Illegal(barred.rule, barred.why, "action.maneuver", barred.accepted or others)
