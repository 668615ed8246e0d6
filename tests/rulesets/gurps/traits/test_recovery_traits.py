"""Regeneration, and the other traits that change what time does to wounds."""

import pytest

from tests.rulesets.gurps.scenes.patients import DYING, OUT, after, bearing, each, trait
from tests.support.effects import by_brute_force
from tests.support.fights import Fight, traits
from tests.support.properties import odds_table
from tests.support.referees import request

DAILY = "natural-recovery.bob"
TROLL = {"hp": 20, "traits": [{"name": "REGENERATION_PER_SECOND", "sources": ["FIRE", "ACID"]}]}


@pytest.mark.parametrize(
    ("rate", "seconds", "hp"),
    [
        ("SLOW", 43_200, 1),
        ("REGULAR", 3600, 1),
        ("FAST", 60, 1),
        ("VERY_FAST", 1, 1),
        ("EXTREME", 1, 10),
    ],
)
def test_each_rate(rate, seconds, hp):
    bob = {**trait(f"REGENERATION_{rate}"), "hp": 19, "currentHp": 1}
    assert after(bob, seconds=2 * seconds - 1, resting=False).outcome["hp"] == hp


@pytest.mark.parametrize(
    ("entry", "hp"),
    [(trait("REGENERATION_VERY_FAST"), 6), (trait("REGENERATION_PER_SECOND", level=2), 4)],
)
def test_high_hp_multiply_all_but_a_stated_rate(entry, hp):
    assert after({**entry, "hp": 30, "currentHp": 1}, seconds=2).outcome["hp"] == hp


def test_a_month_of_it_is_arithmetic():
    ruling = after({**trait("REGENERATION_PER_SECOND"), "hp": 80_000, "currentHp": 1}, days=30)
    assert (ruling.outcome["hp"], ruling.roll_keys, len(ruling["events"])) == (79_999, [], 1)


@pytest.mark.parametrize("state", [{}, OUT])
def test_it_works_turn_by_turn(state):
    fight = Fight({}, {**TROLL, "currentHp": 5, **state}, {"id": "cid"}).start()
    for _ in range(4 if state else 6):
        fight("end-turn")
    assert (fight["bob"]["currentHp"], fight["bob"]["recuperation"]) == (7, None)


def test_wounds_from_a_bane_heal_only_as_anyones_do():
    fight = Fight({}, TROLL)
    fight("damage", target="bob", damage="2 burn")
    fight("damage", target="bob", damage="4 cut")
    fight("pass-time", hours=1)
    assert fight["bob"]["currentHp"] == 18
    ruling = fight("pass-time", {DAILY: 15}, days=1)
    assert (ruling.roll(DAILY)["score"], fight["bob"]["currentHp"]) == (15, 20)
    assert fight["bob"]["recuperation"] is None


@pytest.mark.parametrize("dead", [{"currentHp": -100}, {"currentHp": 3, "conditions": ["DEAD"]}])
def test_it_does_not_raise_the_dead(dead):
    assert after({**TROLL, **dead}, days=1).outcome["hp"] == 0


def test_it_ends_a_mortal_wound_and_shortens_the_wait_to_wake():
    ruling = after({**TROLL, **DYING, "currentHp": -45}, minutes=16)
    assert (ruling.roll_keys, ruling.who("bob")["conditions"]) == ([], [])
    outcome = Fight({}, {**TROLL, **OUT, "currentHp": -25})("wake-up", target="bob").outcome
    assert (outcome["awake"], outcome["minutes"]) == (True, 15)


def test_natural_dr_heals_with_it_even_at_full_hp():
    fight = Fight({}, {**TROLL, "armor": [{"dr": 12, "natural": True}]})
    fight("damage", target="bob", damage="10 cor")
    fight("pass-time", seconds=1)
    assert min(layer["dr"] for layer in fight["bob"]["armor"]) == 11


@pytest.mark.parametrize(("name", "hp"), [("RAPID_HEALING", 1), ("VERY_RAPID_HEALING", 2)])
def test_rapid_healing(name, hp):
    bob = {**trait(name), "currentHp": 2, "crippled": ["LEFT_ARM"]}
    ruling = after(bob, {DAILY: 15}, days=1)
    assert (ruling.roll("crippling.bob")["score"], ruling.outcome["hp"]) == (15, hp)
    rolled = Fight({}, bob)("crippling-duration", target="bob", location="LEFT_ARM")
    assert rolled.roll("recovery")["score"] == 15


