"""Traits of sight and hearing."""

from tableref.core.effects import Adds
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.visibility import can_see, is_used_to_blindness
from tableref.rulesets.gurps.blasts.stun_grenade import FLASH_AND_BANG
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant

_ACUTE_HEARING = Text("Acute Hearing", "Обострённый слух")
ACUTE_HEARING = GURPS.trait(
    "acute-hearing",
    _ACUTE_HEARING,
    "B35",
    Adds(to="hearing", each_level=1),
    rule=GURPS.rule("gurps.keen-hearing", _ACUTE_HEARING, "B35"),
    also_called=("Острый слух",),
)

BLINDNESS = GURPS.trait(
    "blindness",
    Text("Blindness", "Слепота"),
    "B124",
    does=Text(
        "Sees no foe, attack or body language, but is no worse off in the dark.",
        "Не видит противников, атак и языка тела, зато темнота не мешает.",
    ),
)


@can_see.changed_by(BLINDNESS, priority=10)
def sees_nothing(who: Combatant, level: int, book: bool) -> bool:
    return False


PROTECTED_SENSES = GURPS.rule(
    "gurps.protected-senses", Text("Protected senses", "Защищённые органы чувств"), "B277"
)
_PROTECTS = Adds(to=FLASH_AND_BANG, value=5, rule=PROTECTED_SENSES)

PROTECTED_HEARING = GURPS.trait(
    "protected-hearing", Text("Protected hearing", "Защищённый слух"), "B78", _PROTECTS
)
PROTECTED_VISION = GURPS.trait(
    "protected-vision", Text("Protected vision", "Защищённое зрение"), "B78", _PROTECTS
)


@is_used_to_blindness.changed_by(BLINDNESS, priority=13)
def is_used_to_it(who: Combatant, level: int, book: bool) -> bool:
    return True
