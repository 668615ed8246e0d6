"""Hearing at a distance."""

import pytest

from tests.support.referees import Library

BOOK = {"preset": "BOOK"}
quick = Library("gurps")


def hearing(referee, rules=None, guard=None, **action):
    cast = [{"id": "guard", **(guard or {})}]
    return referee("hear", {"actor": "guard", **action}, cast, rules=rules)


@pytest.mark.parametrize(
    ("sound", "distance", "modifier"),
    [
        ("NORMAL_TALK", 1, 0),
        ("NORMAL_TALK", 8, -3),
        ("NORMAL_TALK", 9, -4),
        ("LEAVES", "9 in", 0),
        ("LOUD_TALK", 1, 2),
        ("LOUD_TALK", 1.5, 1),
        ("LOUDEST_CONCERT", 1025, -2),
    ],
)
def test_each_doubling_of_distance_is_minus_one_rounded_against_the_listener(
    sound, distance, modifier
):
    assert hearing(quick, sound=sound, distance=distance).roll("hearing")["score"] == 10 + modifier


def test_gunfire_is_heard_with_the_shooters_rapid_fire_bonus(gurps):
    gunfire = {"shots": 10, "silencer": "BEST", "loudness": 1}
    keen = {"traits": [{"name": "ACUTE_HEARING", "level": 2}]}
    house, book = (hearing(gurps, rules, keen, gunfire=gunfire) for rules in (None, BOOK))
    assert house.lines("hearing")["house.hear-gunfire"] == 2
    assert (house.roll("hearing")["score"], book.roll("hearing")["score"]) == (14, 12)


def test_gunfire_with_a_base_distance_uses_that_in_place_of_the_rooms():
    ruling = hearing(quick, gunfire={"shots": 3, "pellets": 9}, baseDistance=100, distance=400)
    assert ruling.lines("hearing") == {"gurps.sound-distance": -2, "house.hear-gunfire": 5}


@pytest.mark.parametrize(("guard", "distance"), [({"conditions": ["DEAFENED"]}, 1), ({}, 200)])
def test_the_deaf_and_the_distant_get_no_roll(guard, distance):
    ruling = hearing(quick, guard=guard, sound="NORMAL_TALK", distance=distance)
    assert (ruling.outcome["heard"], ruling.roll_keys) == (False, [])


@pytest.mark.parametrize(
    ("action", "field"),
    [
        ({}, "sound"),
        ({"sound": "LEAVES"}, "distance"),
        ({"sound": "LEAVES", "distance": 0}, "distance"),
        ({"gunfire": {}, "distance": 50}, "baseDistance"),
    ],
)
def test_a_sound_needs_its_distances(action, field):
    assert hearing(quick.refusal, **action)["field"] == f"action.{field}"
