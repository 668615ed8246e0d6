"""One HTTP request, and the one way in which its operations are run."""

from asyncio import CancelledError
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from time import monotonic, perf_counter, thread_time
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar

from starlette.requests import HTTPConnection

from tableref.api.hosting import metrics
from tableref.api.hosting.metering import UNIT_SECONDS
from tableref.api.hosting.visit import Visit, visit_of
from tableref.api.services import Services
from tableref.core.budget import Budget
from tableref.core.errors import Code, Refusal

if TYPE_CHECKING:
    from tableref.api.operation import Operation

T = TypeVar("T")

_SLOW_RULING_SECONDS = 0.1
_OFF_THE_LOOP_SECONDS = 10


class _Budget(Budget):
    """Odds stop once their caller has gone."""

    def __init__(self, limit: int, visit: Visit) -> None:
        super().__init__(limit)
        self._visit = visit

    def spend(self, work: int) -> None:
        self._visit.require_caller()
        super().spend(work)


class Caller:
    """All the fields of a GraphQL query share one, and so its budget."""

    exported = 0
    """The bytes of the files in the answer so far."""
    files: Mapping[bytes, list[bytes]] = MappingProxyType({})
    """Those exported so far, by the names that stand in for them in the answer."""
    opened = 0
    """Bytes of encounters and their logs that the answer so far was made from."""

    def __init__(self, services: Services, connection: HTTPConnection) -> None:
        self.services = services
        self.connection = connection
        self.visit = visit_of(connection.scope)

    @cached_property
    def budget(self) -> Budget:
        return _Budget(self.services.settings.odds_work, self.visit)

    async def heavy(self, work: Callable[..., T], *arguments: object) -> T:
        """Do slow work off the event loop, a bounded number at a time. May refuse as BUSY."""
        return await self.visit.shares.heavy.run(self.visit, work, *arguments)

    @property
    def rules_slowly(self) -> bool:
        """Whether its ruling may hold up others: it is large, or one of its client's just did."""
        visit, slow = self.visit, self.visit.shares.slow_rulings
        if slow and slow.get(visit.client, 0) <= monotonic():
            slow.pop(visit.client, None)
        return visit.is_large or visit.client in slow

    def rule(self, work: Callable[..., T], *arguments: object) -> T:
        """Make a ruling on the event loop. No request's size shows that it passes a year."""
        began = thread_time()
        try:
            return work(*arguments)
        finally:
            if (seconds := thread_time() - began) > UNIT_SECONDS:
                self._took(seconds)

    def _took(self, seconds: float) -> None:
        visit, now = self.visit, monotonic()
        if not visit.is_metered:
            visit.seconds += seconds
        if seconds > _SLOW_RULING_SECONDS:
            slow = {client: end for client, end in visit.shares.slow_rulings.items() if end > now}
            visit.shares.slow_rulings = slow | {visit.client: now + _OFF_THE_LOOP_SECONDS}


@dataclass(slots=True)
class Call:
    caller: Caller
    arguments: Any
    request: Any


async def perform(operation: "Operation", call: Call) -> Any:
    """Run an operation whose input has been read. Both transports come through here."""
    visit, began, outcome = call.caller.visit, perf_counter(), "OK"
    visit.operation = visit.operation or operation.name
    try:
        if price := visit.price(operation.cost):
            await visit.prepay(price)
            visit.credit -= price
        return await operation.run(call)
    except Refusal as refusal:
        lang: Any = getattr(call.request, "lang", None) or getattr(call.arguments, "lang", "en")
        refusal.lang, outcome = lang, refusal.code.name
        raise
    except CancelledError:
        outcome = Code.BUSY.name  # As for any other call whose caller has gone.
        raise
    except Exception:
        outcome = Code.INTERNAL_ERROR.name
        raise
    finally:
        visit.counted = True
        metrics.calls(operation.name, outcome).inc()
        metrics.durations(operation.name).observe(perf_counter() - began)
