"""What wounds and fatigue can do to a body. Each holds for a human, and effects change it."""

from tableref.core.hooks import quality
from tableref.rulesets.gurps.state.body import InjuryTolerance
from tableref.rulesets.gurps.state.sheet import Sheet

WITHOUT_ORGANS = (InjuryTolerance.HOMOGENOUS, InjuryTolerance.DIFFUSE)


@quality
def wounds_slow(who: Sheet) -> bool:
    """Whether reeling halves Move, as well as Dodge."""
    return True


@quality
def can_be_knocked_out(who: Sheet) -> bool:
    """By a blow or by lost HP."""
    return True


@quality
def can_be_stunned(who: Sheet) -> bool:
    """Physically."""
    return True


@quality
def can_be_mentally_stunned(who: Sheet) -> bool:
    """By surprise or fright."""
    return True


@quality
def can_be_crippled(who: Sheet) -> bool:
    return who.injury_tolerance is not InjuryTolerance.DIFFUSE


@quality
def tires(who: Sheet) -> bool:
    """Whether there are FP to lose or spend."""
    return who.fp > 0


@quality
def has_blood(who: Sheet) -> bool:
    """Whether bleeding, blood agents and blood chokes can harm."""
    return who.injury_tolerance is not InjuryTolerance.DIFFUSE


@quality
def has_brain(who: Sheet) -> bool:
    return who.injury_tolerance not in WITHOUT_ORGANS


@quality
def has_vitals(who: Sheet) -> bool:
    return who.injury_tolerance not in WITHOUT_ORGANS
