"""Traits of those who cast spells, and of those on whom spells are cast."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.reserve import reserve_size
from tableref.rulesets.gurps.basics.resistance import RESISTING, Resisting
from tableref.rulesets.gurps.magic.casters import magery
from tableref.rulesets.gurps.magic.casting import Casting
from tableref.rulesets.gurps.magic.modifiers import ON_A_SUBJECT, SPELL_ROLL, Subject
from tableref.rulesets.gurps.magic.resisting import AGAINST_A_SPELL
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.traits.insubstantiality import INSUBSTANTIAL
from tableref.rulesets.gurps.traits.resistance import MAGIC_RESISTANCE

_SETS_LIMITS = Text(
    "Its level limits the energy of a Missile spell, and raises the limit of a spell with levels."
    " A spell's `skill` holds its bonus already.",
    "Уровень ограничивает энергию метательного заклинания и поднимает предел у заклинания с"
    " уровнями. Прибавка к навыку уже входит в `skill` заклинания.",
)

MAGERY_0 = GURPS.trait(
    "magery-0",
    Text("Magery 0", "Магичность 0"),
    "B66",
    does=Text(
        "Is a mage, with no levels of Magery. Put `MAGERY` in its place for level 1 or more.",
        "Маг без уровней Магичности. Для уровня 1 и выше укажите вместо этого `MAGERY`.",
    ),
    levels=NO_LEVELS,
)
MAGERY = GURPS.trait(
    "magery",
    Text("Magery", "Магичность"),
    "B66",
    does=_SETS_LIMITS,
    also_called=(
        "Ritual Magery",
        "Magical Aptitude",
        "Ритуальная магичность",
        "Магические способности",
    ),
)
POWER_INVESTITURE = GURPS.trait(
    "power-investiture",
    Text("Power Investiture", "Наделение силой"),
    "B77",
    verified=False,
    does=_SETS_LIMITS,
    also_called=("Divine Power", "Облечение силой"),
)


@magery.changed_by(MAGERY_0, priority=10)
def is_a_mage(who: Combatant, level: int, book: int | None) -> int:
    return book or 0


@magery.changed_by(MAGERY, priority=20)
@magery.changed_by(POWER_INVESTITURE, priority=30)
def has_levels(who: Combatant, level: int, book: int | None) -> int:
    return max(level, book or 0)


ENERGY_RESERVE = GURPS.trait(
    "energy-reserve",
    Text("Energy Reserve", "Резерв энергии"),
    "P119",
    does=Text(
        "Pays for spells before FP do, with a point for each level, and regains one every 10"
        " minutes. What it lacks is `magic.reserveSpent`.",
        "Оплачивает заклинания прежде FP: по единице за уровень. Восполняет единицу за 10 минут."
        " Потраченное записано в `magic.reserveSpent`.",
    ),
    also_called=("Запас энергии", "Энергетический резерв"),
)


@reserve_size.changed_by(ENERGY_RESERVE)
def a_point_a_level(who: Combatant, level: int, book: int) -> int:
    return book + level


MAGIC_SUSCEPTIBILITY = GURPS.trait(
    "magic-susceptibility",
    Text("Magic Susceptibility", "Восприимчивость к магии"),
    "B143",
    does=Text(
        "Adds its level to a spell that is cast on the bearer, and takes it off rolls that resist"
        " magic.",
        "Уровень прибавляется к заклинанию, которое накладывают на носителя, и вычитается из его"
        " сопротивления магии.",
    ),
)


@RESISTING.line(MAGIC_SUSCEPTIBILITY.rule)
def yields_to_magic(resisting: Resisting) -> int | None:
    level = HarmSource.MAGIC in resisting.sources and MAGIC_SUSCEPTIBILITY.level(resisting.who)
    return -level or None


@ON_A_SUBJECT.line(MAGIC_SUSCEPTIBILITY.rule)
def is_easy_to_cast_on(subject: Subject) -> int | None:
    return MAGIC_SUSCEPTIBILITY.level(subject.who) or None


@AGAINST_A_SPELL.line(MAGIC_SUSCEPTIBILITY.rule)
def yields_again_in_an_area(subject: Subject) -> int | None:
    return -MAGIC_SUSCEPTIBILITY.level(subject.who) or None if subject.casting.on_an_area else None


@ON_A_SUBJECT.line(MAGIC_RESISTANCE.rule)
def is_hard_to_cast_on(subject: Subject) -> int | None:
    return -MAGIC_RESISTANCE.level(subject.who) or None


@AGAINST_A_SPELL.line(MAGIC_RESISTANCE.rule)
def counts_again_in_an_area(subject: Subject) -> int | None:
    return MAGIC_RESISTANCE.level(subject.who) or None if subject.casting.on_an_area else None


@SPELL_ROLL.line(INSUBSTANTIAL.rule)
def casts_without_a_body(casting: Casting) -> int | None:
    return -3 if INSUBSTANTIAL.level(casting.who) else None
