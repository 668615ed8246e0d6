"""Encounters in Redis. Each call is one script over keys that share a hash tag."""

import asyncio
import re
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import suppress
from itertools import count, islice
from typing import Any

from redis.asyncio import RedisCluster
from redis.exceptions import NoPermissionError, OutOfMemoryError, ResponseError

from tableref.encounters.stores import redis_scripts as scripts
from tableref.encounters.stores.base import (
    BATCH_BYTES,
    Booking,
    Commit,
    Full,
    Mark,
    Missing,
    Shortage,
    Snapshot,
    Space,
    Store,
    Summary,
    Unavailable,
    now,
)
from tableref.redis_client import FAULTS, Client, Lua, cause, reconnect

_PREFIX = "tableref:encounter:"
_LISTEN_SECONDS = 0.2
_POLL_SECONDS = 1
_STAGED_SECONDS = 30
_BOOKINGS, _CLIENTS, _DUE = _BOOKING_KEYS = [
    f"{_PREFIX}{{room}}:{name}" for name in scripts.BOOKING_KEYS
]


class RedisStore(Store):
    name = "redis"

    def __init__(self, client: Client, timeout: float) -> None:
        super().__init__()
        self._client: Any = client
        self._clustered = isinstance(client, RedisCluster)
        self._timeout = timeout
        self._advised: set[str] = set()

    async def create(
        self, id: str, stamp: str, parts: Mapping[str, bytes], log: Sequence[bytes], expires: int
    ) -> bool:
        # A long log goes in by batches, so as not to hold Redis up, under a key that soon expires.
        staged = f"{_PREFIX}{{{id}}}:new:{stamp}"
        keys, life = [*_keys(id), staged], round((_STAGED_SECONDS + self._timeout) * 1000)
        try:
            for batch in _batches(islice(log, len(log) - 1)):
                await self._run(scripts.STAGE, keys, life, *batch)
            whole = expires, len(log), stamp, log[-1], *_flat(parts)
            return bool(await self._run(scripts.CREATE, keys, *whole))
        except Unavailable as fault:
            if isinstance(fault.__context__, ResponseError):  # Redis answers, so this is no wait.
                await self._ask(lambda: self._client.unlink(staged))
            raise

    async def load(self, id: str, known: Mark | None = None, key: str | None = None) -> Snapshot:
        known = known or Mark(0, "")
        checks = known.version, known.stamp, key or ""
        return _snapshot(await self._run(scripts.LOAD, _keys(id), *checks))

    async def commit(self, id: str, commit: Commit) -> Snapshot | None:
        checks = commit.onto.version, commit.onto.stamp, commit.key or ""
        writes = commit.receipt, commit.stamp, commit.entry, commit.expires, int(commit.urgent)
        reply = await self._run(scripts.COMMIT, _keys(id), *checks, *writes, *_flat(commit.parts))
        return None if reply == 1 else _snapshot(reply)

    async def entries(self, id: str, after: int, last: int) -> list[bytes]:
        if last <= after:
            return []
        return list(await self._run(scripts.ENTRIES, _keys(id), after, last, BATCH_BYTES))

    async def stamps(self, id: str, after: int, last: int) -> list[str]:
        if last <= after:
            return []
        versions = list(range(after + 1, last + 1))
        found = await self._ask(lambda: self._client.hmget(_keys(id)[0], versions))
        return [(stamp or b"").decode() for stamp in found]

    async def delete(self, id: str) -> None:
        await self._run(scripts.DELETE, _keys(id))

    async def check(self) -> None:
        await self._ask(self._client.initialize)
        await asyncio.gather(*(self._run(scripts.PROBE, [key]) for key in self._probe_keys()))

    def _probe_keys(self) -> list[str]:
        """One on each primary."""
        keys = (f"{_PREFIX}{{{number}}}:probe" for number in count())
        if not self._clustered:
            return [next(keys)]
        by_node, wanted = {}, len(self._client.get_primaries())
        for key in islice(keys, 64 * wanted):
            with suppress(*FAULTS):
                by_node[self._client.get_node_from_key(key).name] = key
            if len(by_node) == wanted:
                break
        return list(by_node.values())

    async def ids(self) -> AsyncIterator[str]:
        async for key in self._scanned(self._client.scan_iter(f"{_PREFIX}{{*}}:log", 1000)):
            yield _id_in(key)

    async def summary(self, id: str) -> Summary | None:
        found = await self._run(scripts.SUMMARY, _keys(id))
        return Summary(int(found[0]), found[1], found[2]) if found and found[1] else None

    async def space(self, id: str = "") -> Space:
        text = (await self._run(scripts.MEMORY, _keys(id or "room")[:1])).decode()
        info = dict(re.findall(r"(\w+):(\S+)", text))
        if not info:
            self._advise("This Redis user may not run INFO, so maxmemory cannot be respected.")
        elif (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
            self._advise(
                f"Redis has maxmemory-policy {policy}, and will drop encounters when it is full."
                " Set it to noeviction."
            )
        used = int(info.get("used_memory", 0)) - int(info.get("mem_not_counted_for_evict", 0))
        most = int(info.get("maxmemory", 0)) or None
        nodes = len(self._client.get_primaries()) if self._clustered else 1
        return Space(used, most, most and most * nodes)

    async def book(
        self, booking: Booking, due: int, most: int, most_for_client: int
    ) -> Shortage | None:
        given = booking.id, booking.client, booking.size, due, most, most_for_client
        try:
            short = await self._run(scripts.BOOK, _BOOKING_KEYS, *given)
        except Unavailable:
            if self._clustered:  # One node that is down should take only its own keys with it.
                return None
            raise
        shortage: Shortage | None = short and short.decode()
        return shortage

    async def release(self, id: str) -> None:
        await self._run(scripts.RELEASE, _BOOKING_KEYS, id, "")

    async def due(self, most: int) -> list[str]:
        found = await self._ask(lambda: self._client.zrangebyscore(_DUE, 0, now(), 0, most))
        return [id.decode() for id in found]

    async def booked(self) -> int:
        return int(await self._ask(lambda: self._client.hget(_CLIENTS, "*")) or 0)

    async def bookings(self) -> AsyncIterator[Booking]:
        async for id, text in self._scanned(self._client.hscan_iter(_BOOKINGS, count=1000)):
            size, _, client = text.decode().partition(" ")
            yield Booking(id.decode(), client, int(size))

    async def _scanned(self, items: AsyncIterator[Any]) -> AsyncIterator[Any]:
        while item := await self._ask(lambda: anext(items, None)):
            yield item

    async def _run(self, script: Lua, keys: Sequence[str], *arguments: object) -> Any:
        return await self._ask(lambda: script(self._client, keys, arguments))

    async def _ask(self, command: Callable[[], Awaitable[Any]]) -> Any:
        try:
            async with asyncio.timeout(self._timeout):
                try:
                    return await command()
                except FAULTS as error:
                    if self._clustered or not _DEMOTED.search(str(error)):
                        raise
                    # Nothing was written, and a new connection may reach the new primary.
                    self._warn(f"Redis is a replica now: {cause(error, self._client)}")
                    await reconnect(self._client)
                    return await command()
        except FAULTS as error:
            self._warn(f"Redis is unavailable: {cause(error, self._client)}")
            raise Full() if isinstance(error, OutOfMemoryError) else Unavailable() from None

    def _advise(self, message: str) -> None:
        if message not in self._advised:
            self._advised.add(message)
            self._warn(message)

    async def _listen(self) -> None:
        while self._bells:
            try:
                await self._listen_on_one_connection()
            except NoPermissionError:
                self._advise("This Redis user may not use channels, so streams poll each second.")
                await asyncio.sleep(_POLL_SECONDS)
                for id in self._bells:
                    self.ring(id)
            except FAULTS:
                await asyncio.sleep(_LISTEN_SECONDS)

    async def _listen_on_one_connection(self) -> None:
        """Redis confirms each subscription, and that rings too, for all that came before it."""
        async with asyncio.timeout(self._timeout):
            await self._client.initialize()
        channels: Any = self._client.pubsub()
        heard: set[str] = set()
        try:
            while wanted := set(self._bells):
                async with asyncio.timeout(self._timeout):
                    if added := wanted - heard:
                        await channels.subscribe(*(_keys(id)[0] for id in added))
                    if dropped := heard - wanted:
                        await channels.unsubscribe(*(_keys(id)[0] for id in dropped))
                heard = wanted
                if message := await channels.get_message(timeout=_LISTEN_SECONDS):
                    self.ring(_id_in(message["channel"]))
        finally:
            with suppress(*FAULTS):
                await channels.aclose()


_DEMOTED = re.compile("read only replica|master is now a slave|Link with MASTER is down")


def _id_in(key: bytes) -> str:
    return key.decode().partition("{")[2].partition("}")[0]


def _keys(id: str) -> list[str]:
    return [f"{_PREFIX}{{{id}}}:{name}" for name in scripts.KEYS]


def _flat(parts: Mapping[str, bytes | None]) -> list[str | bytes]:
    return [item for name, body in parts.items() for item in (name, body or b"")]


def _batches(entries: Iterable[bytes]) -> Iterator[list[bytes]]:
    batch, size = [], 0
    for entry in entries:
        batch.append(entry)
        if (size := size + len(entry)) > BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _snapshot(reply: Any) -> Snapshot:
    if reply is None:
        raise Missing
    version, stamp, receipt, whole, flat = reply
    parts = {name.decode(): body for name, body in zip(flat[::2], flat[1::2], strict=True)}
    return Snapshot(
        Mark(int(version), stamp.decode()), parts, bool(whole), receipt and receipt.decode()
    )
