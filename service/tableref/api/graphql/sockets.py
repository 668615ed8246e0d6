"""GraphQL over a WebSocket. Strawberry speaks the protocols; each operation on the socket is
limited, charged and masked as a request over HTTP is."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from json import JSONDecodeError
from typing import Any

import orjson
from graphql import ExecutionResult as CoreResult
from graphql import GraphQLError, OperationType, create_source_event_stream
from starlette.requests import Request
from starlette.responses import Response
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.types.execution import ExecutionResult, PreExecutionError

from tableref.api.caller import Caller
from tableref.api.graphql.errors import Rejected, failure, reported
from tableref.api.graphql.execution import Query, Run, prepare
from tableref.api.hosting.visit import Visit
from tableref.api.hosting.warm_up import Stage
from tableref.api.services import Services

MOST_OPERATIONS = 20
"""At one time, on one socket."""

Results = AsyncGenerator[ExecutionResult, None]


class GraphQLSockets(GraphQL[dict[str, Any], None]):
    def __init__(self, services: Services) -> None:
        schema: Any = _Operations()
        super().__init__(schema, max_subscriptions_per_connection=MOST_OPERATIONS)
        self._services = services

    def _check_websocket_origin(self, request: WebSocket) -> bool:
        """CORS does not cover WebSockets, so the same list is checked here."""
        allowed, origin = self._services.settings.cors_origins, request.headers.get("origin")
        if origin is None or "*" in allowed or origin in allowed:
            return True
        return origin.partition("://")[2] == request.headers.get("host")

    async def get_context(
        self, request: Request | WebSocket, response: Response | WebSocket
    ) -> dict[str, Any]:
        await self._services.warm_up.until(Stage.GRAPHQL)
        return {"caller": Caller(self._services, request)}

    def decode_json(self, data: str | bytes) -> object:
        match message := orjson.loads(data):
            case {"type": "subscribe" | "start", "id": str(), "payload": {"query": str()}}:
                return message
            case {"type": "complete" | "stop", "id": str()}:
                return message
            case {"type": "connection_init"} if message.get("payload") is None:
                return {"type": "connection_init"}
            case {"type": "connection_init" | "connection_terminate" | "ping" | "pong"}:
                return message
        raise JSONDecodeError("Not a message of the protocol", "", 0)

    def encode_json(self, data: object) -> str:
        return orjson.dumps(data).decode()


class _Operations:
    """Stands in for the schema, of which the protocols' handlers call only these."""

    async def stream(
        self,
        query: str,
        variable_values: object = None,
        context_value: Any = None,
        operation_name: object = None,
        **_: object,
    ) -> Results:
        given = {"query": query, "variables": variable_values, "operationName": operation_name}
        # The socket lasts for many operations, and each has its own budget and charge.
        opener: Caller = context_value["caller"]
        caller = Caller(opener.services, opener.connection)
        caller.visit = Visit(opener.visit.shares, opener.visit.id, opener.visit.client)
        return _results(given, {**context_value, "caller": caller})

    subscribe = stream


async def _results(given: dict[str, object], context: dict[str, Any]) -> Results:
    visit: Visit = context["caller"].visit
    try:
        await visit.prepay(1)
        run = await prepare(Query.of(given), context)
        if run.kind is not OperationType.SUBSCRIPTION:
            yield _written(await run.answer(), visit)
            return
        async with aclosing(await _events(run)) as events:
            async for event in events:
                each: Any = run.build_per_event_executor(event)
                yield _written(await each.answer(), visit)
    except Rejected as rejected:
        yield PreExecutionError(None, _masked(rejected.errors, visit))
    except Exception as error:
        yield PreExecutionError(None, _masked([failure(error)], visit))


async def _events(run: Run) -> AsyncGenerator[Any, None]:
    source: Any = create_source_event_stream(run)
    source = await source if run.is_awaitable(source) else source
    if isinstance(source, CoreResult):
        raise Rejected(source.errors or [])
    return source  # type: ignore[no-any-return]


def _written(result: CoreResult, visit: Visit) -> ExecutionResult:
    return ExecutionResult(result.data, _masked(result.errors, visit) if result.errors else None)


def _masked(errors: list[GraphQLError], visit: Visit) -> list[GraphQLError]:
    return [
        GraphQLError(coded["message"], error.nodes, path=error.path, extensions=coded["extensions"])
        for error, coded in zip(errors, reported(errors, visit), strict=True)
    ]
