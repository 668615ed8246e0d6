"""Traits of those with more legs than two, or fewer."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import EffectKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import can_kick, lame, legs
from tableref.rulesets.gurps.basics.media import is_aloft
from tableref.rulesets.gurps.basics.mobility import Barred, bar_to_moving
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.traits.arms import NO_FINE_MANIPULATORS
from tableref.rulesets.gurps.turns.move_allowance import bar_without_move, ground_move

EXTRA_LEGS = GURPS.trait(
    "extra-legs",
    Text("Extra Legs", "Дополнительные ноги"),
    "B54",
    levels=range(3, 101),
    does=Text(
        "The level is the number of legs in all. Less injury cripples one, but its loss only"
        " lowers Move while three are left, or two of three.",
        "Уровень — общее число ног. Ногу легче покалечить, но её потеря лишь снижает Движение,"
        " пока остаются три ноги либо две из трёх.",
    ),
    also_called=("Лишние ноги",),
)


@legs.changed_by(EXTRA_LEGS, priority=24)
def so_many_legs(who: Combatant, level: int, book: int) -> int:
    return level


QUADRUPED = GURPS.trait(
    "quadruped",
    Text("Quadruped", "Четвероногое"),
    "B263",
    levels=NO_LEVELS,
    includes=(NO_FINE_MANIPULATORS,),
    does=Text(
        "Has four legs, and stays up at half Move with one of them crippled.",
        "Имеет четыре ноги. С одной покалеченной остаётся на ногах, но Движение вдвое меньше.",
    ),
    also_called=("Meta-Trait: Quadruped", "Четвероногий"),
)


@legs.changed_by(QUADRUPED, priority=14)
def four_legs(who: Combatant, level: int, book: int) -> int:
    return 4


def _lame(id: str, form: Text, does: Text) -> EffectKind:
    title = Text(f"Lame ({form.en})", f"Хромота ({form.ru})")
    names = (form.en, f"Lame, {form.en}", f"Хромой ({form.ru})")
    return GURPS.trait(f"lame-{id}", title, "B141", levels=NO_LEVELS, does=does, also_called=names)


_CANNOT_STAND = Text(
    "Melee skills are at −6. Has ground Move 0, and cannot stand or kick.",
    "Навыки ближнего боя с −6. Движение по земле 0; не может стоять и бить ногой.",
)
CRIPPLED_LEGS = _lame(
    "crippled-legs",
    Text("Crippled Legs", "покалеченные ноги"),
    Text(
        "Melee skills are at −3. Basic Move is at most half of Basic Speed.",
        "Навыки ближнего боя с −3. Базовое движение не выше половины Базовой скорости.",
    ),
)
MISSING_LEGS = _lame(
    "missing-legs",
    Text("Missing Legs", "нет ноги"),
    Text(
        "Melee skills are at −6. Basic Move is at most 2, with a crutch. Cannot kick.",
        "Навыки ближнего боя с −6. Базовое движение с костылём не выше 2. Не бьёт ногой.",
    ),
)
LEGLESS = _lame("legless", Text("Legless", "безногий"), _CANNOT_STAND)
PARAPLEGIC = _lame("paraplegic", Text("Paraplegic", "паралич ног"), _CANNOT_STAND)


# A sheet's Basic Move has been lowered to these already, so they are limits and not penalties.
@ground_move.changed_by(CRIPPLED_LEGS, priority=14)
def limps(who: Combatant, level: int, book: int) -> int:
    return min(book, int(who.basic_speed / 2))


@ground_move.changed_by(MISSING_LEGS, priority=24)
def goes_on_a_crutch(who: Combatant, level: int, book: int) -> int:
    return min(book, 2)


@ground_move.changed_by(LEGLESS, priority=34)
@ground_move.changed_by(PARAPLEGIC, priority=44)
def cannot_walk(who: Combatant, level: int, book: int) -> int:
    return 0


@bar_to_moving.changed_by(LEGLESS, priority=24)
@bar_to_moving.changed_by(PARAPLEGIC, priority=34)
def cannot_step(who: Combatant, level: int, book: Barred | None) -> Barred | None:
    return book or bar_without_move(who, (LEGLESS if LEGLESS.level(who) else PARAPLEGIC).rule)


@lame.changed_by(LEGLESS, priority=14)
@lame.changed_by(PARAPLEGIC, priority=24)
def cannot_stand(who: Combatant, level: int, book: bool) -> bool:
    return not is_aloft(who)


@can_kick.changed_by(MISSING_LEGS, priority=24)
@can_kick.changed_by(LEGLESS, priority=34)
@can_kick.changed_by(PARAPLEGIC, priority=44)
def cannot_kick(who: Combatant, level: int, book: bool) -> bool:
    return False
