"""A cone or area attack: one attack roll, then each target's own defense and wound."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from tableref.core.errors import Illegal
from tableref.core.play import Series
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.hexes import NO_YARDS
from tableref.rulesets.gurps.blasts.evading import Escape, evade
from tableref.rulesets.gurps.blasts.explosion import BlastVictim
from tableref.rulesets.gurps.blasts.exposure import Exposure
from tableref.rulesets.gurps.defenses.threat import Facing
from tableref.rulesets.gurps.harm.aftermath import suffer
from tableref.rulesets.gurps.harm.hit import Harm, Hit
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.harm.rider_odds import roll_landed
from tableref.rulesets.gurps.harm.victims import Victim, toll
from tableref.rulesets.gurps.ranged.ammunition import half_damage_range, range_of
from tableref.rulesets.gurps.ranged.area_shapes import USUAL_RADIUS, Circle, Cone
from tableref.rulesets.gurps.ranged.shot import Shot
from tableref.rulesets.gurps.ranged.thrown import Scatter
from tableref.rulesets.gurps.ranged.volley import hit_of
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.armor import ArmorSide
from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.weapon import AreaOfEffect, AreaShape

AREA_ATTACK = GURPS.rule(
    "gurps.cone-or-area", Text("Cone or area attack", "Атака конусом или по области"), "B413"
)
WHERE_THEY_STAND = GURPS.assumed(
    "gurps.place-in-an-area",
    Text("A place in a cone or area that was not given", "Место в конусе или области не указано"),
)


class Engulfed(NamedTuple):
    """What came of it for one target."""

    inside: bool
    """Before their defense."""
    escape: Escape = Escape()
    struck: bool = False
    harms: Series[Harm] = Series()
    afflicted: bool = False


@dataclass(frozen=True, slots=True)
class Spread:
    """A cone or circle where it came down, and the hit that it gives."""

    shot: Shot
    shape: Cone | Circle
    dissipates: bool
    hit: Hit


def require_a_plain_shot(shot: Shot) -> None:
    given = shot.given
    for field, asked, why in (
        ("shots", shot.rounds > 1, _ONE_AT_A_TIME),
        ("location", shot.part and shot.part.kind is not PartKind.TORSO, _ALL_OVER),
        ("chinks", given.chinks, _ALL_OVER),
        ("bystanders", given.bystanders, _NO_STRAYS),
    ):
        if asked:
            raise Illegal(AREA_ATTACK, why, f"action.{field}")


def spread_of(play: Play, shot: Shot, area: AreaOfEffect, scatter: Scatter | None) -> Spread:
    reach = range_of(shot.shooter, shot.weapon)
    shape = (
        Cone(area.yards, reach.maximum if reach else None, shot.yards, scatter)
        if area.shape is AreaShape.CONE
        else Circle(area.yards or USUAL_RADIUS, scatter)
    )
    return Spread(shot, shape, area.dissipates, replace(hit_of(play, shot), large_area=True))


def at_the_point_of_aim(spread: Spread) -> Exposure:
    shot = spread.shot
    cone = isinstance(spread.shape, Cone)
    distance = shot.given.distance if cone else NO_YARDS
    one = Exposure(target=shot.target.id, distance=distance, unaware=shot.given.unaware)
    return one.but(cover=shot.given.cover)


def engulf(play: Play, spread: Spread, one: Exposure, facing: Facing = Facing.FRONT) -> Engulfed:
    """One target's defense and wound, which is not yet applied."""
    shape, id = spread.shape, one.target
    room, cone = shape.to_the_edge(one), isinstance(shape, Cone)
    if not cone and shape.scatter and one.distance.yards and not one.direction:
        play.note(WHERE_THEY_STAND, _SQUARE, id)
    if room < 0:
        play.note(AREA_ATTACK, _OUTSIDE, id)
        return Engulfed(inside=False)
    escape = evade(play, one, facing=facing)
    if escape.yards > room or (escape.yards and cone and one.aside is None):
        play.note(AREA_ATTACK if escape.yards > room else WHERE_THEY_STAND, _GETS_OUT, id)
        return Engulfed(True, escape)
    if escape.yards and not one.cover_in_reach:
        play.note(AREA_ATTACK, _TOO_FAR, id)
    hit = _hit_on(play, spread, one, escape, facing)
    return Engulfed(True, escape, True, *roll_landed(play, 1, hit))


