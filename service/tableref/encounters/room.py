"""Shares out the store's bytes.

Each encounter has a booking, somewhat larger than itself, in its creator's name. A step that fits
in it asks nobody, and the booking is enlarged in the background before it runs out. So a step needs
no key but its encounter's own, as a Redis Cluster demands.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum

from cachetools import LRUCache

from tableref.core.text import Text
from tableref.encounters.inventory import item
from tableref.encounters.limits import MEGABYTE, limit_reached
from tableref.encounters.stores.base import Booking, Shortage, Space, Store, Unavailable, now
from tableref.settings import Settings

DAY = 86_400_000

_DEFAULT_SIZE = 2048 * MEGABYTE
_DEFAULT_CLIENT_SIZE = 256 * MEGABYTE
_USABLE = 0.95
"""Of the memory or the disk. The rest is for the store's own needs."""
_UNLIMITED = 2**52
_LEAST_SPARE = 32 * 1024
_LONGEST_CREATION = 300_000
_SETTLED_AT_ONCE = 50
_SETTLE_EVERY = 10_000

_log = logging.getLogger("tableref.store")


class Need(Enum):
    """What room is wanted for, and how much of any limit it may fill."""

    NEW = 0.75
    PLAYER = 0.95
    GM = 1.0


@dataclass(frozen=True, slots=True)
class Limits:
    store: int
    client: int

    @classmethod
    def of(cls, settings: Settings, space: Space) -> "Limits":
        given = settings.max_store_size or (_UNLIMITED if space.whole else _DEFAULT_SIZE)
        store = min(given, int(_USABLE * (space.whole or space.most or _UNLIMITED)))
        return cls(store, settings.max_client_size or min(_DEFAULT_CLIENT_SIZE, store // 4))


class Room:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._settings = settings
        self._enlarged: LRUCache[str, tuple[int, int]] = LRUCache(1024)
        """Bookings that their encounters do not yet know of: the size before, and now."""
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._probe: asyncio.Task[set[Need]] | None = None
        self._counted = False
        self._next_settling = 0

    async def book_new(self, id: str, client: str, size: int, expires: int) -> int:
        """Gives the bytes booked. It is soon due, in case the encounter is never stored."""
        booking = Booking(id, client, size + _spare(size))
        await self._require(booking, size, Need.NEW, min(expires, now() + _LONGEST_CREATION))
        if now() >= self._next_settling:
            self._next_settling = now() + _SETTLE_EVERY
            self._meanwhile("settle", self._settle_all)
        return booking.size

    async def book_step(
        self, id: str, booked: int | None, was: int, size: int, need: Need | None
    ) -> int:
        """Gives the bytes now booked. A step with no `need` is never refused."""
        if booked is None:  # An earlier release wrote it last.
            booked = was + _spare(was)
            self._meanwhile(id, lambda: self.settle(id))
        elif (enlarged := self._enlarged.pop(id, None)) and enlarged[0] == booked:
            booked = enlarged[1]
        if need is None or size + _spare(size) // 2 <= booked:
            return booked
        booking = Booking(id, "", size + _spare(size))
        if size > booked:
            await self._require(booking, size - was, need, now() + DAY)
            await self._release_if_gone(id)
            return booking.size

        async def enlarge() -> None:
            if not await self._book(booking, booking.size - size, need, now() + DAY):
                self._enlarged[id] = booked, booking.size
                await self._release_if_gone(id)

        self._meanwhile(id, enlarge)
        return booked

    async def delete(self, id: str) -> None:
        await self._store.delete(id)
        if task := self._tasks.get(id):
            task.cancel()
        with suppress(Unavailable):  # It is released when it is due, if not now.
            await self._store.release(id)

    def clear_up(self, id: str, *, delete: bool) -> None:
        """After a creation that failed, as soon as the store answers."""

        async def keep_trying() -> None:
            for wait in (0, 1, 2, 4, 8, 16, 32):
                await asyncio.sleep(wait)
                with suppress(Unavailable):
                    if delete:
                        await self._store.delete(id)
                    await self.settle(id)
                    break

        self._meanwhile(id, keep_trying)

    def confirm(self, id: str, client: str) -> None:
        """An id that comes from a key can be made again while its deletion is under way, which
        would release the new booking."""
        self._meanwhile(id, lambda: self.settle(id, client))

    async def settle(self, id: str, client: str = "") -> None:
        """Bring a booking into line with its encounter, which may have expired, or have been
        changed by a release that books nothing."""
        if found := await item(self._store, id):
            due = max(now() + 1, min(found.expires, now() + DAY))
            await self._store.book(Booking(id, client, found.size), due, _UNLIMITED, _UNLIMITED)
            await self._release_if_gone(id)
        else:
            await self._store.release(id)

    async def left_for(self) -> set[Need]:
        """Nothing, if the store takes no writes. Callers who come together share one probe."""
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._probed())
        return await asyncio.shield(self._probe)

    def look_at_store(self) -> None:
        """So that it warns of a bad configuration at start-up."""
        self._meanwhile("look", self._store.space)

    async def close(self) -> None:
        tasks = [*self._tasks.values(), *filter(None, [self._probe])]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _probed(self) -> set[Need]:
        try:
            await self._store.check()
            await self._settle_due()
            space, booked = await self._store.space(), await self._store.booked()
        except Unavailable:
            return set()
        most, wanted = Limits.of(self._settings, space).store, 2 * _LEAST_SPARE
        return {
            need
            for need in Need
            if booked + wanted <= most * need.value and _fits(space, wanted, need)
        }

    async def _require(self, booking: Booking, growth: int, need: Need, due: int) -> None:
        shortage = await self._book(booking, growth, need, due)
        if shortage:
            with suppress(Unavailable):
                await self._settle_due()
                # Even if none was due: another call may have settled them meanwhile.
                shortage = await self._book(booking, growth, need, due)
        if shortage:
            raise limit_reached(_NO_ROOM[shortage, need is Need.NEW], _MAKE_ROOM[shortage])

    async def _book(self, booking: Booking, growth: int, need: Need, due: int) -> Shortage | None:
        space = await self._store.space(booking.id)
        if not _fits(space, growth, need):
            return "store"
        limits = Limits.of(self._settings, space)
        most, for_client = int(limits.store * need.value), int(limits.client * need.value)
        return await self._store.book(booking, due, most, for_client)

    async def _release_if_gone(self, id: str) -> None:
        """A booking made just after another process deleted its encounter would stand for a day."""
        with suppress(Unavailable):
            if await self._store.summary(id) is None:
                await self._store.release(id)

    async def _settle_due(self) -> int:
        ids = await self._store.due(_SETTLED_AT_ONCE)
        for id in ids:
            await self.settle(id)
        return len(ids)

    async def _settle_all(self) -> None:
        """The first time, this also books what an earlier release stored."""
        while await self._settle_due() == _SETTLED_AT_ONCE:
            pass
        if not self._counted:
            booked = {booking.id async for booking in self._store.bookings()}
            async for id in self._store.ids():
                if id not in booked:
                    await self.settle(id)
            self._counted = True

    def _meanwhile(self, name: str, work: Callable[[], Awaitable[object]]) -> None:
        async def run() -> None:
            try:
                await work()
            except Unavailable:
                pass  # The store has logged it, and a later call will try again.
            except Exception:
                _log.exception("Booking room in the store failed")

        if name not in self._tasks:
            self._tasks[name] = asyncio.create_task(run())
            self._tasks[name].add_done_callback(lambda _: self._tasks.pop(name))


def _spare(size: int) -> int:
    return min(_LEAST_SPARE + size // 4, MEGABYTE)


def _fits(space: Space, growth: int, need: Need) -> bool:
    """Whatever the bookings say: others may use the same memory or disk."""
    return space.most is None or space.used + growth <= space.most * _USABLE * need.value


_NO_ROOM = {
    ("store", True): Text(
        "The store has no room for a new encounter. Those that exist can still be played.",
        "В хранилище нет места для новой сцены. В уже созданных можно продолжать игру.",
    ),
    ("store", False): Text(
        "The store has no room for this change. The encounter can still be read and exported.",
        "В хранилище нет места для этого изменения. Сцену по-прежнему можно читать и"
        " экспортировать.",
    ),
    ("client", True): Text(
        "The encounters made from this address or API key leave no room for this one in their"
        " part of the store. They can still be played.",
        "Сцены, созданные с этого адреса или ключа API, не оставляют места для новой в своей доле"
        " хранилища. В них можно продолжать игру.",
    ),
    ("client", False): Text(
        "The encounters made from the same address or API key as this one have filled their part"
        " of the store.",
        "Сцены, созданные с того же адреса или ключа API, что и эта, заполнили свою долю"
        " хранилища.",
    ),
}
_MAKE_ROOM = {
    "store": Text(
        "the same call later, or once whoever runs the service has made room",
        "тот же запрос позже или после того, как владелец сервиса освободит место",
    ),
    "client": Text(
        "the same call after deleting an encounter that is no longer needed",
        "тот же запрос после удаления ненужной сцены",
    ),
}
