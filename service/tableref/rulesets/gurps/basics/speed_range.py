"""The Size and Speed/Range Table."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import count, islice
from math import ceil, floor
from typing import NamedTuple

from tableref.core.custom.rows import GivenRows, require_rising
from tableref.core.custom.tables import CustomRows, Replaceable
from tableref.core.distance import Yards
from tableref.core.tables import Column, ColumnType, Found, OffTable, Row, Table
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook

SPEED_RANGE = GURPS.rule("gurps.speed-range", Text("Speed/range", "Скорость/расстояние"), "B550")
SIZE = GURPS.rule("gurps.size", Text("Size Modifier", "Модификатор размера"), "B550")

_STEPS = (2, 3, 5, 7, 10, 15)
_SMALL_INCHES = [
    *(Fraction(*part) for part in ((1, 5), (1, 3), (1, 2), (2, 3), (1, 1), (3, 2))),
    *map(Fraction, (2, 3, 5, 8, 12, 18, 24, 36, 54)),
]
_PRINTED_ROWS = 31
_METRIC = ("cm", "m", "km")


class CustomRanges(NamedTuple):
    """A custom rule's rows: the longest distance of each, and its penalty."""

    distances: tuple[Yards, ...]
    penalties: tuple[int, ...]
    ends: tuple[float, ...]
    """The distances in yards. Fractions are slow to compare."""

    def penalty(self, yards: Fraction | int) -> int:
        """Past the last row, each of the book's distances is a further −1, in the row's measure."""
        row = bisect_left(self.ends, yards.numerator / yards.denominator)
        if row < len(self.penalties):
            return self.penalties[row]
        last = self.distances[-1]
        end = last.measured_in("m" if last.unit in _METRIC else "yd")
        further = range_penalty(yards * end / last.yards, None) - range_penalty(
            floor(end) + 1, None
        )
        return self.penalties[-1] + further - 1


RANGES = Replaceable[CustomRanges]("speed-range")


def range_penalty(yards: Fraction | int, book: Rulebook | None) -> int:
    """For a distance plus the target's speed. Between rows, the larger one counts.

    With None for the rulebook, it reads the printed table.
    """
    if book and (own := RANGES.of(book)):
        return own.rows.penalty(yards)
    rows, whole = 0, ceil(yards)
    while whole > _STEPS[-1]:
        rows, whole = rows + len(_STEPS), -(-whole // 10)
    return -rows - bisect_left(_STEPS, whole)


def size_modifier(yards: Fraction) -> int:
    for row, up_to in enumerate(_SMALL_INCHES):
        if yards * 36 <= up_to:
            return row - len(_SMALL_INCHES)
    return -range_penalty(yards, None)


def _yard_rows() -> Iterator[int]:
    return (step * 10**decade for decade in count() for step in _STEPS)


def _range_rows(book: Rulebook) -> Iterator[Row]:
    if not (own := RANGES.of(book)):
        yield from (Row((n, range_penalty(n, book))) for n in islice(_yard_rows(), _PRINTED_ROWS))
        return
    for distance, penalty in zip(own.rows.distances, own.rows.penalties, strict=True):
        yield Row((_written(distance) if own.columns else int(distance.amount), penalty), own.rule)


def _read_ranges(given: GivenRows) -> CustomRows[CustomRanges]:
    distances: list[Yards] = []
    penalties = []
    for row in given:
        distance = row.notation("yards", Yards)
        if distances:
            last = distances[-1]
            require_rising(row, "yards", distance.yards, last.yards, _written(last))
        distances.append(distance)
        penalties.append(row.whole("penalty"))
    if not distances[-1].amount:
        raise row.misfit("yards", _ABOVE_ZERO)
    # Meters are no exact number of yards, so such rows are shown as they were given.
    plain = all(one.unit == "yd" and one.amount.denominator == 1 for one in distances)
    first, second = given.table.columns
    columns = None if plain else (replace(first, type=ColumnType.TEXT, unit=None), second)
    covers = _PAST_CUSTOM_ROWS(covers=given.table.covers, last=_written(distances[-1]))
    ends = tuple(float(one.yards) for one in distances)
    rows = CustomRanges(tuple(distances), tuple(penalties), ends)
    return CustomRows(given.rule, rows, covers, columns)


def _written(distance: Yards) -> Words:
    amount = str(distance).partition(" ")[0]
    return _WITH_UNIT(amount=amount, unit=_UNITS[distance.unit])


def _size_rows(book: Rulebook) -> Iterator[Row]:
    for inches in _SMALL_INCHES:
        written = _INCHES(length=str(inches) if inches < 1 else inches)
        yield Row((written, float(inches), size_modifier(inches / 36)))
    for yards in islice(_yard_rows(), _PRINTED_ROWS):
        yield Row((_YARDS(length=yards), yards * 36, size_modifier(Fraction(yards))))


def _look_up_range(book: Rulebook, value: str) -> Found:
    distance = Yards.parse(value)
    return Found(str(distance), range_penalty(distance.yards, book), RANGES.rule_in(book))


def _look_up_size(book: Rulebook, value: str) -> Found:
    length = Yards.parse(value)
    if not length.amount:
        raise OffTable(value)
    return Found(str(length), size_modifier(length.yards))


_INCHES = Text("{length} in", "{length} дюйм.")
_YARDS = Text("{length} yd", "{length} ярд.")
_WITH_UNIT = Text("{amount} {unit}", "{amount} {unit}")
_UNITS = {
    "in": Text("in", "дюйм."),
    "ft": Text("ft", "фт"),
    "yd": Text("yd", "ярд."),
    "mi": Text("mi", "миль"),
    "cm": Text("cm", "см"),
    "m": Text("m", "м"),
    "km": Text("km", "км"),
}
_ABOVE_ZERO = Text("a last row that ends above 0", "последняя строка с расстоянием больше 0")
_PAST_CUSTOM_ROWS = Text(
    "{covers}; past {last}, a further −1 for each step of 2, 3, 5, 7, 10, 15, 20 and so on",
    "{covers}; дальше {last} ещё −1 за каждую ступень ряда 2, 3, 5, 7, 10, 15, 20 и так далее",
)

GURPS.table(
    Table(
        RANGES.id,
        Text("Speed/range penalty", "Штраф за скорость и расстояние"),
        SPEED_RANGE,
        (
            Column(
                "yards",
                Text("Distance plus speed, up to", "Расстояние плюс скорость, до"),
                ColumnType.INTEGER,
                "yd",
            ),
            Column("penalty", Text("Penalty", "Штраф"), ColumnType.INTEGER),
        ),
        _range_rows,
        _look_up_range,
        Text(
            "any distance from 0 up, in yards or with a unit",
            "любое расстояние от 0, в ярдах или с единицей",
        ),
        _read_ranges,
    )
)
GURPS.table(
    Table(
        "size",
        Text("Size Modifier", "Модификатор размера"),
        SIZE,
        (
            Column(
                "size", Text("Longest dimension, up to", "Наибольший размер, до"), ColumnType.TEXT
            ),
            Column("inches", Text("The same in inches", "То же в дюймах"), ColumnType.NUMBER, "in"),
            Column("sm", Text("SM", "SM"), ColumnType.INTEGER),
        ),
        _size_rows,
        _look_up_size,
        Text(
            "any length above 0, in yards or with a unit",
            "любая длина больше 0, в ярдах или с единицей",
        ),
    )
)
