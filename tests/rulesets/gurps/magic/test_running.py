"""Spells that are on."""

import pytest

from tests.rulesets.gurps.magic.casting import HEX, MAGE, Caster, trait


def hexed(spell=None, ann=None, **action):
    caster = Caster(HEX | (spell or {}), ann, None, {"id": "cid"})
    caster.cast(target="bob", **action)
    return caster


def is_on(ann):
    assert bool(ann.magic["on"]) == bool(ann["bob"]["effects"])
    return bool(ann.magic["on"])


def test_a_spell_on_hinders_others_until_it_runs_out():
    ann = hexed()
    assert ann.cast(spell="other").roll("cast")["score"] == 13
    ann("pass-time", seconds=58)
    assert is_on(ann)
    ann("pass-time", seconds=1)
    assert not is_on(ann)


@pytest.mark.parametrize(
    "spell", [{"duration": "Instant"}, {"duration": "Permanent"}, {"class": "Info"}]
)
def test_what_is_not_on(spell):
    assert hexed(spell).magic["on"] == []


def test_a_duration_in_dice_is_rolled():
    ruling = Caster({"duration": "2d days"}).cast(9, {"spell-dice": [1, 2]})
    assert ruling.outcome["duration"] == 3 * 86_400


def test_it_is_maintained_while_there_are_fp():
    ann = hexed(maintain=True)
    ann("pass-time", seconds=150, resting=False)
    assert (is_on(ann), ann["ann"]["currentFp"], ann.magic["on"][0]["seconds"]) == (True, 4, 30)
    ruling = ann("pass-time", hours=1, resting=False)
    assert (is_on(ann), ann["ann"]["currentFp"]) == (False, 0)
    assert "gurps.maintaining-above-zero" in ruling.step_rules


def test_it_is_maintained_in_a_fight_from_the_reserve():
    ann = Caster(HEX | {"duration": 2}, traits=(MAGE, trait("ENERGY_RESERVE", 9))).start()
    ann.cast(target="bob", maintain=True)
    for _ in range(3):
        ann.next_round()
    assert (is_on(ann), ann.magic["reserveSpent"], ann["ann"]["currentFp"]) == (True, 4, 10)


def test_free_maintenance_goes_on_for_years():
    ann = hexed({"skill": 20}, maintain=True)
    ann("pass-time", days=1000, seconds=15)
    assert (is_on(ann), ann.magic["on"][0]["seconds"]) == (True, 45)


def test_the_caster_must_be_awake():
    ann = hexed({"skill": 20}, maintain=True)
    ann("edit", target="ann", addConditions=["UNCONSCIOUS"])
    assert "gurps.maintaining" in ann("pass-time", seconds=61).step_rules
    assert not is_on(ann)


@pytest.mark.parametrize(
    ("maintenance", "given", "cost"),
    [("Half", None, 4), ("Same", None, 8), (2, None, 5), ("Varies", 1, 2)],
)
def test_maintenance_scales_with_size_before_the_reduction(maintenance, given, cost):
    ann = Caster(HEX | {"skill": 15, "cost": 3, "maintenance": maintenance}, None, {"sm": 2})
    assert ann.cast(target="bob", maintenance=given).outcome["maintenance"] == cost


def test_the_caster_can_change_their_mind():
    ann = hexed()
    ann.order("MAINTAIN")
    ann("pass-time", seconds=70, resting=False)
    assert ann.order("LAPSE").outcome["paid"] == 0
    assert ann["bob"]["effects"][0]["seconds"] == 50
    ann("pass-time", seconds=50, resting=False)
    assert (is_on(ann), ann["ann"]["currentFp"]) == (False, 6)


def test_cancelling_costs_one_whatever_the_skill():
    ann = hexed({"skill": 20})
    ann.cast(target="cid")
    assert ann.refusal(order="CANCEL")["field"] == "action.target"
    assert ann.order("CANCEL", target="bob").outcome["paid"] == 1
    assert (ann["ann"]["currentFp"], ann["bob"]["effects"]) == (9, [])
    assert [on["subjects"] for on in ann.magic["on"]] == [["cid"]]


def test_a_spell_whose_effect_is_gone_is_not_on():
    ann = hexed()
    ann.cast(target="bob")
    ann("edit", target="bob", effects=[])
    assert ann.cast(spell="other").roll("cast")["score"] == 14
    assert not is_on(ann)


def test_a_subject_keeps_the_last_second_for_their_turn():
    ann = Caster(HEX | {"duration": 1}).start()
    ann.cast(target="bob")
    ann("end-turn")
    assert ann("strike", {"attack": 16}, actor="bob").roll("attack")["score"] == 9
    ann("end-turn")
    assert not is_on(ann)


def test_steering_is_three_off_until_it_stops():
    ann = hexed()
    ann.order("STEER")
    assert ann.cast(spell="other").roll("cast")["score"] == 11
    ann.order("IDLE")
    assert ann.cast(spell="other").roll("cast")["score"] == 13


@pytest.mark.parametrize(("will", "steered"), [(7, [True]), (8, [False]), (18, [])])
def test_a_distraction_idles_a_steered_spell_or_ends_it(will, steered):
    ann = hexed()
    ann.order("STEER")
    ann("damage", {"concentration": will}, target="ann", damage="1 cr")
    assert [on["steered"] for on in ann.magic["on"]] == steered
