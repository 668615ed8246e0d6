"""Distances on a map of one-yard hexes."""

from fractions import Fraction

from tableref.core.distance import Yards

NO_YARDS = Yards(Fraction(0), "yd")


def hexes(distance: Yards) -> int:
    """To the nearest yard, so that a foe a meter away is in the next hex."""
    return int(distance.yards + Fraction(1, 2))
