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
from tableref.api.graphql.files import MOST_OVER_A_SOCKET, with_files
from tableref.api.headers import opening_token
from tableref.api.hosting.metering import metered
from tableref.api.hosting.visit import Visit
from tableref.api.hosting.warm_up import Stage
from tableref.api.services import Services

MOST_OPERATIONS = 20
"""At one time, on one socket."""
_OBJECTS_FOR_TEXT = 10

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
        caller = Caller(self._services, request)
        caller.visit.stay_open(self._services.settings.max_connections)
        return {"caller": caller}

    def decode_json(self, data: str | bytes) -> object:
        match message := orjson.loads(data):
            case {"type": "subscribe" | "start", "id": str(), "payload": {"query": str()}}:
                return message
            case {"type": "complete" | "stop", "id": str()}:
                return message
            case {"type": "connection_init"} if message.get("payload") is None:
                return {"type": "connection_init"}
            case {"type": "connection_init", "payload": dict() as payload}:
                # It is kept as long as the socket.
                return {"type": "connection_init", "payload": {"token": opening_token(payload)}}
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
        opening = opener.visit
        caller.visit = Visit(opening.shares, opening.id, opening.client, opening.server)
        return _paid_for(caller.visit, _results(given, {**context_value, "caller": caller}))

    subscribe = stream


async def _paid_for(visit: Visit, results: Results) -> Results:
    """Each result waits for its reader as text, which takes far less memory than its objects."""
    try:
        while result := await metered(visit, anext(results, None)):
            text: Any = result.data or b""
            result.data = orjson.Fragment(text) if text else None  # type: ignore[assignment]
            visit.end_turn()
            with visit.sending(2 * len(text)):  # Strawberry makes a copy.
                await visit.settle()
                yield result
            result.data, text = None, b""
    finally:
        await results.aclose()
        visit.release()
        await visit.settle()


async def _results(given: dict[str, object], context: dict[str, Any]) -> Results:
    visit: Visit = context["caller"].visit
    try:
        await visit.prepay(1)
        visit.size = len(orjson.dumps(given))
        visit.hold(_OBJECTS_FOR_TEXT * visit.size)
        run = await prepare(Query.of(given), context)
        visit.hold(run.size)
        if run.kind is not OperationType.SUBSCRIPTION:
            yield await _written(run, visit)
            return
        async with aclosing(await _events(run)) as events:
            while True:
                yield await _written(run.build_per_event_executor(await anext(events)), visit)
    except StopAsyncIteration:
        return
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


async def _written(run: Any, visit: Visit) -> ExecutionResult:
    result: CoreResult = await run.answer()
    caller = run.context_value["caller"]
    caller.visit.hold(-caller.exported)  # From here on, the server counts them as unsent.
    caller.exported = 0
    text: Any = b"".join(with_files(orjson.dumps(result.data), caller, MOST_OVER_A_SOCKET))
    return ExecutionResult(text, _masked(result.errors, visit) if result.errors else None)


def _masked(errors: list[GraphQLError], visit: Visit) -> list[GraphQLError]:
    return [
        GraphQLError(coded["message"], error.nodes, path=error.path, extensions=coded["extensions"])
        for error, coded in zip(errors, reported(errors, visit), strict=True)
    ]
