"""What an NPC asks and offers, by reaction."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from tableref.core.tables import Column, ColumnType, Row, keyed_table
from tableref.core.text import Text
from tableref.rulesets.gurps.notation.money import Money
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.settings.social import USUAL_PRICES, ReactionPrices
from tableref.rulesets.gurps.social.reaction_table import BANDS, REACTION_COLUMNS
from tableref.rulesets.gurps.state.haggle import Reaction, TradeSide

REACTION_PRICES = GURPS.assumed(
    "gurps.reaction-prices",
    Text("Prices by reaction", "Цены в зависимости от реакции"),
    setting="reaction_prices",
)


class Offers(NamedTuple):
    opening: Money
    best: Money


def shares(book: Rulebook, reaction: Reaction) -> ReactionPrices | None:
    rows = (*book.settings.reaction_prices, *USUAL_PRICES)
    return next((row for row in rows if row.reaction is reaction), None)


def offers(play: Play, npc: str, reaction: Reaction, side: TradeSide, fair: Money) -> Offers | None:
    """None if the NPC will not deal at all."""
    row = shares(play.book, reaction)
    if row is None:
        play.note(REACTION_PRICES, _NO_DEAL, npc)
        return None
    buying = side is TradeSide.BUY
    opening = fair.times((row.sells_opening if buying else row.buys_opening).value)
    best = fair.times((row.sells_best if buying else row.buys_best).value)
    play.note(REACTION_PRICES, _OFFERS, npc, opening=opening, best=best)
    return Offers(opening, best)


def _rows(book: Rulebook) -> Iterator[Row]:
    for reaction, band in BANDS.items():
        percents: list[float | None] = [None] * 4
        if row := shares(book, reaction):
            given = (row.sells_opening, row.sells_best, row.buys_opening, row.buys_best)
            percents = [percent(share.value) for share in given]
        yield Row((reaction, band.title, *percents))


def percent(share: Fraction) -> float:
    return float(round(share * 100, 2))


_NO_DEAL = Text("{name} will not deal.", "{name} отказывается иметь дело.")
_OFFERS = Text(
    "{name}'s opening offer is {opening}, and best offer {best}.",
    "{name}: начальное предложение {opening}, лучшее {best}.",
).about("name", "opening", "best")

GURPS.table(
    keyed_table(
        "reaction-prices",
        REACTION_PRICES.title,
        REACTION_PRICES,
        (
            *REACTION_COLUMNS,
            *(
                Column(id, label, ColumnType.NUMBER, "%")
                for id, label in (
                    ("sellsOpening", Text("NPC sells: opening", "NPC продаёт: начальная цена")),
                    ("sellsBest", Text("NPC sells: best", "NPC продаёт: лучшая цена")),
                    ("buysOpening", Text("NPC buys: opening", "NPC покупает: начальная цена")),
                    ("buysBest", Text("NPC buys: best", "NPC покупает: лучшая цена")),
                )
            ),
        ),
        _rows,
    )
)
