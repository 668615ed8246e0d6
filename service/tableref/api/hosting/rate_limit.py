"""Each client's quota of work in a fixed window: in Redis if there is one, else in the process."""

import asyncio
import logging
import math
from time import monotonic
from typing import NamedTuple

from cachetools import TTLCache

from tableref.api.hosting.metrics import RATE_LIMIT_FALLBACKS
from tableref.redis_client import FAULTS, Client, Lua, cause
from tableref.settings.hosting import Rate

MOST_CLIENTS = 20_000
"""Windows kept in a process. Past that, the client who called longest ago gets a new one."""

_LONGEST_WAIT = 0.5
_PROBE_EVERY = 0.5

_log = logging.getLogger(__name__)

_CHARGE = Lua("""
local cost, quota, window = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local used, left = 0, redis.call('PTTL', KEYS[1])
if left > 0 then used = tonumber(redis.call('GET', KEYS[1])) else left = window end
if used + cost > quota and ARGV[4] == '0' then return {0, used, left} end
redis.call('SET', KEYS[1], used + cost, 'PX', left)
return {1, used + cost, left}
""")


class Verdict(NamedTuple):
    """The answer to a charge. One that is not allowed has taken nothing."""

    allowed: bool
    remaining: int
    seconds: int
    """Until the quota is whole again."""


class _Window:
    __slots__ = ("ends", "used")

    def __init__(self, ends: float) -> None:
        self.ends = ends
        self.used = 0


class RateLimit:
    def __init__(self, rate: Rate, redis: Client | None) -> None:
        self.rate = rate
        self._policy = b'"default";q=%d;w=%d' % rate
        self._redis = redis
        self._windows: TTLCache[str, _Window] = TTLCache(MOST_CLIENTS, rate.seconds)
        self._recovery: asyncio.Task[None] | None = None

    async def charge(self, client: str, cost: int, *, owed: bool = False) -> Verdict:
        """What is `owed`, for work already done, is taken even past the quota."""
        if self._redis is None:
            return self._charge_here(client, cost, owed)
        if self._recovery is None:
            try:
                return await self._charge_shared(self._redis, client, cost, owed)
            except FAULTS as fault:
                self._fall_back(self._redis, client, fault)
        RATE_LIMIT_FALLBACKS.inc()
        return self._charge_here(client, cost, owed)

    def headers(self, verdict: Verdict) -> list[tuple[bytes, bytes]]:
        left = b'"default";r=%d;t=%d' % (verdict.remaining, verdict.seconds)
        return [(b"ratelimit", left), (b"ratelimit-policy", self._policy)]

    def close(self) -> None:
        if self._recovery:
            self._recovery.cancel()

    def _charge_here(self, client: str, cost: int, owed: bool) -> Verdict:
        now = monotonic()
        window = self._windows.get(client)
        if window is None:
            window = self._windows[client] = _Window(now + self.rate.seconds)
        if allowed := owed or window.used + cost <= self.rate.quota:
            window.used += cost
        return self._verdict(allowed, window.used, window.ends - now)

    async def _charge_shared(self, redis: Client, client: str, cost: int, owed: bool) -> Verdict:
        quota, seconds = self.rate
        async with asyncio.timeout(_LONGEST_WAIT):
            allowed, used, milliseconds = await _CHARGE(
                redis,
                [f"tableref:rate:{seconds}:{{{client}}}"],
                [cost, quota, seconds * 1000, int(owed)],
            )
        return self._verdict(bool(allowed), used, milliseconds / 1000)

    def _verdict(self, allowed: bool, used: int, left: float) -> Verdict:
        quota, seconds = self.rate
        return Verdict(allowed, max(quota - used, 0), min(max(math.ceil(left), 1), seconds))

    def _fall_back(self, redis: Client, client: str, fault: Exception) -> None:
        if self._recovery is None:
            _log.warning("Redis failed (%s); rate limits are per process", cause(fault, redis))
            self._recovery = asyncio.create_task(self._recover(redis, client))

    async def _recover(self, redis: Client, client: str) -> None:
        """Probe in the background, so that no further request waits for a Redis that hangs. The
        probe is the write that failed: a PING would pass on a full Redis, or on another node."""
        while True:
            await asyncio.sleep(_PROBE_EVERY)
            try:
                await self._charge_shared(redis, client, 0, owed=False)
            except FAULTS:
                continue
            _log.warning("Redis is back; rate limits are shared again")
            self._recovery = None
            return
