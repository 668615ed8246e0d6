"""The `tableref` command."""

import argparse
from collections.abc import Sequence

from tableref import __version__
from tableref.cli import schema, serve


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="tableref", description="A referee for tabletop role-playing games."
    )
    parser.add_argument("--version", action="version", version=f"tableref {__version__}")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for module in (serve, schema):
        module.declare(commands.add_parser)
    options = parser.parse_args(arguments)
    status: int = options.run(options)
    return status
