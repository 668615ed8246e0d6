"""House rules for dodging what covers an area."""

from tableref.core.rules import Example
from tableref.core.text import Text
from tableref.rulesets.gurps.blasts.evading import Peril, may_dodge_an_area
from tableref.rulesets.gurps.blasts.stun_grenade import RESISTING, Flashed
from tableref.rulesets.gurps.ruleset import GURPS

_DODGED = {"rolls": [{"key": "defense", "faces": [2, 2, 3]}]}

VEHICLE_DODGE_AREA = GURPS.house(
    "house.vehicle-dodge-area",
    Text("A vehicle may dodge an area attack", "Транспорт уклоняется от атак по площади"),
    Example(
        "explode",
        {
            "combatants": [{"id": "car", "st": 50, "vehicle": {"skill": 14, "handling": 1}}],
            "action": {"damage": "36 cr ex", "targets": [{"target": "car", "distance": 2}]},
            "dice": _DODGED,
        },
    ),
)
FLASHBANG_DODGE = GURPS.house(
    "house.flashbang-dodge",
    Text("Bracing against a stun grenade", "Подготовка к светошумовой гранате"),
    Example(
        "stun-grenade",
        {
            "combatants": [{"id": "bob"}],
            "action": {"targets": [{"target": "bob", "distance": 2}]},
            "dice": _DODGED,
        },
    ),
)


@may_dodge_an_area.amended(VEHICLE_DODGE_AREA)
def swerving(peril: Peril, book: bool) -> bool:
    return book or peril.who.vehicle is not None


@may_dodge_an_area.amended(FLASHBANG_DODGE, after=VEHICLE_DODGE_AREA)
def shutting_eyes_and_ears(peril: Peril, book: bool) -> bool:
    return book or peril.flash


@RESISTING.line(FLASHBANG_DODGE)
def braced_for_it(flashed: Flashed) -> int | None:
    return 1 if flashed.dodged else None
