"""What a store does. It holds bytes, and knows nothing of what they mean."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Literal

from cachetools import TTLCache

from tableref.core.errors import Code, Refusal
from tableref.core.text import Text

BATCH_BYTES = 1024 * 1024

_log = logging.getLogger("tableref.store")


@dataclass(frozen=True, slots=True)
class Mark:
    """One version of an encounter. A store that has lost writes gives their numbers out again,
    so a random stamp tells two of the same number apart."""

    version: int
    stamp: str


@dataclass(frozen=True, slots=True)
class Snapshot:
    mark: Mark
    parts: Mapping[str, bytes | None]
    """All of them if `whole`, or else those written since the known mark. None is a deletion."""
    whole: bool
    receipt: str | None
    """What an earlier commit left under the idempotency key."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Commit:
    onto: Mark
    stamp: str
    parts: Mapping[str, bytes | None]
    entry: bytes
    expires: int
    """In milliseconds since 1970."""
    key: str | None = None
    receipt: str = ""
    urgent: bool = False
    """Whether to write it even to a store that is full."""


@dataclass(frozen=True, slots=True)
class Summary:
    version: int
    head: bytes
    """The part of that name."""
    size: int
    """Of all the parts."""


@dataclass(frozen=True, slots=True)
class Space:
    """The bytes of the memory or the disk under a store."""

    used: int
    most: int | None
    whole: int | None = None
    """What the operator has set aside for the store, on all its nodes."""


@dataclass(frozen=True, slots=True)
class Booking:
    """Bytes set aside for an encounter."""

    id: str
    client: str
    """Who created it. Empty if that is not known."""
    size: int


Shortage = Literal["store", "client"]


class Missing(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.NOT_FOUND, _MISSING, field="id")


class Unavailable(Refusal):
    def __init__(self, words: Text | None = None) -> None:
        super().__init__(Code.STORE_UNAVAILABLE, words or _UNAVAILABLE)
        self.retry_after = 1


class Full(Unavailable):
    def __init__(self) -> None:
        super().__init__(_FULL)
        self.retry_after = 60


class Store(ABC):
    """An encounter is a set of named parts, and a log with one entry for each version from 1.

    Any call may raise `Unavailable`, and none takes much longer than the store's timeout.
    """

    name: str

    def __init__(self) -> None:
        self._bells: dict[str, set[asyncio.Event]] = {}
        self._listener: asyncio.Task[None] | None = None
        self._warned: TTLCache[str, bool] = TTLCache(32, 60)

    @abstractmethod
    async def create(
        self, id: str, stamp: str, parts: Mapping[str, bytes], log: Sequence[bytes], expires: int
    ) -> bool:
        """Whole or not at all, and False if the id is taken. Its version is the length of `log`."""

    @abstractmethod
    async def load(self, id: str, known: Mark | None = None, key: str | None = None) -> Snapshot:
        """Raises `Missing` if there is no such encounter."""

    @abstractmethod
    async def commit(self, id: str, commit: Commit) -> Snapshot | None:
        """Atomically: check the key, then the version, then write. If either check fails,
        nothing is written, and the answer is what `load` would give."""

    @abstractmethod
    async def entries(self, id: str, after: int, last: int) -> list[bytes]:
        """The log entries of the versions above `after`, up to and including `last`. They end
        early once they hold `BATCH_BYTES`."""

    @abstractmethod
    async def stamps(self, id: str, after: int, last: int) -> list[str]:
        """The stamps of those versions. One that differs from what a caller was given means that
        the store has lost the history which the caller saw. It may be empty for a version that
        was imported or does not exist."""

    @abstractmethod
    async def delete(self, id: str) -> None:
        """It works on a store that is full."""

    @abstractmethod
    async def check(self) -> None:
        """Raises `Unavailable` unless the store takes writes."""

    @abstractmethod
    def ids(self) -> AsyncIterator[str]:
        """Of all that is stored, even the remains of an encounter. One may come twice."""

    @abstractmethod
    async def summary(self, id: str) -> Summary | None: ...

    @abstractmethod
    async def space(self, id: str = "") -> Space:
        """Of the node that holds an encounter."""

    @abstractmethod
    async def book(
        self, booking: Booking, due: int, most: int, most_for_client: int
    ) -> Shortage | None:
        """Make or enlarge a booking, unless the sum of all or of its client's would pass a limit.
        It keeps its first client. From the time `due`, it is among those that `due` gives."""

    @abstractmethod
    async def release(self, id: str) -> None:
        """Drop the booking of an encounter that is gone."""

    @abstractmethod
    async def due(self, most: int) -> list[str]: ...

    @abstractmethod
    async def booked(self) -> int:
        """The sum of all bookings."""

    @abstractmethod
    def bookings(self) -> AsyncIterator[Booking]: ...

    async def close(self) -> None:
        if self._listener:
            self._listener.cancel()
            with suppress(asyncio.CancelledError):
                await self._listener

    @contextmanager
    def watching(self, id: str) -> Iterator[asyncio.Event]:
        """A bell that rings when any process may have changed the encounter. It is only a hint:
        the log says what happened."""
        bell = asyncio.Event()
        self._bells.setdefault(id, set()).add(bell)
        if self._listener is None or self._listener.done():
            self._listener = asyncio.create_task(self._listen())
        try:
            yield bell
        finally:
            self._bells[id].remove(bell)
            if not self._bells[id]:
                del self._bells[id]

    def ring(self, id: str) -> None:
        for bell in self._bells.get(id, ()):
            bell.set()

    def _warn(self, message: str) -> None:
        """Each once a minute at most."""
        if message not in self._warned:
            self._warned[message] = True
            _log.warning("%s", message)

    @abstractmethod
    async def _listen(self) -> None:
        """Ring for the changes of other processes. One of these serves all the watchers."""


def now() -> int:
    """In milliseconds since 1970."""
    return time.time_ns() // 1_000_000


_FULL = Text(
    "The store is full, and nothing was changed. Encounters can still be read, exported and"
    " deleted, and tokens revoked.",
    "Хранилище заполнено, ничего не изменено. Сцены по-прежнему можно читать, экспортировать и"
    " удалять, а токены — отзывать.",
)
_MISSING = Text(
    "There is no such encounter. It may have expired or been deleted.",
    "Такой сцены нет. Возможно, она удалена или её срок истёк.",
)
_UNAVAILABLE = Text(
    "The store did not answer. A change may still have been made: send it again with the same"
    " idempotency key.",
    "Хранилище не ответило. Изменение могло быть записано: повторите запрос с тем же ключом"
    " идемпотентности.",
)
