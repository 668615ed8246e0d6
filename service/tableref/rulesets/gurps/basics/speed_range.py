"""The Size and Speed/Range Table."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from itertools import count, islice
from math import ceil

from tableref.core.distance import Yards
from tableref.core.tables import Column, ColumnType, Found, OffTable, Row, Table
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook

SPEED_RANGE = GURPS.rule("gurps.speed-range", Text("Speed/range", "Скорость/расстояние"), "B550")
SIZE = GURPS.rule("gurps.size", Text("Size Modifier", "Модификатор размера"), "B550")

_STEPS = (2, 3, 5, 7, 10, 15)
_SMALL_INCHES = [
    *(Fraction(*part) for part in ((1, 5), (1, 3), (1, 2), (2, 3), (1, 1), (3, 2))),
    *map(Fraction, (2, 3, 5, 8, 12, 18, 24, 36, 54)),
]
_PRINTED_ROWS = 31


def range_penalty(yards: Fraction | int) -> int:
    """For a distance plus the target's speed. Between rows, the larger one counts."""
    rows, whole = 0, ceil(yards)
    while whole > _STEPS[-1]:
        rows, whole = rows + len(_STEPS), -(-whole // 10)
    return -rows - bisect_left(_STEPS, whole)


def size_modifier(yards: Fraction) -> int:
    for row, up_to in enumerate(_SMALL_INCHES):
        if yards * 36 <= up_to:
            return row - len(_SMALL_INCHES)
    return -range_penalty(yards)


def _yard_rows() -> Iterator[int]:
    return (step * 10**decade for decade in count() for step in _STEPS)


def _range_rows(book: Rulebook) -> Iterator[Row]:
    return (Row((yards, range_penalty(yards))) for yards in islice(_yard_rows(), _PRINTED_ROWS))


def _size_rows(book: Rulebook) -> Iterator[Row]:
    for inches in _SMALL_INCHES:
        written = _INCHES(length=str(inches) if inches < 1 else inches)
        yield Row((written, float(inches), size_modifier(inches / 36)))
    for yards in islice(_yard_rows(), _PRINTED_ROWS):
        yield Row((_YARDS(length=yards), yards * 36, size_modifier(Fraction(yards))))


def _look_up_range(book: Rulebook, value: str) -> Found:
    distance = Yards.parse(value)
    return Found(str(distance), range_penalty(distance.yards))


def _look_up_size(book: Rulebook, value: str) -> Found:
    length = Yards.parse(value)
    if not length.amount:
        raise OffTable(value)
    return Found(str(length), size_modifier(length.yards))


_INCHES = Text("{length} in", "{length} дюйм.")
_YARDS = Text("{length} yd", "{length} ярд.")

GURPS.table(
    Table(
        "speed-range",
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
