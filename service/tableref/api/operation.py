"""An operation is declared once, and becomes both a REST route and a GraphQL field."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from starlette.responses import Response

from tableref.api.caller import Call
from tableref.core.model import Model, Schema
from tableref.core.record import Record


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
    run: Callable[[Call], Awaitable[Any]]
    cost: int = 1
    """What one call takes from the caller's rate limit."""
    example: Any = None
    in_graphql: bool = True
    in_rest: bool = True
    file_bytes: int | None = None
    """In REST the body is a file of at most this size, and the call's `request` is its bytes."""
    respond: Callable[[Call, Any], Response] | None = None
    """Writes the REST response, where the answer as JSON is not all there is to it."""
    amend_openapi: Callable[[Schema], None] | None = None
    """Adds what `respond` does to the operation's description."""
