"""Threads for slow work, with a bounded queue before them in which clients take turns."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from time import thread_time
from typing import TYPE_CHECKING, TypeVar

from tableref.api.hosting.fair_queue import FairQueue, gone
from tableref.core.errors import Refusal

if TYPE_CHECKING:
    from tableref.api.hosting.visit import Visit

T = TypeVar("T")

THREADS = 2
"""Threads share one core in Python. The second only lets a short job past a long one."""


class ThreadPool:
    def __init__(self, queue: int, threads: int = THREADS) -> None:
        self._queue = FairQueue(threads, most_waiting=queue)
        self._threads = ThreadPoolExecutor(threads, "slow-work")

    async def run(
        self,
        visit: "Visit",
        work: Callable[..., T],
        *arguments: object,
        refusable: bool = True,
    ) -> T:
        """The answer to a call that may already have changed something is not `refusable`. Work
        that can be stopped midway calls `visit.require_caller`."""
        seconds = 0.0

        def timed() -> T:
            nonlocal seconds
            began = thread_time()
            try:
                return work(*arguments)
            finally:
                seconds = thread_time() - began

        def done(job: asyncio.Future[T]) -> None:
            job.exception()  # Nobody may be waiting for it.
            visit.seconds += seconds
            self._queue.leave(visit.client)

        await self._queue.enter(visit.client, visit.connection, refusable=refusable)
        job = asyncio.get_running_loop().run_in_executor(self._threads, copy_context().run, timed)
        job.add_done_callback(done)
        try:
            return await asyncio.shield(job)
        except asyncio.CancelledError:
            visit.canceled = True
            await asyncio.wait([job])  # Its time is still to be paid for.
            raise
        except Refusal:
            if visit.abandoned:
                raise gone() from None
            raise
        finally:
            del job  # Its error refers to this frame.
