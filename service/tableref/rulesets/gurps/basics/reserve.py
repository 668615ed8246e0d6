"""Energy for spells that is stored apart from FP."""

from tableref.core.hooks import quality
from tableref.rulesets.gurps.state.combatant import Combatant


@quality
def reserve_size(who: Combatant) -> int:
    """The points of energy that they can store apart from FP."""
    return 0


def reserve_left(who: Combatant) -> int:
    return max(0, reserve_size(who) - who.magic_now.reserve_spent)
