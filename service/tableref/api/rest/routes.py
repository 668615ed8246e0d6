"""A route for each operation."""

import re
from collections import defaultdict
from collections.abc import Iterable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableref.api.body import read_body
from tableref.api.caller import Call, Caller, perform
from tableref.api.operation import Operation
from tableref.api.operations import api_schemas
from tableref.api.services import Services
from tableref.core.errors import Refusal
from tableref.core.model import Model, Schema
from tableref.core.reading import decode, read
from tableref.core.schemas import adapter


def rest_routes(operations: Iterable[Operation], services: Services) -> list[Route]:
    by_path: dict[str, dict[str, Operation]] = defaultdict(dict)
    for operation in operations:
        if operation.in_rest:
            by_path[operation.path][operation.method] = operation
    return [_route(path, by_method, services) for path, by_method in by_path.items()]


def _route(path: str, by_method: dict[str, Operation], services: Services) -> Route:
    async def endpoint(http: Request) -> Response:
        operation = by_method["GET" if http.method == "HEAD" else http.method]
        arguments = operation.arguments and read(
            operation.arguments, _parameters(operation.arguments, http)
        )
        call = Call(Caller(services, http), arguments, await _request(operation, http))
        answer = await perform(operation, call)
        if operation.respond:
            return operation.respond(call, answer)
        return Response(adapter(operation.answer).dump_json(answer), media_type="application/json")

    return Route(path, endpoint, methods=list(by_method))


async def _request(operation: Operation, http: Request) -> Model | bytes | None:
    if operation.file_bytes:
        return await read_body(http, operation.file_bytes)
    return read(operation.request, decode(await read_body(http))) if operation.request else None


def _parameters(model: type[Model], http: Request) -> dict[str, object]:
    """Path and query parameters, each as the JSON type that its field has."""
    schemas = api_schemas()
    fields = schemas.of(model)["properties"]
    values: dict[str, object] = {}
    for name in http.query_params:
        schema = schemas.bare(fields.get(name, {}))
        try:
            values[name] = _typed(schema, http.query_params.getlist(name))
        except Refusal as refusal:
            refusal.field = name
            raise
    return values | http.path_params


def _typed(schema: Schema, texts: list[str]) -> object:
    kind = schema.get("type")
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
