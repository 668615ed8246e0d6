"""A torn muscle, from a critical miss."""

from dataclasses import replace

from tableref.core.effects import Adds
from tableref.core.events import Fact
from tableref.core.moments import afflict
from tableref.core.text import Text
from tableref.core.timers import Moment, Timer
from tableref.rulesets.gurps.basics.clock import AS_TURN_BEGINS
from tableref.rulesets.gurps.basics.tags import MELEE_TAG, RANGED_TAG
from tableref.rulesets.gurps.harm.locations import part_name
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import BodyPart

TORN_MUSCLE = GURPS.rule(
    "gurps.torn-muscle", Text("Torn muscle", "Разрыв мышцы"), "B557", verified=False
)

WINCING = GURPS.effect(
    "wincing",
    TORN_MUSCLE,
    *(Adds(to=roll, value=-1) for roll in (MELEE_TAG, RANGED_TAG, "feint", "defense")),
    kept_in="wincing",
)
GURPS.timer(Timer("wincing", None, AS_TURN_BEGINS, Moment.TURN_BEGINS))

TORN_LIMB = GURPS.effect(
    "torn-limb",
    TORN_MUSCLE,
    does=Text(
        "The limbs in `tornMuscles` are at -3, and mend at full HP.",
        "Конечности из `tornMuscles` получают −3 и заживают при полных HP.",
    ),
    kept_in="torn_muscles",
)


@TORN_LIMB.at(Moment.TURN_BEGINS, priority=10)
def mends_at_full_hp(play: Play, id: str, level: int, amount: int) -> None:
    if play[id].current_hp >= play[id].hp:
        play.emit(AS_TURN_BEGINS, id, torn_muscles=())


def tear_muscle(play: Play, id: str, limb: BodyPart) -> None:
    torn = tuple(dict.fromkeys((*play[id].torn_muscles, limb.id)))[-100:]
    tearing = _TORN(part=part_name(limb.id))
    play.emit(tearing, id, torn_muscles=torn)
    afflict(play, id, WINCING, seconds=2, fact=replace(tearing, part_of=tearing))


_TORN = Fact(
    "muscle-torn",
    Text("{name} tears a muscle in the {part}.", "{name} получает разрыв мышцы ({part})."),
)
