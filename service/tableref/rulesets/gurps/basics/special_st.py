"""ST for one purpose, which may differ from the `st` of a sheet."""

from tableref.core.hooks import quality
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import grip
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.weapon import Weapon

GRAPPLING_ST = GURPS.tag(
    "grappling-st", Text("ST in a grapple or a choke", "ST в захвате и при удушении")
)


@quality
def striking_st(who: Combatant) -> int:
    """What `thr` and `sw` are read at. Damage that is given in dice holds it already."""
    return who.st


@quality
def extra_arm_st(who: Combatant) -> int:
    return 0


def st_behind(who: Combatant, weapon: Weapon) -> int:
    """The same for a blow or a throw with this weapon. A bite or a kick owes nothing to arms."""
    if not who.borne:
        return who.st
    return striking_st(who) + (extra_arm_st(who) if grip(weapon) else 0)
