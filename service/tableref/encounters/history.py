"""Reads an encounter's log. An entry may be megabytes long, so none of this reads many at once."""

import asyncio
from collections.abc import AsyncIterator, Container

from tableref.core.events import Json
from tableref.encounters import log
from tableref.encounters.inflating import SMALL_BYTES, inflated, loads
from tableref.encounters.state import Part, State, opened_parts
from tableref.encounters.stores.base import Missing, Store

PAGE = 100
PAGE_BYTES = 2 * 1024 * 1024
_FIRST_BATCH = 8
_BYTES_AT_A_STRETCH = 16 * 1024
"""As they are stored. Their text is about ten times as long."""


class History:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._giving_way = asyncio.Lock()
        self._opening = asyncio.Lock()

    async def packed(self, state: State, after: int, last: int) -> AsyncIterator[bytes]:
        """The stored entries above version `after`. Batches grow, as a reader may stop early."""
        batch = _FIRST_BATCH
        while after < last:
            found = await self._store.entries(state.id, after, min(last, after + batch))
            if not found:
                raise Missing
            for packed in found:
                yield packed
            after, batch = after + len(found), min(PAGE, 2 * batch)

    async def entry(self, state: State, version: int) -> Json:
        return (await self.page(state, version - 1, version))[0]

    async def page(self, state: State, after: int, last: int) -> list[Json]:
        """The entries above version `after`. It ends before `last` if they are very large."""
        chosen, total = [], 0
        async for packed in self._paced(state, after, last):
            chosen.append(packed)
            if last - after > 1 and (total := total + len(inflated(packed))) > PAGE_BYTES:
                break
        if len(chosen) == 1 or total <= SMALL_BYTES:
            return [log.unpack(state.ruleset, packed)[0] for packed in chosen]
        entries, stretch = [], 0
        async with self._opening:  # Objects take far more than their text, so one page at a time.
            for packed in chosen:
                if stretch > SMALL_BYTES:
                    stretch = 0
                    await asyncio.sleep(0)
                entry, size = log.unpack(state.ruleset, packed)
                entries.append(entry)
                stretch += size
        return entries

    async def parts_at(self, state: State, version: int) -> dict[str, Part | None]:
        """Each part that has changed since a version, as it was then."""
        texts: dict[str, bytes] = {}  # Far smaller than objects, while other readers take turns.
        async for packed in self._paced(state, version, state.version):
            texts |= _first_changed(state, packed, texts)
        return opened_parts(state.ruleset, {name: loads(text) for name, text in texts.items()})

    async def _paced(self, state: State, after: int, last: int) -> AsyncIterator[bytes]:
        """It gives way only between entries, so that no reader waits with a large one open."""
        stretch = 0
        async for packed in self.packed(state, after, last):
            if (stretch := stretch + len(packed)) > _BYTES_AT_A_STRETCH:
                stretch = 0
                # The lock lets one reader go on at each turn of the loop, however many there are.
                async with self._giving_way:
                    await asyncio.sleep(0)
            yield packed


def _first_changed(state: State, packed: bytes, known: Container[str]) -> dict[str, bytes]:
    before = log.before(log.unpack(state.ruleset, packed)[0])
    return {
        name: Part(was).text if was else b"null"
        for name, was in before.items()
        if name not in known
    }
