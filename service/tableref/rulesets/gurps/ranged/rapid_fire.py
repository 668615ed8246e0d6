"""Rapid fire: the bonus for many shots, and how many of them hit."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from tableref.core.notation import LARGEST
from tableref.core.tables import Column, ColumnType, Found, Row, Table, whole_number
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook

RAPID_FIRE = GURPS.rule("gurps.rapid-fire", Text("Rapid fire", "Стрельба очередью"), "B373")

_FEWEST_SHOTS = (1, 5, 9, 13, 17, 25, 50, 100)


def rapid_fire_bonus(shots: int) -> int:
    doublings = max(0, (shots // 100).bit_length() - 1)
    return bisect_right(_FEWEST_SHOTS, shots) - 1 + doublings


def hits_scored(shots: int, rcl: int, margin: int) -> int:
    return min(shots, 1 + margin // rcl)


def _rows(book: Rulebook) -> Iterator[Row]:
    for fewest, next_row in pairwise((*_FEWEST_SHOTS, 200, 400, 800)):
        yield Row((fewest, next_row - 1, rapid_fire_bonus(fewest)))


def _look_up(book: Rulebook, value: str) -> Found:
    shots = whole_number(value, 1, LARGEST)
    return Found(str(shots), rapid_fire_bonus(shots))


GURPS.table(
    Table(
        "rapid-fire",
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
    )
)
