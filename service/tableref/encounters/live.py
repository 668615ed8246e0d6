"""Following an encounter. A follower reads the log from its own version on, so it can neither
miss an entry nor get one twice; the store's bell only says when to look."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass

from tableref.core.errors import Code, Invalid, Refusal
from tableref.core.events import Json
from tableref.core.text import Lang, Text
from tableref.encounters import views
from tableref.encounters.access import Ticket
from tableref.encounters.history import PAGE
from tableref.encounters.limits import limit_reached
from tableref.encounters.repository import Repository
from tableref.encounters.stores.base import Unavailable
from tableref.library import refusals_in

LOOK_SECONDS = 10
_FAULT_SECONDS = 1


@dataclass(frozen=True, slots=True)
class Stream:
    after: int
    entries: AsyncGenerator[Json | None]
    """Gives None when all has been quiet for a while. Raises a refusal if access is lost."""


class Followers:
    """All those who follow encounters through one process."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._counts: Counter[str] = Counter()
        self._ending = False

    @property
    def count(self) -> int:
        return self._counts.total()

    async def follow(self, ticket: Ticket, after: int | None, lang: Lang) -> Stream:
        version = (await self._repository.read(ticket)).state.version
        if after is not None and after > version:
            raise Invalid(_NOT_YET, "after", _UP_TO(version=version))
        self._require_room(ticket.id)
        after = version if after is None else after
        return Stream(after, self._entries(ticket, after, lang))

    def end(self) -> None:
        self._ending = True
        for id in self._counts:
            self._repository.store.ring(id)

    def _require_room(self, id: str) -> None:
        settings = self._repository.settings
        if self._counts[id] >= settings.max_encounter_subscribers:
            raise limit_reached(_CROWDED(most=settings.max_encounter_subscribers))
        if self.count >= settings.max_subscribers:
            busy = Refusal(Code.BUSY, _NO_ROOM)
            busy.retry_after = 10
            raise busy

    async def _entries(self, ticket: Ticket, after: int, lang: Lang) -> AsyncGenerator[Json | None]:
        with refusals_in(lang):
            self._require_room(ticket.id)
        self._counts[ticket.id] += 1
        try:
            with refusals_in(lang), self._repository.store.watching(ticket.id) as bell:
                while not self._ending:
                    bell.clear()
                    try:
                        entries, newest = await self._page(ticket, after, lang)
                        wait = LOOK_SECONDS
                    except Unavailable:
                        entries, newest, wait = [], after, _FAULT_SECONDS
                    for entry in entries:
                        yield entry
                    after += len(entries)
                    if after == newest and not await _rung(bell, wait):
                        yield None
        finally:
            self._counts[ticket.id] -= 1
            if not self._counts[ticket.id]:
                del self._counts[ticket.id]

    async def _page(self, ticket: Ticket, after: int, lang: Lang) -> tuple[list[Json], int]:
        """The next entries, and the newest version. The token is checked each time, so a revoked
        one is told nothing more."""
        seen = await self._repository.read(ticket)
        if seen.state.version < after:
            raise Refusal(Code.CONFLICT, _WENT_BACK)
        last = min(seen.state.version, after + PAGE)
        entries = await self._repository.history.page(seen.state, after, last)
        return [views.log_entry(seen, entry, lang) for entry in entries], seen.state.version


async def _rung(bell: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await bell.wait()
    return bell.is_set()


_NOT_YET = Text("There is no such version yet.", "Такой версии ещё нет.")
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
