"""Limbs that are out of use."""

from tests.rulesets.gurps.scenes.defenders import ARMED, KNIGHT
from tests.support.fights import Fight


def test_a_crippled_arm_drops_what_it_held():
    fight = Fight(ARMED, KNIGHT)
    fight(
        "strike",
        {"attack": 9, "damage": [6], "knockdown": 5},
        {"defense": "NONE"},
        location="RIGHT_ARM",
    )
    assert [weapon["readiness"] for weapon in fight["bob"]["weapons"]] == ["DROPPED", "READY"]
