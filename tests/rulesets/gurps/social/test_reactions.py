"""Reaction rolls."""

import icepool
import pytest

from tests.rulesets.gurps.scenes.people import person, quick
from tests.support.referees import chance


@pytest.mark.parametrize(
    ("lowest", "highest", "reaction", "before_a_fight", "in_a_fight", "request_bonus"),
    [
        (-5, 0, "DISASTROUS", "ATTACKS_WITHOUT_MERCY", "FIGHTS_ON", 0),
        (1, 3, "VERY_BAD", "ATTACKS", "FIGHTS_ON", 0),
        (4, 6, "BAD", "ATTACKS_UNLESS_OUTNUMBERED", "FIGHTS_ON", 0),
        (7, 9, "POOR", "THREATENS", "FIGHTS_ON", 0),
        (10, 12, "NEUTRAL", "PARTS_WAYS", "BACKS_OFF", 0),
        (13, 15, "GOOD", "DOES_NOT_ATTACK", "FLEES", 1),
        (16, 18, "VERY_GOOD", "BEFRIENDS", "FLEES_OR_SURRENDERS", 3),
        (19, 30, "EXCELLENT", "MAY_JOIN", "SURRENDERS", 5),
    ],
)
def test_each_band_of_reactions_has_its_conduct(
    lowest, highest, reaction, before_a_fight, in_a_fight, request_bonus
):
    def react(total, situation):
        action = {"situation": situation, "reactionModifier": total - 10}
        return quick("reaction", action, rolls={"reaction": 10}).outcome

    assert react(lowest, "POTENTIAL_COMBAT") == {
        "total": lowest,
        "reaction": reaction,
        "conduct": before_a_fight,
        "requestBonus": request_bonus,
    }
    assert react(highest, "COMBAT")["conduct"] == in_a_fight
    assert react(highest, "GENERAL")["reaction"] == reaction


def test_a_reaction_before_a_fight_adds_up_its_modifiers(gurps):
    ann = {"id": "ann", "reactionBonus": -1, "traits": [{"name": "CHARISMA", "level": 3}]}
    action = {"actor": "ann", "apparentStrength": 1, "noSharedLanguage": True, "intruding": True}
    ruling = gurps("reaction", {**action, "situation": "POTENTIAL_COMBAT"}, [ann], {"reaction": 10})
    assert ruling.outcome["total"] == 10 + 3 - 1 + 1 - 2 - 2
    assert gurps("reaction", action, [ann], {"reaction": 10}).outcome["total"] == 12


@pytest.mark.parametrize(
    ("merchant", "side", "price", "modifier"),
    [(12, "BUY", 75, 1 - 2), (20, "BUY", 130, 2 + 3), (12, "SELL", 119, 1 - 1), (0, "SELL", 80, 2)],
)
def test_a_reaction_in_trade_counts_merchant_and_the_price(merchant, side, price, modifier):
    ann = person("ann", skills={"Merchant": merchant} if merchant else {})
    proposal = {"side": side, "fairPrice": 100, "price": price}
    action = {"actor": "ann", "situation": "TRADE", "proposal": proposal}
    assert quick("reaction", action, [ann]).roll("reaction")["score"] == modifier


def test_the_odds_of_a_reaction_are_those_of_three_dice(gurps):
    rows = gurps.odds("reaction", {"reactionModifier": 2})["outcomes"]
    total = 3 @ icepool.d6 + 2
    by_reaction = {row["reaction"]: chance(row) for row in rows}
    assert by_reaction["EXCELLENT"] == total.probability(">=", 19)
    assert by_reaction["BAD"] == total.probability("<=", 6)
