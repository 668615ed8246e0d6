"""Waking up."""

from fractions import Fraction

import pytest

from tests.rulesets.gurps.scenes.hands import fumble
from tests.rulesets.gurps.scenes.victims import gurps, on_bob
from tests.support.fights import Fight
from tests.support.referees import chance

OUT = {"conditions": ["UNCONSCIOUS"], "posture": "LYING"}


def test_the_knocked_out_roll_ht_to_wake():
    fight = Fight({"ht": 11}, {})
    fight("strike", fumble(3))
    outcome = fight("wake-up", {"waking": 12}, target="ann").outcome
    assert (outcome["awake"], outcome["minutes"]) == (False, 30)
    fight("wake-up", {"waking": 11}, target="ann")
    assert (fight["ann"]["conditions"], fight["ann"]["posture"]) == ([], "LYING")


@pytest.mark.parametrize(
    ("hp", "rolled", "minutes", "awake"),
    [
        (1, None, 15, True),
        (0, 10, 60, True),
        (-2, 11, 60, False),
        (-9, 10, 60, True),
        (-10, 10, 720, True),
        (-10, 11, 720, False),
    ],
)
def test_hp_decide_how_long_waking_takes_and_whether_it_is_rolled(hp, rolled, minutes, awake):
    ruling = on_bob("wake-up", {**OUT, "currentHp": hp}, rolled and {"waking": rolled})
    assert (ruling.outcome["minutes"], ruling.outcome["awake"]) == (minutes, awake)
    assert ruling.roll_keys == (["waking"] if rolled else [])
    assert ruling.who("bob")["conditions"] == ([] if awake else ["UNCONSCIOUS"])


def test_after_the_one_roll_fails_each_12_hours_is_a_roll_to_survive():
    fight = Fight({}, {**OUT, "currentHp": -12})
    fight("wake-up", {"waking": 11}, target="bob")
    odds = gurps.odds("wake-up", {"target": "bob"}, [fight["bob"]])
    assert chance(odds["awake"]) == 0
    assert chance(odds["survived"]) == Fraction(1, 2)
    assert not fight("wake-up", {"death": 10}, target="bob").outcome["awake"]
    assert not fight("wake-up", {"death": 11}, target="bob").outcome["survived"]
    assert "DEAD" in fight["bob"]["conditions"]


def test_healing_above_minus_hp_brings_back_the_hourly_roll():
    fight = Fight({}, {**OUT, "currentHp": -12})
    fight("wake-up", {"waking": 11}, target="bob")
    fight("heal", target="bob", hp=3)
    outcome = fight("wake-up", {"waking": 10}, target="bob").outcome
    assert (outcome["awake"], outcome["minutes"]) == (True, 60)


def test_whoever_seems_dead_wakes_as_usual():
    fight = Fight({}, {"traits": [{"name": "HARD_TO_KILL", "level": 2}], "currentHp": -9})
    fight("damage", {"death": 12}, target="bob", damage="2 cr")
    outcome = fight("wake-up", {"waking": 10}, target="bob").outcome
    assert (outcome["awake"], outcome["minutes"]) == (True, 720)


def test_the_exhausted_wake_once_rest_has_given_them_1_fp():
    ruling = on_bob("wake-up", {"currentFp": -10})
    assert (ruling.outcome["minutes"], ruling.outcome["awake"]) == (110, True)
    assert (ruling.who("bob")["currentFp"], ruling.who("bob")["conditions"]) == (1, [])


def test_a_wound_that_takes_the_last_hp_outlasts_a_knockout():
    fight = Fight({}, {**OUT, "knockedOut": True})
    fight("damage", target="bob", damage="12 cr")
    assert fight("wake-up", target="bob").outcome["minutes"] == 60


def test_whoever_wakes_with_no_hp_stays_awake_until_hurt_again():
    fight = Fight({}, {**OUT, "currentHp": -2})
    fight("wake-up", {"waking": 10}, target="bob")
    assert fight["bob"]["staysAwake"]
    fight("damage", target="bob", damage="1 cr")
    assert not fight["bob"]["staysAwake"]


@pytest.mark.parametrize("conditions", [[], ["DEAD"], ["UNCONSCIOUS", "MORTALLY_WOUNDED"]])
def test_only_the_unconscious_who_are_not_dying_can_wake(conditions):
    assert Fight({}, {"conditions": conditions}).forbids("wake-up", target="bob") == "gurps.waking"


@pytest.mark.parametrize(("woke", "rolled"), [(True, False), (False, True)])
def test_only_those_who_have_not_woken_since_the_wound_roll_to_stay_conscious(woke, rolled):
    fight = Fight({}, {"currentHp": -2, "staysAwake": woke})
    ruling = fight("end-turn", actor="ann", next="bob")
    assert any(key.startswith("consciousness") for key in ruling.roll_keys) is rolled
