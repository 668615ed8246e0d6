"""The part of a combatant that remembers the fire of their last turn."""

from typing import Annotated

from tableref.core.model import Flag, Id, Model, Whole, at_most
from tableref.rulesets.gurps.notation.ranged import MOST_SHOTS
from tableref.rulesets.gurps.state.turn import MOST_ATTACKS

MOST_ZONES = 20


class SuppressedZone(Model):
    """Ground that is under fire."""

    width: Annotated[int, Whole(1, 2)]
    """In yards."""
    shots: Annotated[int, Whole(1, MOST_SHOTS)]
    """The rounds fired into it."""
    hits_left: Annotated[int, Whole(0, MOST_SHOTS**2)]
    """How many of its rounds or pellets have not yet hit anyone."""


class Suppression(Model):
    """Suppression fire that is under way."""

    weapon: Id
    """The id of the weapon."""
    zones: Annotated[tuple[SuppressedZone, ...], at_most(MOST_ZONES, at_least=1)]
    """The zones, in the order declared."""
    mounted: Flag = False
    """Whether the weapon is on a mount."""
    aim_seconds: Annotated[int, Whole(0, 1000)] = 0
    """Turns spent aiming beforehand."""


class Fired(Model):
    """An earlier ranged attack of the same turn."""

    weapon: Id
    """The id of the weapon."""
    rounds: Annotated[int, Whole(1, MOST_SHOTS)]
    """The rounds fired."""


class Suppressing(Model):
    fired: Annotated[tuple[Fired, ...], at_most(MOST_ATTACKS)] = ()
    """What was fired so far in a turn with several attacks, which share a weapon's rate of fire."""
    suppression: Suppression | None = None
    """Suppression fire that lasts until the combatant's next turn. It counts only while their
    maneuver is `ALL_OUT_ATTACK_SUPPRESSION`."""
