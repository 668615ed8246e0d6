"""A cache for values whose size the caller of the service decides."""

from collections.abc import Hashable
from operator import itemgetter
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

MOST_ENTRIES = 256
MOST_MEMORY = 16_000_000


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
