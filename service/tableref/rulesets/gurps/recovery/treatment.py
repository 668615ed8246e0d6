"""What a medic's roll can put right, besides lost HP. Conditions say when it is called for."""

from enum import Enum, auto
from typing import NamedTuple

from tableref.core.hooks import quality
from tableref.core.occasions import Occasion
from tableref.rulesets.gurps.state.combatant import Combatant


class Emergency(Enum):
    BLEEDING = auto()
    NO_BREATH = auto()
    NO_PULSE = auto()
    WILL_NOT_WAKE = auto()


class Saved(NamedTuple):
    who: Combatant
    emergency: Emergency


@quality
def emergencies(who: Combatant) -> frozenset[Emergency]:
    return frozenset()


SAVED = Occasion[Saved]("a medic's success")
