"""What wounds and fatigue can do to a body. Each holds for a human, and effects change it."""

from tableref.core.hooks import quality
from tableref.rulesets.gurps.state.body import InjuryTolerance
from tableref.rulesets.gurps.state.sheet import Sheet
from tableref.rulesets.gurps.state.thresholds import dead_at, halved_at


@quality
def lethal_hp(who: Sheet) -> int | None:
    """The HP at which one is dead whatever did it, if any. It is never above −5 × HP."""
    return dead_at(who.hp)


@quality
def reeling_hp(who: Sheet) -> int:
    """The HP at which wounds halve Dodge and Move. It is never above a third of HP."""
    return halved_at(who.hp)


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
    """Physically. Surprise and fright are another matter."""
    return True


@quality
def waking_hp(who: Sheet) -> int | None:
    """The HP without which someone unconscious cannot wake, nor need roll to."""
    return None


@quality
def tires(who: Sheet) -> bool:
    """Whether there are FP to lose or spend."""
    return who.fp > 0


@quality
def has_blood(who: Sheet) -> bool:
    """Whether bleeding, blood agents and blood chokes can harm."""
    return who.injury_tolerance is not InjuryTolerance.DIFFUSE


def is_lethal(who: Sheet, current_hp: int) -> bool:
    if current_hp > dead_at(who.hp):
        return False
    lethal = lethal_hp(who)
    return lethal is not None and current_hp <= lethal
