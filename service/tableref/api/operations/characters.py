"""Importing a character file."""

from collections.abc import Iterator

from tableref.api.operation import Operation


def character_operations() -> Iterator[Operation]:
    yield from ()
