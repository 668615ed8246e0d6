"""An explosive spell that strikes nobody. It has no fuse, so it goes off where it stops."""

from collections.abc import Sequence
from fractions import Fraction

from tableref.core.distance import Yards
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.hexes import NO_YARDS
from tableref.rulesets.gurps.blasts.explosion import BlastVictim, Caught, detonate
from tableref.rulesets.gurps.blasts.exposure import Exposure
from tableref.rulesets.gurps.ranged.area_shapes import Circle
from tableref.rulesets.gurps.ranged.shot import Shot
from tableref.rulesets.gurps.ranged.thrown import Scatter
from tableref.rulesets.gurps.ruleset import GURPS, Play

ON_A_SHIELD = GURPS.assumed(
    "gurps.blocked-explosive-spell",
    Text(
        "An explosive spell that is blocked goes off a yard from the blocker",
        "Заблокированное взрывное заклинание взрывается в ярде от блокирующего",
    ),
)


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


def burst_on_a_shield(play: Play, shot: Shot) -> list[BlastVictim]:
    """The blocker has had their defense, and cannot dive as well."""
    if (damage := shot.weapon.explosive) is None:
        return []
    play.note(ON_A_SHIELD, _BLOCKED, shot.target.id)
    blocker = Caught(play[shot.target.id], Fraction(1), shot.given.cover, airburst=False)
    near, riders = shot.given.near_target, shot.weapon.riders
    return detonate(play, damage, near, shot.shooter.id, settled=[blocker], riders=riders)[0]


_BLOCKED = Text(
    "The spell goes off on {name}'s shield, which counts as a yard away.",
    "{name} принимает заклинание на щит: считается, что оно взрывается в одном ярде.",
).in_plain_sight()
