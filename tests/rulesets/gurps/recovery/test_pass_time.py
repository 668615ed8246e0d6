"""Passing time: rest, natural recovery, a physician, waking, mortal wounds and mending."""

from fractions import Fraction

import pytest

from tests.rulesets.gurps.scenes.patients import DYING, OUT, after, bearing, each, gurps, trait
from tests.support.effects import by_brute_force
from tests.support.fights import Fight, skills
from tests.support.properties import assert_sound, odds_table
from tests.support.referees import chance, request

DAILY = "natural-recovery.bob"


@pytest.mark.parametrize(("resting", "fp"), [(True, 5), (False, 2)])
def test_rest_restores_1_fp_for_each_full_10_minutes(resting, fp):
    assert after({"currentFp": 2}, minutes=35, resting=resting).who("bob")["currentFp"] == fp


def test_remainders_carry_over_and_are_dropped_once_whole():
    fight = Fight({}, {"currentFp": 8})
    fight("pass-time", minutes=9, seconds=59)
    assert fight["bob"]["currentFp"] == 8
    fight("pass-time", seconds=1)
    assert fight["bob"]["currentFp"] == 9
    fight("pass-time", minutes=15)
    assert (fight["bob"]["currentFp"], fight["bob"]["recuperation"]) == (10, None)


def test_an_hour_at_once_equals_sixty_minutes():
    bob = {
        **OUT,
        **trait("REGENERATION_FAST"),
        "currentHp": -20,
        "hp": 19,
        "currentFp": -3,
        "effects": [{"id": "blessed", "seconds": 4000, "modifiers": [{"roll": "dx", "value": 1}]}],
    }
    at_once, by_minutes = Fight({}, bob), Fight({}, bob)
    ruling = at_once("pass-time", minutes=55, seconds=300)
    for _ in range(60):
        by_minutes("pass-time", minutes=1)
    assert at_once["bob"] == by_minutes["bob"]
    assert (at_once["bob"]["currentHp"], at_once["bob"]["currentFp"]) == (19, 3)
    assert "bob comes round after 40 minutes." in [step["text"] for step in ruling["steps"]]


def test_only_those_named_pass_the_time():
    ruling = after({"currentFp": 2}, ann={"currentFp": 2}, hours=1, targets=["bob", "bob"])
    assert [who["currentFp"] for who in ruling.combatants] == [2, 8]
    assert ruling.outcome["changed"] == ["bob"]


def test_shock_stun_and_aim_do_not_survive_a_rest():
    shaken = {
        "shock": 4,
        "conditions": ["STUNNED", "DAZED"],
        "aim": {"target": "ann", "seconds": 2},
    }
    ruling = after({**shaken, "maneuver": "ALL_OUT_ATTACK_STRONG"}, minutes=1)
    bob = ruling.who("bob")
    assert (bob["shock"], bob["conditions"], bob["aim"], bob["maneuver"]) == (0, [], None, None)
    assert ruling.roll_keys == []


@pytest.mark.parametrize(("seconds", "conditions"), [(2, ["STUNNED"]), (30, [])])
def test_under_a_minute_stun_is_rolled_each_second(seconds, conditions):
    ruling = after({"conditions": ["STUNNED"]}, each("recovery.bob", 11, 11, 10), seconds=seconds)
    assert (len(ruling.roll_keys), ruling.who("bob")["conditions"]) == (min(3, seconds), conditions)


def test_a_fight_must_end_first():
    fight = Fight().start()
    assert fight.forbids("pass-time", minutes=1) == "gurps.passing-time"
    fight("end-combat")
    assert fight("pass-time", minutes=1).outcome["seconds"] == 60


def test_no_time_at_all_is_refused():
    assert gurps.refusal("pass-time", {}, [{"id": "bob"}])["field"] == "action.seconds"


@pytest.mark.parametrize(("hp", "gained"), [(10, 2), (19, 2), (20, 4), (35, 6)])
def test_each_days_success_restores_1_hp_or_more_for_the_large(hp, gained):
    ruling = after({"hp": hp, "currentHp": 1}, each(DAILY, 10, 11, 9), days=3, hours=23)
    assert (len(ruling.roll_keys), ruling.outcome["hp"]) == (3, gained)


