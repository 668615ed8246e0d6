"""The OpenAPI 3.1 description of the REST routes."""

import gzip
import json
from collections import defaultdict
from functools import cache, partial
from typing import Any

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableref import __version__
from tableref.api.hosting.warm_up import Stage, WarmUp
from tableref.api.operation import Operation
from tableref.api.operations import OPERATIONS, api_schemas
from tableref.api.problem import Problem
from tableref.api.rest.caching import Document
from tableref.api.rest.links import add_links
from tableref.api.rest.problems import PROBLEM_JSON
from tableref.core.model import Schema
from tableref.core.schemas import REF, Schemas, without_null
from tableref.rulesets import RULESETS

_ABOUT = (
    "A referee for tabletop role-playing games. Declare an action, and get the ruling with every"
    " modifier and die, or its exact odds. In a request, null is the same as leaving a field out."
)
_NOT_OF_THE_VALUE = ("description", "x-ru-label", "x-ru-description", "x-header", "x-query")
_TOKEN = "encounterToken"


def openapi_text() -> str:
    schemas = api_schemas()
    paths: dict[str, Schema] = defaultdict(dict)
    shared: dict[tuple[str, str], list[Operation]] = defaultdict(list)
    for operation in OPERATIONS:
        if operation.in_rest:
            shared[operation.path, operation.method.lower()].append(operation)
    for (path, method), variants in shared.items():
        paths[path][method] = _operation(variants, schemas)
    add_links(paths)
    flattened = {schemas.names[op.arguments] for op in OPERATIONS if op.arguments}
    document = {
        "openapi": "3.1.0",
        "info": {
            "title": "tableref",
            "version": __version__,
            "description": _ABOUT,
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "security": [{}, {"apiKey": []}],
        "paths": paths,
        "x-ru-terms": {
            id: term.ru
            for ruleset in RULESETS.values()
            for id, term in sorted(ruleset.terms.items())
        },
        "components": {
            "schemas": {
                n: schema for n, schema in schemas.definitions.items() if n not in flattened
            },
            "securitySchemes": {
                _TOKEN: {
                    "type": "http",
                    "scheme": "bearer",
                    "description": "An encounter's GM token, or a player's.",
                },
                "apiKey": {
                    "type": "apiKey",
                    "in": "header",
                    "name": "X-API-Key",
                    "description": "A key from the service's operator, where they issue any.",
                },
            },
            "responses": {
                "Problem": {
                    "description": "The request got no answer, and changed nothing.",
                    "content": {PROBLEM_JSON: {"schema": _ref(schemas, Problem)}},
                }
            },
        },
    }
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"


def openapi_route(warm_up: WarmUp) -> Route:
    async def endpoint(request: Request) -> Response:
        await warm_up.until(Stage.SCHEMAS)
        zipped = "gzip" in request.headers.get("accept-encoding", "")
        return (await to_thread.run_sync(partial(openapi_document, zipped=zipped))).response_to(
            request.scope
        )

    return Route("/openapi.json", endpoint)


@cache
def openapi_document(*, zipped: bool) -> Document:
    """It runs to megabytes, and the playground asks for it at every load."""
    headers = {"Vary": "Accept-Encoding, Origin", "Cache-Control": "no-cache"}
    if zipped:
        return Document(_zipped(), "application/json", headers | {"Content-Encoding": "gzip"})
    return Document(gzip.decompress(_zipped()), "application/json", headers)


@cache
def _zipped() -> bytes:
    return gzip.compress(openapi_text().encode(), 6, mtime=0)


def _operation(variants: list[Operation], schemas: Schemas) -> Schema:
    """A route that rulesets share takes and gives the types of any one of them."""
    operation = variants[0]
    descriptions = {variant.description: variant.ruleset for variant in variants}
    described: Schema = {
        "operationId": operation.rest_name,
        "tags": [operation.tag],
        "description": operation.description
        if len(descriptions) == 1
        else "\n\n".join(f"`{ruleset}`: {text}" for text, ruleset in descriptions.items()),
    }
    if operation.arguments:
        arguments = schemas.of(operation.arguments)
        described["parameters"] = []
        for name, field in arguments["properties"].items():
            required = name in arguments.get("required", ())
            parameter = _parameter(name, field, operation, schemas, required=required)
            header = field.get("x-header")
            if header == "Authorization":
                described["security"] = [{_TOKEN: []}, *([{}] if field.get("x-query") else [])]
            elif header:
                described["parameters"].append(parameter | {"name": header, "in": "header"})
            if not header or field.get("x-query"):
                described["parameters"].append(parameter)
    if operation.file_bytes:
        described["requestBody"] = {
            "required": True,
            "content": {
                "application/octet-stream": {"schema": {"type": "string", "format": "binary"}}
            },
        }
    elif operation.request:
        content = {"schema": _any_of(schemas, [variant.request for variant in variants])}
        if operation.example:
            content["example"] = operation.example
        described["requestBody"] = {
            "required": operation.needs_request,
            "content": {"application/json": content},
        }
    described["responses"] = {
        str(operation.status): {
            "description": schemas.of(operation.answer)["description"],
            "content": {
                "application/json": {
                    "schema": _any_of(schemas, [variant.answer for variant in variants])
                }
            },
        },
        "4XX": {"$ref": "#/components/responses/Problem"},
        "5XX": {"$ref": "#/components/responses/Problem"},
    }
    if operation.amend_openapi:
        operation.amend_openapi(described)
    return described


def _parameter(
    name: str, field: Schema, operation: Operation, schemas: Schemas, *, required: bool
) -> Schema:
    schema = {
        key: value for key, value in without_null(field).items() if key not in _NOT_OF_THE_VALUE
    }
    if field.get("default") is not None:
        schema["default"] = field["default"]
    bare = schemas.bare(field)
    is_json = schemas.bare(bare.get("items", bare)).get("type") == "object"
    return {
        "name": name,
        "in": "path" if f"{{{name}}}" in operation.path else "query",
        "required": required,
        "description": field["description"],
        **(
            {"content": {"application/json": {"schema": schema}}} if is_json else {"schema": schema}
        ),
    }


def _ref(schemas: Schemas, kind: type) -> Schema:
    return {"$ref": REF + schemas.names[kind]}


def _any_of(schemas: Schemas, kinds: list[Any]) -> Schema:
    options = [_ref(schemas, kind) for kind in dict.fromkeys(kinds)]
    return options[0] if len(options) == 1 else {"anyOf": options}
