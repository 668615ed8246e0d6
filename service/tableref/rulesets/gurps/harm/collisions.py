"""The damage of falls and collisions."""

from fractions import Fraction
from math import isqrt

from tableref.core.dice import Dice
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS

COLLISIONS = GURPS.rule("gurps.collision", Text("Collision", "Столкновение"), "B430")
FALLING = GURPS.rule("gurps.falling", Text("Falling", "Падение"), "B431")

_TWICE_GRAVITY = Fraction(214, 10)


def collision_dice(hp: int, velocity: Fraction | int) -> Dice:
    """The crushing damage that a body of so many HP deals at so many yards a second."""
    dice = Fraction(hp * velocity, 100)
    if not dice:
        return Dice(0)
    if dice >= 1:
        return Dice(int(dice + Fraction(1, 2)))
    return Dice(1, -3 if dice <= Fraction(1, 4) else -2 if dice <= Fraction(1, 2) else -1)


def fall_velocity(yards: Fraction | int, gravity: Fraction | int = 1) -> int:
    """In yards a second, to the nearest whole one."""
    return (isqrt(int(4 * _TWICE_GRAVITY * gravity * yards)) + 1) // 2
