"""The hard sell."""

import pytest

from tests.rulesets.gurps.scenes.traders import CAST, PAIR, quick


def sell(referee, rolls=None, rules=None, cast=CAST, **action):
    return referee("hard-sell", {**PAIR, "fairPrice": 1000, **action}, cast, rolls, rules=rules)


def test_a_hard_sell_takes_price_and_fit_but_not_the_bonus_for_merchant(gurps):
    cast = [{**CAST[0], "traits": [{"name": "CHARISMA", "level": 2}]}, {**CAST[1], "will": 9}]
    ruling = sell(gurps, cast=cast, askingPrice=1350, fit=-4)
    assert ruling.lines("influence") == {
        "gurps.charisma": 2,
        "gurps.proposed-price": -3,
        "house.hard-sell": -4,
    }
    assert ruling.roll("resistance")["score"] == 10
    assert sell(gurps, skill=20).roll("influence")["score"] == 22
    assert sell(gurps.forbidding_rule, rules={"off": ["house.hard-sell"]}) == "house.hard-sell"


@pytest.mark.parametrize(
    ("reaction", "asked", "ours", "price"),
    [
        (None, 1400, 5, "1000"),
        ("VERY_GOOD", 1400, 5, "1400"),
        ("VERY_GOOD", 1600, 5, "1500"),
        (None, 1000, 15, None),
        (None, None, 5, "1000"),
        ("VERY_GOOD", None, 5, "1500"),
        ("EXCELLENT", None, 5, "2000"),
    ],
)
def test_a_buyer_who_is_won_over_pays_the_best_offer_up_to_the_asking_price(
    reaction, asked, ours, price
):
    ruling = sell(
        quick, {"influence": ours, "resistance": 10}, reaction=reaction, askingPrice=asked
    )
    assert (ruling.outcome["deal"], ruling.outcome["price"]) == (price is not None, price)


def test_merchant_named_but_never_learned_is_rolled_at_its_default(gurps):
    ruling = sell(gurps, cast=[{"id": "ann", "iq": 12}, CAST[1]], skill="Merchant")
    assert ruling.roll("influence")["score"] == 12 - 5
