"""GraphQL over HTTP, with the same coded errors as REST."""

from typing import Any

import orjson
from cross_web import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.http import GraphQLHTTPResponse
from strawberry.types import ExecutionResult

from tableref.api.body import read_body
from tableref.api.caller import Caller
from tableref.api.graphql.errors import as_error, coded, explained
from tableref.api.graphql.schema import build_schema
from tableref.api.services import Services
from tableref.core.errors import Code, Refusal
from tableref.core.reading import decode


class GraphQLView(GraphQL[dict[str, Any], None]):
    def __init__(self, services: Services) -> None:
        super().__init__(build_schema())
        self._services = services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await super().__call__(scope, receive, send)
            return
        request = Request(scope, receive)
        try:
            request._body = await read_body(request)  # Where Starlette keeps a body once read.
            response = await self.run(request)
        except HTTPException as error:
            code = Code.METHOD_NOT_ALLOWED if error.status_code == 405 else Code.MALFORMED_REQUEST
            response = _refused(Refusal(code, error.reason))
        except Refusal as refusal:
            response = _refused(refusal)
        await response(scope, receive, send)

    async def get_context(
        self, request: Request | WebSocket, response: Response | WebSocket
    ) -> dict[str, Any]:
        return {"caller": Caller(self._services, request)}

    def decode_json(self, data: str | bytes) -> object:
        value = decode(data)
        if not isinstance(value, dict | None):
            raise HTTPException(400, "A GraphQL request, and its variables, are JSON objects.")
        return value or {}

    def encode_json(self, data: object) -> bytes:
        return orjson.dumps(data)

    async def execute_single(self, *args: Any, **kwargs: Any) -> ExecutionResult:
        result = await super().execute_single(*args, **kwargs)
        if result.errors:
            result.errors = explained(result.errors, kwargs["request_data"].variables or {})
        return result

    async def process_result(
        self, request: Request, result: ExecutionResult
    ) -> GraphQLHTTPResponse:
        response: GraphQLHTTPResponse = {"data": result.data}
        if result.errors:
            response["errors"] = [coded(error) for error in result.errors]
        return response


def _refused(refusal: Refusal) -> Response:
    body = orjson.dumps({"errors": [as_error(refusal)]})
    return Response(body, refusal.code.status, media_type="application/json")
