"""Traits that change how fast one goes, or how one lands."""

from fractions import Fraction

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import is_worn
from tableref.rulesets.gurps.basics.media import bar_to_flying, medium_of
from tableref.rulesets.gurps.basics.mobility import Barred
from tableref.rulesets.gurps.harm.fall import YARDS_SAVED, can_land_softly, yards_spared
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import MoveMedium
from tableref.rulesets.gurps.traits.insubstantiality import INSUBSTANTIAL
from tableref.rulesets.gurps.turns.maneuvers import extra_maneuvers
from tableref.rulesets.gurps.turns.move_allowance import (
    air_move,
    ground_move,
    speed_multiple,
    water_move,
)

_ALSO_CALLED = {
    MoveMedium.GROUND: (
        "Enhanced Move",
        "Enhanced Move (Land)",
        "Enhanced Move (Running)",
        "Увеличенное движение",
        "Увеличенное движение (по земле)",
    ),
    MoveMedium.AIR: ("Enhanced Move (Flight)", "Увеличенное движение (по воздуху)"),
    MoveMedium.WATER: ("Enhanced Move (Swimming)", "Увеличенное движение (в воде)"),
}


def _enhanced_move(medium: MoveMedium, russian: str, priority: int) -> None:
    id, english = f"enhanced-move-{medium.lower()}", medium.capitalize()
    whole = GURPS.trait(
        id,
        Text(f"Enhanced Move ({english})", f"Увеличенное движение ({russian})"),
        "B52",
        levels=range(1, 21),
        does=Text(
            "Each level doubles top speed in this medium. Going straight, speed rises by Move each"
            " second.",
            "Каждый уровень удваивает предельную скорость в этой среде. При движении по прямой"
            " скорость каждую секунду растёт на величину Движения.",
        ),
        also_called=(
            f"Enhanced Move ({english} Speed)",
            f"Ускоренное движение ({russian})",
            *_ALSO_CALLED[medium],
        ),
    )
    half = GURPS.trait(
        f"{id}-half",
        Text(
            f"Enhanced Move ({english}), half level",
            f"Увеличенное движение ({russian}), пол-уровня",
        ),
        "B52",
        levels=NO_LEVELS,
        does=Text(
            "Top speed in this medium is × 1.5, on top of any whole levels.",
            "Предельная скорость в этой среде × 1,5, сверх целых уровней.",
        ),
    )

    @speed_multiple.changed_by(whole, priority=priority)
    def doubles(who: Combatant, level: int, book: Fraction) -> Fraction:
        return book * (1 << level) if medium_of(who) is medium else book

    @speed_multiple.changed_by(half, priority=priority + 10)
    def half_as_much_again(who: Combatant, level: int, book: Fraction) -> Fraction:
        return book * 3 / 2 if medium_of(who) is medium else book


_enhanced_move(MoveMedium.GROUND, "земля", 14)
_enhanced_move(MoveMedium.AIR, "воздух", 34)
_enhanced_move(MoveMedium.WATER, "вода", 54)

AMPHIBIOUS = GURPS.trait(
    "amphibious",
    Text("Amphibious", "Амфибия"),
    "B40",
    levels=NO_LEVELS,
    does=Text("Swims at full Basic Move.", "Плавает с полным Базовым движением."),
    also_called=("Земноводное",),
)


@water_move.changed_by(AMPHIBIOUS, priority=14)
@water_move.changed_by(INSUBSTANTIAL, priority=54)
@air_move.changed_by(INSUBSTANTIAL, priority=44)
def at_full_move(who: Combatant, level: int, book: int) -> int:
    return max(book, who.basic_move)


@bar_to_flying.changed_by(INSUBSTANTIAL, priority=44)
def goes_in_any_direction(who: Combatant, level: int, book: Barred | None) -> Barred | None:
    return None


SEMI_UPRIGHT = GURPS.trait(
    "semi-upright",
    Text("Semi-Upright", "Полупрямоходящий"),
    "B153",
    levels=NO_LEVELS,
    does=Text(
        "Ground Move is 40% less while upright, which is whenever something is in hand.",
        "На двух ногах, то есть когда руки чем-то заняты, Движение по земле меньше на 40%.",
    ),
    also_called=("Semi Upright", "Полувертикальный"),
)


@ground_move.changed_by(SEMI_UPRIGHT, priority=64)
def slow_on_two_legs(who: Combatant, level: int, book: int) -> int:
    upright = any(weapon.in_hand and not is_worn(weapon) for weapon in who.weapons)
    return max(min(1, book), book * 3 // 5) if upright else book


CATFALL = GURPS.trait(
    "catfall",
    Text("Catfall", "Кошачье падение"),
    "B41",
    levels=NO_LEVELS,
    does=Text(
        "A controlled fall is 5 yards shorter with no roll, and a DX roll halves its damage.",
        "Управляемое падение без броска короче на 5 ярдов, а бросок DX вдвое снижает повреждения.",
    ),
    also_called=("Мягкое падение",),
)


@yards_spared.changed_by(CATFALL, priority=14)
def shortens_the_fall(who: Combatant, level: int, book: int) -> int:
    return YARDS_SAVED


@can_land_softly.changed_by(CATFALL, priority=14)
def lands_softly(who: Combatant, level: int, book: bool) -> bool:
    return True


ALTERED_TIME_RATE = GURPS.trait(
    "altered-time-rate",
    Text("Altered Time Rate", "Изменённый ход времени"),
    "B38",
    levels=range(1, 21),
    does=Text(
        "Each level gives one more maneuver in one's own turn. The last sets the defenses, and a"
        " Feint takes the whole turn.",
        "Каждый уровень даёт ещё один манёвр в свой ход. Защиты определяет последний, а финт"
        " занимает весь ход.",
    ),
    also_called=("Измененный ход времени", "Изменённое течение времени"),
)


@extra_maneuvers.changed_by(ALTERED_TIME_RATE, priority=14)
def one_for_each_level(who: Combatant, level: int, book: int) -> int:
    return book + level
