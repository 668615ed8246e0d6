"""Tables: views of the data that the rules read, as a rulebook changes it."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import auto
from typing import TYPE_CHECKING, Any

from tableref.core.errors import Code, Refusal, clipped, nearest, one_of
from tableref.core.model import Choice, upper_snake
from tableref.core.notation import LARGEST, tidied
from tableref.core.rules import Rule, Rulebook
from tableref.core.text import LANGS, Phrase, Text, Voice, Words, say

if TYPE_CHECKING:
    from tableref.core.custom.rows import GivenRows
    from tableref.core.custom.tables import CustomRows

Cell = int | float | bool | Words | None


class ColumnType(Choice):
    """What a column's cells hold. An `ID` is text that is the same in every language."""

    INTEGER = auto()
    NUMBER = auto()
    BOOLEAN = auto()
    DICE = auto()
    ID = auto()
    TEXT = auto()


@dataclass(frozen=True, slots=True)
class Column:
    id: str
    label: Text
    type: ColumnType
    unit: str | None = None


@dataclass(frozen=True, slots=True)
class Row:
    """Cells in the order of the columns, and the rule that gave them if not the table's own."""

    cells: tuple[Cell, ...]
    rule: Rule | None = None


@dataclass(frozen=True, slots=True)
class Found:
    """The result of a look-up, and the value as it was understood."""

    understood: str
    result: Cell | Mapping[str, Cell]
    rule: Rule | None = None


Rows = Callable[[Rulebook[Any]], Iterable[Row]]
ReadCustom = Callable[["GivenRows"], "CustomRows[Any]"]


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    id: str
    title: Text
    rule: Rule
    columns: tuple[Column, ...]
    rows: Rows
    look_up: Callable[[Rulebook[Any], str], Found]
    covers: Words
    """The values that can be looked up."""
    read_custom: ReadCustom | None = None
    """Checks the rows of a custom rule and compiles them. Without it, they cannot be replaced."""


class OffTable(Refusal):
    """Raised by a look-up. Unless it says what is accepted, the table's range is added to it."""

    def __init__(self, value: str, accepted: Words | None = None) -> None:
        words = _OFF(value=clipped(value))
        super().__init__(Code.OFF_TABLE, words, field="value", accepted=accepted)


def whole_number(value: str, low: int, high: int) -> int:
    """A looked-up value that must be a whole number within a table's range."""
    text = tidied(value)
    if not re.fullmatch(r"[+-]?[0-9]{1,15}", text) or not low <= int(text) <= high:
        raise OffTable(value, _WHOLE(low=low, high=high))
    return int(text)


def keyed_table(
    id: str,
    title: Text,
    rule: Rule,
    columns: tuple[Column, ...],
    rows: Rows,
    read_custom: ReadCustom | None = None,
) -> Table:
    """A table that is looked up by its first cell, or by the row's label in either language.

    The result is the row's other cells by column, or the cell alone if only one is not text.
    """

    def look_up(book: Rulebook[Any], value: str) -> Found:
        listed = list(rows(book))
        for row in listed:
            labels = [
                say(c, Voice(lang)) for c in row.cells if isinstance(c, Text) for lang in LANGS
            ]
            if _loosely(value) in map(_loosely, (_key(row), *labels)):
                return Found(_key(row), _result(columns[1:], row.cells[1:]), row.rule)
        refusal = OffTable(value, one_of([_key(row) for row in listed]))
        refusal.suggestion = nearest(value, map(_key, listed))
        raise refusal

    return Table(
        id, title, rule, columns, rows, look_up, _A_ROW(column=columns[0].label), read_custom
    )


def banded_table(
    id: str,
    title: Text,
    rule: Rule,
    columns: tuple[Column, ...],
    rows: Rows,
    read_custom: ReadCustom | None = None,
) -> Table:
    """A table whose first two cells are the ends of a band of whole numbers. None is no end."""

    def look_up(book: Rulebook[Any], value: str) -> Found:
        bands = [
            (_end(row.cells[0], -LARGEST), _end(row.cells[1], LARGEST), row) for row in rows(book)
        ]
        least, most = min(band[0] for band in bands), max(band[1] for band in bands)
        number = whole_number(value, least, most)
        for low, high, row in bands:
            if low <= number <= high:
                return Found(str(number), _result(columns[2:], row.cells[2:]), row.rule)
        raise OffTable(value)

    return Table(id, title, rule, columns, rows, look_up, _A_BAND, read_custom)


def _key(row: Row) -> str:
    first = row.cells[0]
    return first.say(Voice()) if isinstance(first, Text | Phrase) else str(first)


def _loosely(name: str) -> str:
    name = tidied(name)
    return str(int(name)) if re.fullmatch(r"[+-]?[0-9]{1,15}", name) else upper_snake(name)


def _end(cell: Cell, endless: int) -> int:
    return cell if isinstance(cell, int) else endless


def _result(columns: tuple[Column, ...], cells: tuple[Cell, ...]) -> Cell | Mapping[str, Cell]:
    pairs = list(zip(columns, cells, strict=True))
    values = [cell for column, cell in pairs if column.type is not ColumnType.TEXT]
    return values[0] if len(values) == 1 else {column.id: cell for column, cell in pairs}


_A_ROW = Text('a value of the column "{column}"', "значение из столбца «{column}»")
_A_BAND = Text("a whole number within one of its rows", "целое число в пределах одной из строк")
_WHOLE = Text("a whole number from {low} to {high}", "целое число от {low} до {high}")
_OFF = Text('"{value}" is off the table.', "Значения «{value}» нет в таблице.")
