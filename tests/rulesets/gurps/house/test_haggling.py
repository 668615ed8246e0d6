"""Haggling."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest

from tests.rulesets.gurps.scenes.traders import (
    haggle,
    opened,
    quick,
    standing,
    trade,
)
from tests.support.properties import assert_odds_sound, assert_sound
from tests.support.referees import chance, request


@pytest.mark.parametrize(
    ("ours", "theirs", "after", "reaction"),
    [
        (10, 10, ("9000", None, None), 10),
        (7, 10, ("8400", None, None), 10),
        (12, 8, ("10000", "NPC_LOST_PATIENCE", "10000"), 6),
    ],
)
def test_the_worked_haggle(gurps, ours, theirs, after, reaction):
    start = trade(gurps, "HAGGLING", 10_000, {"reaction": 9}, offer=4500)
    assert (start.outcome["reaction"], start.outcome["npcPrice"]) == ("NEUTRAL", "10000")
    ruling = haggle(gurps, start, 5500, ours, theirs)
    assert ruling.lines("merchant") == {"house.haggling": -5}
    assert standing(ruling) == after
    assert ruling.who("bob")["haggles"] == [ruling.outcome["haggle"]]
    assert ruling.outcome["haggle"]["reactionTotal"] == reaction


def test_a_haggle_goes_on_until_the_offers_meet_and_no_further(gurps):
    ruling = opened(gurps)
    for offer, ours, penalty, asked in (
        (5500, 10, -5, "9000"),
        (6500, 12, -4, "9000"),
        (7750, 12, -3, "7750"),
    ):
        ruling = haggle(gurps, ruling, offer, ours)
        assert (ruling.lines("merchant")["house.haggling"], ruling.outcome["npcPrice"]) == (
            penalty,
            asked,
        )
    assert (ruling.outcome["round"], ruling.outcome["deal"]) == (3, True)
    assert standing(ruling) == ("7750", "OFFERS_MET", "7750")
    assert haggle(gurps.forbidding_rule, ruling, 8000) == "house.haggling"


def test_selling_mirrors_buying():
    start = opened(offer=15_500, reaction=8, side="SELL")
    assert start.outcome["npcPrice"] == "7500"
    ruling = haggle(quick, start, 14_500, ours=7)
    assert (ruling.lines("merchant"), standing(ruling)) == (
        {"house.haggling": -5},
        ("9100", None, None),
    )


@pytest.mark.parametrize(
    ("side", "offer"), [("BUY", "12000"), ("BUY", "12500"), ("SELL", "7500"), ("SELL", "7000")]
)
def test_a_first_price_that_suits_the_npc_is_taken_at_once(side, offer):
    ruling = opened(offer=offer, reaction=8, side=side)
    assert (ruling.outcome["ending"], ruling.outcome["price"]) == ("TAKEN_AT_ONCE", offer)


def test_when_the_npc_opens_the_first_counteroffer_takes_no_roll():
    countered = haggle(quick, opened(offer=None), 4500)
    assert (countered.roll_keys, countered.outcome["round"]) == ([], 0)
    assert standing(haggle(quick, countered, 5500))[0] == "9000"


def test_meeting_the_npcs_price_takes_no_roll_and_no_smallest_step():
    ruling = haggle(quick, opened(offer=9900, smallestStep=500), 10_000)
    assert (ruling.roll_keys, standing(ruling)) == ([], ("10000", "OFFERS_MET", "10000"))


@pytest.mark.parametrize(
    ("side", "first", "offer"), [("BUY", 5000, 5500), ("BUY", 4900, 5000), ("SELL", 15_100, 15_000)]
)
def test_a_win_by_ten_takes_the_pcs_price(side, first, offer):
    ruling = haggle(quick, opened(offer=first, side=side), offer, ours=5, theirs=15)
    assert standing(ruling) == (str(offer), "NPC_GAVE_IN", str(offer))


@pytest.mark.parametrize(
    ("side", "first", "offer", "limit"),
    [("BUY", 4400, 4500, "5000"), ("SELL", 15_900, 15_800, "15000")],
)
def test_a_win_by_ten_past_the_limit_leaves_the_pc_to_take_the_limit(side, first, offer, limit):
    ruling = haggle(quick, opened(offer=first, side=side), offer, ours=5, theirs=15)
    assert (standing(ruling), ruling.outcome["deal"]) == ((limit, None, None), False)
    taken = haggle(quick, ruling, limit)
    assert (taken.roll_keys, standing(taken)) == ([], (limit, "OFFERS_MET", limit))


def test_a_concession_past_both_the_limit_and_the_offer_makes_no_deal(gurps):
    start = trade(gurps, "HAGGLING", 2400, reactionTotal=20, offer=100, skill=18, npcSkill=10)
    ruling = haggle(gurps, start, 900, ours=8, theirs=10)
    assert ruling.outcome["margin"] == 6  # 800 × 2.2 would take 2400 down to 640.
    assert standing(ruling) == ("1200", None, None)
    assert ruling["steps"][0]["text"] == "The NPC gives way by 1200."


def test_a_lost_round_says_that_patience_fell(gurps):
    ruling = haggle(gurps, opened(reaction=12), 5500, ours=12)
    assert "the reaction falls from 12 to 10" in ruling["steps"][-1]["text"]
    assert "less patience" in ruling["summary"]


def test_a_loss_by_ten_makes_the_npcs_price_final_however_friendly():
    by_nine = haggle(quick, opened(offer=1, reaction=30), 100, ours=15, theirs=5)
    assert standing(by_nine) == ("10000", None, None)
    ruling = haggle(quick, opened(offer=1, reaction=30), 100, ours=16, theirs=5)
    assert (standing(ruling), ruling.outcome["deal"]) == (("10000", "NPC_INSISTED", "10000"), False)


def test_the_best_offer_stays_that_of_the_first_reaction_and_can_be_beaten():
    cooled = haggle(quick, opened(offer=6000, reaction=16), 6100, ours=16)
    assert cooled.outcome["haggle"]["reactionTotal"] == 13
    ruling = haggle(quick, cooled, 7600, ours=9)
    assert ruling.lines("merchant") == {"house.haggling": -1}
    assert standing(ruling) == ("7600", "OFFERS_MET", "7600")


@pytest.mark.parametrize(
    ("side", "first", "offer", "limit"),
    [("BUY", 0, 4000, "5000"), ("SELL", 21_000, 17_000, "15000")],
)
def test_the_npc_stops_at_the_limit(side, first, offer, limit):
    start = opened(offer=first, reaction=19, side=side, skill=15 if side == "BUY" else 11)
    assert standing(haggle(quick, start, offer, ours=8)) == (limit, None, None)


def test_the_limits_do_not_bind_the_npcs_opening_offer():
    ruling = haggle(quick, opened(offer=20_000, reaction=2), 21_000, ours=15)
    assert standing(ruling) == ("29000", None, None)


@pytest.mark.parametrize(
    ("side", "first", "offer"),
    [("BUY", 4500, 4000), ("BUY", 4500, 4500), ("BUY", 4500, 4999), ("SELL", 15_000, 15_600)],
)
def test_an_offer_must_move_the_right_way_by_the_smallest_step(gurps, side, first, offer):
    problem = haggle(gurps.refusal, opened(offer=first, side=side, smallestStep=500), offer)
    assert (problem["status"], problem["rule"], problem["field"]) == (
        422,
        "house.haggling",
        "action.offer",
    )


def test_a_complementary_skill_gives_its_bonus_once_and_for_one_round(gurps):
    helping = {"complementary": [{"skill": "carousing"}]}
    failed = haggle(gurps, opened(), 4600, 9, rolls={"complementary": 13}, **helping)
    assert failed.lines("merchant")["gurps.complementary-skill"] == -1
    helped = haggle(gurps, failed, 4700, 9, rolls={"complementary": 12}, **helping)
    assert helped.lines("merchant")["gurps.complementary-skill"] == 1
    assert haggle(gurps.forbidding_rule, helped, 4800, **helping) == "house.haggling"
    assert haggle(gurps, helped, 4800).lines("merchant") == {"house.haggling": -5}


def test_money_is_exact(gurps):
    ruling = haggle(gurps, opened(gurps, fair=0.7, offer=0.1), "0,2", ours=8)
    assert ruling.lines("merchant") == {"house.haggling": -8}
    ruling = haggle(gurps, opened(gurps, fair="0.7", offer=0.4), 0.41, ours=8)
    assert ruling.outcome["npcPrice"] == "0.684"


@pytest.mark.parametrize("price", [0, -5, "1,000", "cheap", "0.0000000001", "9999999999999", True])
def test_a_senseless_fair_price_is_refused(price):
    problem = trade(quick.refusal, "FIXED", price)
    assert (400 <= problem["status"] < 500, problem["field"]) == (True, "action.fairPrice")


def test_reaction_prices_are_a_setting(gurps):
    row = {"sellsOpening": "110%", "sellsBest": 0.9, "buysOpening": "1/2", "buysBest": 1}
    rules = {"settings": {"reactionPrices": [{"reaction": "NEUTRAL", **row}]}}
    ruling = opened(gurps, rules=rules)
    assert (ruling.outcome["npcPrice"], ruling.outcome["haggle"]["bestOffer"]) == ("11000", "9000")
    assert [step["origin"] for step in ruling["steps"]] == ["GM"]
    assert opened(gurps, reaction=8, rules=rules).outcome["npcPrice"] == "12000"


def test_the_odds_of_a_round_agree_with_icepool(gurps):
    dice, expected = 3 @ icepool.d6, Counter()
    lead = dice - dice
    for margin in lead.outcomes():
        if margin >= 10:
            row = ("NPC_GAVE_IN", "5500")
        elif margin >= 0:
            row = (None, str(9000 - 200 * margin))
        else:
            row = (
                "NPC_INSISTED" if margin <= -10 else "NPC_LOST_PATIENCE" if margin <= -4 else None,
                "10000",
            )
        expected[row] += Fraction(lead.probability(margin))
    rows = gurps.odds("haggle", {"actor": "ann", "offer": 5500}, opened().combatants)["outcomes"]
    assert {(row["ending"], row["npcPrice"]): chance(row) for row in rows} == expected


def test_a_round_with_four_complementary_skills_has_sound_odds():
    helping = [{"skill": name, "level": 12} for name in "abcd"]
    body = request({"actor": "ann", "offer": 5500, "complementary": helping}, opened().combatants)
    assert_odds_sound("gurps", "haggle", body, seeds=3)
    assert_sound("gurps", body, quick.send("haggle", body))


def test_a_price_sent_as_a_json_number_keeps_its_digits(gurps):
    assert trade(gurps, "FIXED", 123456789.99).outcome["price"] == "123456789.99"
