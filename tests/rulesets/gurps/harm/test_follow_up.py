"""Follow-up damage."""

import pytest

from tests.rulesets.gurps.scenes.victims import on_bob
from tests.support.fights import PISTOL, Fight


@pytest.mark.parametrize(
    ("follow_up", "rolled", "hp", "fp"),
    [
        ("2 burn", 3, 10, 10),
        ("2 burn", 5, 5, 10),
        ("5 burn", 3, 8, 10),
        ("5 tox", 3, 10, 10),
        ("4 fat", 5, 7, 6),
    ],
)
def test_follow_up_damage_ignores_dr_only_behind_a_carrier_that_penetrates(
    follow_up, rolled, hp, fp
):
    armor, rolls = {"armor": [{"dr": 3}]}, {"damage": [rolled]}
    ruling = on_bob("damage", armor, rolls, damage="1d cut", followUp=follow_up)
    bob = ruling.who("bob")
    assert (bob["currentHp"], bob["currentFp"], ruling.outcome["injury"]) == (hp, fp, 10 - hp)


@pytest.mark.parametrize(("dr", "told"), [(0, True), (6, False)])
def test_a_step_says_that_a_body_does_not_smother_an_explosion_inside(dr, told):
    gun = PISTOL | {"followUp": "2d cr ex"}
    fight = Fight({"weapons": [gun]}, {"hp": 99, "armor": [{"dr": dr}]}, {"id": "cid"})
    near = [{"target": "cid", "distance": 1, "unaware": True}]
    ruling = fight("shoot", {"attack": 9, "blast": [6, 6]}, unaware=True, nearTarget=near)
    assert ("gurps.internal-explosion-nearby" in ruling.step_rules) is told
    assert fight["cid"]["currentHp"] == 6
