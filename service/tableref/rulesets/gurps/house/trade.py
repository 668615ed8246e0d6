"""House rules for markets where the NPC's reaction plays no part."""

from tableref.core.rules import Example
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.trade.deal import Terms, TradeMode, TradeOutcome, contest_over
from tableref.rulesets.gurps.trade.trade import Procedure, market, procedure

TRADE = GURPS.house(
    "house.trade",
    Text("Fixed and floating prices", "Твёрдые и плавающие цены"),
    Example("trade", market({"mode": "FLOATING", "fairPrice": 1000, "reactionTotal": 8})),
)


def at_a_fixed_price(play: Play, terms: Terms) -> TradeOutcome:
    play.note(TRADE, _FIXED)
    return TradeOutcome(deal=True, price=terms.fair_price)


def by_one_contest(play: Play, terms: Terms) -> TradeOutcome:
    play.note(TRADE, _FLOATING)
    price, winner = contest_over(play, terms, terms.fair_price)
    return TradeOutcome(deal=True, price=price, winner=winner)


@procedure.amended(TRADE)
def reaction_plays_no_part(mode: TradeMode, book: Procedure) -> Procedure:
    return {TradeMode.FIXED: at_a_fixed_price, TradeMode.FLOATING: by_one_contest}.get(mode, book)


_FIXED = Text(
    "The price is fixed, so nothing is rolled.", "Цена твёрдая, броски не нужны."
).in_plain_sight()
_FLOATING = Text(
    "One contest of Merchant settles the price, whatever the reaction.",
    "Цену определяет одно состязание в Торговом деле, реакция не важна.",
).in_plain_sight()
