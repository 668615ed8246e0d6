"""An explosive spell that strikes nobody. It has no fuse, so it goes off where it comes down."""

from collections.abc import Sequence

from tableref.core.distance import Yards
from tableref.rulesets.gurps.basics.hexes import NO_YARDS
from tableref.rulesets.gurps.blasts.explosion import BlastVictim, detonate
from tableref.rulesets.gurps.blasts.exposure import Exposure
from tableref.rulesets.gurps.ranged.area_shapes import Circle
from tableref.rulesets.gurps.ranged.shot import Shot
from tableref.rulesets.gurps.ranged.thrown import Scatter
from tableref.rulesets.gurps.ruleset import Play


def burst_on_the_ground(
    play: Play, shot: Shot, landing: Scatter | None, near: Sequence[Exposure]
) -> list[BlastVictim]:
    """`near` has distances from the point of aim. Call it through `play.afterwards`."""
    if (damage := shot.weapon.explosive) is None:
        return []
    if not shot.at_a_spot:
        given = shot.given
        target = Exposure(target=shot.target.id, distance=NO_YARDS, unaware=given.unaware)
        near = [target.but(cover=given.cover), *near]
    if landing:
        yards_to = Circle(0, landing).from_the_middle
        near = [one.but(distance=Yards(yards_to(one), "yd")) for one in near]
    return detonate(play, damage, near, shot.shooter.id, riders=shot.weapon.riders)[0]
