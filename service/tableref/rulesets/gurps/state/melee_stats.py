"""The part of a weapon that melee and defenses read."""

from enum import auto
from typing import Annotated

from tableref.core.model import Choice, Flag, Model, Whole
from tableref.rulesets.gurps.notation.handling import BlockModifier, ParryModifier, Reach


class Hand(Choice):
    """What holds a weapon. `RIGHT` stands for the master hand, and `LEFT` for the off hand."""

    RIGHT = auto()
    LEFT = auto()
    BOTH = auto()


class Unarmed(Choice):
    """An attack with the body."""

    PUNCH = auto()
    KICK = auto()


class Build(Choice):
    """How a weapon stands up to a critical miss. Fine, magic and solid crushing weapons and
    firearms are `STURDY`."""

    CHEAP = auto()
    ORDINARY = auto()
    STURDY = auto()


class MeleeStats(Model):
    reach: Reach | None = None
    """Its reach in melee."""
    parry: ParryModifier | None = None
    """What it adds to Parry. Without one, 0."""
    block: BlockModifier | None = None
    """What it adds to Block. It can block if it has this or a Defense Bonus."""
    db: Annotated[int, Whole(0, 20)] = 0
    """Its Defense Bonus, if it is a shield."""
    hand: Hand | None = None
    """What holds it. Without one: both hands if its ST says so, the left for a shield, and
    otherwise the right."""
    build: Build | None = None
    """How easily it breaks. Without one, a weapon with a rate of fire and recoil is `STURDY`."""
    flail: Flag = False
    """Whether it is a flail, which is hard to parry and block."""
    swung: Flag | None = None
    """Whether it is swung rather than thrust. Without it, `sw` and cutting damage are swung."""
    unarmed: Unarmed | None = None
    """What a `natural` weapon is, if it is a punch or a kick."""
