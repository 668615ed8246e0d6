"""Encounters in Redis. Each call is one script over keys that share a hash tag."""

import asyncio
import logging
from collections.abc import Awaitable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from tableref.encounters.stores.base import Commit, Mark, Missing, Snapshot, Store, Unavailable
from tableref.redis_client import FAULTS, Client, Lua

_log = logging.getLogger("tableref.store")

_PREFIX = "tableref:encounter:"
_BATCH_BYTES = 1024 * 1024
_LISTEN_SECONDS = 0.2

# `marks` holds the version, each version's stamp, and the receipts. `written` has the version in
# which each part last changed.
_KEYS = ("marks", "parts", "written", "log")
_NAMES = "local marks, parts, written, log = KEYS[1], KEYS[2], KEYS[3], KEYS[4]\n"

_LOOK = """
local known, known_stamp, key = ARGV[1], ARGV[2], ARGV[3]
local found = redis.call('HMGET', marks, 'version', known, 'key:' .. key)
local version, in_line, receipt = found[1], found[2] == known_stamp, found[3]
if not version then return false end

local function snapshot()
  local stamp = redis.call('HGET', marks, version)
  if not in_line then return {version, stamp, receipt, 1, redis.call('HGETALL', parts)} end
  local changed = {}
  for _, name in ipairs(redis.call('ZRANGEBYSCORE', written, '(' .. known, '+inf')) do
    changed[#changed + 1] = name
    changed[#changed + 1] = redis.call('HGET', parts, name)
  end
  return {version, stamp, receipt, 0, changed}
end
"""

_LOAD = Lua(_NAMES + _LOOK + "return snapshot()")

# A script is not rolled back, so every check comes before the first write. That write is one
# which Redis refuses when it is out of memory; it lets the later ones through.
_COMMIT = Lua(
    _NAMES
    + _LOOK
    + """
if receipt or version ~= known or not in_line then return snapshot() end
local now = tostring(version + 1)
redis.call('RPUSH', log, ARGV[6])
redis.call('HSET', marks, 'version', now, now, ARGV[5])
if key ~= '' then redis.call('HSET', marks, 'key:' .. key, ARGV[4]) end
for at = 8, #ARGV, 2 do
  if ARGV[at + 1] == '' then redis.call('HDEL', parts, ARGV[at])
  else redis.call('HSET', parts, ARGV[at], ARGV[at + 1]) end
  redis.call('ZADD', written, now, ARGV[at])
end
for _, name in ipairs(KEYS) do redis.call('PEXPIREAT', name, ARGV[7]) end
redis.call('PUBLISH', marks, now)
return 1
"""
)

_APPEND = Lua(
    _NAMES
    + """
for at = 2, #ARGV do redis.call('RPUSH', log, ARGV[at]) end
redis.call('PEXPIREAT', log, ARGV[1])
"""
)

_CREATE = Lua(
    _NAMES
    + """
for at = 4, #ARGV, 2 do redis.call('HSET', parts, ARGV[at], ARGV[at + 1]) end
redis.call('HSET', marks, 'version', ARGV[2], ARGV[2], ARGV[3])
for _, name in ipairs(KEYS) do redis.call('PEXPIREAT', name, ARGV[1]) end
"""
)

_DELETE = Lua(_NAMES + "redis.call('UNLINK', unpack(KEYS)) redis.call('PUBLISH', marks, '')")


class RedisStore(Store):
    name = "redis"

    def __init__(self, client: Client, timeout: float) -> None:
        super().__init__()
        self._client = client
        self._timeout = timeout
        self._working = True

    async def create(
        self, id: str, stamp: str, parts: Mapping[str, bytes], log: Sequence[bytes], expires: int
    ) -> None:
        # A long log goes in by batches, so as not to hold Redis up. The last script reveals it.
        for batch in _batches(log):
            await self._run(_APPEND, id, expires, *batch)
        await self._run(_CREATE, id, expires, len(log), stamp, *_flat(parts))

    async def load(self, id: str, known: Mark | None = None, key: str | None = None) -> Snapshot:
        known = known or Mark(0, "")
        return _snapshot(await self._run(_LOAD, id, known.version, known.stamp, key or ""))

    async def commit(self, id: str, commit: Commit) -> Snapshot | None:
        checks = commit.onto.version, commit.onto.stamp, commit.key or ""
        writes = commit.receipt, commit.stamp, commit.entry, commit.expires, *_flat(commit.parts)
        reply = await self._run(_COMMIT, id, *checks, *writes)
        return None if reply == 1 else _snapshot(reply)

    async def entries(self, id: str, after: int, last: int) -> list[bytes]:
        if last <= after:
            return []
        return list(await self._awaited(self._client.lrange(_keys(id)[3], after, last - 1)))

    async def delete(self, id: str) -> None:
        await self._run(_DELETE, id)

    async def check(self) -> None:
        await self._awaited(self._client.ping())

    async def _run(self, script: Lua, id: str, *arguments: object) -> Any:
        return await self._awaited(script(self._client, _keys(id), arguments))

    async def _awaited(self, command: Awaitable[Any]) -> Any:
        try:
            async with asyncio.timeout(self._timeout):
                reply = await command
        except FAULTS as error:
            if self._working:
                _log.warning("Redis is unavailable: %s", type(error).__name__)
            self._working = False
            raise Unavailable from None
        self._working = True
        return reply

    async def _listen(self) -> None:
        while self._bells:
            try:
                await self._listen_on_one_connection()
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
                    self.ring(message["channel"].decode().partition("{")[2].partition("}")[0])
        finally:
            with suppress(*FAULTS):
                await channels.aclose()


def _keys(id: str) -> list[str]:
    return [f"{_PREFIX}{{{id}}}:{name}" for name in _KEYS]


def _flat(parts: Mapping[str, bytes | None]) -> list[str | bytes]:
    return [item for name, body in parts.items() for item in (name, body or b"")]


def _batches(log: Sequence[bytes]) -> Iterator[Sequence[bytes]]:
    start = size = 0
    for end, entry in enumerate(log, 1):
        size += len(entry)
        if size > _BATCH_BYTES or end == len(log):
            yield log[start:end]
            start, size = end, 0


def _snapshot(reply: Any) -> Snapshot:
    if reply is None:
        raise Missing
    version, stamp, receipt, whole, flat = reply
    parts = {name.decode(): body for name, body in zip(flat[::2], flat[1::2], strict=True)}
    return Snapshot(
        Mark(int(version), stamp.decode()), parts, bool(whole), receipt and receipt.decode()
    )
