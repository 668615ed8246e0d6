"""Being caught in a Binding."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.mobility import (
    Barred,
    Intent,
    bar_to_changing_posture,
    bar_to_maneuver,
    bar_to_moving,
    bar_to_turning,
)
from tableref.rulesets.gurps.basics.skills import HINDRANCES, Attempt, is_held_by
from tableref.rulesets.gurps.basics.voice import can_speak
from tableref.rulesets.gurps.harm.binding import BINDING, is_engulfed
from tableref.rulesets.gurps.harm.courses import BORNE_WITH
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.ailments import AilmentKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Stance, is_pinned
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Maneuver

BOUND = BORNE_WITH[AilmentKind.BINDING] = GURPS.effect(
    "bound",
    BINDING,
    does=Text(
        "Comes with a Binding in `ailments`. Is at −4 DX, and cannot move, turn or change posture.",
        "Есть у того, у кого в `ailments` путы. −4 к DX; нельзя двигаться, поворачиваться и менять"
        " положение.",
    ),
    levels=NO_LEVELS,
)

_ON_THE_MOVE = (Maneuver.MOVE, Maneuver.MOVE_AND_ATTACK, Maneuver.CHANGE_POSTURE)


@HINDRANCES.line(BINDING)
def entangled(attempt: Attempt) -> int | None:
    """It is the penalty of a grapple, and so does not add to one."""
    hindered = attempt.ability.attribute is Attribute.DX and BOUND.level(attempt.who)
    return -4 if hindered and not is_held_by(attempt.who) else None


@bar_to_moving.changed_by(BOUND, priority=95)
@bar_to_turning.changed_by(BOUND, priority=95)
@bar_to_changing_posture.changed_by(BOUND, priority=95)
def rooted(who: Combatant, level: int, book: Barred | None) -> Barred | None:
    return Barred(BINDING, _ROOTED(name=who.name), _BREAK_FREE)


@bar_to_maneuver.changed_by(BOUND, priority=95)
def goes_nowhere(intent: Intent, level: int, book: Barred | None) -> Barred | None:
    return rooted(intent.who, level, book) if intent.maneuver in _ON_THE_MOVE else book


@can_speak.changed_by(BOUND, priority=55)
def smothered(who: Combatant, level: int, book: bool) -> bool:
    return book and not is_engulfed(who)


@is_pinned.changed_by(BOUND, priority=15)
def engulfed(who: Stance, level: int, book: bool) -> bool:
    return book or (isinstance(who, Combatant) and is_engulfed(who))


_ROOTED = Text("{name} is bound to the spot.", "{name} в путах и не может сдвинуться с места.")
_BREAK_FREE = Text("first the action `break-free`", "сначала вырваться (`break-free`)")
