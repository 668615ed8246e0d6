"""House rules for DR against blasts and collisions, and for vehicles."""

from tableref.core.rules import Example
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.blunt_trauma import blunt_trauma_of, trauma_through_armor
from tableref.rulesets.gurps.harm.hit import Blow, Harm
from tableref.rulesets.gurps.harm.occupants import endangers_occupants
from tableref.rulesets.gurps.harm.protection import (
    StruckArmor,
    blast_dr,
    impact_dr,
    over_a_large_area,
    vital_area_dr,
)
from tableref.rulesets.gurps.notation.damage import EXPLOSIVE, DamageType
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.body import InjuryTolerance
from tableref.rulesets.gurps.state.vehicle import Engine

MOST_COLLISION_DR = 10
ENGINE_BLOCK_DR = 40
MODERN_TL = 8


def _damage(damage: str, location: str = "TORSO", **target: object) -> Example:
    action = {"target": "target", "damage": damage, "location": location}
    return Example("damage", {"combatants": [{"id": "target", **target}], "action": action})


BLAST_DR = GURPS.house(
    "house.blast-dr",
    Text(
        "DR against a blast, averaged with the weakest part",
        "DR против взрыва — среднее с самой слабой зоной",
    ),
    _damage("14 cr ex", armor=[{"dr": 12, "locations": ["TORSO"]}]),
)
BLAST_BLUNT_TRAUMA = GURPS.house(
    "house.blast-blunt-trauma",
    Text("A blast does at least its blunt trauma", "Ранение от взрыва не меньше тупой травмы"),
    _damage("22 cr ex", armor=[{"dr": 20}]),
)
COLLISION_DR_CAP = GURPS.house(
    "house.collision-dr-cap",
    Text("At most DR 10 in a fall or collision", "При падении и столкновении DR не больше 10"),
    Example(
        "fall",
        {
            "combatants": [{"id": "bob", "armor": [{"dr": 8}]}],
            "action": {"target": "bob", "height": 17, "elasticDr": 10},
        },
    ),
)
OCCUPANT_DAMAGE_CRUSHING = GURPS.house(
    "house.occupant-damage-crushing",
    Text(
        "Only crushing damage endangers occupants",
        "Пассажирам угрожают только дробящие повреждения",
    ),
    _damage("15 pi", st=50, sm=3, armor=[{"dr": 5}], vehicle={"otherOccupants": 2}),
)
ENGINE_DR = GURPS.house(
    "house.engine-dr",
    Text("A modern engine has its own DR", "Отдельное DR машинного отсека"),
    _damage("20 pi", "VITALS", st=50, sm=3, armor=[{"dr": 5}], vehicle={}),
)


@blast_dr.amended(BLAST_DR)
def averaged_with_the_weakest_part(guard: StruckArmor, book: int) -> int:
    hit = guard.blow.hit
    if hit.target.vehicle:
        return book
    return over_a_large_area(hit).dr


@trauma_through_armor.amended(BLAST_BLUNT_TRAUMA)
def a_blast_always_bruises(blow: Blow, book: int) -> int:
    damage = blow.hit.damage
    if EXPLOSIVE not in damage.modifiers or damage.type is not DamageType.CRUSHING:
        return book
    # What cover stopped never reached the armor.
    cover = blow.hit.cover.dr if blow.covered and blow.hit.cover else 0
    return blunt_trauma_of(max(0, blow.basic - (cover or 0)), damage.type)


@impact_dr.amended(COLLISION_DR_CAP)
def flesh_stops_regardless(guard: StruckArmor, book: int) -> int:
    who = guard.blow.hit.target
    human = not who.body and who.tolerance is InjuryTolerance.LIVING
    return min(book, MOST_COLLISION_DR) if human else book


@endangers_occupants.amended(OCCUPANT_DAMAGE_CRUSHING)
def only_crushing_spalls(harm: Harm, book: bool) -> bool:
    return book and harm.blow.hit.damage.type is DamageType.CRUSHING


@vital_area_dr.amended(ENGINE_DR)
def engine_block(guard: StruckArmor, book: int) -> int:
    vehicle = guard.blow.hit.target.vehicle
    if vehicle is None or vehicle.vitals_dr is not None or vehicle.tl < MODERN_TL:
        return book
    usual = vehicle.engine in (Engine.COMBUSTION, Engine.ELECTRIC)
    return max(book, ENGINE_BLOCK_DR) if usual else book
