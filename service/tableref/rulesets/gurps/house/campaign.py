"""House rules for marches, retreats, Charisma and the sound of gunfire."""

from tableref.core.rules import Example
from tableref.core.text import Text
from tableref.rulesets.gurps.mass_combat.after_battle import (
    Battle,
    battle_example,
    can_be_pursued,
    loser_recovers,
)
from tableref.rulesets.gurps.mass_combat.march import (
    Mobility,
    forced_march_multiplier,
    march_example,
    travels_as_vehicles,
)
from tableref.rulesets.gurps.point_costs.charisma import charisma_cost
from tableref.rulesets.gurps.ranged.rapid_fire import BURSTS, rapid_fire_bonus
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.senses.hearing import NOISE, Noise, hearing_example

MOTOR_MARCH = GURPS.house(
    "house.motor-march",
    Text("Mechanized and Motorized marches", "Марш механизированных и моторизованных войск"),
    Example("march", march_example(forcedMarchMultiplier=1.5)),
)
FAST_RETREAT = GURPS.house(
    "house.fast-retreat",
    Text("A faster force gets away", "Более быстрые войска уходят от преследования"),
    Example("after-battle", battle_example(80, retreatMargin=5)),
)
CHARISMA_COST = GURPS.house(
    "house.charisma-cost",
    Text("Charisma costs 10 points a level", "Харизма стоит 10 очков за уровень"),
    Example("charisma-cost", {"action": {"levels": 3}}),
)
HEAR_GUNFIRE = GURPS.house(
    "house.hear-gunfire",
    Text("A burst is easier to hear", "Очередь легче услышать"),
    Example("hear", hearing_example(gunfire={"shots": 10, "silencer": "ORDINARY"})),
)

_ON_ENGINES = (Mobility.MECHANIZED, Mobility.MOTORIZED)
_ORDERLY_RETREAT_MARGIN = 5


@forced_march_multiplier.amended(MOTOR_MARCH)
def engines_do_not_tire(mobility: Mobility, book: float | None) -> float | None:
    return 2.5 if mobility in _ON_ENGINES else book


@travels_as_vehicles.amended(MOTOR_MARCH)
def an_unguarded_column_just_drives(mobility: Mobility, book: bool) -> bool:
    return book or mobility in _ON_ENGINES


@can_be_pursued.amended(FAST_RETREAT)
def the_faster_cannot_be_caught(battle: Battle, book: bool) -> bool:
    return book and not _outpaces(battle)


@loser_recovers.amended(FAST_RETREAT)
def an_orderly_retreat_saves_its_wounded(battle: Battle, book: bool) -> bool:
    return book or (_outpaces(battle) and battle.retreat_margin >= _ORDERLY_RETREAT_MARGIN)


@charisma_cost.amended(CHARISMA_COST)
def ten_points_a_level(levels: int, book: int) -> int:
    return 10 * levels


@BURSTS.read_by
@NOISE.line(HEAR_GUNFIRE)
def volume_of_fire(noise: Noise, book: Rulebook | None = None) -> int | None:
    gunfire = noise.gunfire
    return rapid_fire_bonus(gunfire.shots * gunfire.pellets, book) or None if gunfire else None


def _outpaces(battle: Battle) -> bool:
    return battle.loser_got_away and (battle.loser.speed or 0) > (battle.victor.speed or 0)
