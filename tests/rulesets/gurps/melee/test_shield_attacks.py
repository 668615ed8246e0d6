"""Shield bashes and rushes, and armor in a slam."""

import pytest

from tests.support.fights import SHIELD, Fight

LANDS = {"attack": 8, "defense": 15}
BEARER = {"weapons": [SHIELD]}


def test_a_bash_is_a_crushing_thrust_at_shield_skill_with_no_off_hand_penalty():
    ruling = Fight(BEARER)("strike", {**LANDS, "damage": [5]}, weapon="shield", distance=1)
    assert (ruling.roll("attack")["score"], ruling.outcome["injury"]) == (12, 3)


def test_a_bash_has_reach_one():
    assert Fight(BEARER).forbids("strike", weapon="shield", distance=0) == "gurps.reach"


def test_a_rush_adds_db_and_the_shield_takes_the_damage_in_return():
    fight = Fight(BEARER)
    rolls = {**LANDS, "damage": [2], "counter-damage": [2]}
    ruling = fight("slam", rolls, shield="shield", velocity=10)
    assert (ruling.roll("attack")["score"], ruling.outcome["targetFalls"]) == (12, True)
    assert (fight["ann"]["currentHp"], fight["bob"]["currentHp"]) == (10, 6)


def test_a_buckler_cannot_rush():
    fight = Fight({"weapons": [{**SHIELD, "buckler": True}]})
    assert fight.forbids("slam", shield="shield") == "gurps.shield-rush"


def test_a_strapped_shield_cannot_simply_be_let_go():
    assert Fight(BEARER).forbids("let-go", weapon="shield") == "gurps.ready-weapon"
    assert Fight({"weapons": [{**SHIELD, "buckler": True}]})("let-go", weapon="shield")


@pytest.mark.parametrize(
    ("off", "dr", "injury"), [(None, 10, 5), ("house.collision-dr-cap", 20, 0)]
)
def test_a_slam_is_a_collision_for_the_armor_of_both(off, dr, injury):
    heavy = {"st": 30, "basicMove": 10, "dx": 14, "armor": [{"dr": 20}]}
    fight = Fight(heavy, heavy, off=off)
    fight("move", forward=10, maneuver="MOVE_AND_ATTACK")
    outcome = fight("slam", {**LANDS, "damage": [5, 5, 5], "counter-damage": [5, 5, 5]}).outcome
    for wound in (outcome["wound"], outcome["ownWound"]):
        assert (wound["effectiveDr"], wound["injury"]) == (dr, injury)
