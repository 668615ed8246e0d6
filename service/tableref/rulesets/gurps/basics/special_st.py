"""ST for one purpose, which may differ from the `st` of a sheet."""

from tableref.core.hooks import quality
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant

GRAPPLING_ST = GURPS.tag(
    "grappling-st", Text("ST in a grapple or a choke", "ST в захвате и при удушении")
)


@quality
def striking_st(who: Combatant) -> int:
    """What `thr` and `sw` are read at. Damage that is given in dice holds it already."""
    return who.st


@quality
def lifting_st(who: Combatant) -> int:
    """What lifts, throws and drags, and meets a weapon's minimum ST."""
    return who.st
