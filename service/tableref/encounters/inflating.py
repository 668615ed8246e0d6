"""Opening JSON whose size says little of the memory that it takes: 3 bytes make an object of 72."""

import re
import zlib
from collections.abc import Callable
from functools import wraps
from traceback import clear_frames
from typing import Any, ParamSpec, TypeVar

import orjson
from pydantic_core import from_json

from tableref.core.errors import Refusal
from tableref.core.text import Text
from tableref.encounters.limits import MEGABYTE, MOST_FILE_BYTES, limit_reached

P = ParamSpec("P")
T = TypeVar("T")

MOST_TEXT_BYTES = 32 * MEGABYTE
MOST_MEMORY = 224 * MEGABYTE
"""For one text and all that is made from it, and any file that it is read from."""
MEMORY_BESIDE_A_FILE = MOST_MEMORY - MOST_FILE_BYTES
SMALL_BYTES = MEGABYTE // 4
"""No text this short can take too much."""

# Bytes for what each sign begins. An object is also copied, with the defaults of added fields.
_COSTS = {b"{": 800, b"[": 72, b",": 48, b":": 8, b'"': 16}
_MOST_GROWTH = 290
_MOST_DEFAULTS = 1_000_000
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_WIDE = re.compile(rb"[\xf0-\xf4]|\\u[dD]")


def forgetting(work: Callable[P, T]) -> Callable[P, T]:
    """A refusal's traceback would keep all that was opened until the next garbage collection."""

    @wraps(work)
    def wrapped(*arguments: P.args, **keywords: P.kwargs) -> T:
        try:
            return work(*arguments, **keywords)
        except Refusal as refusal:
            error: BaseException | None = refusal
            while error:
                clear_frames(error.__traceback__)
                error = error.__context__
            refusal.__context__ = None
            raise

    return wrapped


@forgetting
def inflated(packed: bytes) -> bytes:
    inflater = zlib.decompressobj()
    text = inflater.decompress(packed, MOST_TEXT_BYTES)
    if len(text) == MOST_TEXT_BYTES:
        raise limit_reached(_TOO_LARGE)
    if not inflater.eof or inflater.unused_data:
        raise zlib.error
    return text


def loads(text: bytes, memory: int = MOST_MEMORY) -> Any:
    if len(text) <= SMALL_BYTES:
        return orjson.loads(text)
    require_openable(text, memory)
    # orjson would set aside 12 times the text, and make each repeated string anew.
    return from_json(text, allow_inf_nan=False)


def require_openable(text: bytes, memory: int) -> None:
    if len(text) * _MOST_GROWTH <= memory:
        return
    # The text, and its strings. One character beyond 16 bits widens all of a string.
    memory -= len(text) * (5 if _WIDE.search(text) else 3)
    cost = _cost(text, 0, len(text))
    if cost > memory > 0 and text.count(b'"') * _COSTS[b'"'] < memory:
        # Signs inside strings make nothing, but it takes longer to leave them out.
        for string in _STRING.finditer(text):
            start, end = string.span()
            if end - start > 16:
                cost -= _cost(text, start + 1, end - 1)
    if cost > memory or len(text) >= MOST_TEXT_BYTES:
        raise limit_reached(_TOO_LARGE)


def require_few_defaults(count: int) -> None:
    """Of those that reading will fill in. An empty object may get dozens."""
    if count > _MOST_DEFAULTS:
        raise limit_reached(_TOO_LARGE)


def _cost(text: bytes, start: int, end: int) -> int:
    return sum(cost * text.count(sign, start, end) for sign, cost in _COSTS.items())


_TOO_LARGE = Text(
    "This change is too large to be kept in a log, or read from one.",
    "Это изменение слишком велико, чтобы записать его в журнал или прочитать оттуда.",
)
