"""The Redis client of a process. It never repeats a command, since a write might count twice."""

from collections.abc import Sequence
from hashlib import sha1
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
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
        "socket_keepalive": True,
        "protocol": 2,
    }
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
    pool = BlockingConnectionPool.from_url(
        settings.redis_url,
        max_connections=CONNECTIONS,
        timeout=None,
        socket_timeout=None,
        **options,
    )
    return Redis.from_pool(pool)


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
