"""Range bands, and how far a Chase Roll shifts them."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from tableref.core.distance import Yards
from tableref.core.notation import folded
from tableref.core.rules import named
from tableref.core.tables import (
    Cell,
    Column,
    ColumnType,
    Found,
    Row,
    Table,
    banded_table,
)
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.speed_range import RANGES, range_penalty
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.state.chase import RangeBand

RANGE_BANDS = GURPS.rule(
    "gurps.chase-range", Text("Range band", "Дистанция погони"), "ACT2:31-35", verified=False
)
CHASE_RESULT = GURPS.rule(
    "gurps.chase-result",
    Text("Result of a Chase Roll", "Итог броска погони"),
    "ACT2:31-35",
    verified=False,
)


class Reach(NamedTuple):
    title: Text
    most_yards: int | None
    usual_yards: int
    """The distance within the band whose penalty on the Speed/Range Table holds for all of it."""
    hiding: int

    def penalty(self, book: Rulebook) -> int:
        return range_penalty(self.usual_yards, book)


BANDS = {
    RangeBand.CLOSE: Reach(Text("Close", "вплотную"), 5, 2, -10),
    RangeBand.SHORT: Reach(Text("Short", "малая"), 20, 7, -5),
    RangeBand.MEDIUM: Reach(Text("Medium", "средняя"), 100, 30, 0),
    RangeBand.LONG: Reach(Text("Long", "большая"), 500, 150, 5),
    RangeBand.EXTREME: Reach(Text("Extreme", "предельная"), None, 700, 10),
}


class Margins(NamedTuple):
    """The least margins of victory that shift the range."""

    one_band: int
    two_bands: int

    def bands(self, margin: int) -> int:
        return sum(margin >= least for least in self)


@named(CHASE_RESULT)
def shifting_margins(quarry_on_foot: bool) -> Margins:
    return Margins(5, 10)


def band_at(yards: Fraction) -> RangeBand:
    return next(id for id, band in BANDS.items() if not band.most_yards or yards <= band.most_yards)


def _band_rows(book: Rulebook) -> Iterator[Row]:
    for id, band in BANDS.items():
        cells = (id, band.title, band.most_yards, band.penalty(book), band.hiding)
        yield Row(cells, RANGES.rule_in(book))


def _look_up_band(book: Rulebook, value: str) -> Found:
    names = {folded(word): id for id, b in BANDS.items() for word in (b.title.en, b.title.ru)}
    if id := names.get(folded(value)):
        understood = id.name
    else:
        distance = Yards.parse(value)
        id, understood = band_at(distance.yards), str(distance)
    result: dict[str, Cell] = {
        "band": id,
        "penalty": BANDS[id].penalty(book),
        "hide": BANDS[id].hiding,
    }
    return Found(understood, result, RANGES.rule_in(book))


def _result_rows(quarry_on_foot: bool, book: Rulebook) -> Iterator[Row]:
    ruling = shifting_margins.ruling(book, quarry_on_foot)
    one, two = ruling.value
    for cells in ((0, one - 1, 0), (one, two - 1, 1), (two, None, 2)):
        yield Row(cells, ruling.rule)


GURPS.table(
    Table(
        "chase-range",
        Text("Chases: range bands", "Погоня: дистанции"),
        RANGE_BANDS,
        (
            Column("band", Text("Band", "Дистанция"), ColumnType.ID),
            Column("name", Text("Name", "Название"), ColumnType.TEXT),
            Column("yards", Text("Distance, up to", "Расстояние, до"), ColumnType.INTEGER, "yd"),
            Column("penalty", Text("Ranged penalty", "Штраф к стрельбе"), ColumnType.INTEGER),
            Column("hide", Text("Modifier to Hide", "Модификатор к укрытию"), ColumnType.INTEGER),
        ),
        _band_rows,
        _look_up_band,
        Text(
            "a band, or any distance from 0 up, in yards or with a unit",
            "название дистанции или любое расстояние от 0, в ярдах или с единицей",
        ),
    )
)
for _id, _title, _on_foot in (
    ("chase-result", Text("Chases: quarry in a vehicle", "Погоня за транспортом"), False),
    ("chase-result-on-foot", Text("Chases: quarry on foot", "Погоня за пешеходом"), True),
):
    GURPS.table(
        banded_table(
            _id,
            _title,
            CHASE_RESULT,
            (
                Column("lowest", Text("Margin, from", "Степень победы, от"), ColumnType.INTEGER),
                Column("highest", Text("Margin, up to", "Степень победы, до"), ColumnType.INTEGER),
                Column("bands", Text("Bands shifted, up to", "Делений, до"), ColumnType.INTEGER),
            ),
            partial(_result_rows, _on_foot),
        )
    )
