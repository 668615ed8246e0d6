"""Listing a ruleset's tables, reading one, and looking a value up in it."""

from collections.abc import Mapping
from typing import Annotated, Any

from tableref.core import tables
from tableref.core.errors import Misfit
from tableref.core.record import Record, record
from tableref.core.resolution import RulesUsed
from tableref.core.rules import Origin, Rule, Rulebook
from tableref.core.ruleset import Ruleset
from tableref.core.schemas import Scalar
from tableref.core.tables import ColumnType, OffTable
from tableref.core.text import Phrase, Text, Voice, Words, say
from tableref.core.transcript import rules_used
from tableref.tables.caching import kept_by_rules
from tableref.tables.search import search

_PLAIN = ("number", "string", "boolean")
_NO_ROWS = Text(
    "nothing, because the table is empty under these rules",
    "ничего: при этих правилах таблица пуста",
)
Cell = Annotated[Any, Scalar("Cell", "A value of its column's type.", _PLAIN)]
LookupResult = Annotated[
    Any, Scalar("LookupResult", "One cell, or several by their columns' ids.", (*_PLAIN, "object"))
]


@record
class TableColumn(Record):
    """A column of a table."""

    id: str
    """Its stable id."""
    label: str
    """Its heading."""
    type: ColumnType
    """What its cells hold."""
    unit: str | None
    """The unit of its numbers, such as `yd`."""

    @property
    def heading(self) -> str:
        return f"{self.label} ({self.unit})" if self.unit else self.label


@record
class TableRow(Record):
    """A row of a table."""

    cells: list[Cell | None]
    """Its values, in the order of the columns."""
    rule: str
    """The id of the rule that gives them."""
    origin: Origin
    """Where they come from."""
    page: str | None
    """The page reference, where one is known."""
    verified: bool
    """False if its numbers were only recalled, or are defaults of ours."""


@record
class Table(Record):
    """A table or modifier list, as the rules asked for make it."""

    id: str
    """Its stable id."""
    title: str
    """What it is called."""
    rule: str
    """The id of its rule, or of the custom rule that gave it rows."""
    origin: Origin
    """Where it comes from."""
    page: str | None
    """The page reference, where one is known."""
    verified: bool
    """False if the numbers of any row were only recalled, or are defaults of ours."""
    covers: str
    """The values that can be looked up in it."""
    replaceable: bool
    """Whether a rule in `custom` can give it other rows."""
    columns: list[TableColumn]
    """Its columns."""
    rows: list[TableRow]
    """Its printed rows. A look-up may go on past the last."""
    rules: RulesUsed
    """The rules that were asked for."""


@record
class TableCatalogue(Record):
    """The tables of a ruleset."""

    tables: list[Table]
    """The tables, by id. A search puts first those that have the words in their title."""


@record
class Lookup(Record):
    """What a table gives for a value."""

    table: str
    """The table's id."""
    value: str
    """The value as it was understood, with its unit."""
    result: LookupResult | None
    """What the table gives."""
    rule: str
    """The id of the rule that gives it."""
    origin: Origin
    """Where it comes from."""
    page: str | None
    """The page reference, where one is known."""
    verified: bool
    """False if it was only recalled, or is a default of ours."""


def list_tables(
    ruleset: Ruleset[Any, Any], book: Rulebook[Any], voice: Voice, words: str = ""
) -> TableCatalogue:
    listed = [ruleset.tables[id] for id in sorted(ruleset.tables)]
    found = search(listed, words, book) if words else listed
    return TableCatalogue(tables=[show_table(table, book, voice) for table in found])


@kept_by_rules
def show_table(table: tables.Table, book: Rulebook[Any], voice: Voice) -> Table:
    rows = [_row(row, row.rule or table.rule, book, voice) for row in table.rows(book)]
    own = book.custom_tables.get(table.id)
    rule = own.rule if own else table.rule
    return Table(
        id=table.id,
        title=table.title.say(voice),
        rule=rule.id,
        origin=book.origin(rule),
        page=rule.page,
        verified=all(row.verified for row in rows) if rows else table.rule.verified,
        covers=say(_covers(table, book), voice),
        replaceable=table.read_custom is not None,
        columns=[
            TableColumn(
                id=column.id, label=column.label.say(voice), type=column.type, unit=column.unit
            )
            for column in (own and own.columns) or table.columns
        ],
        rows=rows,
        rules=rules_used(book),
    )


def look_up(table: tables.Table, value: str, book: Rulebook[Any], voice: Voice) -> Lookup:
    try:
        found = table.look_up(book, value)
    except OffTable as refusal:
        empty = not any(True for _ in table.rows(book))
        refusal.accepted = _NO_ROWS if empty else refusal.accepted or _covers(table, book)
        raise
    except Misfit as misfit:
        misfit.refusal.field = "value"
        raise misfit.refusal from None
    result, rule = found.result, found.rule or table.rule
    return Lookup(
        table=table.id,
        value=found.understood,
        result={id: _cell(cell, voice) for id, cell in result.items()}
        if isinstance(result, Mapping)
        else _cell(result, voice),
        rule=rule.id,
        origin=book.origin(rule),
        page=rule.page,
        verified=rule.verified,
    )


def _covers(table: tables.Table, book: Rulebook[Any]) -> Words:
    own = book.custom_tables.get(table.id)
    return own.covers if own and own.covers else table.covers


def _row(row: tables.Row, rule: Rule, book: Rulebook[Any], voice: Voice) -> TableRow:
    cells = [_cell(cell, voice) for cell in row.cells]
    return TableRow(
        cells=cells, rule=rule.id, origin=book.origin(rule), page=rule.page, verified=rule.verified
    )


def _cell(cell: tables.Cell, voice: Voice) -> object:
    return cell.say(voice) if isinstance(cell, Text | Phrase) else cell
