"""What all the requests of one process share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from tableref.settings import Settings


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Spans the life of the application."""
        yield

    def end_streams(self) -> None:
        """Called on the event loop when shutdown begins, so that open streams do not hold it up."""