@pytest.mark.parametrize(
    ("bob", "action"),
    [
        ({}, {"resting": False}),
        ({}, {"fed": False}),
        ({"conditions": ["DEAD"]}, {}),
        ({"dx": 0, "injuryTolerance": "HOMOGENOUS"}, {}),
    ],
)
def test_natural_recovery_takes_rest_food_and_life(bob, action):
    assert after({"currentHp": 1, **bob}, days=5, **action).roll_keys == []


def test_years_cost_only_the_rolls_until_hp_are_full():
    ruling = after({"currentHp": 8}, each(DAILY, 9, 12, 9), days=10_000)
    assert (len(ruling.roll_keys), ruling.who("bob")["recuperation"]) == (3, None)


def test_what_would_roll_without_end_is_refused():
    giant = {"id": "bob", "hp": 9, "currentHp": 1, "effects": [{"id": "drowning"}], "fp": 0}
    assert gurps.refusal("pass-time", {"days": 1}, [giant])["code"] == "LIMIT_REACHED"


def test_rolls_come_in_the_order_of_time_whoever_makes_them():
    rolls = {**each("natural-recovery.ann", 12, 12), **each(DAILY, 12, 12)}
    ann = {"currentHp": 1, "recuperation": {"convalescence": 60}}
    ruling = after({"currentHp": 1, "recuperation": {"convalescence": 120}}, rolls, ann, days=2)
    assert [roll["who"] for roll in ruling["rolls"]] == ["bob", "ann", "bob", "ann"]


@pytest.mark.parametrize(("rolled", "hp"), [(4, 2), (12, 1), (13, 0), (18, -1)])
def test_a_physician_gives_a_bonus_and_a_roll_of_their_own(rolled, hp):
    rolls = {DAILY: 12, "medical-care.ann": rolled}
    ruling = after({"currentHp": 5}, rolls, skills(Physician=12), days=1, physician="ann")
    assert (ruling.roll(DAILY)["score"], ruling.outcome["hp"]) == (11, hp)


@pytest.mark.parametrize(("tl", "visits"), [(3, 1), (4, 2), (5, 3), (6, 7), (8, 7)])
def test_tech_level_says_how_often_a_physician_rolls(tl, visits):
    ann = {"skills": [{"name": f"Physician/TL{tl}", "level": 11}]}
    ruling = after(
        {"hp": 19, "currentHp": -18, "staysAwake": True}, None, ann, days=7, physician="ann"
    )
    assert sum(key.startswith("medical-care") for key in ruling.roll_keys) == visits
    assert ruling.roll(f"{DAILY}.1")["score"] == 10


def test_a_physician_needs_the_skill():
    assert Fight().forbids("pass-time", days=1, physician="ann") == "gurps.medical-care"


def test_a_physician_who_has_died_gives_no_care():
    ann = {**DYING, **skills(Physician=14)}
    ruling = after({"currentHp": 5}, {"death.ann": 11}, ann, days=1, physician="ann")
    assert (ruling.roll_keys, ruling.roll(DAILY)["score"]) == (["death.ann", DAILY], 10)


@pytest.mark.parametrize(("minutes", "awake"), [(14, False), (15, True)])
def test_with_hp_left_waking_takes_15_minutes(minutes, awake):
    assert after({**OUT, "currentHp": 1}, minutes=minutes).outcome["awake"] is awake


def test_with_no_hp_waking_is_rolled_each_hour():
    ruling = after({**OUT, "currentHp": 0}, each("coming-round.bob", 11, 12, 10), hours=8)
    assert (len(ruling.roll_keys), ruling.who("bob")["staysAwake"]) == (3, True)
    assert ruling["steps"][-1]["text"] == "bob comes round after 3 hours."


def test_far_below_zero_there_is_one_roll_to_wake_and_then_rolls_to_live():
    rolls = {"coming-round.bob": 11, DAILY: 11, **each("death.bob", 10, 11)}
    ruling = after({**OUT, "currentHp": -15}, rolls, days=9)
    assert ruling.roll_keys == ["coming-round.bob", DAILY, "death.bob.1", "death.bob.2"]
    assert not ruling.outcome["survived"]


def test_wake_up_counts_the_time_that_has_passed():
    fight = Fight({}, {**OUT, "currentHp": 3})
    fight("pass-time", minutes=10)
    assert fight("wake-up", target="bob").outcome["minutes"] == 5


