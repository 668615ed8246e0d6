"""Techniques, options and the choice of weapon in melee."""

import pytest

from tests.support.fights import MISS, SWORD, Fight, skills


@pytest.mark.parametrize(
    ("kind", "action", "known"),
    [
        ("sweep", {}, {"Judo": 12, "Sweep": 15}),
        ("strike", {"unarmed": "KICK"}, {"Karate": 12, "Kicking": 15}),
    ],
)
def test_a_technique_cannot_exceed_its_skill(kind, action, known):
    ruling = Fight(skills(**known))(kind, MISS, **action)
    assert ruling.roll("attack")["score"] == 12


def test_a_telegraphed_blow_on_the_run_is_no_likelier_to_fumble():
    """Without the +4 the score would be 14 - 4, capped at 9 all the same."""
    fight = Fight({"weapons": [SWORD]})
    ruling = fight("strike", MISS, maneuver="MOVE_AND_ATTACK", telegraphic=True)
    assert ruling.outcome["attack"] == "FAILURE"


def test_an_unready_sword_is_not_silently_traded_for_a_punch():
    fight = Fight({"weapons": [{**SWORD, "readiness": "UNREADY"}]})
    assert fight.forbids("strike") == "gurps.ready-weapon"
    assert fight("strike", MISS, unarmed="PUNCH").roll("attack")["score"] == 10


def test_a_slam_goes_by_the_yards_run_and_not_by_the_points_spent():
    """HP 10 at 2 yards a second is 0.2 of a die."""
    fight = Fight()
    fight("move", maneuver="MOVE_AND_ATTACK", forward=2, turns=3)
    assert fight("slam", {"attack": 9}, unaware=True).roll("damage")["dice"] == "1d-3"
