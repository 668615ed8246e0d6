"""A surge shorts out an Electrical body."""

import pytest

from tests.rulesets.gurps.scenes.victims import gurps, on_bob

ROBOT = {"hp": 30, "traits": [{"name": "ELECTRICAL"}], "effects": []}


def shorted(ruling):
    return [one["seconds"] for one in ruling.who("bob")["effects"] if one["id"] == "shorted-out"]


@pytest.mark.parametrize(("roll", "seconds"), [(10, []), (13, [3]), (18, [None])])
def test_injury_over_a_third_of_hp_needs_an_ht_roll(roll, seconds):
    ruling = on_bob("damage", ROBOT, {"surge": roll}, damage="11 burn sur")
    assert shorted(ruling) == seconds
    if seconds:
        people = [ruling.who("bob"), {"id": "ann"}]
        action = {"actor": "bob", "target": "ann"}
        assert gurps.forbidding_rule("strike", action, people) == "gurps.helpless"


@pytest.mark.parametrize(
    ("bob", "damage"), [(ROBOT, "10 burn sur"), (ROBOT, "11 burn"), ({"hp": 30}, "11 burn sur")]
)
def test_nothing_else_does(bob, damage):
    assert "surge" not in on_bob("damage", bob, damage=damage).roll_keys