def test_the_exhausted_rest_whatever_the_others_do_and_wake_at_1_fp():
    assert not after({"currentFp": -10}, minutes=109, resting=False).outcome["awake"]
    bob = after({"currentFp": -10}, hours=5, resting=False).who("bob")
    assert (bob["currentFp"], bob["conditions"]) == (1, [])


def test_the_rounds_of_a_fight_count_toward_waking_by_the_minute():
    out = {**OUT, "place": {"rank": 2, "round": 1}, "recuperation": {"unconscious": 840}}
    fight = Fight({"place": {"rank": 1, "round": 60, "acting": True}}, out)
    fight("end-turn")
    assert fight["bob"]["conditions"] == ["UNCONSCIOUS"]
    fight("end-turn")
    assert fight["bob"]["conditions"] == []


@pytest.mark.parametrize(
    ("last", "conditions"), [(4, ["UNCONSCIOUS"]), (11, ["MORTALLY_WOUNDED", "DEAD"])]
)
def test_a_mortal_wound_is_rolled_each_half_hour_until_it_kills_or_ends(last, conditions):
    ruling = after(DYING, each("death.bob", 10, 9, last), hours=8)
    assert (len(ruling.roll_keys), ruling.who("bob")["conditions"]) == (3, conditions)


def test_mortal_wound_shares_the_half_hour_and_the_critical_success():
    fight = Fight({}, {**DYING, "effects": [{"id": "hard-to-kill", "seconds": 1801}]})
    fight("pass-time", minutes=20)
    fight("mortal-wound", {"death": 3}, target="bob")
    assert (fight["bob"]["conditions"], fight["bob"]["effects"][0]["seconds"]) == (
        ["UNCONSCIOUS"],
        1,
    )


def test_crippling_is_rolled_for_and_its_months_add_up_from_days():
    fight = Fight({}, {"crippled": ["LEFT_ARM"]})
    fight("pass-time", {"crippling.bob": 11, "months": [2]}, days=20)
    fight("pass-time", days=39)
    assert fight["bob"]["recoveries"] == [{"location": "LEFT_ARM", "months": 1}]
    fight("pass-time", days=1)
    assert (fight["bob"]["crippled"], fight["bob"]["recuperation"]) == ([], None)


def test_temporary_crippling_and_torn_muscles_mend_at_full_hp():
    bob = {"currentHp": 9, "crippled": ["LEFT_ARM"], "tornMuscles": ["RIGHT_ARM"]}
    bob = after(bob, {"crippling.bob": 10, DAILY: 10}, days=1).who("bob")
    assert (bob["crippled"], bob["tornMuscles"]) == ([], [])


def test_heals_months_are_counted_whatever_runs_out_in_them():
    lasting = {"crippled": ["LEFT_ARM"], "recoveries": [{"location": "LEFT_ARM", "months": 3}]}
    fight = Fight({}, {**lasting, "effects": [{"id": "hard-to-kill", "seconds": 5}]})
    fight("heal", target="bob", months=2)
    assert fight["bob"]["recoveries"][0]["months"] == 1


def test_odds_of_living_two_half_hours():
    # A 3 or 4 ends the danger; 5 to 10 calls for the second roll.
    odds = gurps.odds("pass-time", {"hours": 1}, [{"id": "bob", **DYING}])
    assert chance(odds["survived"]) == Fraction(4, 216) + Fraction(104, 216) / 2


def test_odds_agree_with_brute_force():
    action = {"days": 1, "physician": "ann"}
    both = [{"id": "ann", **skills(Physician=12)}, {"id": "bob", "currentHp": 8}]
    thrown = {DAILY: 3, "medical-care.ann": 3}
    expected = by_brute_force("gurps", "pass-time", action, both, {}, thrown)
    assert odds_table("gurps", "pass-time", request(action, both)) == expected


@pytest.mark.parametrize("seed", range(6))
def test_a_bad_week_adds_up_and_can_be_undone(seed):
    party = [
        {"id": "ann", **skills(Physician=13), "currentHp": 2, **bearing("bleeding")},
        {"id": "bob", **DYING, "ht": 14, "crippled": ["LEFT_LEG"], "currentFp": -2},
        {"id": "cid", **bearing("underwater")},
    ]
    asked = request({"days": 7, "physician": "ann"}, party, seed=str(seed), lang="ru")
    assert_sound("gurps", asked, gurps.send("pass-time", asked))
