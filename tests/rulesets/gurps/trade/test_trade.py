"""Trade in its three modes."""

import pytest

from tests.rulesets.gurps.scenes.traders import CAST, haggle, opened, quick, standing, trade

NO_TRADE = {"off": ["house.trade"]}


def test_a_fixed_price_needs_no_roll_whatever_the_reaction(gurps):
    ruling = trade(gurps, "FIXED", "19.99", reactionTotal=-3)
    assert (ruling.outcome["price"], ruling.roll_keys) == ("19.99", [])


@pytest.mark.parametrize(
    ("side", "ours", "price"),
    [
        ("BUY", 10, "900"),
        ("BUY", 15, "1000"),
        ("BUY", 16, "1100"),
        ("SELL", 10, "1100"),
        ("SELL", 16, "900"),
    ],
)
def test_one_contest_moves_a_floating_price_by_a_tenth(side, ours, price):
    ruling = trade(quick, "FLOATING", rolls={"merchant": ours, "npc-merchant": 10}, side=side)
    assert (ruling.outcome["price"], ruling.roll_keys) == (price, ["merchant", "npc-merchant"])


def test_the_contest_is_no_influence_roll_and_merchant_defaults_to_iq_less_five(gurps):
    cast = [{"id": "ann", "iq": 13, "traits": [{"name": "CHARISMA", "level": 4}]}, CAST[1]]
    assert trade(gurps, "FLOATING", cast=cast).roll("merchant")["score"] == 8


@pytest.mark.parametrize(
    ("side", "reaction", "price"),
    [
        ("BUY", 8, "1100"),
        ("BUY", 17, "700"),
        ("SELL", 5, "600"),
        ("SELL", 2, "433.33"),
        ("SELL", 19, "2100"),
    ],
)
@pytest.mark.parametrize("mode", ["FIXED", "FLOATING"])
def test_by_the_book_the_reaction_sets_the_price_before_the_contest(mode, side, reaction, price):
    rolls = {"merchant": 8, "npc-merchant": 10}
    ruling = trade(quick, mode, 1000, rolls, NO_TRADE, side=side, reactionTotal=reaction)
    assert ruling.outcome["price"] == price


def test_a_disastrous_reaction_ends_in_a_combat_reaction_at_minus_two(gurps):
    rolls = {"reaction": 4, "combat-reaction": 12}
    ruling = trade(gurps, "HAGGLING", rolls=rolls, reactionModifier=-5)
    assert (ruling.roll("reaction")["total"], ruling.roll("combat-reaction")["total"]) == (0, 5)
    assert (ruling.outcome["deal"], ruling.outcome["conduct"]) == (
        False,
        "ATTACKS_UNLESS_OUTNUMBERED",
    )
    assert ruling.who("bob")["haggles"] == []


def test_the_two_switches_are_independent(gurps):
    off = {"off": ["house.haggling"]}
    assert trade(gurps.forbidding_rule, "HAGGLING", rules=off) == "house.haggling"
    assert haggle(gurps.forbidding_rule, opened(), 5500, rules=off) == "house.haggling"
    assert trade(gurps, "FIXED", rules=off).roll_keys == []
    assert standing(haggle(gurps, opened(rules=NO_TRADE), 5500, rules=NO_TRADE))[0] == "9000"


def test_a_complementary_skill_can_win_the_one_contest_over_a_floating_price():
    rolls = {"complementary": 10, "merchant": 15, "npc-merchant": 10}
    helped = trade(quick, "FLOATING", rolls=rolls, complementary=[{"skill": "Carousing"}])
    assert helped.outcome["price"] == "900"
