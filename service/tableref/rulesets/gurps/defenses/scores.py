"""Dodge, Parry and Block as a character sheet gives them."""

from tableref.core.tally import Line
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.reflexes import reflexes
from tableref.rulesets.gurps.harm.death import LOW_HP
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.move_allowance import ENCUMBRANCE

DODGE = GURPS.rule("gurps.dodge", Text("Dodge", "Уклонение"), "B374")
PARRY = GURPS.rule("gurps.parry", Text("Parry", "Парирование"), "B376")
BLOCK = GURPS.rule("gurps.block", Text("Block", "Блок"), "B375")
DODGE_BONUS = GURPS.rule("gurps.dodge-bonus", Text("Dodge bonus", "Бонус к Уклонению"), "B51")
PARRY_BONUS = GURPS.rule("gurps.parry-bonus", Text("Parry bonus", "Бонус к Парированию"), "B51")
BLOCK_BONUS = GURPS.rule("gurps.block-bonus", Text("Block bonus", "Бонус к Блоку"), "B51")
WEAPON_MODIFIER = GURPS.rule(
    "gurps.weapon-defense", Text("Weapon's modifier", "Модификатор оружия"), "B269"
)
LOW_FP = GURPS.rule("gurps.low-fp", Text("Low FP", "Мало ЕУ"), "B426")
SHIELD = GURPS.rule("gurps.shield-db", Text("Shield", "Щит"), "B374")


def own_dodge(who: Combatant) -> tuple[int, list[Line]]:
    """The base, and the lines that do not depend on the attack. A shield's DB does."""
    base = int(who.basic_speed) + 3
    lines = _counting(*reflexes(who), Line(DODGE_BONUS, who.dodge_bonus))
    dodge = base + sum(line.value for line in lines)
    for rule, halved in ((LOW_HP, who.reeling), (LOW_FP, who.tired)):
        if halved and dodge > 0:
            lines.append(Line(rule, -(dodge // 2)))
            dodge -= dodge // 2
    if level := who.encumbrance.level:
        lines.append(Line(ENCUMBRANCE, -level))
        dodge -= level
    if dodge < 1:
        lines.append(Line(DODGE, 1 - dodge, _AT_LEAST_ONE))
    return base, lines


def own_parry(who: Combatant, weapon: Weapon, skill: int) -> tuple[int, list[Line]]:
    """The same for a parry with a weapon that is used at this level."""
    modifier = Line(WEAPON_MODIFIER, weapon.parry.modifier if weapon.parry else 0)
    return 3 + skill // 2, _counting(modifier, Line(PARRY_BONUS, who.parry_bonus), *reflexes(who))


def own_block(who: Combatant, shield: Weapon, skill: int) -> tuple[int, list[Line]]:
    modifier = Line(WEAPON_MODIFIER, shield.block or 0)
    return 3 + skill // 2, _counting(modifier, Line(BLOCK_BONUS, who.block_bonus), *reflexes(who))


def with_shield(who: Combatant, own: tuple[int, list[Line]]) -> int:
    """The figure that a sheet prints: `with_shield(who, own_parry(who, sword, 14))`."""
    base, lines = own
    return base + sum(line.value for line in lines) + (who.shield.db if who.shield else 0)


def _counting(*lines: Line) -> list[Line]:
    return [line for line in lines if line.value]


_AT_LEAST_ONE = Text("Dodge is at least 1", "Уклонение не меньше 1")
