"""A root field for each operation."""

import asyncio
import inspect
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

import orjson
import strawberry
from strawberry.tools import create_type
from strawberry.types.field import StrawberryField
from strawberry.types.scalar import ScalarDefinition

from tableref.api.caller import Call, Caller, perform
from tableref.api.graphql.inputs import as_json
from tableref.api.graphql.state import is_large_state, with_state_opened
from tableref.api.graphql.types import Types, described
from tableref.api.headers import header_value, opening_token
from tableref.api.hosting.visit import LARGE_BYTES
from tableref.api.operation import Operation
from tableref.api.operations import OPERATIONS, api_schemas
from tableref.core.errors import Refusal
from tableref.core.model import Model
from tableref.core.reading import read
from tableref.core.request import Request
from tableref.core.schemas import is_nullable
from tableref.encounters.access import hashed
from tableref.library import to_json

_ROOTS = {
    "query": "Rulings, odds, catalogues, tables and encounters. None of these changes anything.",
    "mutation": "Changes to encounters.",
    "subscription": "Live updates of encounters.",
}


@dataclass(frozen=True, kw_only=True)
class Roots:
    query: type
    mutation: type
    subscription: type
    scalars: dict[object, ScalarDefinition]


@cache
def build_roots() -> Roots:
    schemas = api_schemas()
    operations = [operation for operation in OPERATIONS if operation.in_graphql]
    with_state = {
        schemas.names[kind]: operation.tag
        for operation in operations
        if operation.request and issubclass(operation.request, Request)
        for kind in (operation.request, operation.answer)
        if "combatants" in schemas.of(kind)["properties"]
    }
    types = Types(schemas, with_state)
    query, mutation, subscription = (
        create_type(
            root.capitalize(),
            [_field(operation, types) for operation in operations if operation.root == root],
            description=description,
        )
        for root, description in _ROOTS.items()
    )
    return Roots(query=query, mutation=mutation, subscription=subscription, scalars=types.scalars)


async def _answer(operation: Operation, info: strawberry.Info, given: dict[str, Any]) -> Any:
    caller: Caller = info.context["caller"]
    visit = caller.visit
    state = (given.get("request") or {}).get("state") or ""
    visit.require_caller()
    if visit.is_large or (state and is_large_state(state)):
        visit.end_turn(visit.shares.large_reads)  # Turns are taken in one order.
        await visit.take_turn(visit.shares.large_requests)
        call = await visit.shares.queries.run(visit, _call, operation, info, given)
    else:
        call = _call(operation, info, given)
    answer = await perform(operation, call)
    return answer if isinstance(answer, dict) else to_json(answer)


def _call(operation: Operation, info: strawberry.Info, given: dict[str, Any]) -> Call:
    request = None
    if operation.request:
        data = as_json(given).get("request") or {}
        if aside := info.context.get("custom_rules"):
            aside.put_back(data, info._raw_info.field_nodes[0].arguments)
        if issubclass(operation.request, Request):
            data = with_state_opened(operation.tag, data)
        elif "ruleset" in operation.request.model_fields:
            data["ruleset"] = operation.ruleset
        request = read(operation.request, data)
    arguments = None
    if operation.arguments:
        values = as_json({name: value for name, value in given.items() if name != "request"})
        arguments = read(operation.arguments, _with_headers(operation.arguments, values, info))
    return Call(info.context["caller"], arguments, request)


def _with_headers(model: type[Model], values: dict[str, Any], info: strawberry.Info) -> Any:
    """What REST takes in a header may come as an argument, in the same header, or in the payload
    that opens a WebSocket."""
    fields, headers = model.model_fields, info.context["caller"].connection.headers
    if "token" in fields and values.get("token") is None:
        opening = info.context.get("connection_params")
        values["token"] = opening_token(opening) or header_value(headers, "Authorization")
    if "idempotency_key" in fields and values.get("idempotencyKey") is None:
        # One header stands for every mutation of its request, but not for a whole connection.
        key = header_value(headers, "Idempotency-Key")
        if key and info.context["caller"].connection.scope["type"] == "http":
            values["idempotencyKey"] = hashed(f"{key}\0{info.path.key}")
    return values


def _field(operation: Operation, types: Types) -> StrawberryField:
    async def answer_once(info: strawberry.Info, **given: Any) -> Any:
        try:
            return await _answer(operation, info, given)
        except Refusal as refusal:
            # It is kept until the last field has run, and must not keep this one's request.
            refusal.__traceback__ = refusal.__context__ = None
            await asyncio.sleep(0)
            raise

    async def answer_always(info: strawberry.Info, **given: Any) -> AsyncGenerator[Any]:
        visit = info.context["caller"].visit
        stream = await perform(operation, _call(operation, info, given))
        visit.end_turn()
        async with aclosing(stream.entries):
            async for entry in stream.entries:
                if entry:
                    if len(entry.text) > LARGE_BYTES:
                        await visit.take_turn(visit.shares.large_requests)
                    yield orjson.loads(entry.text)

    resolve: Any = answer_always if operation.root == "subscription" else answer_once
    parameters = [_parameter("info", strawberry.Info)]
    if operation.arguments:
        for name, field in api_schemas().of(operation.arguments)["properties"].items():
            argument = strawberry.argument(description=described(field), name=name)
            parameters.append(
                _parameter(
                    name, Annotated[types.annotation(field), argument], optional=is_nullable(field)
                )
            )
    if operation.request:
        argument = strawberry.argument(description="The same as the body of the REST call.")
        kind, optional = types.of(operation.request), not operation.needs_request
        parameters.append(
            _parameter(
                "request", Annotated[kind | None if optional else kind, argument], optional=optional
            )
        )
    # Nullable, so that one refused field does not take the others of its query with it.
    answer = types.of(operation.answer) | None
    resolve.__name__ = operation.name
    resolve.__signature__ = inspect.Signature(parameters, return_annotation=answer)
    return strawberry.field(
        resolve,
        name=operation.name,
        description=operation.description,
        is_subscription=operation.root == "subscription",
    )


def _parameter(name: str, annotation: Any, *, optional: bool = False) -> inspect.Parameter:
    default = strawberry.UNSET if optional else inspect.Parameter.empty
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default
    )
