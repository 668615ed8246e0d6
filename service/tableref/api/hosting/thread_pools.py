"""Threads for slow work, with a bounded queue before them."""

from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

from tableref.core.errors import Code, Refusal
from tableref.core.text import Text

T = TypeVar("T")

THREADS = 2
"""Threads share one core in Python. The second only lets a short job past a long one."""


class ThreadPool:
    def __init__(self, queue: int, threads: int = THREADS) -> None:
        self._threads = CapacityLimiter(threads)
        self._most_jobs = threads + queue
        self._jobs = 0

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        if self._jobs >= self._most_jobs:
            raise busy()
        return await self.finish(work, *arguments)

    async def finish(self, work: Callable[..., T], *arguments: object) -> T:
        """Never refuses: for the answer to a call that may already have changed something."""
        self._jobs += 1
        try:
            return await to_thread.run_sync(work, *arguments, limiter=self._threads)
        finally:
            self._jobs -= 1


def busy() -> Refusal:
    refusal = Refusal(Code.BUSY, _FULL)
    refusal.retry_after = 1
    return refusal


_FULL = Text(
    "Too many large or slow requests are under way. Try again shortly.",
    "Выполняется слишком много больших или долгих запросов. Повторите чуть позже.",
)
