"""House rules for suppression fire and Quick-Shot."""

from tableref.core.rules import Example
from tableref.core.text import Text
from tableref.rulesets.gurps.ranged.declaring import Haste, bought_off, quick_shot
from tableref.rulesets.gurps.ranged.examples import KNIFE, RIFLE, armed_with, two_attacks
from tableref.rulesets.gurps.ranged.suppression import (
    Barrage,
    catches_latecomers,
    may_suppress,
    suppression_cap,
)
from tableref.rulesets.gurps.ruleset import GURPS

_LIGHT_RIFLE = RIFLE | {"damage": "2d pi"}
_KNIVES = [KNIFE, KNIFE | {"id": "spare"}]


def _suppressing(**zone: int) -> Example:
    targets = [{"target": "bob", "distance": 5}]
    return Example("suppress", armed_with([_LIGHT_RIFLE], zones=[zone], targets=targets))


NARROW_SUPPRESSION = GURPS.house(
    "house.narrow-suppression",
    Text("Suppressing a one-yard zone", "Подавление одноярдовой зоны"),
    _suppressing(shots=10, width=1),
)
SLOW_SUPPRESSION = GURPS.house(
    "house.slow-suppression",
    Text("Suppressing with RoF 1-4", "Подавление при скорострельности 1–4"),
    _suppressing(shots=3),
)
QUICK_SHOT_THROWN = GURPS.house(
    "house.quick-shot-thrown",
    Text("Quick-Shot with thrown weapons", "Быстрый выстрел для метательного оружия"),
    Example("quick-shot", two_attacks(_KNIVES, quickShot=11)),
)
QUICK_SHOT_CAP = GURPS.house(
    "house.quick-shot-cap",
    Text("Quick-Shot up to default + 3", "Быстрый выстрел не выше уровня по умолчанию + 3"),
    Example("quick-shot", two_attacks([_LIGHT_RIFLE], quickShot=14)),
)

MOST_LEVELS = 3


@may_suppress.amended(NARROW_SUPPRESSION)
def a_narrow_zone(barrage: Barrage, book: bool) -> bool:
    return book or (barrage.width == 1 and not barrage.slow)


@may_suppress.amended(SLOW_SUPPRESSION, after=NARROW_SUPPRESSION)
def slow_fire(barrage: Barrage, book: bool) -> bool:
    return book or (barrage.width == 1 and barrage.slow)


@suppression_cap.amended(NARROW_SUPPRESSION)
def denser_fire(barrage: Barrage, book: int | None) -> int | None:
    return book + 2 if book and barrage.width == 1 and not barrage.slow else book


@suppression_cap.amended(SLOW_SUPPRESSION, after=NARROW_SUPPRESSION)
def eight_at_best(barrage: Barrage, book: int | None) -> int | None:
    return 8 if barrage.slow else book


@catches_latecomers.amended(SLOW_SUPPRESSION)
def only_those_already_there(barrage: Barrage, book: bool) -> bool:
    return book and not barrage.slow


@quick_shot.amended(QUICK_SHOT_THROWN)
def for_throws_too(haste: Haste, book: int | None) -> int | None:
    return bought_off(haste)


@quick_shot.amended(QUICK_SHOT_CAP, after=QUICK_SHOT_THROWN)
def three_levels_at_most(haste: Haste, book: int | None) -> int | None:
    return book and min(book, MOST_LEVELS)
