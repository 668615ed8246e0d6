"""Combat Reflexes."""

from tableref.core.tally import Line
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import TraitName

COMBAT_REFLEXES = GURPS.rule(
    "gurps.combat-reflexes", Text("Combat Reflexes", "Боевые рефлексы"), "B43"
)


def has_reflexes(who: Combatant) -> bool:
    """Enhanced Time Sense includes Combat Reflexes."""
    return bool(who.trait(TraitName.COMBAT_REFLEXES) or who.trait(TraitName.ENHANCED_TIME_SENSE))


def reflexes(who: Combatant, bonus: int = 1) -> list[Line]:
    return [Line(COMBAT_REFLEXES, bonus)] if has_reflexes(who) else []
