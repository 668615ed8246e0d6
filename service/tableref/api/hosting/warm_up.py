"""How far a worker has come with building its types and schemas, which takes seconds."""

import asyncio
from enum import Enum, auto


class Stage(Enum):
    """In the order that they are reached."""

    SCHEMAS = auto()
    GRAPHQL = auto()
    READY = auto()


class WarmUp:
    """A request that comes early waits only for the stage that it needs."""

    def __init__(self) -> None:
        self._reached = {stage: asyncio.Event() for stage in Stage}
        self.ready = False

    def reach(self, stage: Stage) -> None:
        self._reached[stage].set()
        self.ready = stage is Stage.READY

    async def until(self, stage: Stage) -> None:
        await self._reached[stage].wait()
