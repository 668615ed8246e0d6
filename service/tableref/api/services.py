"""What all the requests of one process share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from tableref.api.hosting.warm_up import WarmUp
from tableref.encounters.live import Followers
from tableref.encounters.repository import Repository
from tableref.encounters.stores.redis import RedisStore
from tableref.encounters.stores.sqlite import SqliteStore
from tableref.redis_client import connect
from tableref.settings import Settings


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.warm_up = WarmUp()
        self.redis = connect(settings)
        store = (
            RedisStore(self.redis, settings.store_timeout)
            if self.redis
            else SqliteStore(settings.data_dir, settings.store_timeout)
        )
        self.encounters = Repository(store, settings)
        self.followers = Followers(self.encounters)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Spans the life of the application."""
        try:
            yield
        finally:
            await self.encounters.store.close()
            if self.redis:
                await self.redis.aclose()

    def end_streams(self) -> None:
        """Called on the event loop when shutdown begins, so that open streams do not hold it up."""
        self.followers.end()
