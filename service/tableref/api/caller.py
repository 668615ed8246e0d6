"""One HTTP request, and the one way in which its operations are run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from anyio import CapacityLimiter, to_thread
from starlette.requests import HTTPConnection

from tableref.api.services import Services
from tableref.core.budget import Budget
from tableref.library import refusals_in

if TYPE_CHECKING:
    from tableref.api.operation import Operation

T = TypeVar("T")

_HEAVY_THREADS = CapacityLimiter(2)


class Caller:
    """All the fields of a GraphQL query share one, and so its budget."""

    def __init__(self, services: Services, connection: HTTPConnection) -> None:
        self.services = services
        self.connection = connection
        self.budget = Budget(services.settings.odds_work)

    async def heavy(self, work: Callable[..., T], *arguments: object) -> T:
        """Do slow work off the event loop, a bounded number at a time."""
        return await to_thread.run_sync(work, *arguments, limiter=_HEAVY_THREADS)


@dataclass(frozen=True, slots=True)
class Call:
    caller: Caller
    arguments: Any
    request: Any


async def perform(operation: "Operation", call: Call) -> Any:
    """Run an operation whose input has been read. Both transports come through here."""
    lang: Any = getattr(call.request, "lang", None) or getattr(call.arguments, "lang", "en")
    with refusals_in(lang):
        return await operation.run(call)
