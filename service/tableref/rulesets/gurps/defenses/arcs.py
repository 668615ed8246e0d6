"""Attacks from the side and from behind: who sees them coming, and who can reach them."""

from enum import IntEnum, auto

from tableref.core.hooks import quality
from tableref.rulesets.gurps.defenses.threat import Facing, Threat
from tableref.rulesets.gurps.state.combatant import Combatant


class FieldOfView(IntEnum):
    NARROW = auto()
    """The sides count as the rear."""
    USUAL = auto()
    WIDE = auto()
    """There is no penalty at the sides, and a defense against the rear."""
    ALL_ROUND = auto()


@quality
def field_of_view(who: Combatant) -> FieldOfView:
    return FieldOfView.USUAL


@quality
def reaches_all_round(who: Combatant) -> bool:
    """Whether either hand parries and blocks on any side."""
    return False


def is_out_of_view(threat: Threat) -> bool:
    side = threat.side
    if side is Facing.FRONT:
        return False
    needed = FieldOfView.WIDE if side is Facing.REAR else FieldOfView.USUAL
    return field_of_view(threat.defender) < needed
