"""Defaults of ours for ranged attacks and harm."""

from typing import Annotated

from tableref.core.model import Flag, Model, Whole


class RangedSettings(Model):
    cap_aim_at_twice_acc: Flag = False
    """Whether all bonuses from aiming together are limited to twice the weapon's Acc."""
    prone_penalties_stack: Flag = False
    """Whether a lying target's -2 for a half-exposed torso adds to the -2 for its posture."""
    dodge_rest_of_critical_burst: Flag = False
    """A burst's critical hit applies to its first round. Whether the others can be dodged."""
    blind_directions: Annotated[int, Whole(2, 100)] = 6
    """How many directions a shooter who has not found the target picks from. One is right."""
    most_stray_rounds: Annotated[int, Whole(0, 30)] = 10
    """How many stray rounds of a burst are checked for Hitting the Wrong Target."""
    grenade_hp: Annotated[int, Whole(1, 1000)] = 4
    """The HP of a kicked grenade, which decide how far it flies."""
    terminal_velocity: Annotated[int, Whole(1, 100_000)] = 100
    """The fastest that anyone falls, in yards a second. For a human it is from 60 to 100."""
