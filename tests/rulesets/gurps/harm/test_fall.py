"""Falls."""

import pytest

from tests.rulesets.gurps.scenes.victims import on_bob


@pytest.mark.parametrize(
    ("action", "velocity", "dice"),
    [
        ({"height": 17}, 19, "4d"),
        ({"height": 17, "surface": "SOFT"}, 19, "2d"),
        ({"height": 1, "surface": "SOFT"}, 5, "1d-2"),
        ({"height": 4, "surface": "SOFT"}, 9, "1d-1"),
        ({"height": 10_000}, 100, "20d"),
    ],
)
def test_falling_damage(action, velocity, dice):
    ruling = on_bob("fall", **action)
    assert (ruling.outcome["velocity"], ruling.roll("damage")["dice"]) == (velocity, dice)
    assert ruling.who("bob")["posture"] == "LYING"


def test_acrobatics_takes_five_yards_off():
    acrobat = {"skills": [{"name": "Acrobatics", "level": 12}]}
    assert on_bob("fall", acrobat, {"acrobatics": 12}, height=17).outcome["velocity"] == 16
    assert on_bob("fall", acrobat, {"acrobatics": 12}, height=5).outcome["wound"] is None


def test_rigid_armor_is_flexible_in_a_fall():
    ruling = on_bob("fall", {"armor": [{"dr": 10}]}, {"damage": [2, 2, 3, 3]}, height=17)
    assert (ruling.outcome["injury"], ruling.outcome["wound"]["bluntTrauma"]) == (2, True)


@pytest.mark.parametrize(("off", "dr"), [([], 10), (["house.collision-dr-cap"], 18)])
def test_armor_and_a_net_give_at_most_dr_ten(off, dr):
    ruling = on_bob("fall", {"armor": [{"dr": 8}]}, off=off, height=17, elasticDr=10)
    assert ruling.outcome["wound"]["effectiveDr"] == dr
