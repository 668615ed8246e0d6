"""Listing and searching tables, reading one as JSON or CSV, and looking a value up."""

from collections.abc import Iterator
from enum import auto
from functools import partial
from typing import Annotated, Any

from pydantic import StringConstraints

from tableref.api.caller import Call
from tableref.api.headers import quality
from tableref.api.operation import Operation
from tableref.api.operations.choice import UnderRules, for_ruleset
from tableref.api.rest.caching import Document, cacheable, describe_caching, header
from tableref.core import tables
from tableref.core.model import Choice, Id, Name, Schema
from tableref.core.record import Record, record
from tableref.core.rules import Rulebook
from tableref.core.ruleset import Ruleset
from tableref.core.text import Voice
from tableref.tables.caching import kept_by_rules
from tableref.tables.spreadsheet import Separator, as_csv
from tableref.tables.views import Lookup, Table, TableCatalogue, list_tables, look_up, show_table


class TableFormat(Choice):
    """How a table is written."""

    JSON = auto()
    CSV = auto()


class TablesQuery(UnderRules):
    """Which tables to list."""

    search: Annotated[str, StringConstraints(max_length=200)] = ""
    """Words, in English or Russian, that a table must have in its title, headings or rows."""


class TableQuery(UnderRules):
    """Which table to read."""

    id: Id
    """The table's id, such as `speed-range`."""


class CsvQuery(TableQuery):
    """Which table to read as CSV."""

    separator: Separator = Separator.COMMA
    """What separates the cells of CSV."""


class TableFileQuery(CsvQuery):
    """Which table to read, and in what form."""

    format: TableFormat | None = None
    """JSON or CSV. Without it, JSON, unless the Accept header asks for `text/csv`."""


class LookupQuery(TableQuery):
    """What to look up."""

    value: Name
    """The value, such as `25`, `25 m`, `12 in` or `KNEELING`."""


@record
class TableCsv(Record):
    """A table as a file for a spreadsheet."""

    text: str
    """The CSV, beginning with a byte order mark."""


def table_operations(ruleset: Ruleset[Any, Any]) -> Iterator[Operation]:
    def asked_for(query: TableQuery) -> tuple[tables.Table, Rulebook[Any], Voice]:
        return ruleset.find_table(query.id), query.rulebook, query.voice

    async def listing(call: Call) -> TableCatalogue:
        query = call.arguments
        return list_tables(ruleset, query.rulebook, query.voice, query.search)

    async def table(call: Call) -> Table:
        return show_table(*asked_for(call.arguments))

    async def table_csv(call: Call) -> TableCsv:
        query = call.arguments
        return TableCsv(text=as_csv(show_table(*asked_for(query)), query.voice, query.separator))

    async def table_file(call: Call) -> Document:
        query = call.arguments
        csv = query.format is TableFormat.CSV if query.format else _prefers_csv(call)
        return _document(*asked_for(query), query.separator if csv else None)

    async def lookup(call: Call) -> Lookup:
        found, book, voice = asked_for(call.arguments)
        return look_up(found, call.arguments.value, book, voice)

    get = partial(
        Operation, method="GET", tag=ruleset.id, respond=cacheable, amend_openapi=describe_caching
    )
    path = f"/v1/{ruleset.id}/tables"
    one = partial(
        get,
        name=f"{ruleset.id}Table",
        path=path + "/{id}",
        description="One table, as the preset, switches, settings and custom rules change it.",
        answer=Table,
    )
    yield get(
        name=f"{ruleset.id}Tables",
        path=path,
        description="Every table and modifier list with its rows, or those that have some words.",
        arguments=for_ruleset(TablesQuery, ruleset),
        answer=TableCatalogue,
        run=listing,
        cost=2,
    )
    yield one(arguments=for_ruleset(TableQuery, ruleset), run=table, in_rest=False)
    yield one(
        arguments=for_ruleset(TableFileQuery, ruleset),
        run=table_file,
        in_graphql=False,
        amend_openapi=_describe_csv,
    )
    yield one(
        name=f"{ruleset.id}TableCsv",
        description="One table as CSV.",
        arguments=for_ruleset(CsvQuery, ruleset),
        answer=TableCsv,
        run=table_csv,
        in_rest=False,
    )
    yield get(
        name=f"{ruleset.id}TableLookup",
        path=path + "/{id}/lookup",
        description="What a table gives for a value, past its last row if the rule goes on.",
        arguments=for_ruleset(LookupQuery, ruleset),
        answer=Lookup,
        run=lookup,
    )


def _prefers_csv(call: Call) -> bool:
    accept = header(call.caller.connection.scope, b"accept")
    return "text/csv" in accept and quality(accept, "text/csv") > quality(
        accept, "application/json"
    )


@kept_by_rules
def _document(
    table: tables.Table, book: Rulebook[Any], voice: Voice, csv: Separator | None
) -> Document:
    shown = show_table(table, book, voice)
    if csv is None:
        return Document.json(shown)
    saved_as = {"Content-Disposition": f'attachment; filename="{table.id}.csv"'}
    return Document(as_csv(shown, voice, csv).encode(), "text/csv", saved_as)


def _describe_csv(operation: Schema) -> None:
    describe_caching(operation)
    operation["responses"]["200"]["content"]["text/csv"] = {"schema": {"type": "string"}}
