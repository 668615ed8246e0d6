"""What all the requests of one process share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from tableref.api.hosting.warm_up import WarmUp
from tableref.encounters.live import Followers
from tableref.encounters.repository import Repository
from tableref.encounters.stores.opening import store_for
from tableref.redis_client import connect
from tableref.settings import Settings


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.warm_up = WarmUp()
        self.redis = connect(settings)
        self.encounters = Repository(store_for(settings, self.redis), settings)
        self.followers = Followers(self.encounters)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Spans the life of the application."""
        if self.redis:
            self.encounters.room.look_at_store()
        try:
            yield
        finally:
            await self.encounters.room.close()
            await self.encounters.store.close()
            if self.redis:
                await self.redis.aclose()

    def end_streams(self) -> None:
        """Called on the event loop when shutdown begins, so that open streams do not hold it up."""
        self.followers.end()
