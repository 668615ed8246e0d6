"""Harm that cannot touch someone at all."""

from collections.abc import Set
from typing import NamedTuple

from tableref.core.hooks import quality
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.state.combatant import Combatant


class Exposure(NamedTuple):
    who: Combatant
    sources: Set[HarmSource]
    """With their classes, as `Damage.answers_to` and `with_classes` give them."""


@quality
def is_immune(exposure: Exposure) -> bool:
    """Whoever is makes no roll to resist it, and is unharmed."""
    return False
