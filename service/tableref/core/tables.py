"""Tables: views of the data that the rules read, as a rulebook changes it."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import auto
from typing import Any

from tableref.core.errors import Code, Refusal, clipped
from tableref.core.model import Choice
from tableref.core.notation import tidied
from tableref.core.rules import Rule, Rulebook
from tableref.core.text import Text, Words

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


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    title: Text
    rule: Rule
    columns: tuple[Column, ...]
    rows: Callable[[Rulebook[Any]], Iterable[Row]]
    look_up: Callable[[Rulebook[Any], str], Found]
    covers: Words
    """The values that can be looked up."""


class OffTable(Refusal):
    """Raised by a look-up. The table's range is added to it."""

    def __init__(self, value: str) -> None:
        super().__init__(Code.OFF_TABLE, _OFF(value=clipped(value)), field="value")


def whole_number(value: str, low: int, high: int) -> int:
    """A looked-up value that must be a whole number within a table's range."""
    text = tidied(value)
    if not re.fullmatch(r"[+-]?[0-9]{1,15}", text) or not low <= int(text) <= high:
        raise OffTable(value)
    return int(text)


_OFF = Text('"{value}" is off the table.', "Значения «{value}» нет в таблице.")
