"""What all the requests of one process share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from tableref.redis_client import connect
from tableref.settings import Settings


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.redis = connect(settings)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Spans the life of the application."""
        try:
            yield
        finally:
            if self.redis:
                await self.redis.aclose()

    def end_streams(self) -> None:
        """Called on the event loop when shutdown begins, so that open streams do not hold it up."""
