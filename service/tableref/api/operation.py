"""An operation is declared once, and becomes both a REST route and a GraphQL field."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from anyio import CapacityLimiter
from starlette.requests import HTTPConnection

from tableref.core.budget import Budget
from tableref.core.model import Model
from tableref.core.record import Record
from tableref.library import refusals_in
from tableref.settings import Settings


@dataclass
class Services:
    """What all the requests of one process share."""

    settings: Settings
    odds_threads: CapacityLimiter = field(default_factory=lambda: CapacityLimiter(2))


class Caller:
    """One HTTP request. All the fields of a GraphQL query share it, and so its budget."""

    def __init__(self, services: Services, connection: HTTPConnection) -> None:
        self.services = services
        self.connection = connection
        self.budget = Budget(services.settings.odds_work)


@dataclass(frozen=True, slots=True)
class Call:
    caller: Caller
    arguments: Any
    request: Any


@dataclass(frozen=True, kw_only=True)
class Operation:
    name: str
    """The GraphQL field, and OpenAPI's operationId."""
    method: str
    path: str
    description: str
    tag: str
    arguments: type[Model] | None = None
    """Path and query parameters in REST; the field's arguments in GraphQL."""
    request: type[Model] | None = None
    """The body in REST; the argument `request` in GraphQL."""
    answer: type[Record]
    run: Callable[[Call], Awaitable[Record]]
    example: Any = None
    in_graphql: bool = True


async def perform(operation: Operation, call: Call) -> Record:
    """Run an operation whose input has been read. Both transports come through here."""
    with refusals_in(getattr(call.request or call.arguments, "lang", "en")):
        return await operation.run(call)
