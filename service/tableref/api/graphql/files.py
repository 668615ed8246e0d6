"""Exported files in an answer. One may be 96 MB, and orjson sets aside eight times a string's
length, so a short name stands in for it until the rest of the answer is text."""

import re
import secrets
from collections.abc import AsyncIterator

import orjson

from tableref.api.caller import Caller
from tableref.core.errors import Code, Refusal
from tableref.core.text import Text
from tableref.encounters.limits import MEGABYTE

MOST_OVER_HTTP = 100 * MEGABYTE
MOST_OVER_A_SOCKET = 48 * MEGABYTE
"""A message is copied several times on its way out."""


async def set_aside(caller: Caller, pieces: AsyncIterator[bytes]) -> str:
    """Gives what stands in for the file."""
    escaped = []
    async for piece in pieces:
        escaped.append(orjson.dumps(piece.decode())[1:-1])
        caller.visit.hold(len(escaped[-1]))
    name = secrets.token_hex(16)
    caller.files = {**caller.files, name.encode(): escaped}
    caller.exported += sum(map(len, escaped))
    return name


def with_files(answer: bytes, caller: Caller, most: int) -> list[bytes]:
    """The answer in pieces, so that no file is held twice."""
    files, caller.files = caller.files, {}
    if not files:
        return [answer]
    parts = re.split(b"(%b)" % b"|".join(files), answer)
    pieces = [piece for part in parts for piece in files.get(part, [part])]
    if sum(map(len, pieces)) > most:
        del files, pieces  # The traceback would keep them.
        raise Refusal(Code.TOO_COMPLEX, _TOO_LONG(most=most // MEGABYTE), accepted=_OVER_REST)
    return pieces


async def one_by_one(pieces: list[bytes]) -> AsyncIterator[bytes]:
    """Each is freed once it is sent."""
    pieces.reverse()
    while pieces:
        yield pieces.pop()


_TOO_LONG = Text(
    "With its files, this answer would be over {most} MB.",
    "Вместе с файлами этот ответ занял бы больше {most} МБ.",
)
_OVER_REST = Text("GET /v1/encounters/ID/export", "запрос GET /v1/encounters/ID/export")
