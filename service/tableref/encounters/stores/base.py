"""What a store does. It holds bytes, and knows nothing of what they mean."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from tableref.core.errors import Code, Refusal
from tableref.core.text import Text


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


class Missing(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.NOT_FOUND, _MISSING, field="id")


class Unavailable(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.STORE_UNAVAILABLE, _UNAVAILABLE)
        self.retry_after = 1


class Store(ABC):
    """An encounter is a set of named parts, and a log with one entry for each version from 1.

    Any call may raise `Unavailable`, and none takes much longer than the store's timeout.
    """

    name: str

    def __init__(self) -> None:
        self._bells: dict[str, set[asyncio.Event]] = {}
        self._listener: asyncio.Task[None] | None = None

    @abstractmethod
    async def create(
        self, id: str, stamp: str, parts: Mapping[str, bytes], log: Sequence[bytes], expires: int
    ) -> None:
        """Its version is the length of `log`."""

    @abstractmethod
    async def load(self, id: str, known: Mark | None = None, key: str | None = None) -> Snapshot:
        """Raises `Missing` if there is no such encounter."""

    @abstractmethod
    async def commit(self, id: str, commit: Commit) -> Snapshot | None:
        """Atomically: check the key, then the version, then write. If either check fails,
        nothing is written, and the answer is what `load` would give."""

    @abstractmethod
    async def entries(self, id: str, after: int, last: int) -> list[bytes]:
        """The log entries of the versions above `after`, up to and including `last`."""

    @abstractmethod
    async def delete(self, id: str) -> None: ...

    @abstractmethod
    async def check(self) -> None:
        """Raises `Unavailable` unless the store is working."""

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

    @abstractmethod
    async def _listen(self) -> None:
        """Ring for the changes of other processes. One of these serves all the watchers."""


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
