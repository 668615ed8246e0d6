"""Slams and sweeps."""

import pytest

from tests.support.fights import Fight, skills

HIT = {"attack": 9, "defense": 12}


@pytest.mark.parametrize(
    ("dealt", "taken", "balance", "falls"),
    [
        (4, 2, 3, (True, False)),
        (3, 3, 10, (False, False)),
        (3, 3, 11, (True, False)),
        (2, 4, 3, (False, True)),
    ],
)
def test_a_slam_bowls_over_whoever_deals_less(dealt, taken, balance, falls):
    rolls = {**HIT, "damage": [dealt], "counter-damage": [taken], "balance": balance}
    ruling = Fight()("slam", rolls, velocity=10, maneuver="move_and_attack")
    assert (ruling.outcome["targetFalls"], ruling.outcome["actorFalls"]) == falls
    assert [who["currentHp"] for who in ruling.combatants] == [10 - taken, 10 - dealt]


@pytest.mark.parametrize(
    ("row", "effect", "injury"),
    [(5, "DOUBLE_DAMAGE", 4), (6, "MAXIMUM_DAMAGE", 6), (10, "NORMAL", 2)],
)
def test_a_critical_slam_rolls_on_the_table(row, effect, injury):
    rolls = {"attack": 3, "critical": row, "damage": [2], "counter-damage": [1]}
    ruling = Fight()("slam", rolls, velocity=10, maneuver="move_and_attack")
    wound = ruling.outcome["wound"]
    assert (wound["critical"], wound["injury"]) == (effect, injury)
    assert ruling.outcome["ownWound"]["critical"] is None


def test_sweep_defaults_from_brawling_and_a_strong_one_adds_two_st():
    rolls = {**HIT, "check": 10, "opposition": 10}
    ruling = Fight(skills(Brawling=14))("sweep", rolls, maneuver="aoa_strong")
    assert (ruling.roll("attack")["score"], ruling.roll("check")["score"]) == (11, 12)
    assert ruling.who("bob")["posture"] == "LYING"
    assert Fight(skills(Brawling=14), off="house.sweep").forbids("sweep") == "house.sweep"
    judoka = Fight(skills(Judo=14), off="house.sweep")
    assert judoka("sweep", rolls, maneuver="aoa_strong").roll("check")["score"] == 11
