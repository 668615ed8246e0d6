"""The text of an encounter's file, which is nearly all log and too large to hold twice."""

import base64
import codecs
import re
import secrets
from collections.abc import AsyncIterator, Sequence
from io import BytesIO
from json import detect_encoding
from typing import Any

import orjson

from tableref.core.reading import decode
from tableref.encounters import inflating
from tableref.encounters.limits import MEGABYTE, MOST_FILE_BYTES

_PIECE_BYTES = 256 * 1024
_LOG = re.compile(rb'"log"\s*+:\s*+\[\s*+')
_A_LIST = re.compile(rb"\s*+\[")
_ENTRY = re.compile(rb'("(?:[^"\\]++|\\.)*+")\s*+([,\]])\s*+')


async def pieces(readable: bytes, entries: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """A JSON object, with the log as its last field."""
    piece, comma = bytearray(readable[:-1] + b',"log":['), b""
    del readable
    async for entry in entries:
        piece += b'%b"%b"' % (comma, base64.b64encode(entry))
        comma = b","
        if len(piece) > _PIECE_BYTES:
            yield bytes(piece)
            piece = bytearray()
    yield bytes(piece + b"]}")


class Entries(Sequence[bytes]):
    """A file's log. Each entry is decoded whenever it is asked for."""

    def __init__(self, texts: Sequence[Any]) -> None:
        self._texts = texts

    def __len__(self) -> int:
        return len(self._texts)

    def __getitem__(self, place: Any) -> Any:
        text = self._texts[place]
        if isinstance(text, memoryview):
            if len(text) > inflating.MOST_TEXT_BYTES // 2:
                raise ValueError  # Real entries shrink to far less.
            text = orjson.loads(text) if b"\\" in bytes(text) else text[1:-1]
        return base64.b64decode(text, validate=True)


def split(file: bytes | str, most_entries: int) -> tuple[Any, int]:
    """The file's JSON with `Entries` for its log, and the memory that is left for opening those.
    A log that is too long is cut to one entry over the limit."""
    text = _in_utf8(file)
    if len(text) > inflating.SMALL_BYTES and _A_LIST.match(text):
        raise ValueError  # It is no export, and need not be opened.
    memory = inflating.MOST_MEMORY - len(file) - (0 if text is file else len(text))
    texts, mark = list[memoryview](), secrets.token_hex(16)
    if found := _LOG.search(text):
        view, at = memoryview(text), found.end()
        while entry := _ENTRY.match(text, at):
            at = entry.end()
            if len(texts) <= most_entries:
                texts.append(view[entry.start(1) : entry.end(1)])
            if entry[2] == b"]":
                _require_short(len(text) - at + found.start())
                text = b"".join([view[: found.start()], f'"log":"{mark}"'.encode(), view[at:]])
                break
    _require_short(len(text))
    text = text.removeprefix(codecs.BOM_UTF8)
    try:
        json = inflating.loads(text, memory)
    except ValueError:
        json = decode(text)  # It says where the fault is.
    if isinstance(json, dict) and (json.get("log") == mark or isinstance(json.get("log"), list)):
        json["log"] = Entries(texts if json["log"] == mark else json["log"])
    return json, memory


def _require_short(size: int) -> None:
    """Before it is copied. The largest state takes less, even if a program has indented it."""
    if size >= inflating.MOST_TEXT_BYTES:
        raise ValueError


def _in_utf8(file: bytes | str) -> bytes:
    if isinstance(file, str):
        return file.encode(errors="replace")
    encoding = detect_encoding(file)
    if encoding.startswith("utf-8"):
        return file
    text, chunks = BytesIO(), (file[at : at + MEGABYTE] for at in range(0, len(file), MEGABYTE))
    for chunk in codecs.iterdecode(chunks, encoding):
        text.write(chunk.encode())
        if text.tell() > MOST_FILE_BYTES:
            raise ValueError
    return text.getvalue()
