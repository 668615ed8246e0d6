"""One HTTP request, and the one way in which its operations are run."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from time import perf_counter
from typing import TYPE_CHECKING, Any, TypeVar

from starlette.requests import HTTPConnection

from tableref.api.hosting import metrics
from tableref.api.hosting.visit import visit_of
from tableref.api.services import Services
from tableref.core.budget import Budget
from tableref.core.errors import Code, Refusal

if TYPE_CHECKING:
    from tableref.api.operation import Operation

T = TypeVar("T")


class Caller:
    """All the fields of a GraphQL query share one, and so its budget."""

    exported = 0
    """Bytes of files in the answer so far."""

    def __init__(self, services: Services, connection: HTTPConnection) -> None:
        self.services = services
        self.connection = connection
        self.visit = visit_of(connection.scope)

    @cached_property
    def budget(self) -> Budget:
        return Budget(self.services.settings.odds_work)

    async def heavy(self, work: Callable[..., T], *arguments: object) -> T:
        """Do slow work off the event loop, a bounded number at a time. May refuse as BUSY."""
        return await self.visit.shares.heavy.run(work, *arguments)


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
    except Exception:
        outcome = Code.INTERNAL_ERROR.name
        raise
    finally:
        visit.counted = True
        metrics.calls(operation.name, outcome).inc()
        metrics.durations(operation.name).observe(perf_counter() - began)