@pytest.mark.parametrize(("hp", "minutes", "seconds"), [(1, 0, 15), (0, 1, 0), (-10, 12, 0)])
def test_recovery_divides_the_wait_by_60(hp, minutes, seconds):
    fight = Fight({}, {**OUT, **trait("RECOVERY"), "currentHp": hp})
    outcome = fight("wake-up", {"waking": 10}, target="bob").outcome
    assert (outcome["minutes"], outcome["seconds"], outcome["awake"]) == (minutes, seconds, True)


def test_recovery_wakes_someone_within_a_fight():
    fight = Fight({}, {**OUT, **trait("RECOVERY")}).start()
    for _ in range(14):
        fight("end-turn")
    assert fight["bob"]["conditions"] == ["UNCONSCIOUS"]
    fight("end-turn")
    assert fight["bob"]["conditions"] == []


@pytest.mark.parametrize(
    ("name", "effects", "heals"),
    [
        ("UNHEALING_TOTAL", ["able-to-heal"], False),
        ("UNHEALING_PARTIAL", [], False),
        ("UNHEALING_PARTIAL", ["able-to-heal"], True),
    ],
)
def test_unhealing(name, effects, heals):
    bob = {**trait(name), **bearing(*effects), "currentHp": 2}
    assert after(bob, {DAILY: 9}, days=1).outcome["hp"] == heals
    assert Fight({}, bob)("heal", target="bob", hp=3).outcome["hp"] == 3


@pytest.mark.parametrize(
    ("part", "dice", "months"), [("LEFT_HAND", [3], 4), ("LEFT_LEG", [3, 2], 7)]
)
def test_regrowth(part, dice, months):
    lost = {"crippled": [part], "destroyed": [part]}
    fight = Fight(lost, {**trait("REGROWTH"), **lost})
    fight("pass-time", {"months": dice}, days=30 * months - 1)
    assert fight["bob"]["destroyed"] == [part]
    fight("pass-time", days=1)
    assert (fight["bob"]["crippled"], fight["bob"]["destroyed"]) == ([], [])
    assert fight["ann"]["destroyed"] == [part]


@pytest.mark.parametrize(("name", "dice"), [("MINUTE", 30), ("5_MINUTES", 6), ("30_MINUTES", 1)])
def test_weakness_does_1d_for_each_period_whatever_the_dr(name, dice):
    bob = {**trait(f"WEAKNESS_PER_{name}", sources=["SUNLIGHT"]), "hp": 900, "armor": [{"dr": 9}]}
    ruling = after(bob, minutes=30, exposedTo=["SUNLIGHT"])
    assert len(ruling.roll_keys) == dice
    assert ruling.outcome["hp"] == -sum(roll["total"] for roll in ruling["rolls"])
    assert after(bob, minutes=30, exposedTo=["WATER"]).roll_keys == []


def test_exposure_adds_up_over_calls_and_turns():
    fight = Fight({**trait("WEAKNESS_PER_MINUTE"), **bearing("exposed")})
    fight("pass-time", seconds=59)
    fight.start()
    assert fight("end-turn", {"weakness.ann": [4]}).who("ann")["currentHp"] == 6


def test_odds_of_a_weakness_against_regeneration_agree_with_brute_force():
    traits = [{"name": "WEAKNESS_PER_MINUTE"}, {"name": "REGENERATION_FAST"}]
    action, bob = {"minutes": 2}, [{"id": "bob", "hp": 15, "traits": traits, **bearing("exposed")}]
    expected = by_brute_force("gurps", "pass-time", action, bob, {}, each("weakness.bob", 1, 1))
    assert odds_table("gurps", "pass-time", request(action, bob)) == expected


def test_a_hydra_regenerates_only_its_heads():
    fight = Fight({}, {"hp": 18, **traits("REGENERATION_VERY_FAST", "REGENERATION_HEADS_ONLY")})
    fight("damage", damage="3 cr")
    fight("damage", damage="2 cut", location="NECK")
    assert fight["bob"]["currentHp"] == 11
    fight("pass-time", minutes=1)
    assert fight["bob"]["currentHp"] == 15
