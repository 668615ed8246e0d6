"""Traits that resist poisons and afflictions, or keep them out."""

from fractions import Fraction

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.breathing import inhales
from tableref.rulesets.gurps.basics.resistance import RESISTING, Resisting
from tableref.rulesets.gurps.conditions.incapacitating import feels_pain
from tableref.rulesets.gurps.harm.delivery import Arrival, kept_out
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.ruleset import GURPS, entries
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.riders import Delivery
from tableref.rulesets.gurps.traits.senses import PROTECTED_HEARING, PROTECTED_VISION
from tableref.rulesets.gurps.traits.toughness import HIGH_PAIN_THRESHOLD, LOW_PAIN_THRESHOLD

PROTECTED_SENSE = GURPS.rule(
    "gurps.protected-sense", Text("Protected sense", "Защищённое чувство"), "B78", verified=False
)

RESISTANT = GURPS.trait(
    "resistant",
    Text("Resistant", "Устойчивость"),
    "B80",
    does=Text(
        "Adds its level, usually 3 or 8, to rolls that resist what `sources` names. It lessens no"
        " damage.",
        "Добавляет свой уровень, обычно 3 или 8, к сопротивлению тому, что названо в `sources`."
        " Повреждений не уменьшает.",
    ),
    levels=range(1, 21),
    sources=tuple(HarmSource),
    needs_source=True,
    also_called=(
        "Resistance",
        "Сопротивляемость",
        "Immunity (to all HT rolls to resist)",
        "Сопротивление",
    ),
)


@RESISTING.line(RESISTANT.rule)
def the_best_that_fits(resisting: Resisting) -> int | None:
    fitting = (t for t in entries(resisting.who, RESISTANT) if resisting.sources & set(t.sources))
    return max((trait.level for trait in fitting), default=None)


MAGIC_RESISTANCE = GURPS.trait(
    "magic-resistance",
    Text("Magic Resistance", "Сопротивление магии"),
    "B67",
    does=Text(
        "Adds its level to rolls that resist magic, and takes it off a spell that is cast on the"
        " bearer. Against an Area spell it adds twice its level instead.",
        "Добавляет свой уровень к сопротивлению магии и вычитает его из заклинания, которое"
        " накладывают на носителя. Против областного вместо этого прибавляется дважды.",
    ),
    also_called=("Устойчивость к магии", "Сопротивляемость магии"),
)


@RESISTING.line(MAGIC_RESISTANCE.rule)
def against_magic(resisting: Resisting) -> int | None:
    return (HarmSource.MAGIC in resisting.sources and MAGIC_RESISTANCE.level(resisting.who)) or None


SEALED = GURPS.trait(
    "sealed",
    Text("Sealed", "Герметичность"),
    "B82",
    verified=False,
    does=Text(
        "Keeps out contact agents, and blood agents that come with no wound.",
        "Не пропускает яды, действующие через кожу, а без раны — и через кровь.",
    ),
    levels=NO_LEVELS,
    also_called=("Герметичный",),
)


@kept_out.changed_by(SEALED, priority=15)
def seals_out(arrival: Arrival, level: int, book: Text | None) -> Text | None:
    way = arrival.rider.delivery
    sealed = way is Delivery.CONTACT or (way is Delivery.BLOOD and not arrival.draws_blood)
    return book or (_SEALED_OUT if sealed else None)


FILTER_LUNGS = GURPS.trait(
    "filter-lungs",
    Text("Filter Lungs", "Фильтрующие лёгкие"),
    "B55",
    verified=False,
    does=Text(
        "Keeps out respiratory agents. Lend it as an effect for a gas mask.",
        "Не пропускает вдыхаемые яды. Для противогаза выдайте эту черту как эффект.",
    ),
    levels=NO_LEVELS,
    also_called=("Лёгкие-фильтры",),
)


@inhales.changed_by(FILTER_LUNGS, priority=15)
def filters(who: Combatant, level: int, book: bool) -> bool:
    return False


PROTECTED_SMELL = GURPS.trait(
    "protected-smell",
    Text("Protected smell", "Защищённое обоняние"),
    "B78",
    verified=False,
    does=Text(
        "Resists what acts through smell at +5.",
        "+5 к сопротивлению тому, что действует через обоняние.",
    ),
    levels=NO_LEVELS,
    also_called=("Protected Taste/Smell", "Protected Sense (Taste/Smell)"),
)
_PROTECTIONS = {
    Delivery.VISION: PROTECTED_VISION,
    Delivery.HEARING: PROTECTED_HEARING,
    Delivery.SMELL: PROTECTED_SMELL,
}


@RESISTING.line(PROTECTED_SENSE)
def protected(resisting: Resisting) -> int | None:
    trait = _PROTECTIONS.get(resisting.delivery) if resisting.delivery else None
    return 5 if trait and trait.level(resisting.who) else None


@feels_pain.changed_by(LOW_PAIN_THRESHOLD, priority=15)
def doubled(who: Combatant, level: int, book: Fraction) -> Fraction:
    return book * 2


@feels_pain.changed_by(HIGH_PAIN_THRESHOLD, priority=25)
def halved(who: Combatant, level: int, book: Fraction) -> Fraction:
    return book / 2


_SEALED_OUT = Text("the body is sealed", "тело герметично")
