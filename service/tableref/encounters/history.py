"""Reads an encounter's log. An entry may be megabytes long, so none of this reads many at once."""

import asyncio
from collections.abc import AsyncIterator

from tableref.core.events import Json
from tableref.encounters import log
from tableref.encounters.state import Part, State, opened_parts
from tableref.encounters.stores.base import Missing, Store

PAGE = 100
PAGE_BYTES = 2 * 1024 * 1024
_FIRST_BATCH = 8
_BYTES_AT_A_STRETCH = 256 * 1024


class History:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._giving_way = asyncio.Lock()

    async def packed(self, state: State, after: int, last: int) -> AsyncIterator[bytes]:
        """The stored entries above version `after`. Batches grow, as a reader may stop early."""
        batch = _FIRST_BATCH
        while after < last:
            end = min(last, after + batch)
            found = await self._store.entries(state.id, after, end)
            if len(found) < end - after:
                raise Missing
            for packed in found:
                yield packed
            after, batch = end, min(PAGE, 2 * batch)

    async def entry(self, state: State, version: int) -> Json:
        return (await self.page(state, version - 1, version))[0]

    async def page(self, state: State, after: int, last: int) -> list[Json]:
        """The entries above version `after`. It ends before `last` if they are very large."""
        entries, total = [], 0
        async for entry, size in self._unpacked(state, after, last):
            entries.append(entry)
            if (total := total + size) > PAGE_BYTES:
                break
        return entries

    async def parts_at(self, state: State, version: int) -> dict[str, Part | None]:
        """Each part that has changed since a version, as it was then."""
        parts: dict[str, Json | None] = {}
        async for entry, _ in self._unpacked(state, version, state.version):
            parts = log.before(entry) | parts
        return opened_parts(state.ruleset, parts)

    async def _unpacked(
        self, state: State, after: int, last: int
    ) -> AsyncIterator[tuple[Json, int]]:
        stretch = 0
        async for packed in self.packed(state, after, last):
            entry, size = log.unpack(state.ruleset, packed)
            if (stretch := stretch + size) > _BYTES_AT_A_STRETCH:
                stretch = 0
                # The lock lets one reader go on at each turn of the loop, however many there are.
                async with self._giving_way:
                    await asyncio.sleep(0)
            yield entry, size
