"""What the commands that need no server share: reading input, and printing answers or refusals."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from tableref.api.problem import problem
from tableref.core.errors import Code, Refusal
from tableref.core.record import Record
from tableref.core.text import LANGS, Text, Voice
from tableref.library import to_json

R = TypeVar("R", bound=Record)


def add_output_options(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print what the API would send")
    command.add_argument("--lang", choices=LANGS, help="the language of the answer (default: en)")


def read_input(name: str) -> bytes:
    """A file's bytes, or for `-` those of standard input."""
    try:
        return sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise Refusal(Code.NOT_FOUND, _UNREADABLE(name=name, why=str(error.strerror))) from None


def report(options: Namespace, ask: Callable[[], R], readable: Callable[[R], str]) -> int:
    """Print the answer and give 0, or print the API's own refusal and give 1."""
    try:
        answer = ask()
    except Refusal as refusal:
        refusal.lang = options.lang or refusal.lang
        if options.json:
            write(_as_json(problem(refusal)))
        for fault in (refusal, *refusal.others):
            rule = f" [{fault.rule}]" if fault.rule else ""
            print(fault.detail(Voice(refusal.lang)) + rule, file=sys.stderr)
        return 1
    write(_as_json(answer) if options.json else readable(answer))
    return 0


def write(text: str, end: str = "\n") -> None:
    """In UTF-8, which a pipe on Windows would not otherwise be."""
    sys.stdout.buffer.write((text + end).encode())
    sys.stdout.buffer.flush()


def aligned(rows: list[list[Any]]) -> list[str]:
    """Rows as lines of text, with their cells in columns."""
    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def _as_json(answer: Record) -> str:
    return json.dumps(to_json(answer), indent=2, ensure_ascii=False)


_UNREADABLE = Text("Cannot read {name}: {why}.", "Не удаётся прочитать {name}: {why}.")
