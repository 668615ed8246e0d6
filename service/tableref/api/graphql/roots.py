"""A root field for each operation."""

import inspect
from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import Annotated, Any

import strawberry
from strawberry.tools import create_type
from strawberry.types.field import StrawberryField
from strawberry.types.scalar import ScalarDefinition

from tableref.api.caller import Call, perform
from tableref.api.graphql.state import with_state_opened
from tableref.api.graphql.types import Types, described
from tableref.api.operation import Operation
from tableref.api.operations import OPERATIONS, api_schemas
from tableref.core.reading import read
from tableref.core.request import Request
from tableref.core.schemas import is_nullable
from tableref.library import to_json


@dataclass(frozen=True, kw_only=True)
class Roots:
    query: type
    mutation: type | None = None
    subscription: type | None = None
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
    query = create_type(
        "Query",
        [_field(operation, types) for operation in operations],
        description="Rulings, odds, catalogues and tables. None of these stores anything.",
    )
    return Roots(query=query, scalars=types.scalars)


def _field(operation: Operation, types: Types) -> StrawberryField:
    async def resolve(info: strawberry.Info, **given: Any) -> dict[str, Any]:
        request = None
        if operation.request:
            data = _plain(given.pop("request"))
            if issubclass(operation.request, Request):
                data = with_state_opened(operation.tag, data)
            request = read(operation.request, data)
        arguments = operation.arguments and read(operation.arguments, _plain(given))
        return to_json(await perform(operation, Call(info.context["caller"], arguments, request)))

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
        parameters.append(_parameter("request", Annotated[types.of(operation.request), argument]))
    # Nullable, so that one refused field does not take the others of its query with it.
    answer = types.of(operation.answer) | None
    resolve.__name__ = operation.name
    resolve.__signature__ = inspect.Signature(parameters, return_annotation=answer)  # type: ignore[attr-defined]
    return strawberry.field(resolve, name=operation.name, description=operation.description)


def _parameter(name: str, annotation: Any, *, optional: bool = False) -> inspect.Parameter:
    default = strawberry.UNSET if optional else inspect.Parameter.empty
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default
    )


def _plain(value: Any) -> Any:
    """Coerced input as the JSON that REST would have been sent."""
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items() if item is not strawberry.UNSET}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value.value if isinstance(value, Enum) else value
