"""Dodge, Parry and Block as a character sheet gives them."""

from tableref.core.tally import Line, NamedModifier, total
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import is_one_of, is_used_with
from tableref.rulesets.gurps.harm.death import LOW_HP
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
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
LOW_FP = GURPS.rule("gurps.low-fp", Text("Low FP", "Мало FP"), "B426")
SHIELD = GURPS.rule("gurps.shield-db", Text("Shield", "Щит"), "B374")
FENCING_LOAD = GURPS.rule(
    "gurps.fencing-parry-load",
    Text("Encumbrance on a fencing parry", "Нагрузка при фехтовальном парировании"),
    "B208",
)
MARTIAL_LOAD = GURPS.rule(
    "gurps.unarmed-parry-load",
    Text("Encumbrance on a Judo or Karate parry", "Нагрузка при парировании дзюдо или карате"),
    "B203",
    verified=False,
)

FENCING = ("Main-Gauche", "Rapier", "Saber", "Smallsword")
MARTIAL_ARTS = ("Judo", "Karate")

BASIC_DEFENSE = GURPS.tag(
    "basic-defense",
    Text(
        "Dodge, Parry and Block, before wounds halve Dodge",
        "Уклонение, Парирование и Блок до деления Уклонения из-за ран",
    ),
    asked_for=True,
)
_AS_ON_A_SHEET = Text("{defense}, as a sheet gives it", "{defense}, как на листе")
OWN_DODGE = GURPS.tag("basic-dodge", _AS_ON_A_SHEET(defense=DODGE.title), asked_for=True)
OWN_PARRY = GURPS.tag("basic-parry", _AS_ON_A_SHEET(defense=PARRY.title), asked_for=True)
OWN_BLOCK = GURPS.tag("basic-block", _AS_ON_A_SHEET(defense=BLOCK.title), asked_for=True)

OWN_DODGE_BONUS = NamedModifier(DODGE_BONUS)
OWN_PARRY_BONUS = NamedModifier(PARRY_BONUS)
OWN_BLOCK_BONUS = NamedModifier(BLOCK_BONUS)
WEAPONS_DEFENSE = NamedModifier(WEAPON_MODIFIER)
REELING = NamedModifier(LOW_HP, shows_zero=True)
TIRED = NamedModifier(LOW_FP, shows_zero=True)
LOAD = NamedModifier(ENCUMBRANCE)
LOADED_FENCER = NamedModifier(FENCING_LOAD)
LOADED_MARTIAL_ARTIST = NamedModifier(MARTIAL_LOAD)
LEAST_DODGE = NamedModifier(DODGE)


def own_dodge(book: Rulebook, who: Combatant) -> tuple[int, list[Line]]:
    """The base, and the lines that do not depend on the attack. A shield's DB does."""
    base = int(who.basic_speed) + 3
    lines = basic_lines(who, OWN_DODGE, book=book) + OWN_DODGE_BONUS.lines(
        book, who, who.dodge_bonus
    )
    for halving, halved in ((REELING, who.reeling), (TIRED, who.tired)):
        if halved:
            dodge = base + total(lines)
            lines += halving.lines(book, who, -(dodge // 2) if dodge > 0 else None)
    if level := who.encumbrance.level:
        lines += LOAD.lines(book, who, -level)
    if (dodge := base + total(lines)) < 1:
        lines += LEAST_DODGE.lines(book, who, 1 - dodge, _AT_LEAST_ONE)
    return base, lines


def own_parry(
    book: Rulebook, who: Combatant, weapon: Weapon, skill: int, skill_name: str | None = None
) -> tuple[int, list[Line]]:
    """The same for a parry with a weapon that is used at this level. A bare hand has no skill of
    its own, and so needs the name."""
    lines = WEAPONS_DEFENSE.lines(book, who, weapon.parry.modifier if weapon.parry else 0)
    lines += OWN_PARRY_BONUS.lines(book, who, who.parry_bonus)
    if level := who.encumbrance.level:
        if is_fencing(weapon):
            lines += LOADED_FENCER.lines(book, who, -level)
        elif is_one_of(skill_name, *MARTIAL_ARTS) or is_used_with(weapon, *MARTIAL_ARTS):
            lines += LOADED_MARTIAL_ARTIST.lines(book, who, -level)
    return 3 + skill // 2, lines + basic_lines(who, OWN_PARRY, book=book)


def is_fencing(weapon: Weapon) -> bool:
    """As its Parry says or, with none given, by its skill."""
    return weapon.parry.fencing if weapon.parry else is_used_with(weapon, *FENCING)


def own_block(book: Rulebook, who: Combatant, shield: Weapon, skill: int) -> tuple[int, list[Line]]:
    lines = WEAPONS_DEFENSE.lines(book, who, shield.block or 0)
    lines += OWN_BLOCK_BONUS.lines(book, who, who.block_bonus)
    return 3 + skill // 2, lines + basic_lines(who, OWN_BLOCK, book=book)


def basic_lines(who: Combatant, *own: str, book: Rulebook | None) -> list[Line]:
    """What traits and effects add to every defense, and to the one whose tag is given. With None
    for the rulebook, no custom rule counts."""
    return (book or GURPS).effects.lines(who, (BASIC_DEFENSE, *own))


def with_shield(who: Combatant, own: tuple[int, list[Line]]) -> int:
    """The figure that a sheet prints: `with_shield(who, own_parry(book, who, sword, 14))`."""
    base, lines = own
    return base + total(lines) + (who.shield.db if who.shield else 0)


_AT_LEAST_ONE = Text("Dodge is at least 1", "Уклонение не меньше 1")
