"""Gunslinger, Heroic Archer, and poor sight in a fight."""

import pytest

from tests.support.fights import MISS, PISTOL, Fight
from tests.support.traits import having, to_hit

GUN = PISTOL | {"skill": 14, "rof": 10, "shots": "20(3)"}
RIFLE = GUN | {"acc": 5, "st": "9†", "bulk": -5}
BOW = {"id": "bow", "skill": 14, "damage": "1d imp", "acc": 3, "bulk": -7, "skillName": "Bow"}
MOVING = {"maneuver": "MOVE_AND_ATTACK"}


@pytest.mark.parametrize(
    ("trait", "weapon", "action", "bonus"),
    [
        ("GUNSLINGER", GUN, {}, 2),
        ("GUNSLINGER", RIFLE, {}, 3),
        ("GUNSLINGER", GUN, {"shots": 4}, 1),
        ("GUNSLINGER", RIFLE, {"aimSeconds": 1}, 5),
        ("GUNSLINGER", RIFLE, MOVING, 0),
        ("GUNSLINGER", RIFLE, {"distance": 0}, 0),
        ("GUNSLINGER", BOW, {}, 0),
        ("HEROIC_ARCHER", BOW, {}, 3),
        ("HEROIC_ARCHER", BOW, {"maneuver": "ALL_OUT_ATTACK_DETERMINED"}, 4),
        ("HEROIC_ARCHER", BOW, {"aimSeconds": 1}, 4),
        ("HEROIC_ARCHER", BOW, {"aimSeconds": 3}, 5),
        ("HEROIC_ARCHER", BOW, MOVING, 0),
        ("HEROIC_ARCHER", GUN, {"aimSeconds": 1}, 2),
        ("ONE_EYE", GUN, {}, -3),
        ("NO_DEPTH_PERCEPTION", GUN, {"aimSeconds": 1}, 2),
        ("BAD_SIGHT_NEARSIGHTED", GUN, {"distance": 10}, -6),
        ("BAD_SIGHT_FARSIGHTED", GUN, {"distance": 0}, -2 - 3),
    ],
)
def test_a_shot(trait, weapon, action, bonus):
    assert to_hit(having(trait, weapons=[weapon]), kind="shoot", **action) == 14 + bonus


@pytest.mark.parametrize(("more", "penalty"), [([], -3), (["WEAPON_MASTER"], -1)])
def test_a_heroic_archer_shoots_every_turn(more, penalty):
    fight = Fight(having("HEROIC_ARCHER", *more, weapons=[BOW]))
    ruling = fight("shoot", {"draw-bow": 10, **MISS}, quickShooting=True)
    assert [ruling.roll(key)["score"] for key in ("draw-bow", "attack")] == [
        14 + penalty,
        17 + penalty,
    ]


def test_poor_sight_in_melee():
    assert to_hit(having("BAD_SIGHT_NEARSIGHTED")) == 12
    assert to_hit(having("BAD_SIGHT_FARSIGHTED")) == 14
    assert to_hit(having("BAD_SIGHT_FARSIGHTED"), unarmed="PUNCH") == 7


def test_a_missing_eye_counts_once():
    assert to_hit(having("ONE_EYE", "NO_DEPTH_PERCEPTION")) == 13
    assert to_hit(having("ONE_EYE", crippled=["EYE"])) == 13
