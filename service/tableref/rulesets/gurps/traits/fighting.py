"""Traits of skilled fighters."""

from typing import Any

from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import Wielding, is_a_master
from tableref.rulesets.gurps.defenses import modifiers as defense
from tableref.rulesets.gurps.melee import modifiers as melee
from tableref.rulesets.gurps.ranged import modifiers as ranged
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.turns import fast_draw
from tableref.rulesets.gurps.turns.maneuvers import extra_attacks

AMBIDEXTERITY = GURPS.trait(
    "ambidexterity",
    Text("Ambidexterity", "Обоюдорукость"),
    "B39",
    does=Text("No penalty for the off hand.", "Нет штрафа за неосновную руку."),
    also_called=("Амбидекстрия",),
)


@defense.off_hand.changed_by(AMBIDEXTERITY, priority=10)
@fast_draw.off_hand.changed_by(AMBIDEXTERITY, priority=10)
@melee.off_hand.changed_by(AMBIDEXTERITY, priority=10)
@ranged.off_hand.changed_by(AMBIDEXTERITY, priority=10)
def either_hand(use: Any, level: int, book: int | None) -> int | None:
    return None


EXTRA_ATTACK = GURPS.trait(
    "extra-attack",
    Text("Extra Attack", "Дополнительная атака"),
    "B53",
    does=Text("One more attack a turn for each level.", "Ещё одна атака в ход за каждый уровень."),
    also_called=("Extra Attacks",),
)


@extra_attacks.changed_by(EXTRA_ATTACK, priority=10)
def one_more_a_level(who: Combatant, level: int, book: int) -> int:
    return book + level


TRAINED_BY_A_MASTER = GURPS.trait(
    "trained-by-a-master",
    Text("Trained by a Master", "Ученик мастера"),
    "B93",
    does=Text(
        "Halves the penalties for Rapid Strike and for further parries.",
        "Вдвое снижает штрафы за быстрый удар и повторные парирования.",
    ),
    also_called=("Обученный мастером",),
)


@is_a_master.changed_by(TRAINED_BY_A_MASTER, priority=10)
def with_anything(wielding: Wielding, level: int, book: bool) -> bool:
    return True


WEAPON_MASTER = GURPS.trait(
    "weapon-master",
    Text("Weapon Master", "Мастер оружия"),
    "B99",
    does=Text(
        "With a weapon, halves the penalties for Rapid Strike and for further parries. Its damage"
        " belongs on the sheet.",
        "С оружием вдвое снижает штрафы за быстрый удар и повторные парирования. Прибавка к"
        " повреждениям учтена на листе.",
    ),
)


@is_a_master.changed_by(WEAPON_MASTER, priority=20)
def but_not_with_bare_hands(wielding: Wielding, level: int, book: bool) -> bool:
    return book or not wielding.weapon.natural
