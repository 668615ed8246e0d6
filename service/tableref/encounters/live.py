"""Following an encounter. A follower reads the log from its own version on, so it can neither
miss an entry nor get one twice; the store's bell only says when to look."""

import asyncio
from collections.abc import AsyncGenerator, Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from typing import Protocol

from tableref.core.errors import Code, Invalid, Refusal
from tableref.core.text import Lang, Text
from tableref.encounters import views
from tableref.encounters.access import GM, Ticket
from tableref.encounters.history import PAGE
from tableref.encounters.limits import limit_reached
from tableref.encounters.repository import Repository, Seen
from tableref.encounters.stamps import stamped
from tableref.encounters.state import State, dumps
from tableref.encounters.stores.base import Mark
from tableref.library import refusals_in

LOOK_SECONDS = 10
_FAULT_SECONDS = 1


class Reader(Protocol):
    """Reads an encounter for a caller, within the caller's share of the process."""

    @property
    def client(self) -> str: ...

    async def read(self, ticket: Ticket) -> Seen: ...

    async def before_log(self, weight: int) -> None:
        """Wait until entries of up to this weight may be opened."""

    async def done(self) -> None:
        """All that was read is text now, or forgotten."""

    def sending(self, size: int) -> AbstractContextManager[None]: ...


@dataclass(frozen=True, slots=True)
class Entry:
    mark: Mark
    text: bytes
    """As JSON. Objects would take ten times the memory while they wait for a slow reader."""


@dataclass(frozen=True, slots=True)
class Stream:
    after: Mark
    entries: AsyncGenerator[Entry | None]
    """Gives None when all has been quiet for a while. Raises a refusal if access is lost, or the
    history that the follower has."""


@dataclass(eq=False, slots=True)
class _Follower:
    reader: Reader
    ticket: Ticket
    seat: str
    """A player's id, or `GM`."""
    lang: Lang
    mark: Mark
    """The last version that it has. The stamp is empty if that is not known."""
    weight: int
    """Of the log, when it last had all of it."""
    displaced: Refusal | None = None
    bell: asyncio.Event | None = None


_Groups = dict[str, list[_Follower]]


