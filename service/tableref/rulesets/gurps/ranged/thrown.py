"""Thrown weapons and grenades: the skill, and where a miss comes down."""

from dataclasses import replace
from fractions import Fraction
from math import ceil

from tableref.core.dice import ONE_DIE
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.record import Outcome, Public, record
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import Ability, attribute, known_skills
from tableref.rulesets.gurps.basics.weapons import changed
from tableref.rulesets.gurps.ranged.shot import Shot
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.weapon import Readiness
from tableref.rulesets.gurps.turns.spare import spare_for, use_spare

THROWING = GURPS.rule(
    "gurps.thrown-weapon", Text("Thrown weapon", "Метательное оружие"), "B373", verified=False
)
SCATTERING = GURPS.rule("gurps.scatter", Text("Scatter", "Отклонение"), "B414")
DODGED_SCATTER = GURPS.rule(
    "gurps.dodged-scatter",
    Text(
        "What is dodged scatters by the dodge's margin",
        "Снаряд отклоняется на степень успеха уклонения",
    ),
    "B414",
    verified=False,
)

SCATTER = RollKind("scatter", Text("Scatter direction", "Направление отклонения"), SCATTERING)

THREW = Fact("threw", Text("{name} throws {weapon}.", "{name} метает: {weapon}."))

UNTRAINED_AT_A_TARGET = -3


@record
class Scatter(Outcome):
    """Where a miss comes down."""

    yards: Public[int]
    """How far from where it was aimed."""
    direction: Public[int]
    """1 is straight on, and 2 to 6 go round the hex clockwise."""


def throwing_skill(shot: Shot) -> Ability:
    """For a grenade with no skill of its own."""
    dx = attribute(shot.shooter, Attribute.DX)
    if not shot.at_a_spot:
        dx = replace(dx, level=dx.level + UNTRAINED_AT_A_TARGET, label=_BY_DEFAULT)
    return max([*known_skills(shot.shooter, "Throwing"), dx], key=lambda ability: ability.level)


def let_fly(play: Play, shot: Shot) -> None:
    """The weapon leaves the hand, in all its modes. A spare one takes its place, still stowed."""
    who, weapon = play[shot.shooter.id], shot.weapon
    another = spare_for(who, weapon)
    readiness = Readiness.STOWED if another else Readiness.DROPPED
    weapons = changed(who, weapon.is_part_of, readiness=readiness)
    play.emit(THREW(weapon=weapon.name), who.id, weapons=weapons, aim=None)
    if another:
        use_spare(play, who.id, weapon, 1)


def scatter_yards(yards: Fraction, margin: int) -> int:
    """A 17 or 18 misses whatever the skill, and so by at least a yard."""
    return min(max(1, -margin), ceil(yards / 2))


def scatter(play: Play, shot: Shot, margin: int) -> Scatter:
    rolled = play.roll(play.tally(SCATTER, shot.shooter.id), ONE_DIE)
    landing = Scatter(yards=scatter_yards(shot.yards, margin), direction=(rolled - 1) % 6 + 1)
    play.note(SCATTERING, _SCATTERS, shot.shooter.id, yards=landing.yards, way=landing.direction)
    return landing


_BY_DEFAULT = Text("Throwing, by default from DX", "Метание по умолчанию от DX")
_SCATTERS = Text(
    "It comes down {yards:yard|yards} off, in direction {way}.",
    "Отклонение на {yards:ярд|ярда|ярдов} в направлении {way}.",
).in_plain_sight("yards", "way")
