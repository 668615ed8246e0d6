"""Distances on a map of one-yard hexes."""

from fractions import Fraction

from tableref.core.distance import Yards

NO_YARDS = Yards(Fraction(0), "yd")


def hexes(distance: Yards) -> int:
    """To the nearest yard, so that a foe a meter away is in the next hex."""
    over, under = distance.yards.as_integer_ratio()
    return (2 * over + under) // (2 * under)
