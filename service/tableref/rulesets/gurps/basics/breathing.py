"""Who needs air, and for how long they can do without."""

from enum import Enum, auto
from typing import NamedTuple

from tableref.core.hooks import quality
from tableref.rulesets.gurps.state.combatant import Combatant


class Airless(Enum):
    """Why there is nothing to breathe."""

    CHOKED = auto()
    WATER = auto()
    NO_OXYGEN = auto()


class Lack(NamedTuple):
    who: Combatant
    why: Airless


@quality
def suffers_from(lack: Lack) -> bool:
    return not lack.who.vehicle


@quality
def inhales(who: Combatant) -> bool:
    """Whether a gas or another respiratory agent gets in."""
    return not who.vehicle


@quality
def breath_held(who: Combatant) -> int:
    """For how many seconds at rest."""
    return 10 * who.ht
