"""Flight, and its forms."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import EffectKind
from tableref.core.text import Text
from tableref.core.timers import Moment
from tableref.rulesets.gurps.basics.clock import STEP_ENDS, Pace, Step, comes_due
from tableref.rulesets.gurps.basics.limbs import useless
from tableref.rulesets.gurps.basics.media import (
    bar_to_flying,
    bring_down,
    height_of,
    is_aloft,
    is_falling,
)
from tableref.rulesets.gurps.basics.mobility import Barred, Intent, bar_to_maneuver
from tableref.rulesets.gurps.conditions.bound import BOUND
from tableref.rulesets.gurps.harm.losing_flight import hit_the_ground
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.turns.move_allowance import air_move, allowance, move_of, top_speed

STUNNED_FLIER = GURPS.assumed(
    "gurps.stunned-flier",
    Text(
        "A stunned flier falls if winged or unable to hover",
        "Оглушённый летун падает, если он крылатый или не умеет зависать",
    ),
)

FLIGHT = GURPS.trait(
    "flight",
    Text("Flight", "Полёт"),
    "B56",
    levels=NO_LEVELS,
    does=Text(
        "Air Move is twice Basic Speed, rounded down.",
        "Движение в воздухе равно удвоенной Базовой скорости с округлением вниз.",
    ),
    also_called=("Полет",),
)


@bar_to_flying.changed_by(FLIGHT, priority=14)
def flies(who: Combatant, level: int, book: Barred | None) -> Barred | None:
    return None


@air_move.changed_by(FLIGHT, priority=14)
def twice_basic_speed(who: Combatant, level: int, book: int) -> int:
    return int(2 * who.basic_speed)


def _form(id: str, form: Text, does: Text, *names: str, verified: bool = True) -> EffectKind:
    return GURPS.trait(
        f"flight-{id}",
        Text(f"Flight ({form.en})", f"Полёт ({form.ru})"),
        "B56",
        verified=verified,
        levels=NO_LEVELS,
        includes=(FLIGHT,),
        does=does,
        also_called=names,
    )


SLOW_FLIGHT = _form(
    "slow",
    Text("Slow", "медленный"),
    Text(
        "Air Move is Basic Speed, rounded down.",
        "Движение в воздухе равно Базовой скорости с округлением вниз.",
    ),
)


@air_move.changed_by(SLOW_FLIGHT, priority=24)
def basic_speed(who: Combatant, level: int, book: int) -> int:
    return int(who.basic_speed)


SLOWEST_FLIGHT = _form(
    "move-1",
    Text("Slow, Move 1", "Движение 1"),
    Text("Air Move is 1.", "Движение в воздухе равно 1."),
)


@air_move.changed_by(SLOWEST_FLIGHT, priority=34)
def one_yard(who: Combatant, level: int, book: int) -> int:
    return 1


WINGED = _form(
    "winged",
    Text("Winged", "крылья"),
    Text(
        "Flies, but not while stunned, pinned, bound, held by a wing or with a wing crippled.",
        "Летает, но не при оглушении, удержании, в путах, при захвате крыла или его увечье.",
    ),
    "Winged Flight",
    "Flight (Wings)",
    "Flight (Small Wings)",
    "Крылатый полёт",
    verified=False,
)


@bar_to_flying.changed_by(WINGED, priority=24)
def needs_wings(who: Combatant, level: int, book: Barred | None) -> Barred | None:
    stopped = (*useless(who), *(hold.location for hold in who.held_by))
    if who.pinned or BOUND.level(who) or any("WING" in id or "КРЫЛ" in id for id in stopped):
        return Barred(WINGED.rule, _NO_WING(name=who.name))
    return _if_stunned(who) or book


CANNOT_HOVER = _form(
    "cannot-hover",
    Text("Cannot Hover", "без зависания"),
    Text(
        "Above the ground, must fly at a quarter of top speed or more. Falls on Doing Nothing.",
        "Над землёй летит не медленнее четверти предельной скорости. При бездействии падает.",
    ),
    verified=False,
)


@bar_to_flying.changed_by(CANNOT_HOVER, priority=34)
def needs_its_wits(who: Combatant, level: int, book: Barred | None) -> Barred | None:
    return book or _if_stunned(who)


@bar_to_maneuver.changed_by(CANNOT_HOVER, priority=14)
def must_keep_moving(intent: Intent, level: int, book: Barred | None) -> Barred | None:
    who = intent.who
    if book or not height_of(who) or allowance(who, intent.maneuver) >= _least_yards(who):
        return book
    return Barred(CANNOT_HOVER.rule, _TOO_SLOW(name=who.name, yards=_least_yards(who)))


@CANNOT_HOVER.at(Moment.TURN_ENDS, priority=14)
def stalls(play: Play, id: str, level: int, amount: int) -> None:
    """A caller need not report every move, so a maneuver with room for it is taken to fly on."""
    who = play[id]
    if not height_of(who) or not is_aloft(who):
        return
    if who.maneuver is Maneuver.DO_NOTHING:
        bring_down(play, id)
    elif (short := _least_yards(who) - who.turn.yards) > 0:
        play.note(CANNOT_HOVER.rule, _FLIES_ON, id, yards=short)


@comes_due
def a_fall_ends(who: Combatant) -> int | None:
    return 1 if who.motion and not who.vehicle and is_falling(who) else None


@STEP_ENDS.then(priority=9)
def falls_as_time_passes(play: Play, step: Step) -> None:
    """In a fight, the end of a turn sees to it."""
    if step.spent.pace is not Pace.FIGHTING and a_fall_ends(step.who):
        hit_the_ground(play, step.who.id)


def _least_yards(who: Combatant) -> int:
    """Full Move is always enough, or a very fast flier could never get under way."""
    return min(move_of(who), -(-top_speed(who) // 4))


def _if_stunned(who: Combatant) -> Barred | None:
    return Barred(STUNNED_FLIER, _STUNNED(name=who.name)) if who.stunned else None


_NO_WING = Text(
    "{name} cannot fly with a wing crippled or held.",
    "{name} не может лететь: крыло покалечено или схвачено.",
)
_STUNNED = Text("{name} cannot fly while stunned.", "{name} не может лететь из-за оглушения.")
_TOO_SLOW = Text(
    "{name} cannot hover, and needs a maneuver that covers {yards:yard|yards}.",
    "{name} не умеет зависать: нужен манёвр, в котором можно пролететь {yards:ярд|ярда|ярдов}.",
)
_FLIES_ON = Text(
    "{name} cannot hover, and flies on for {yards:yard|yards}.",
    "{name} не умеет зависать и пролетает ещё {yards:ярд|ярда|ярдов}.",
).in_plain_sight("yards")
