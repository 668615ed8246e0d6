"""Exported files in an answer. One may be 96 MB, and orjson sets aside eight times a string's
length, so a short name stands in for it until the rest of the answer is text."""

import secrets
from collections.abc import AsyncIterator
from io import BytesIO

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
    with BytesIO() as escaped:
        async for piece in pieces:
            caller.visit.hold(escaped.write(orjson.dumps(piece.decode())[1:-1]))
        name = secrets.token_hex(16)
        caller.files = {**caller.files, name.encode(): escaped.getvalue()}
    return name


def with_files(answer: bytes, caller: Caller, most: int) -> bytes:
    files, caller.files = caller.files, {}
    for name, file in files.items():
        caller.visit.hold(-len(file))
        if len(answer) + answer.count(name) * len(file) > most:
            del files, file  # The traceback would keep them.
            raise Refusal(Code.TOO_COMPLEX, _TOO_LONG(most=most // MEGABYTE), accepted=_OVER_REST)
        answer = answer.replace(name, file)
    return answer


_TOO_LONG = Text(
    "With its files, this answer would be over {most} MB.",
    "Вместе с файлами этот ответ занял бы больше {most} МБ.",
)
_OVER_REST = Text("GET /v1/encounters/ID/export", "запрос GET /v1/encounters/ID/export")
