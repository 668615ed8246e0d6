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
