"""Shows in a table the figures that custom rules give for the lines of other rules."""

from collections.abc import Iterator, Mapping
from typing import Any

from tableref.core.rules import Rule, Rulebook
from tableref.core.tables import Cell, Column, Found, LineValue, Row, Table

_BY_COLUMN_ID = {
    **dict.fromkeys(("modifier", "penalty", "bonus"), LineValue()),
    "cap": LineValue(is_cap=True),
}


def rows_under(table: Table, book: Rulebook[Any]) -> Iterator[Row]:
    for row in table.rows(book):
        if not book.figures:
            yield row
            continue
        cells = dict(zip((column.id for column in table.columns), row.cells, strict=True))
        rule = _put_figures(table, book, cells, row.rule)
        yield Row(tuple(cells.values()), rule)


def found_under(table: Table, book: Rulebook[Any], value: str) -> Found:
    found = table.look_up(book, value)
    lines = [column for column in table.columns if _line_in(column)]
    if not (book.figures and lines):
        return found
    several = isinstance(found.result, Mapping)
    cells = dict(found.result) if isinstance(found.result, Mapping) else {lines[0].id: found.result}
    rule = _put_figures(table, book, cells, found.rule)
    return Found(found.understood, cells if several else cells[lines[0].id], rule)


def _put_figures(
    table: Table, book: Rulebook[Any], cells: dict[str, Cell], rule: Rule | None
) -> Rule | None:
    """Change the cells of one row, and give the rule that it then names."""
    named = rule
    for column in table.columns:
        line, cell = _line_in(column), cells.get(column.id)
        if line and isinstance(cell, int) and (cell or line.shows_zero):
            old = line.rule or rule or table.rule
            figure = book.figure(old, cell, is_cap=line.is_cap)
            if figure.rule is not old:
                cells[column.id], named = figure.value, figure.rule
    return named


def _line_in(column: Column) -> LineValue | None:
    return column.line or _BY_COLUMN_ID.get(column.id)
