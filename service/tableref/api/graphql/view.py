"""GraphQL over HTTP, as its specification has it, with the same coded errors as REST."""

from typing import Any

import orjson
from cachetools import LRUCache
from graphql import OperationType
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send
from strawberry.http.ides import get_graphql_ide_html

from tableref.api.body import read_body, send_large
from tableref.api.caller import Caller
from tableref.api.graphql.errors import JSON, Rejected, error_response, reported
from tableref.api.graphql.execution import Query, Run, prepare
from tableref.api.graphql.files import MOST_OVER_HTTP, one_by_one, with_files
from tableref.api.headers import quality
from tableref.api.hosting.visit import LARGE_BYTES, Visit, visit_of
from tableref.api.hosting.warm_up import Stage
from tableref.api.rest.problems import wrong_method
from tableref.api.services import Services
from tableref.core.errors import Code, Refusal
from tableref.core.reading import decode
from tableref.core.text import Text

GRAPHQL_JSON = "application/graphql-response+json; charset=utf-8"

_INTROSPECTION_BYTES = 8 * 1024 * 1024
_LONGEST_INTROSPECTION = 10_000


class GraphQLView:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._page = get_graphql_ide_html(graphql_ide="graphiql")
        # Editors ask for the whole schema every few seconds, and it never changes.
        self._introspections: LRUCache[tuple[str, str | None], bytes] = LRUCache(
            _INTROSPECTION_BYTES, getsizeof=lambda body: len(body) + 8 * _LONGEST_INTROSPECTION
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._services.warm_up.until(Stage.GRAPHQL)
        response = await self._respond(Request(scope, receive))
        if (
            (visit := visit_of(scope)).turns
            or isinstance(response, StreamingResponse)
            or len(response.body) > LARGE_BYTES
        ):
            await send_large(visit, response, scope, receive, send)
        else:
            await response(scope, receive, send)

    async def _respond(self, request: Request) -> Response:
        accept = request.headers.get("accept", "*/*")
        if _wants_page(request, accept):
            return HTMLResponse(self._page)
        caller, media_type = Caller(self._services, request), _media_type(accept)
        try:
            query = Query.of(await _parameters(request))
            run = await prepare(query, {"caller": caller})
            if run.kind is OperationType.SUBSCRIPTION:
                raise Refusal(Code.MALFORMED_REQUEST, _NO_STREAM, accepted=_A_SOCKET)
            if run.kind is OperationType.MUTATION and request.method != "POST":
                raise wrong_method(request.method, "POST")
            answer = await self._answer(query, run, caller.visit)
            pieces = with_files(answer, caller, MOST_OVER_HTTP)
        except Rejected as rejected:
            # Clients that know only application/json expect errors to come with a 200.
            body = orjson.dumps({"errors": reported(rejected.errors, caller.visit)})
            return Response(body, 200 if media_type == JSON else 400, media_type=media_type)
        except Refusal as refusal:
            caller.visit.code = refusal.code
            return error_response(refusal, media_type)
        if len(pieces) == 1:
            return Response(answer, media_type=media_type)
        length = {"content-length": str(sum(map(len, pieces)))}
        return StreamingResponse(one_by_one(pieces), headers=length, media_type=media_type)

    async def _answer(self, query: Query, run: Run, visit: Visit) -> bytes:
        key = (query.text, query.operation_name)
        is_constant = run.roots == ["__schema"] and not query.variables
        if is_constant and (body := self._introspections.get(key)):
            return body
        result = await run.answer()
        if result.errors:
            return orjson.dumps({"data": result.data, "errors": reported(result.errors, visit)})
        body = orjson.dumps({"data": result.data})
        fits = len(query.text) < _LONGEST_INTROSPECTION and len(body) < _INTROSPECTION_BYTES // 2
        if is_constant and fits:
            self._introspections[key] = body
        return body


def _wants_page(request: Request, accept: str) -> bool:
    return (
        request.method in ("GET", "HEAD")
        and "query" not in request.query_params
        and ("text/html" in accept or "*/*" in accept)
    )


def _media_type(accept: str) -> str:
    if "graphql-response" not in accept:
        return JSON
    newer = quality(accept, "application/graphql-response+json")
    older = quality(accept, "application/json")
    return GRAPHQL_JSON if newer > 0 and newer >= older else JSON


async def _parameters(request: Request) -> Any:
    if request.method in ("GET", "HEAD"):
        given: dict[str, Any] = dict(request.query_params)
        for name in ("variables", "extensions"):
            given[name] = decode(given[name]) if given.get(name) else None
        return given
    if request.method != "POST":
        raise wrong_method(request.method, "GET, HEAD, POST")
    body = await read_body(request)
    content_type = request.headers.get("content-type", "").partition(";")[0]
    if content_type.strip().lower() != "application/json":
        raise Refusal(
            Code.UNSUPPORTED_MEDIA_TYPE,
            _NOT_JSON,
            field="Content-Type",
            accepted="application/json",
        )
    return decode(body)


_NOT_JSON = Text("A GraphQL request is sent as JSON.", "Запрос GraphQL передаётся в виде JSON.")
_NO_STREAM = Text("A subscription does not run over HTTP.", "Подписка не работает через HTTP.")
_A_SOCKET = Text("a WebSocket to /graphql", "WebSocket по адресу /graphql")
