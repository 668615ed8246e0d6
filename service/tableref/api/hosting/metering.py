"""Prices that follow cost: a call that takes more processor time than its price covers pays for
the rest afterwards."""

from collections.abc import Awaitable, Generator
from time import thread_time
from types import coroutine
from typing import TYPE_CHECKING, Any, TypeVar

from cachetools import TTLCache

if TYPE_CHECKING:
    from tableref.api.hosting.visit import Visit

T = TypeVar("T")

UNIT_SECONDS = 0.005
"""What one unit of the rate limit covers. The default quota is then half of one core."""
FREE_SECONDS = 0.5
"""For each client in a minute, so that a cold cache or a pause of the collector costs nothing."""
_MOST_CLIENTS = 20_000


class Overtime:
    """The time that each client has lately taken beyond its prices."""

    def __init__(self) -> None:
        self._taken: TTLCache[str, list[float]] = TTLCache(_MOST_CLIENTS, 60)

    def units(self, client: str, seconds: float) -> int:
        """Add some, and give what is now due. Parts of a unit are carried over."""
        taken = self._taken.setdefault(client, [0.0])
        before, taken[0] = taken[0], taken[0] + seconds
        return _units(taken[0]) - _units(before)


def _units(seconds: float) -> int:
    return int(max(seconds - FREE_SECONDS, 0) / UNIT_SECONDS)


@coroutine
def metered(visit: "Visit", work: Awaitable[T]) -> Generator[Any, Any, T]:
    """Await something, and add the time that it runs on the event loop to a visit's."""
    steps, error = work.__await__(), None
    visit.is_metered = True
    while True:
        began = thread_time()
        try:
            awaited = steps.throw(error) if error else steps.send(None)
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]
        finally:
            visit.seconds += thread_time() - began
            error = None
        try:
            yield awaited
        except BaseException as thrown:
            error = thrown
