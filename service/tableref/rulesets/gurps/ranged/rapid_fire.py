"""Rapid fire: the bonus for many shots, and how many of them hit."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tableref.core.custom.rows import GivenRows
from tableref.core.custom.tables import CustomRows, Replaceable
from tableref.core.notation import LARGEST
from tableref.core.tables import Column, ColumnType, Found, Row, Table, whole_number
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook

RAPID_FIRE = GURPS.rule("gurps.rapid-fire", Text("Rapid fire", "Стрельба очередью"), "B373")

_FEWEST_SHOTS = (1, 5, 9, 13, 17, 25, 50, 100)


class Burst(NamedTuple):
    fewest: int
    most: int | None
    bonus: int


BURSTS = Replaceable[tuple[Burst, ...]]("rapid-fire")


def rapid_fire_bonus(shots: int, book: Rulebook | None) -> int:
    """With None for the rulebook, it reads the printed table."""
    if book and (own := BURSTS.of(book)):
        return _custom_bonus(own.rows, shots)
    doublings = max(0, (shots // 100).bit_length() - 1)
    return bisect_right(_FEWEST_SHOTS, shots) - 1 + doublings


def hits_scored(shots: int, rcl: int, margin: int) -> int:
    return min(shots, 1 + margin // rcl)


def _custom_bonus(rows: tuple[Burst, ...], shots: int) -> int:
    """Past the last row, each doubling adds 1, as in the book."""
    if shots < rows[0].fewest:
        return 0
    _, most, bonus = rows[bisect_right(rows, shots, key=lambda row: row.fewest) - 1]
    return bonus if most is None else bonus + (shots // (most + 1)).bit_length()


def _read_bursts(given: GivenRows) -> CustomRows[tuple[Burst, ...]]:
    rows = [Burst(low or 1, high, row.whole("bonus")) for low, high, row in given.bands(1, LARGEST)]
    last = rows[-1].most
    covers = _PAST_CUSTOM_ROWS(covers=given.table.covers, next=last + 1) if last else None
    return CustomRows(given.rule, tuple(rows), covers)


def _rows(book: Rulebook) -> Iterator[Row]:
    if own := BURSTS.of(book):
        yield from (Row(tuple(burst), own.rule) for burst in own.rows)
        return
    for fewest, next_row in pairwise((*_FEWEST_SHOTS, 200, 400, 800)):
        yield Row((fewest, next_row - 1, rapid_fire_bonus(fewest, book)))


def _look_up(book: Rulebook, value: str) -> Found:
    shots = whole_number(value, 1, LARGEST)
    return Found(str(shots), rapid_fire_bonus(shots, book), BURSTS.rule_in(book))


_PAST_CUSTOM_ROWS = Text(
    "{covers}; a further +1 at {next} and at each doubling of it",
    "{covers}; ещё +1 при {next} и при каждом удвоении этого числа",
)

GURPS.table(
    Table(
        BURSTS.id,
        Text("Rapid-fire bonus", "Бонус за стрельбу очередью"),
        RAPID_FIRE,
        (
            Column("lowest", Text("Shots, from", "Выстрелов, от"), ColumnType.INTEGER),
            Column("highest", Text("Shots, up to", "Выстрелов, до"), ColumnType.INTEGER),
            Column("bonus", Text("Bonus", "Бонус"), ColumnType.INTEGER),
        ),
        _rows,
        _look_up,
        Text("a whole number of shots from 1 up", "целое число выстрелов от 1"),
        _read_bursts,
    )
)
