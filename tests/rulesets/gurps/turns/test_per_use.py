"""Attacks that cost FP, or must recharge."""

import pytest

from tests.support.fights import MISS, Fight

BREATH = {"id": "breath", "skill": 14, "damage": "1d cr", "range": 10, "natural": True}
BITE = {"id": "bite", "skill": 14, "damage": "1d cr", "reach": 1, "natural": True}


def beast(breath=None, bite=None, **stats):
    return Fight({"weapons": [BREATH | {"perUse": breath}, BITE | {"perUse": bite}], **stats})


@pytest.mark.parametrize(("kind", "weapon"), [("shoot", "breath"), ("strike", "bite")])
def test_the_fp_are_paid_hit_or_miss_and_fitness_is_no_help(kind, weapon):
    fight = beast({"fp": 2}, {"fp": 2}, traits=[{"name": "VERY_FIT"}])
    fight(kind, MISS, weapon=weapon)
    assert fight["ann"]["currentFp"] == 8


def test_below_zero_they_cost_hp_and_may_end_the_attack():
    fight = beast({"fp": 11}, currentFp=1)
    assert "attack" not in fight("shoot", weapon="breath").roll_keys
    assert (fight["ann"]["currentFp"], fight["ann"]["currentHp"]) == (-10, 0)


def test_someone_with_no_fp_cannot_pay():
    assert beast({"fp": 1}, fp=0).forbids("shoot", weapon="breath") == "gurps.costs-fatigue"


def test_each_attack_waits_its_own_whole_turns():
    fight = beast({"recharge": 3}, {"recharge": 1}).start()
    fight("shoot", MISS, weapon="breath")
    fight.next_round()
    fight("strike", MISS, weapon="bite")
    for kind, weapon in (("strike", "bite"), ("shoot", "breath")):
        fight.next_round()
        assert fight.forbids(kind, weapon=weapon) == "gurps.takes-recharge"
    fight.next_round()
    assert fight("shoot", MISS, weapon="breath").roll_keys == ["attack"]


def test_out_of_a_fight_it_recharges_as_time_passes():
    fight = beast({"recharge": 3600})
    fight("shoot", MISS, weapon="breath")
    fight("pass-time", minutes=59)
    assert fight.forbids("shoot", weapon="breath") == "gurps.takes-recharge"
    fight("pass-time", minutes=1)
    assert fight("shoot", MISS, weapon="breath").roll_keys == ["attack"]
