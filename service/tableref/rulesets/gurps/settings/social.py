"""Defaults of ours for the rules outside a fight."""

from typing import Annotated, Self

from pydantic import model_validator

from tableref.core.errors import Invalid, Misfit, require_unique
from tableref.core.model import Model, at_most
from tableref.core.text import Text
from tableref.rulesets.gurps.notation.money import Share
from tableref.rulesets.gurps.state.haggle import Reaction


class ReactionPrices(Model):
    """What an NPC with one reaction asks and offers, as shares of the fair price."""

    reaction: Reaction
    """The reaction.
    ru: Реакция | К какой реакции относятся цены."""
    sells_opening: Share
    """The price that the NPC first asks.
    ru: Продажа: начальная цена | Цена, которую NPC запрашивает сначала."""
    sells_best: Share
    """The least that the NPC means to take.
    ru: Продажа: лучшая цена | Наименьшая цена, на которую NPC готов согласиться."""
    buys_opening: Share
    """The price that the NPC first offers.
    ru: Покупка: начальная цена | Цена, которую NPC предлагает сначала."""
    buys_best: Share
    """The most that the NPC means to pay.
    ru: Покупка: лучшая цена | Наибольшая цена, которую NPC готов заплатить."""

    @model_validator(mode="after")
    def _best_is_no_worse(self) -> Self:
        if self.sells_best.value > self.sells_opening.value:
            raise Misfit(Invalid(_WORSE, "sellsBest", _AT_MOST))
        if self.buys_best.value < self.buys_opening.value:
            raise Misfit(Invalid(_WORSE, "buysBest", _AT_LEAST))
        return self


def _prices(reaction: Reaction, shares: str) -> ReactionPrices:
    sells_opening, sells_best, buys_opening, buys_best = map(Share.parse, shares.split())
    return ReactionPrices(
        reaction=reaction,
        sells_opening=sells_opening,
        sells_best=sells_best,
        buys_opening=buys_opening,
        buys_best=buys_best,
    )


USUAL_PRICES = (
    _prices(Reaction.VERY_BAD, "300% 150% 1/3 2/3"),
    _prices(Reaction.BAD, "200% 100% 50% 100%"),
    _prices(Reaction.POOR, "120% 100% 75% 100%"),
    _prices(Reaction.NEUTRAL, "100% 100% 100% 100%"),
    _prices(Reaction.GOOD, "100% 100% 100% 100%"),
    _prices(Reaction.VERY_GOOD, "100% 80% 100% 150%"),
    _prices(Reaction.EXCELLENT, "100% 50% 100% 200%"),
)


class SocialSettings(Model):
    reaction_prices: Annotated[tuple[ReactionPrices, ...], at_most(len(Reaction))] = USUAL_PRICES
    """What NPCs ask and offer, by reaction. A reaction that is left out keeps its default. A
    disastrous one allows no deal unless it is given prices.
    ru: Цены по реакции | Что NPC просят и предлагают при каждой реакции. Пропущенная реакция
    сохраняет значения по умолчанию. При катастрофической сделки нет, если для неё не заданы
    цены."""

    @model_validator(mode="after")
    def _one_row_a_reaction(self) -> Self:
        reactions = (row.reaction for row in self.reaction_prices)
        require_unique(reactions, "reactionPrices[{}].reaction")
        return self


_WORSE = Text(
    "The best offer is worse than the opening one.", "Лучшее предложение хуже начального."
)
_AT_MOST = Text("a share up to the opening one", "доля не больше начальной")
_AT_LEAST = Text("a share from the opening one up", "доля не меньше начальной")
