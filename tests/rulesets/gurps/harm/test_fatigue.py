"""Losing FP, down to 0 and below."""

import pytest

from tests.rulesets.gurps.scenes.victims import gurps, on_bob


@pytest.mark.parametrize(
    ("before", "lost", "fp", "hp", "conditions"),
    [
        (10, 10, 0, 10, []),
        (1, 6, -5, 5, []),
        (2, 5, -3, 7, []),
        (-3, 2, -5, 8, []),
        (-8, 6, -10, 4, ["UNCONSCIOUS"]),
        (-10, 3, -10, 7, ["UNCONSCIOUS"]),
    ],
)
def test_each_fp_below_0_costs_1_hp_and_none_go_past_minus_fp(before, lost, fp, hp, conditions):
    bob = on_bob("damage", {"currentFp": before}, damage=f"{lost} fat").who("bob")
    assert (bob["currentFp"], bob["currentHp"], bob["conditions"]) == (fp, hp, conditions)


def test_the_hp_that_fatigue_takes_bring_one_death_check():
    bob = {"currentFp": 0, "currentHp": -8}
    ruling = on_bob("damage", bob, {"death": 10}, damage="3 fat")
    assert ruling.roll_keys == ["damage", "death.bob"]


def test_fatigue_does_nothing_to_what_has_no_fp():
    ruling = on_bob("damage", {"fp": 0}, damage="6 fat")
    bob = ruling.who("bob")
    assert (ruling.outcome["injury"], bob["currentFp"], bob["currentHp"]) == (0, 0, 10)


def test_nobody_acts_at_minus_fp():
    cast = [{"id": "ann", "currentFp": -10}, {"id": "bob"}]
    action = {"actor": "ann", "target": "bob"}
    assert gurps.forbidding_rule("strike", action, cast) == "gurps.helpless"


@pytest.mark.parametrize(("fp", "conditions"), [(10, ["UNCONSCIOUS"]), (11, [])])
def test_the_exhausted_wake_when_healed_above_0_fp(fp, conditions):
    assert on_bob("heal", {"currentFp": -10}, fp=fp).who("bob")["conditions"] == conditions
