"""Who stands in a cone or circle, once its point of aim is known."""

from dataclasses import dataclass
from fractions import Fraction
from math import atan2, cos, hypot, radians, sin

from tableref.rulesets.gurps.blasts.exposure import Exposure
from tableref.rulesets.gurps.ranged.thrown import Scatter

USUAL_RADIUS = 2


@dataclass(frozen=True, slots=True)
class Circle:
    radius: int
    scatter: Scatter | None

    def from_the_middle(self, one: Exposure) -> Fraction:
        if self.scatter is None:
            return one.distance.yards
        angle = _angle(one.direction - self.scatter.direction + 1) if one.direction else radians(90)
        yards = float(one.distance.yards)
        return _tidy(hypot(yards * cos(angle) - self.scatter.yards, yards * sin(angle)))

    def to_the_edge(self, one: Exposure) -> Fraction:
        """Negative for someone outside."""
        return self.radius - self.from_the_middle(one)


@dataclass(frozen=True, slots=True)
class Cone:
    widest: int | None
    longest: Fraction | None
    aimed_at: Fraction
    """The yards to the point of aim."""
    scatter: Scatter | None

    def width_at(self, yards: Fraction) -> Fraction:
        spread = yards * self.widest / self.longest if self.widest and self.longest else yards
        return max(Fraction(1), spread)

    def to_the_edge(self, one: Exposure) -> Fraction:
        """Negative for someone outside."""
        yards, turned = one.distance.yards, 0.0
        if self.longest is not None and yards > self.longest:
            return self.longest - yards
        if self.scatter:
            off, angle = self.scatter.yards, _angle(self.scatter.direction)
            turned = atan2(off * sin(angle), self.aimed_at + off * cos(angle))
        from_the_line = abs((one.aside or 0) * cos(turned) - yards * sin(turned))
        return _tidy(self.width_at(yards) / 2 - from_the_line)


def _angle(direction: int) -> float:
    return radians(60 * (direction - 1))


def _tidy(yards: float) -> Fraction:
    """So that the last digit of a sine never decides who is on the edge."""
    return Fraction(round(yards * 100), 100)
