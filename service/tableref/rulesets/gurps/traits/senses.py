"""Traits of sight and hearing."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import Adds
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.visibility import can_see, is_used_to_blindness
from tableref.rulesets.gurps.blasts.stun_grenade import (
    FLASH_AND_BANG,
    RESISTING,
    Flashed,
    senses_lacking,
)
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant

_ACUTE_HEARING = Text("Acute Hearing", "Обострённый слух")
ACUTE_HEARING = GURPS.trait(
    "acute-hearing",
    _ACUTE_HEARING,
    "B35",
    Adds(to="hearing", each_level=1),
    rule=GURPS.rule("gurps.keen-hearing", _ACUTE_HEARING, "B35"),
    also_called=("Acute Senses (Hearing)", "Острый слух"),
)

ACUTE_VISION = GURPS.trait(
    "acute-vision",
    Text("Acute Vision", "Обострённое зрение"),
    "B35",
    Adds(to="vision", each_level=1),
    also_called=("Acute Senses (Vision)", "Острое зрение"),
)
ACUTE_TASTE_AND_SMELL = GURPS.trait(
    "acute-taste-and-smell",
    Text("Acute Taste and Smell", "Обострённые вкус и обоняние"),
    "B35",
    Adds(to="taste and smell", each_level=1),
    also_called=(
        "Acute Taste & Smell",
        "Acute Taste/Smell",
        "Acute Senses (Taste and Smell)",
        "Острый вкус и обоняние",
        "Острое обоняние",
    ),
)
ACUTE_TOUCH = GURPS.trait(
    "acute-touch",
    Text("Acute Touch", "Обострённое осязание"),
    "B35",
    Adds(to="touch", each_level=1),
    also_called=("Acute Senses (Touch)", "Острое осязание"),
)
HARD_OF_HEARING = GURPS.trait(
    "hard-of-hearing",
    Text("Hard of Hearing", "Тугоухость"),
    "B138",
    Adds(to="hearing", value=-4),
    levels=NO_LEVELS,
    also_called=("Плохой слух", "Тугой на ухо"),
)

BLINDNESS = GURPS.trait(
    "blindness",
    Text("Blindness", "Слепота"),
    "B124",
    does=Text(
        "Sees no foe, attack or body language. Attacks are at −6 in any light, so skills must be"
        " given without that.",
        "Не видит противников, атак и языка тела. Атакует с −6 при любом освещении, поэтому навыки"
        " указываются без этого штрафа.",
    ),
)


@can_see.changed_by(BLINDNESS, priority=10)
def sees_nothing(who: Combatant, level: int, book: bool) -> bool:
    return False


@is_used_to_blindness.changed_by(BLINDNESS, priority=13)
def is_used_to_it(who: Combatant, level: int, book: bool) -> bool:
    return True


PROTECTED_SENSES = GURPS.rule(
    "gurps.protected-senses", Text("Protected senses", "Защищённые органы чувств"), "B277"
)
_PROTECTS = Adds(to=FLASH_AND_BANG, value=5, rule=PROTECTED_SENSES)

PROTECTED_HEARING = GURPS.trait(
    "protected-hearing",
    Text("Protected hearing", "Защищённый слух"),
    "B78",
    _PROTECTS,
    also_called=("Protected Sense (Hearing)", "Защищённое чувство (слух)"),
)
PROTECTED_VISION = GURPS.trait(
    "protected-vision",
    Text("Protected vision", "Защищённое зрение"),
    "B78",
    _PROTECTS,
    also_called=("Protected Sense (Vision)", "Защищённое чувство (зрение)"),
)

NOTHING_TO_DAZZLE = GURPS.assumed(
    "gurps.missing-sense",
    Text("A missing sense counts as protected", "Отсутствующее чувство считается защищённым"),
)


@RESISTING.line(NOTHING_TO_DAZZLE)
def lacks_a_sense(flashed: Flashed) -> int | None:
    who = flashed.who
    both = zip(senses_lacking(who), (PROTECTED_VISION, PROTECTED_HEARING), strict=True)
    return _PROTECTS.value * sum(lacks and not kind.level(who) for lacks, kind in both) or None
