"""Tables whose rows a custom rule can replace, and how the rules read those rows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from tableref.core.custom.rows import GivenCell, GivenRows
from tableref.core.errors import Invalid, Unknown, one_of
from tableref.core.rules import NamedRule, Origin, Rule, Rulebook, Ruling
from tableref.core.tables import Column, Table
from tableref.core.tally import Line
from tableref.core.text import Text, Words

K = TypeVar("K")
T = TypeVar("T")
Subject = TypeVar("Subject")


@dataclass(frozen=True, slots=True, eq=False)
class CustomRows(Generic[T]):
    """A custom rule's rows, compiled, with what they change in how the table is shown."""

    rule: Rule
    rows: T
    covers: Words | None = None
    columns: tuple[Column, ...] | None = None


class Replaceable(Generic[T]):
    """Finds the custom rows of one table in a rulebook. With no rulebook there are none."""

    def __init__(self, id: str) -> None:
        self.id = id

    def of(self, book: Rulebook[Any] | None) -> CustomRows[T] | None:
        return book.custom_tables.get(self.id) if book else None

    def rule_in(self, book: Rulebook[Any]) -> Rule | None:
        custom = self.of(book)
        return custom.rule if custom else None

    def read_by(self, entry: NamedRule[Subject, int | None]) -> NamedRule[Subject, int | None]:
        """Declare that a tally's line reads this table. With custom rows, its function is given the
        rulebook as a second argument, and the line cites their rule."""
        figure: Callable[..., int | None] = entry.by_the_book

        def from_custom_rows(book: Rulebook[Any], subject: Subject) -> Ruling[int | None] | None:
            if not (custom := self.of(book)):
                return None
            usual, value = figure(subject), figure(subject, book)
            return Ruling(custom.rule, value or 0) if self._decides(usual, value) else None

        entry.custom_rows, entry.tables = from_custom_rows, (self.id,)
        return entry

    def _decides(self, usual: int | None, value: int | None) -> bool:
        return usual is not None or value is not None


class ReplaceableRows(Replaceable[Mapping[K, T]]):
    """A table that takes only the rows that change. A ruling cites those that made a difference."""

    def row(self, book: Rulebook[Any] | None, key: K, usual: T) -> T:
        custom = self.of(book)
        return custom.rows.get(key, usual) if custom else usual

    def rule_of(self, book: Rulebook[Any], key: K) -> Rule | None:
        custom = self.of(book)
        return custom.rule if custom and key in custom.rows else None

    def _decides(self, usual: int | None, value: int | None) -> bool:
        return value != usual


def custom_rule_among(lines: Iterable[Line]) -> Rule | None:
    """For a table's row that adds up some lines: the custom rule that it then names."""
    return next((line.rule for line in lines if line.rule.origin is Origin.GM), None)


def custom_table(
    table: str,
    rule: Rule,
    rows: Sequence[Sequence[GivenCell]],
    path: str,
    tables: Mapping[str, Table],
    book: Rulebook[Any],
) -> CustomRows[Any]:
    """What `Rulebook.custom_tables` keeps for one of `tables`. `path` is the custom rule's."""
    replaceable = sorted(id for id, one in tables.items() if one.read_custom)
    if table not in tables:
        raise Unknown(_TABLE, table, replaceable, f"{path}.table")
    if not (read := tables[table].read_custom):
        raise Invalid(_FIXED(table=table), f"{path}.table", one_of(replaceable))
    return read(GivenRows(tables[table], rule, rows, f"{path}.rows", book))


_TABLE = Text("table", "таблица")
_FIXED = Text('The table "{table}" cannot be replaced.', "Таблицу «{table}» заменить нельзя.")
