"""Listing tables, reading one, and looking a value up."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tableref.api.caller import Call
from tableref.api.operation import Operation
from tableref.api.operations.choice import UnderRules, for_ruleset
from tableref.core.model import Id, Name
from tableref.core.ruleset import Ruleset
from tableref.tables.views import Lookup, Table, TableCatalogue, list_tables, look_up, show_table


class TablesQuery(UnderRules):
    """Which tables to list."""


class TableQuery(UnderRules):
    """Which table to read."""

    id: Id
    """The table's id, such as `speed-range`."""


class LookupQuery(TableQuery):
    """What to look up."""

    value: Name
    """The value, such as `25`, `25 m` or `12 in`."""


def table_operations(ruleset: Ruleset[Any, Any]) -> Iterator[Operation]:
    async def tables(call: Call) -> TableCatalogue:
        query = call.arguments
        return list_tables(ruleset, query.rulebook(ruleset), query.voice)

    async def table(call: Call) -> Table:
        query = call.arguments
        return show_table(ruleset.find_table(query.id), query.rulebook(ruleset), query.voice)

    async def lookup(call: Call) -> Lookup:
        query = call.arguments
        return look_up(
            ruleset.find_table(query.id), query.value, query.rulebook(ruleset), query.voice
        )

    get = partial(Operation, method="GET", tag=ruleset.id)
    path = f"/v1/{ruleset.id}/tables"
    yield get(
        name=f"{ruleset.id}Tables",
        path=path,
        description="The tables, without their rows.",
        arguments=for_ruleset(TablesQuery, ruleset),
        answer=TableCatalogue,
        run=tables,
    )
    yield get(
        name=f"{ruleset.id}Table",
        path=path + "/{id}",
        description="One table, as the preset, switches and settings change it.",
        arguments=for_ruleset(TableQuery, ruleset),
        answer=Table,
        run=table,
    )
    yield get(
        name=f"{ruleset.id}TableLookup",
        path=path + "/{id}/lookup",
        description="What a table gives for a value, past its last row if the rule goes on.",
        arguments=for_ruleset(LookupQuery, ruleset),
        answer=Lookup,
        run=lookup,
    )
