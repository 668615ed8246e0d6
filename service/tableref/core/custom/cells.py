"""Puts a table's own figures into the printed tables that show the lines' values."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tableref.core.rules import Rule, Rulebook
from tableref.core.tables import Cell, Found, Row, Table


@dataclass(frozen=True, slots=True)
class ShowsLine:
    """A column whose cells are the values of lines."""

    column: str
    rule: Rule | None = None
    """Whose lines, if not those of the rule that the row cites."""
    rows: Collection[str] = ()
    """The first cells of the rows that are meant, if not all are."""
    at_zero: bool = False
    """Whether a cell of 0 is a line, and not the lack of one."""
    negated: bool = False
    computed: bool = False
    """The rule code gave the cell, figure and all. The row has only to cite it."""


_USUAL = [ShowsLine(column) for column in ("modifier", "penalty", "bonus")]


def showing_figures(table: Table, unusual: Mapping[str, Sequence[ShowsLine]]) -> Table:
    """`unusual` is by table id, and may still be filled afterwards."""
    ids = [column.id for column in table.columns]

    def figured(book: Rulebook[Any], key: object, cells: dict[str, Cell], cited: Rule) -> Rule:
        """Changes the cells, and gives the rule to cite."""
        if cited.replaces:
            return cited
        last = cited
        for shows in unusual.get(table.id, _USUAL):
            cell, sign = cells.get(shows.column), -1 if shows.negated else 1
            if type(cell) is not int or (shows.rows and str(key) not in shows.rows):
                continue
            rule = shows.rule or cited
            if shows.computed:
                last = next((f.rule for f in book.figures.get(rule, ()) if f.value == cell), last)
            elif cell or shows.at_zero:
                figure = book.figure(rule, sign * cell)
                if figure.rule is not rule:
                    cells[shows.column], last = sign * (figure.value or 0), figure.rule
        return last

    def rows_with_figures(book: Rulebook[Any]) -> Iterator[Row]:
        for row in table.rows(book):
            cells = dict(zip(ids, row.cells, strict=True))
            rule = figured(book, row.cells[0], cells, row.rule or table.rule)
            yield Row(tuple(cells.values()), rule) if rule.replaces else row

    def rows(book: Rulebook[Any]) -> Any:
        return rows_with_figures(book) if book.figures else table.rows(book)

    def look_up(book: Rulebook[Any], value: str) -> Found:
        found = table.look_up(book, value)
        if not book.figures:
            return found
        result: Any = found.result
        several = isinstance(result, Mapping)
        cells = dict(result) if several else {ids[-1]: result}
        rule = figured(book, found.understood, cells, found.rule or table.rule)
        if not rule.replaces:
            return found
        return Found(found.understood, cells if several else cells[ids[-1]], rule)

    return replace(table, rows=rows, look_up=look_up)
