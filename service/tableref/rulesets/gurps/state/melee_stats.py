"""The part of a weapon that melee and defenses read."""

from typing import Annotated

from tableref.core.model import Bonus, Model, Whole
from tableref.rulesets.gurps.notation.handling import ParryModifier, Reach


class MeleeStats(Model):
    reach: Reach | None = None
    """Its reach in melee."""
    parry: ParryModifier | None = None
    """What it adds to Parry. Without one, 0."""
    block: Bonus | None = None
    """What it adds to Block. It can block if it has this or a Defense Bonus."""
    db: Annotated[int, Whole(0, 20)] = 0
    """Its Defense Bonus, if it is a shield."""
