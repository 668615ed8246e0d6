"""Collisions."""

import pytest

from tests.rulesets.gurps.scenes.victims import gurps


def damage_dice(ruling):
    return [roll["dice"] for roll in ruling["rolls"] if roll["key"].startswith("damage")]


@pytest.mark.parametrize(
    ("angle", "dice"),
    [("HEAD_ON", ["6d", "6d"]), ("REAR_END", ["2d", "2d"]), ("SIDE_ON", ["4d", "4d"])],
)
def test_the_slower_body_deals_no_more_dice_than_the_faster(angle, dice):
    action = {"striker": "a", "target": "b", "velocity": 20, "targetVelocity": 10, "angle": angle}
    assert (
        damage_dice(gurps("collide", action, [{"id": "a", "hp": 20}, {"id": "b", "hp": 50}]))
        == dice
    )


def test_a_much_larger_striker_overruns_for_the_thrust_of_half_its_hp():
    car = {"id": "car", "st": 60, "sm": 2, "vehicle": {}}
    ruling = gurps(
        "collide", {"striker": "car", "target": "bob", "velocity": 10}, [car, {"id": "bob"}]
    )
    assert damage_dice(ruling) == ["6d", "3d", "1d"]


def test_a_breakable_obstacle_limits_the_damage_and_a_belt_protects():
    action = {"striker": "car", "velocity": 20, "obstacle": {"hp": 10, "dr": 2}}
    action["occupants"] = [{"target": "bob", "restraint": "SEAT_BELT"}]
    ruling = gurps("collide", action, [{"id": "car", "st": 50, "vehicle": {}}, {"id": "bob"}])
    car, bob = (victim["wounds"][0] for victim in ruling.outcome["victims"])
    assert (damage_dice(ruling), car["basicDamage"], bob["effectiveDr"]) == (["20d", "4d"], 12, 5)


@pytest.mark.parametrize(("given", "hurt"), [({}, ["car", "bob"]), ({"occupants": []}, ["car"])])
def test_those_aboard_share_a_crash_into_a_wall(given, hurt):
    car = {"id": "car", "st": 50, "vehicle": {"operator": "bob", "occupants": ["absent"]}}
    ruling = gurps("collide", {"striker": "car", "velocity": 10, **given}, [car, {"id": "bob"}])
    assert [one["target"] for one in ruling.outcome["victims"] if one["injury"]] == hurt