def engulf_all(play: Play, spread: Spread, exposed: Sequence[Exposure]) -> list[BlastVictim]:
    """Roll and apply it to each. Call it through `play.afterwards`."""
    results = [engulf(play, spread, one) for one in exposed]
    for result in results:
        for harm in result.harms.items:
            suffer(play, harm)
    return [
        BlastVictim(
            target=one.target,
            wounds=[harm.wound for harm in result.harms.items],
            injury=result.harms.total,
            defense=result.escape.defense,
            yards=float(_yards(spread, one)),
            fragments=0,
        )
        for one, result in zip(exposed, results, strict=True)
    ]


def area_summary(play: Play, actor: str, victims: Sequence[Victim]) -> Words:
    injury = sum(victim.injury for victim in victims)
    hurt = [victim.target for victim in victims]
    return _SWEEPS(name=play[actor].name, hurt=hurt, injury=injury, toll=toll(play, victims))


def _yards(spread: Spread, one: Exposure) -> Fraction:
    """From a cone's source, or a circle's center."""
    shape = spread.shape
    return one.distance.yards if isinstance(shape, Cone) else shape.from_the_middle(one)


def _hit_on(play: Play, spread: Spread, one: Exposure, escape: Escape, facing: Facing) -> Hit:
    who, shape, shot, yards = play[one.target], spread.shape, spread.shot, _yards(spread, one)
    sheltered = escape.yards and one.cover_in_reach
    if isinstance(shape, Cone):
        thinned, flown = shape.width_at(yards), yards
        play.note(AREA_ATTACK, _IN_THE_CONE, who.id, yards=yards, width=round(thinned, 2))
    else:
        thinned, flown = yards + (0 if sheltered else escape.yards), shot.yards
    half = half_damage_range(shot.shooter, shot.weapon)
    return replace(
        spread.hit,
        target=who,
        location=trunk(who).id,
        cover=one.cover_in_reach if sheltered else one.cover,
        halved=not spread.dissipates and half is not None and flown >= half,
        dissipated=thinned if spread.dissipates and thinned > 1 else None,
        from_behind=facing is Facing.REAR,
        side=ArmorSide(facing.value),
        out_of_sight=frozenset(),
    )


_SWEEPS = Text(
    "{name} attacks an area, for {injury} injury in all; {toll}.",
    "{name} бьёт по площади, общее ранение {injury}; {toll}.",
).about("hurt", "injury")
_ONE_AT_A_TIME = Text(
    "A cone or area attack is one shot.", "Атака конусом или по области — это один выстрел."
)
_ALL_OVER = Text(
    "A cone or area strikes the whole body, and cannot be aimed at a part of it.",
    "Конус и область задевают всё тело: целиться в отдельную зону нельзя.",
)
_NO_STRAYS = Text(
    "A cone or area has no stray rounds. List the others in `nearTarget`.",
    "У конуса и области нет шальных пуль. Перечислите остальных в `nearTarget`.",
)
_SQUARE = Text(
    "With no `direction`, {name} is taken to stand square to the scatter.",
    "Без `direction` считается, что {name} стоит под прямым углом к отклонению.",
)
_OUTSIDE = Text("{name} is outside the area struck.", "{name} вне зоны поражения.")
_GETS_OUT = Text("{name} dives clear.", "{name} ныряет за пределы зоны поражения.")
_TOO_FAR = Text(
    "{name} dives, but the edge is more than a step away.",
    "{name} ныряет, но до края зоны больше шага.",
)
_IN_THE_CONE = Text(
    "{name} is {yards:yard|yards} off, where the cone's width is {width}.",
    "{name}: расстояние {yards:ярд|ярда|ярдов}, ширина конуса здесь {width}.",
).in_plain_sight("yards")
