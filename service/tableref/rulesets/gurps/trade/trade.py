"""Buying or selling something."""

from collections.abc import Callable
from typing import Any

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal, Invalid
from tableref.core.permission import require_allowed
from tableref.core.rules import named
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import HELPLESS, IS_HELPLESS, require_able
from tableref.rulesets.gurps.basics.named_skills import require_two_sides
from tableref.rulesets.gurps.basics.voice import can_speak, require_speech
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.social.reaction_table import CONDUCT_WORDS, reaction_to
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.haggle import Reaction, TradeSide
from tableref.rulesets.gurps.trade.deal import (
    COMMERCE,
    TRADE_ROLLS,
    Terms,
    TradeMode,
    TradeOutcome,
    contest_over,
    refused,
    trade_reaction,
)
from tableref.rulesets.gurps.trade.prices import offers

Procedure = Callable[[Play, Terms], TradeOutcome]


def by_reaction_and_contest(play: Play, terms: Terms) -> TradeOutcome:
    reaction = reaction_to(play, trade_reaction(play, terms))
    prices = offers(play, terms.target, reaction, terms.side, terms.fair_price)
    if prices is None:
        return refused(play, terms, reaction)
    named_price = prices.best if reaction.rank > Reaction.GOOD.rank else prices.opening
    bargains = can_speak(play[terms.actor]) and can_speak(play[terms.target])
    price, winner = contest_over(play, terms, named_price) if bargains else (named_price, None)
    return TradeOutcome(
        deal=True, price=price, npc_price=named_price, reaction=reaction, winner=winner
    )


@named(COMMERCE)
def mode_allowed(mode: TradeMode) -> bool:
    return mode is not TradeMode.HAGGLING


@named(COMMERCE)
def procedure(mode: TradeMode) -> Procedure:
    return by_reaction_and_contest


def market(action: dict[str, Any], **dealer: object) -> dict[str, Any]:
    """A request in which Ann does business with a dealer."""
    skills = [{"name": "Merchant", "level": 12, "attribute": "IQ"}]
    return {
        "combatants": [
            {"id": "ann", "name": "Ann", "skills": [{**skills[0], "level": 14}]},
            {"id": "dealer", "name": "Dealer", "skills": skills, **dealer},
        ],
        "action": {"actor": "ann", "target": "dealer", **action},
    }


@GURPS.action(
    "trade",
    Text("Trade", "Сделка"),
    timing=Timing.ANY_TIME,
    rolls=[TRADE_ROLLS],
    example=market({"mode": "FLOATING", "side": "BUY", "fairPrice": 1000}),
)
class Trade(Action, Terms):
    """Settle the price of a purchase or sale, or open a haggle that `haggle` then plays out. A new
    haggle replaces any earlier one between the same two.
    ru: Определяет цену покупки или продажи либо начинает торг, который разыгрывает `haggle`."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_able(actor)

    def resolve(self, play: Play) -> TradeOutcome:
        require_a_partner(play, self.actor, self.target)
        others = "FIXED, FLOATING"
        require_allowed(mode_allowed, play.book, self.mode, NO_HAGGLING, "action.mode", others)
        if self.mode is not TradeMode.HAGGLING and (self.offer or self.smallest_step):
            field = "action.offer" if self.offer else "action.smallestStep"
            raise Invalid(_ONLY_IN_A_HAGGLE, field, _LEAVE_OUT)
        if self.mode is TradeMode.HAGGLING and self.complementary:
            raise Invalid(_WITH_A_ROUND, "action.complementary", "[]")
        if self.mode is not TradeMode.FIXED:
            require_voices(play, self.actor, self.target)
        return procedure(play.book, self.mode)(play, self)

    def summary(self, play: Play, outcome: TradeOutcome) -> Words:
        names = {"name": play[self.actor].name, "npc": play[self.target].name}
        if outcome.price:
            return DEALS[self.side](price=outcome.price, **names)
        if outcome.conduct:
            return _REFUSES(npc=names["npc"], conduct=CONDUCT_WORDS[outcome.conduct])
        return _OPENS(npc=names["npc"], price=outcome.npc_price)


def require_a_partner(play: Play, pc: str, npc: str) -> None:
    require_two_sides(pc, npc)
    if play[npc].helpless:
        raise Illegal(HELPLESS, IS_HELPLESS(name=play[npc].name), "action.target")


def require_voices(play: Play, pc: str, npc: str) -> None:
    require_speech(play[pc], _TO_BARGAIN, "action.actor", _WITHOUT_WORDS)
    require_speech(play[npc], _TO_BARGAIN, "action.target", _WITHOUT_WORDS)


DEALS = {
    TradeSide.BUY: Text(
        "{name} buys from {npc} for {price}.", "{name} покупает за {price} (продавец: {npc})."
    ).in_plain_sight("price"),
    TradeSide.SELL: Text(
        "{name} sells to {npc} for {price}.", "{name} продаёт за {price} (покупатель: {npc})."
    ).in_plain_sight("price"),
}
NO_HAGGLING = Text(
    "These rules have no haggling by rounds.", "По этим правилам торга по раундам нет."
)
_TO_BARGAIN = Text("bargain", "торговаться")
_WITHOUT_WORDS = Text(
    "someone who can speak, or `trade` at a fixed price",
    "участник, который может говорить, либо сделка по твёрдой цене",
)
_REFUSES = Text("{npc} will not deal, and {conduct}.", "{npc} отказывается от сделки и {conduct}.")
_OPENS = Text("{npc} opens at {price}.", "{npc} начинает торг с цены {price}.").in_plain_sight(
    "price"
)
_ONLY_IN_A_HAGGLE = Text("Only a haggle has this field.", "Это поле нужно только для торга.")
_WITH_A_ROUND = Text(
    "In a haggle, complementary skills go with a round.",
    "В торге комплементарные навыки указывают в раунде.",
)
_LEAVE_OUT = Text("nothing, unless the mode is HAGGLING", "ничего, если режим не HAGGLING")
