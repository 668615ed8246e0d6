"""House rules for opportunity fire, and for shooting at low and hidden targets."""

from dataclasses import replace

from tableref.core.rules import Example
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.speed_range import range_penalty
from tableref.rulesets.gurps.basics.visibility import BY_SOUND, Listening
from tableref.rulesets.gurps.blasts.explosion import Caught, fragment_posture
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.house.campaign import HEAR_GUNFIRE
from tableref.rulesets.gurps.ranged.examples import rifle_shot
from tableref.rulesets.gurps.ranged.modifiers import (
    aim_bonus,
    half_exposed,
    opportunity_fire,
    target_posture,
    unseen_cap,
    wasted_aim,
)
from tableref.rulesets.gurps.ranged.rapid_fire import BURSTS, rapid_fire_bonus
from tableref.rulesets.gurps.ranged.shot import Shot
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.watch import Watch, WatchShape
from tableref.rulesets.gurps.turns.opportunity_fire import allows_aim

RANDOM_LOCATION_POSTURE = GURPS.house(
    "house.random-location-posture",
    Text("Target's posture at a random location", "Положение цели при случайной зоне"),
    Example("shoot", rifle_shot({"posture": "LYING"}, location="RANDOM", aimSeconds=1)),
)
CROUCH_KNEEL_TARGET = GURPS.house(
    "house.crouch-kneel-target",
    Text("Crouching or kneeling target", "Цель пригнулась или стоит на колене"),
    Example("shoot", rifle_shot({"posture": "KNEELING"}, aimSeconds=1)),
)
OPPORTUNITY_FIRE_LANE = GURPS.house(
    "house.opportunity-fire-lane",
    Text("Opportunity fire down a lane", "Огонь по возможности вдоль линии обзора"),
    Example("shoot", rifle_shot(watching={"shape": "LANE"})),
)
BLIND_AIM = GURPS.house(
    "house.blind-aim",
    Text(
        "Aim at a hidden target only offsets range",
        "По скрытой цели прицел лишь гасит штраф за дистанцию",
    ),
    Example("shoot", rifle_shot(visibility="LOCATED", distance=10, aimSeconds=3)),
)
BLIND_CAP = GURPS.house(
    "house.blind-cap",
    Text(
        "Limit against a hidden target, with rapid fire", "Предел по скрытой цели с учётом очереди"
    ),
    Example("shoot", rifle_shot(visibility="LOCATED", distance=2, shots=10)),
)


@target_posture.amended(RANDOM_LOCATION_POSTURE)
def posture_as_for_the_torso(shot: Shot, book: int | None) -> int | None:
    return book if shot.part else target_posture.before_effects(shot.book, _at_the_torso(shot))


@half_exposed.amended(RANDOM_LOCATION_POSTURE)
def exposure_as_for_the_torso(shot: Shot, book: int | None) -> int | None:
    return (
        book if shot.part else half_exposed.before_effects(shot.book, _at_the_torso(shot)) or None
    )


@target_posture.amended(CROUCH_KNEEL_TARGET, after=RANDOM_LOCATION_POSTURE)
def crouching_hides_less(shot: Shot, book: int | None) -> int | None:
    return _crouching(shot.target.posture, book)


@opportunity_fire.amended(OPPORTUNITY_FIRE_LANE)
def a_lane_is_free(shot: Shot, book: int | None) -> int | None:
    watch = shot.given.watching
    return 0 if watch and watch.shape is WatchShape.LANE else book


@allows_aim.amended(OPPORTUNITY_FIRE_LANE)
def aim_down_a_lane(watch: Watch, book: bool) -> bool:
    return book or watch.shape is WatchShape.LANE


@fragment_posture.amended(CROUCH_KNEEL_TARGET)
def crouching_hides_less_from_fragments(caught: Caught, book: int | None) -> int | None:
    return _crouching(caught.target.posture, book)


@wasted_aim.amended(BLIND_AIM)
def aim_offsets_range(shot: Shot, book: int | None) -> int | None:
    """Only what is left over after the penalty for distance is lost."""
    if book is None or shot.close_combat:
        return book
    return min(0, max(0, -range_penalty(shot.yards, shot.book)) - aim_bonus(shot))


@unseen_cap.amended(BLIND_CAP)
def volume_of_fire_helps(shot: Shot, book: int | None) -> int | None:
    return None if book is None else book + shot.rapid_fire_bonus


@BURSTS.read_by
@BY_SOUND.line(HEAR_GUNFIRE)
def a_burst_is_easier_to_find(listening: Listening, book: Rulebook | None = None) -> int | None:
    return rapid_fire_bonus(listening.shots, book) or None if listening.shots else None


def _crouching(posture: Posture, book: int | None) -> int | None:
    return -1 if book and posture in (Posture.CROUCHING, Posture.KNEELING) else book


def _at_the_torso(shot: Shot) -> Shot:
    return replace(shot, part=trunk(shot.target))
