"""A route for each operation."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, Literal

from starlette.datastructures import Headers, QueryParams
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from tableref.api.body import read_body, send_large
from tableref.api.caller import Call, Caller, perform
from tableref.api.headers import UNCACHED, header_value
from tableref.api.hosting.batches import join_a_batch, next_stage
from tableref.api.hosting.serializers import build_types
from tableref.api.hosting.visit import LARGE_BYTES
from tableref.api.hosting.warm_up import Stage
from tableref.api.operation import Operation
from tableref.api.operations import api_schemas
from tableref.api.operations.choice import Wording
from tableref.api.rest.events import version_and_stamp
from tableref.api.services import Services
from tableref.core.errors import Code, Invalid, Refusal, clipped
from tableref.core.model import Model, Schema
from tableref.core.reading import decode, read
from tableref.core.ruleset import Ruleset
from tableref.core.schemas import adapter
from tableref.core.text import Text
from tableref.encounters.access import ruleset_of
from tableref.encounters.state import dumps
from tableref.rulesets import RULESETS

_LONGEST_REMEMBERED = 300


def rest_routes(operations: Iterable[Operation], services: Services) -> list[Route]:
    by_path: dict[str, list[Operation]] = defaultdict(list)
    for operation in operations:
        if operation.in_rest:
            by_path[_pattern(operation)].append(operation)
    # Routes are tried in order, so those that serve the most operations come first.
    paths = sorted(by_path, key=lambda path: "{kind}" not in path)
    return [
        Route(path, _Endpoint(by_path[path], services), methods={op.method for op in by_path[path]})
        for path in paths
    ]


def _pattern(operation: Operation) -> str:
    path = operation.path.replace("{combatantId}", "{combatantId:path}")  # An id may hold a slash.
    return path.replace(f"/actions/{operation.kind}", "/actions/{kind}") if operation.kind else path


class _Endpoint:
    """Plain ASGI: the gate already turns errors into responses."""

    def __init__(self, operations: list[Operation], services: Services) -> None:
        self._known = {(op.method, op.ruleset, op.kind): op for op in operations}
        self._services = services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        http = Request(scope, receive)
        method = "GET" if scope["method"] == "HEAD" else scope["method"]
        operation, body = self._known.get((method, None, None)), None
        if operation is None:
            if "id" in http.path_params:
                ruleset = ruleset_of(http.path_params["id"])
            else:
                ruleset = _named_ruleset(body := await read_body(http))
            kind = http.path_params.get("kind")
            operation = self._known[method, ruleset.id, kind and ruleset.find_action(kind).id]
        if not self._services.warm_up.ready:
            build_types([operation])
            if operation.arguments or operation.root != "query":
                await self._services.warm_up.until(Stage.SCHEMAS)
        if scope["query_string"] and method == "POST" and not operation.arguments:
            _require_no_parameters(http.query_params)
        arguments = operation.arguments and _arguments(operation.arguments, scope)
        request = await _request(operation, http, body) if method != "GET" else None
        call = Call(Caller(self._services, http), arguments, request)
        if request is not None:
            await join_a_batch()
        answer, visit = await perform(operation, call), call.caller.visit
        response = (
            operation.respond(call, answer) if operation.respond else _json(operation, answer)
        )
        if visit.turns or len(getattr(response, "body", b"")) > LARGE_BYTES:
            # With no pause, in which hundreds could be made before one is counted.
            del answer, call, request, body
            await send_large(visit, response, scope, receive, send)
        else:
            await next_stage()
            await response(scope, receive, send)


def _json(operation: Operation, answer: Any) -> Response:
    if isinstance(answer, dict):
        return Response(dumps(answer), operation.status, UNCACHED, "application/json")
    return Response(adapter(operation.answer).dump_json(answer), media_type="application/json")


def _require_no_parameters(query: QueryParams) -> None:
    for name in query:
        raise Refusal(
            Code.UNKNOWN_FIELD, _NO_PARAMETERS, field=clipped(name), accepted=_IN_THE_BODY
        )


def _named_ruleset(body: bytes) -> Ruleset[Any, Any]:
    data = decode(body)
    named = (
        {"ruleset": data.get("ruleset"), "lang": data.get("lang")}
        if isinstance(data, dict)
        else data
    )
    return RULESETS[read(_Named, named).ruleset]


class _Named(Wording):
    """The part of a request that says how the rest is to be read."""

    ruleset: Literal[tuple(RULESETS)]  # type: ignore[valid-type]
    """The id of a ruleset."""


async def _request(operation: Operation, http: Request, body: bytes | None) -> Model | bytes | None:
    if operation.file_bytes:
        return await read_body(http, operation.file_bytes)
    if operation.request is None:
        return None
    body = body or await read_body(http)
    return read(operation.request, decode(body) if body or operation.needs_request else {})


def _arguments(model: type[Model], scope: Scope) -> Model:
    query, path = scope["query_string"], scope["path_params"]
    if len(query) + len(scope["path"]) <= _LONGEST_REMEMBERED and not _reads_headers(model):
        return _arguments_at(model, query, *path.items())
    return read(model, _parameters(model, QueryParams(query), path, Headers(scope=scope)))


@lru_cache(maxsize=512)
def _arguments_at(model: Any, query: bytes, *path: tuple[str, str]) -> Model:
    """Models are frozen, so one address can give all its callers the same."""
    arguments: Model = read(model, _parameters(model, QueryParams(query), dict(path), {}))
    return arguments


@cache
def _reads_headers(model: Any) -> bool:
    return any("x-header" in field for field in api_schemas().of(model)["properties"].values())


def _parameters(
    model: type[Model], query: QueryParams, path: Mapping[str, str], headers: Mapping[str, str]
) -> dict[str, object]:
    """Path, query and header parameters, each as the JSON type that its field has."""
    schemas = api_schemas()
    fields = schemas.of(model)["properties"]
    values: dict[str, object] = {}
    for name in query:
        field = fields.get(name, {})
        if "x-header" in field and not field.get("x-query"):
            raise Invalid(_IN_A_HEADER, name, field["x-header"])
        try:
            values[name] = _typed(schemas.bare(field), query.getlist(name))
        except Refusal as refusal:
            refusal.field = name
            raise
    for name, field in fields.items():
        if name in path:
            values[name] = path[name]
        elif "x-header" in field and (text := header_value(headers, field["x-header"])):
            if field["x-header"] == "Last-Event-ID":  # It overrides both of the URL's.
                text, values["stamp"] = version_and_stamp(text)
            values[name] = _typed(schemas.bare(field), [text])
    return values


def _typed(schema: Schema, texts: list[str]) -> object:
    kind = schema.get("type")
    if kind == "array" and len(texts) == 1 and texts[0].lstrip().startswith(("[", "{")):
        return decode(texts[0])
    if kind == "array":
        return [item for text in texts for item in text.split(",") if item]
    if len(texts) > 1:
        return texts
    if kind == "object":
        return decode(texts[0])
    if kind == "integer" and re.fullmatch(r"-?[0-9]{1,18}", texts[0]):
        return int(texts[0])
    if kind == "boolean":
        return {"true": True, "false": False}.get(texts[0], texts[0])
    return texts[0]


_NO_PARAMETERS = Text("This call takes no query parameters.", "У этого вызова нет параметров.")
_IN_THE_BODY = Text("fields in the JSON body", "поля в теле JSON")
_IN_A_HEADER = Text("This goes in a header.", "Это передаётся в заголовке.")
