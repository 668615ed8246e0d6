"""The rows that a custom rule gives for a table: checked, and compiled for the rules to read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tableref.core.errors import Invalid, Unknown, one_of
from tableref.core.rules import Rule, Rulebook
from tableref.core.tables import Table
from tableref.core.text import Text

MOST_ROWS = 100
MOST_CELLS = 20
LONGEST_CELL = 200

GivenCell = bool | int | float | str | None


@dataclass(frozen=True, slots=True)
class GivenRows:
    """A custom rule's rows as they were sent, and the path of the list."""

    table: Table
    rule: Rule
    rows: Sequence[Sequence[GivenCell]]
    path: str


def own_table(
    table: str,
    rule: Rule,
    rows: Sequence[Sequence[GivenCell]],
    path: str,
    tables: Mapping[str, Table],
    book: Rulebook[Any] | None = None,
) -> Any:
    """What `Rulebook.own_tables` keeps for one of `tables`. `path` is the custom rule's."""
    replaceable = sorted(id for id, one in tables.items() if one.read_own)
    if table not in tables:
        raise Unknown(_TABLE, table, replaceable, f"{path}.table")
    if not (read := tables[table].read_own):
        raise Invalid(_FIXED(table=table), f"{path}.table", one_of(replaceable))
    return read(GivenRows(tables[table], rule, rows, f"{path}.rows"))


_TABLE = Text("table", "таблица")
_FIXED = Text('The table "{table}" cannot be replaced.', "Таблицу «{table}» заменить нельзя.")
