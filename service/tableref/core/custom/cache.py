"""A cache for values whose size the caller of the service decides."""

import marshal
from collections.abc import Hashable
from operator import itemgetter
from threading import Lock
from typing import Any, Generic, TypeVar

import orjson
from cachetools import LRUCache

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

MOST_ENTRIES = 256
MOST_MEMORY = 16_000_000
_PLAIN_ONLY = (
    orjson.OPT_PASSTHROUGH_SUBCLASS
    | orjson.OPT_PASSTHROUGH_DATACLASS
    | orjson.OPT_PASSTHROUGH_DATETIME
)


def key_of(json: Any) -> bytes | None:
    """Plain values as a key that tells 1 from 1.0 and true. Anything else has none."""
    try:
        text = memoryview(orjson.dumps(json, option=_PLAIN_ONLY)).tobytes()
        # JSON is quicker, but writes NaN as null.
        return marshal.dumps(json, 2) if b"null" in text else text
    except (TypeError, ValueError):
        return None


class BoundedCache(Generic[K, V]):
    """Keeps the most recently used, within both bounds. Any thread may use it."""

    def __init__(self) -> None:
        self._kept = LRUCache[K, tuple[V, int]](MOST_MEMORY, itemgetter(1))
        self._lock = Lock()

    def get(self, key: K) -> V | None:
        with self._lock:
            found = self._kept.get(key)
        return found[0] if found else None

    def put(self, key: K, value: V, memory: int) -> None:
        if memory <= MOST_MEMORY:
            with self._lock:
                self._kept[key] = value, max(memory, MOST_MEMORY // MOST_ENTRIES)
