"""Limbs that are out of use."""

import pytest

from tests.rulesets.gurps.scenes.defenders import ARMED, KNIGHT
from tests.support.fights import SHIELD, SWORD, Fight


def test_a_crippled_arm_drops_what_it_held():
    fight = Fight(ARMED, KNIGHT)
    fight(
        "strike",
        {"attack": 9, "damage": [6], "knockdown": 5},
        {"defense": "NONE"},
        location="RIGHT_ARM",
    )
    assert [weapon["readiness"] for weapon in fight["bob"]["weapons"]] == ["DROPPED", "READY"]


def wounded(shield, knockdown, **wound):
    fight = Fight(ARMED, {"weapons": [SWORD, shield]})
    fight("damage", {"knockdown": knockdown}, **wound)
    return fight, [weapon["readiness"] for weapon in fight["bob"]["weapons"]]


def test_a_shield_hangs_on_a_crippled_arm_with_no_block_and_one_less_db():
    fight, places = wounded(SHIELD, 9, damage="6 cr", location="LEFT_ARM")
    assert places == ["READY", "READY"]
    options = fight.defenses()
    assert (options["DODGE"], options["PARRY"], "BLOCK" in options) == (9, 11, False)


def test_a_strapped_shield_still_blocks_with_a_crippled_hand():
    fight, _ = wounded(SHIELD, 9, damage="4 cr", location="LEFT_HAND")
    assert fight.defenses()["BLOCK"] == 11


@pytest.mark.parametrize(("buckler", "damage"), [(True, "6 cr"), (False, "12 cut")])
def test_a_buckler_falls_from_a_crippled_arm_and_any_shield_from_a_severed_one(buckler, damage):
    _, places = wounded({**SHIELD, "buckler": buckler}, 9, damage=damage, location="LEFT_ARM")
    assert places == ["READY", "DROPPED"]


@pytest.mark.parametrize(("buckler", "shield"), [(False, "READY"), (True, "DROPPED")])
def test_a_knockdown_leaves_a_strapped_shield_on(buckler, shield):
    assert wounded({**SHIELD, "buckler": buckler}, 12, damage="6 cr")[1] == ["DROPPED", shield]
