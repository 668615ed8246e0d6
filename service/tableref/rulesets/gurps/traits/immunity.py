"""Immunity, and bodies that do not tire."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.view import is_warm
from tableref.rulesets.gurps.harm.immunity import Exposure, is_immune
from tableref.rulesets.gurps.harm.tolerance import IMMUNE
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.ruleset import GURPS, entries
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.resilience import tires
from tableref.rulesets.gurps.state.sheet import Sheet

IMMUNITY = GURPS.trait(
    "immunity",
    IMMUNE.title,
    "B80",
    rule=IMMUNE,
    does=Text(
        "Is unharmed by what `sources` names, and never rolls to resist it.",
        "Не получает вреда от того, что названо в `sources`, и не бросает на сопротивление этому.",
    ),
    levels=NO_LEVELS,
    sources=tuple(HarmSource),
    needs_source=True,
    also_called=(
        "Immune",
        "Невосприимчивость",
        "Resistant (Immunity)",
        "Resistant (Immune)",
        "Устойчивость (иммунитет)",
    ),
)


@is_immune.changed_by(IMMUNITY, priority=12)
def to_its_sources(exposure: Exposure, level: int, book: bool) -> bool:
    named = entries(exposure.who, IMMUNITY)
    return book or any(not exposure.sources.isdisjoint(one.sources) for one in named)


NOT_SUBJECT_TO_FATIGUE = GURPS.trait(
    "not-subject-to-fatigue",
    Text("Not Subject to Fatigue", "Не знает усталости"),
    "B263",
    does=Text(
        "Neither loses nor spends FP, whatever the sheet shows.",
        "Не теряет и не тратит FP, что бы ни стояло на листе.",
    ),
    levels=NO_LEVELS,
    also_called=(
        "No Fatigue",
        "No Fatigue Points",
        "No Fatigue Points (Don't Spend Fatigue Points)",
        "Не подвержен усталости",
        "Не устаёт",
    ),
)


@tires.changed_by(NOT_SUBJECT_TO_FATIGUE, priority=12)
def never_tires(who: Sheet, level: int, book: bool) -> bool:
    return False


MACHINE = GURPS.trait(
    "machine",
    Text("Machine", "Машина"),
    "B263",
    does=Text(
        "Never tires, and shows to Infravision. A sheet lists the rest of this meta-trait apart.",
        "Не устаёт и видна Инфразрению. Прочие части мета-черты указаны на листе отдельно.",
    ),
    includes=(NOT_SUBJECT_TO_FATIGUE,),
    levels=NO_LEVELS,
    also_called=("Meta-Trait: Machine", "Механизм"),
)


@is_warm.changed_by(MACHINE, priority=12)
def runs_warm(who: Combatant, level: int, book: bool) -> bool:
    return True
