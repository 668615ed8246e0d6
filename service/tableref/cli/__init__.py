"""The `tableref` command."""

import argparse
import sys
from collections.abc import Sequence

from tableref import __version__
from tableref.cli import actions, character, rules, schema, serve, store, table


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="tableref", description="A referee for tabletop role-playing games."
    )
    parser.add_argument("--version", action="version", version=f"tableref {__version__}")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for module in (serve, actions, table, rules, character, store, schema):
        module.declare(commands.add_parser)
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments and arguments[0] in commands.choices:
        # Plain parsing would refuse a file that is named after a flag.
        options = commands.choices[arguments[0]].parse_intermixed_args(arguments[1:])
    else:
        options = parser.parse_args(arguments)
    status: int = options.run(options)
    return status
