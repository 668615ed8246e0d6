"""`tableref schema`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path


def declare(add_command: Callable[..., ArgumentParser]) -> None:
    command = add_command("schema", help="write schema.graphql and openapi.json")
    command.add_argument("folder", type=Path, help="where to write them")
    command.set_defaults(run=_write)


def schema_files() -> dict[str, str]:
    from tableref.api.graphql.schema import build_schema
    from tableref.api.rest.openapi import openapi_text

    return {"schema.graphql": f"{build_schema()}\n", "openapi.json": openapi_text()}


def _write(options: Namespace) -> int:
    options.folder.mkdir(parents=True, exist_ok=True)
    for name, text in schema_files().items():
        (options.folder / name).write_text(text, encoding="utf-8", newline="\n")
    return 0
