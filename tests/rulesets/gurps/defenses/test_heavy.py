"""Parrying what is heavy."""

from fractions import Fraction

import pytest

from tests.support.fights import SWORD, Fight
from tests.support.referees import Library, chance

KNIFE = {"id": "knife", "skill": 16, "damage": "1d imp", "reach": "C", "parry": -1, "weight": 1}
MAUL = {"weapons": [{**SWORD, "id": "maul", "damage": "1d cr", "weight": 8}]}
PARRIED = {"attack": 10, "defense": 9}
PARRY = {"defense": "PARRY"}


def light(**more):
    return {"weapons": [{**SWORD, "weight": 2, **more}]}


def test_a_giants_slam_is_too_heavy_to_parry_but_its_punch_is_not(gurps):
    fight = Fight({"st": 60, "dx": 16}, {"weapons": [SWORD]}, referee=gurps)
    assert fight.forbids("slam", PARRIED, PARRY, velocity=5) == "gurps.too-heavy-to-parry"
    assert fight.defenses()["PARRY"] == 10
    assert fight("slam", PARRIED, velocity=5).outcome["defense"] == "DODGE"


@pytest.mark.parametrize(
    ("st", "hand", "allowed"),
    [(20, "RIGHT", True), (21, "RIGHT", False), (40, "BOTH", True), (41, "BOTH", False)],
)
def test_the_limit_is_basic_lift_for_each_hand(st, hand, allowed):
    fight = Fight({"st": st}, {"weapons": [{**SWORD, "hand": hand}]})
    assert ("PARRY" in fight.defenses("slam", velocity=3)) == allowed


def test_a_heavy_weapon_can_still_be_blocked():
    fight = Fight(
        {"weapons": [{**SWORD, "weight": 21}]}, {"weapons": [{"id": "s", "skill": 12, "db": 1}]}
    )
    assert set(fight.defenses()) == {"DODGE", "RETREATING_DODGE", "BLOCK", "RETREATING_BLOCK"}


@pytest.mark.parametrize(("rolled", "state"), [(3, "BROKEN"), (4, "READY")])
def test_two_pounds_parry_eight_and_break_on_three_or_less(gurps, rolled, state):
    fight = Fight(MAUL, light(), referee=gurps)
    assert not fight("strike", {**PARRIED, "breakage": [rolled]}, PARRY).outcome["landed"]
    assert fight["bob"]["weapons"][0]["readiness"] == state


@pytest.mark.parametrize(("build", "most"), [("CHEAP", 5), ("STURDY", 2), ("VERY_FINE", 1)])
def test_quality_changes_the_chance(build, most):
    ruling = Fight(MAUL, light(build=build))("strike", PARRIED, PARRY)
    assert ruling.roll("breakage.bob")["score"] == most


@pytest.mark.parametrize(
    ("bob", "rolls"),
    [
        (light(weight=3), PARRIED),
        (light(weight=None), PARRIED),
        (light(), {"attack": 10, "defense": 12}),
    ],
)
def test_nothing_breaks_below_three_times_or_with_no_weight_or_in_a_failed_parry(bob, rolls):
    assert "breakage.bob" not in Fight(MAUL, bob)("strike", rolls, PARRY).roll_keys


def test_a_knife_breaks_and_does_not_stop_a_slam_so_it_is_never_the_automatic_choice():
    def slam(answers):
        fight = Fight({"st": 15}, {"weapons": [KNIFE]})
        outcome = fight("slam", {"attack": 9, "defense": 8}, answers, velocity=3).outcome
        return outcome["defense"], outcome["landed"], fight["bob"]["weapons"][0]["readiness"]

    assert slam({"defense": "PARRY:knife"}) == ("PARRY:knife", True, "BROKEN")
    assert slam(None) == ("DODGE", False, "READY")


@pytest.mark.parametrize(("share", "most"), [(10, 5), (20, 2)])
def test_the_weight_of_a_punch_is_a_setting(share, most):
    fight = Fight({"st": 60}, {"weapons": [KNIFE]})
    fight.rules = {"settings": {"unarmedStPerPound": share}}
    ruling = fight("strike", {**PARRIED, "breakage": [1]}, PARRY)
    assert ruling.roll("breakage.bob")["score"] == most
    assert "gurps.unarmed-weight" in ruling.step_rules


@pytest.mark.parametrize(("weight", "landed"), [(2, Fraction(1, 2)), (1, Fraction(1))])
def test_the_odds_know_whether_a_parry_can_hold(weight, landed):
    combatants = [{"id": "ann", **MAUL}, {"id": "bob", **light(weight=weight, hand="BOTH")}]
    action = {"actor": "ann", "target": "bob"}
    odds = Library("gurps").odds("strike", action, combatants, {"attack": 10}, PARRY)
    assert chance(odds["landed"]) == landed