class Followers:
    """All those who follow encounters through one process. When there is no room for another,
    a token or a client with more streams loses its oldest."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._by_encounter: dict[str, _Groups] = {}
        self._by_client: _Groups = {}
        self._ending = False

    @property
    def count(self) -> int:
        return _count(self._by_client)

    async def follow(
        self, reader: Reader, ticket: Ticket, after: int | None, stamp: str | None, lang: Lang
    ) -> Stream:
        seen = await reader.read(ticket)
        state = seen.state
        if after is None:
            mark = state.mark
        elif stamp:
            # Checked in the stream, since an EventSource cannot read a refusal.
            mark = Mark(after, stamp)
        elif after > state.version:
            raise Invalid(_NOT_YET, "after", _UP_TO(version=state.version))
        else:
            mark = state.mark if after == state.version else Mark(after, "")
        weight = state.parts["head"]["weight"] if mark == state.mark else 0
        follower = _Follower(reader, ticket, seen.viewer.id or GM, lang, mark, weight)
        self._in_the_way(follower)
        return Stream(mark, self._entries(follower))

    def end(self) -> None:
        self._ending = True
        for id in self._by_encounter:
            self._repository.store.ring(id)

    def _in_the_way(self, new: _Follower) -> tuple[_Follower, Refusal] | None:
        """Who must go to make room, and why. Refuses if that is the newcomer."""
        settings, seats = self._repository.settings, self._by_encounter.get(new.ticket.id, {})
        if _count(seats) >= settings.max_encounter_subscribers:
            refusal = limit_reached(_CROWDED(most=settings.max_encounter_subscribers))
            groups, own = seats, len(seats.get(new.seat, ()))
            if new.seat == GM and not own:
                own = -1  # The GM has a place however many players there are.
        elif self.count >= settings.max_subscribers:
            refusal = Refusal(Code.BUSY, _NO_ROOM)
            refusal.retry_after = 10
            groups, own = self._by_client, len(self._by_client.get(new.reader.client, ()))
        else:
            return None
        most = max(groups.values(), key=len)
        if len(most) <= own + 1:
            raise refusal
        return most[0], refusal

    def _join(self, follower: _Follower) -> None:
        if found := self._in_the_way(follower):
            other, why = found
            other.displaced = why
            self._leave(other)
            if other.bell:
                other.bell.set()
        seats = self._by_encounter.setdefault(follower.ticket.id, {})
        seats.setdefault(follower.seat, []).append(follower)
        self._by_client.setdefault(follower.reader.client, []).append(follower)

    def _leave(self, follower: _Follower) -> None:
        seats = self._by_encounter[follower.ticket.id]
        for groups, name in ((seats, follower.seat), (self._by_client, follower.reader.client)):
            groups[name].remove(follower)
            if not groups[name]:
                del groups[name]
        if not seats:
            del self._by_encounter[follower.ticket.id]

    async def _entries(self, follower: _Follower) -> AsyncGenerator[Entry | None]:
        with refusals_in(follower.lang):
            self._join(follower)
        try:
            store = self._repository.store
            with refusals_in(follower.lang), store.watching(follower.ticket.id) as bell:
                follower.bell = bell
                while not self._ending:
                    if follower.displaced:
                        raise follower.displaced
                    bell.clear()
                    entries, wait = await self._next(follower)
                    with follower.reader.sending(sum(len(entry.text) for entry in entries)):
                        while entries:
                            yield entries.pop(0)
                    if wait and not await _rung(bell, wait):
                        yield None
        finally:
            if not follower.displaced:
                self._leave(follower)

    async def _next(self, follower: _Follower) -> tuple[list[Entry], float]:
        """The next entries, and how long to wait for more."""
        try:
            return await self._page(follower)
        except Refusal as refusal:
            if refusal.code not in (Code.STORE_UNAVAILABLE, Code.BUSY):
                raise
            return [], _FAULT_SECONDS
        finally:
            await follower.reader.done()

    async def _page(self, follower: _Follower) -> tuple[list[Entry], float]:
        """The token is checked each time, so a revoked one is told nothing more."""
        seen = await follower.reader.read(follower.ticket)
        state, after = seen.state, follower.mark.version
        weight, entries = state.parts["head"]["weight"], []
        if state.version <= after:
            _require_same(follower.mark, state.mark)
            follower.mark = state.mark
        else:
            if follower.weight >= weight:  # The log is another, or has been read before.
                follower.weight = 0
            await follower.reader.before_log(weight - follower.weight)
            last = min(state.version, after + PAGE)
            marks = await self._marks(state, after, last)
            found = await self._repository.history.page(state, after, last)
            # Only now: an encounter that was deleted meanwhile has no stamps either.
            _require_same(follower.mark, marks[0])
            for mark, entry in zip(marks[1:], found, strict=False):
                shown = stamped(views.log_entry(seen, entry, follower.lang), mark)
                entries.append(Entry(mark, memoryview(dumps(shown)).tobytes()))
            follower.mark = entries[-1].mark
        if follower.mark.version < state.version:
            return entries, 0
        follower.weight = weight
        return entries, LOOK_SECONDS

    async def _marks(self, state: State, first: int, last: int) -> list[Mark]:
        """Read before the entries: a history lost in between then shows at the next look."""
        stamps = await self._repository.store.stamps(state.id, first - 1, last)
        return [Mark(version, stamp) for version, stamp in enumerate(stamps, first)]


def _count(groups: Mapping[str, list[_Follower]]) -> int:
    return sum(map(len, groups.values()))


def _require_same(had: Mark, found: Mark) -> None:
    if had.version != found.version or (had.stamp and had.stamp != found.stamp):
        raise Refusal(Code.CONFLICT, _WENT_BACK, field="after")


async def _rung(bell: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await bell.wait()
    return bell.is_set()


_NOT_YET = Text(
    "There is no such version. If you have seen it, the store has lost the newest changes: read"
    " the encounter again.",
    "Такой версии нет. Если вы её уже видели, значит, хранилище потеряло последние изменения:"
    " прочитайте сцену заново.",
)
_UP_TO = Text("a version up to {version}", "версия не выше {version}")
_CROWDED = Text(
    "An encounter takes at most {most} subscribers.",
    "У сцены может быть не более {most} подписчиков.",
)
_NO_ROOM = Text(
    "The service has all the subscribers that it can take.", "Достигнут предел числа подписчиков."
)
_WENT_BACK = Text(
    "The store has lost the newest changes. Read the encounter again.",
    "Хранилище потеряло последние изменения. Прочитайте сцену заново.",
)
