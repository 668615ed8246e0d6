"""`tableref table`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from tableref.api.operations.choice import UnderRules, for_ruleset
from tableref.cli.asking import add_output_options, aligned, report
from tableref.cli.rules import add_rules_option, rules_in
from tableref.core.reading import decode, read
from tableref.core.rules import Origin
from tableref.core.text import Text, Voice, decimal
from tableref.rulesets import RULESETS, find_ruleset
from tableref.tables.spreadsheet import as_csv
from tableref.tables.views import Lookup, Table, TableCatalogue, list_tables, look_up, show_table

Answer = TableCatalogue | Table | Lookup


def declare(add_command: Callable[..., ArgumentParser]) -> None:
    command = add_command("table", help="list the tables, print one, or look a value up")
    command.add_argument("ruleset", help=" or ".join(RULESETS))
    command.add_argument("id", nargs="?", help="the table; without it, all are listed")
    command.add_argument(
        "value", nargs="?", help='a value to look up, such as "25 m", or - to read it'
    )
    command.add_argument(
        "--search", default="", metavar="WORDS", help="list only tables with these"
    )
    command.add_argument("--preset", help="HOUSE (the default) or BOOK")
    for side in ("on", "off"):
        command.add_argument(
            f"--{side}", action="append", metavar="RULE", help=f"switch a house rule {side}"
        )
    command.add_argument(
        "--settings", metavar="JSON", help="values in place of the assumed defaults"
    )
    command.add_argument("--csv", action="store_true", help="print the table as CSV")
    add_rules_option(command)
    add_output_options(command)
    command.set_defaults(
        run=lambda options: report(options, lambda: _ask(options), lambda a: _readable(a, options))
    )


def _ask(options: Namespace) -> Answer:
    ruleset = find_ruleset(options.ruleset)
    given = {name: getattr(options, name) for name in ("lang", "preset", "on", "off")}
    given["settings"] = decode(options.settings) if options.settings else None
    in_file = rules_in(options.rules) if options.rules else {}
    flags = {name: value for name, value in given.items() if value is not None}
    query = read(for_ruleset(UnderRules, ruleset), in_file | flags)
    book = query.rulebook
    if options.id is None:
        return list_tables(ruleset, book, query.voice, options.search)
    table = ruleset.find_table(options.id)
    if options.value is None:
        return show_table(table, book, query.voice)
    value = sys.stdin.read().strip() if options.value == "-" else options.value
    return look_up(table, value, book, query.voice)


def _readable(answer: Answer, options: Namespace) -> str:
    if isinstance(answer, TableCatalogue):
        own = _REPLACEABLE.say(Voice(options.lang or "en"))
        listed = [[one.id, one.title, one.page, own * one.replaceable] for one in answer.tables]
        return "\n".join(aligned(listed))
    if isinstance(answer, Lookup):
        result = answer.result
        if isinstance(result, dict):
            result = ", ".join(f"{column} {_cell(cell)}" for column, cell in result.items())
        return f"{answer.value}: {_cell(result)}  ({_source(answer)})"
    if options.csv:
        return as_csv(answer, Voice(options.lang or "en")).removesuffix("\n")
    headings = [column.heading for column in answer.columns]
    rows = [
        [*map(_cell, row.cells), "" if row.origin is Origin.BOOK else row.origin]
        for row in answer.rows
    ]
    return "\n".join(
        [f"{answer.title}  ({_source(answer)})", "", *aligned([[*headings, ""], *rows])]
    )


def _cell(cell: Any) -> str:
    return "-" if cell is None else decimal(cell) if isinstance(cell, float) else str(cell)


def _source(answer: Table | Lookup) -> str:
    return ", ".join(filter(None, (answer.origin, answer.page)))


_REPLACEABLE = Text("takes your rows", "можно задать свои строки")
