"""An operation is declared once, and becomes both a REST route and a GraphQL field."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal

from starlette.responses import Response

from tableref.api.caller import Call
from tableref.core.model import Model, Schema
from tableref.core.record import Record


@dataclass(frozen=True, kw_only=True)
class Operation:
    name: str
    """The GraphQL field."""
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
    """Gives an `answer`, or that answer's JSON."""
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
    root: Literal["query", "mutation", "subscription"] = "query"
    """Where it stands in GraphQL. A subscription's `run` gives a stream of answers."""
    status: int = 200
    ruleset: str | None = None
    """Set where rulesets share a REST route. The encounter's id, or the body, says which."""
    kind: str | None = None
    """The action that its path names, where one route serves every kind."""

    @property
    def rest_name(self) -> str:
        """OpenAPI's operationId: the name, less the ruleset where a route is shared."""
        if self.ruleset is None:
            return self.name
        name = re.sub(self.ruleset, "", self.name, count=1, flags=re.IGNORECASE)
        return name[0].lower() + name[1:]

    @property
    def needs_request(self) -> bool:
        """Whether its request has any field that must be given."""
        fields = self.request.model_fields.values() if self.request else ()
        return any(field.is_required() for field in fields)
