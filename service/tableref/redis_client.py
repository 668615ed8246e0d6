"""The Redis client of a process. It never repeats a command, since a write might count twice."""

from collections.abc import Sequence
from hashlib import sha1
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.connection import SSLConnection, parse_url
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel, SentinelConnectionPool
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisClusterException, RedisError

from tableref.settings import Settings

Client = Redis | RedisCluster

FAULTS = (RedisError, RedisClusterException, OSError)
"""All that a command raises when Redis is down, hung or refusing. `TimeoutError` is among them."""

CONNECTIONS = 64


def connect(settings: Settings) -> Client | None:
    """A client that connects when it is first used, or None if no Redis is configured."""
    if settings.redis_url is None:
        return None
    options: dict[str, Any] = {
        "retry": Retry(NoBackoff(), 0),
        "socket_connect_timeout": settings.store_timeout,
        "protocol": 2,
    }
    if not settings.redis_url.startswith("unix"):
        options["socket_keepalive"] = True
    if settings.redis_cluster:
        # A cluster's pools cannot wait for a free connection: they raise. One node that is down
        # should take only its own keys with it.
        return RedisCluster.from_url(
            settings.redis_url,
            max_connections=2**14,
            require_full_coverage=False,
            socket_timeout=settings.store_timeout,
            **options,
        )
    # Each caller bounds its whole wait. Timeouts here too would cost a task for every command.
    options |= {"max_connections": CONNECTIONS, "timeout": None, "socket_timeout": None}
    if settings.redis_sentinels:
        return _through_sentinels(settings, options | dict(parse_url(settings.redis_url)))
    return Redis.from_pool(BlockingConnectionPool.from_url(settings.redis_url, **options))


class _SentinelPool(SentinelConnectionPool, BlockingConnectionPool):  # type: ignore[misc]
    """It waits for a free connection, and closes its sentinels with itself."""

    async def aclose(self) -> None:
        await super().aclose()
        await self.sentinel_manager.aclose()


def _through_sentinels(settings: Settings, options: dict[str, Any]) -> Redis:
    # A sentinel that hangs must leave time to ask the others.
    wait = settings.store_timeout / (len(settings.redis_sentinels) + 1)
    asking = {"socket_timeout": wait, "socket_connect_timeout": wait, "retry": options["retry"]}
    sentinel = Sentinel([])
    sentinel.sentinels = [
        Redis.from_url(url, protocol=2, **asking) for url in settings.redis_sentinels
    ]
    options["ssl"] = options.pop("connection_class", None) is SSLConnection
    primary: Redis = sentinel.master_for(
        settings.redis_sentinel_name,
        connection_pool_class=_SentinelPool,
        **{name: value for name, value in options.items() if name not in ("host", "port")},
    )
    return primary


async def reconnect(client: Redis) -> None:
    """Have every later command look the server up again. Those under way may finish."""
    pool: Any = client.connection_pool
    await pool.update_active_connections_for_reconnect()
    await pool.disconnect(inuse_connections=False)


def cause(fault: Exception, client: Client) -> str:
    """For a log. Redis may quote a command that it refuses, and so a password."""
    text = str(fault) or "no answer in time"
    options = client.get_connection_kwargs()
    sentinels = getattr(options.get("connection_pool"), "sentinel_manager", None)
    for one in (client, *(sentinels.sentinels if sentinels else ())):
        if password := one.get_connection_kwargs().get("password"):
            text = text.replace(password, "***")
    return f"{type(fault).__name__}: {text.partition(', with args beginning')[0][:500]}"


class Lua:
    """A script, sent whole only to a node that does not know it yet."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._digest = sha1(source.encode(), usedforsecurity=False).hexdigest()

    async def __call__(self, client: Client, keys: Sequence[str], arguments: Sequence[Any]) -> Any:
        send: Any = client.execute_command
        try:
            return await send("EVALSHA", self._digest, len(keys), *keys, *arguments)
        except NoScriptError:
            return await send("EVAL", self._source, len(keys), *keys, *arguments)
