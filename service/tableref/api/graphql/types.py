"""Strawberry types, made from the same JSON Schemas as the OpenAPI file.

They hold no data. Inputs arrive as dicts, to be validated once by pydantic as REST's are, and
fields are read from the JSON that REST would send.
"""

import json
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import cache
from typing import Any, NewType

import strawberry
from strawberry.annotation import StrawberryAnnotation
from strawberry.types import get_object_definition
from strawberry.types.field import StrawberryField
from strawberry.types.scalar import ScalarDefinition

from tableref.api.graphql.state import pack_state
from tableref.core.model import Schema, camel
from tableref.core.schemas import Schemas, is_nullable, name_in, without_null
from tableref.rulesets import RULESETS

_PLAIN: dict[str, type] = {"string": str, "integer": int, "number": float, "boolean": bool}
_STATE_IN = "The `state` of an earlier resolution, in place of `combatants`."
_STATE_OUT = "All the combatants as one opaque string. Give it to the next request as its `state`."


class Types:
    """Makes each type once, when it is first needed."""

    def __init__(self, schemas: Schemas, ruleset_of: Mapping[str, str]) -> None:
        self._schemas = schemas
        self._ruleset_of = ruleset_of  # For the names of the types that have a `state`.
        self._made: dict[str, Any] = {}
        self.scalars: dict[object, ScalarDefinition] = {}

    def of(self, kind: type) -> Any:
        return self._named(self._schemas.names[kind])

    def annotation(self, field: Schema) -> Any:
        inner = without_null(field)
        kind: Any
        if "$ref" in inner:
            kind = self._named(name_in(inner))
        elif inner["type"] == "array":
            kind = list[self.annotation(inner["items"])]  # type: ignore[misc]
        else:
            kind = _PLAIN[inner["type"]]
        return kind | None if is_nullable(field) else kind

    def _named(self, name: str) -> Any:
        if name not in self._made:
            self._made[name] = self._make(name, self._schemas.definitions[name])
        return self._made[name]

    def _make(self, name: str, schema: Schema) -> Any:
        description = schema["description"]
        if schema.get("x-scalar"):
            marker = NewType(name, object)  # type: ignore[misc]
            self.scalars[marker] = strawberry.scalar(name=name, description=description)
            return marker
        if "enum" in schema:
            members: Any = StrEnum(name, {value: value for value in schema["enum"]})  # type: ignore[misc]
            return strawberry.enum(members, description=description)
        return self._object(name, schema, is_input=name.endswith(("Input", "Request")))

    def _object(self, name: str, schema: Schema, *, is_input: bool) -> type:
        fields = {
            alias: self._field(field, is_input=is_input)
            for alias, field in schema["properties"].items()
            if "x-implied" not in field
        }
        if name in self._ruleset_of and is_input:
            fields["state"] = _plain_field(str | None, _STATE_IN)
        elif name in self._ruleset_of:
            fields["state"] = strawberry.field(
                _state(self._ruleset_of[name]), description=_STATE_OUT
            )
        empty = type(name, (), {"__doc__": "-"})
        made = strawberry.type(empty, is_input=is_input, description=schema["description"])
        # Given as attributes, the fields would make a dataclass, which is slow and is never used.
        definition = get_object_definition(made, strict=True)
        for alias, field in fields.items():
            field.python_name = field.graphql_name = alias
            field.origin = made
            definition.fields.append(field)
        if is_input:
            definition.from_input = lambda _, value, context: value
        return made

    def _field(self, field: Schema, *, is_input: bool) -> StrawberryField:
        if "x-outcome-of" in field:
            return strawberry.field(
                _by_kind,
                description=f"{field['description']} It stands under the action's name.",
                graphql_type=self._outcomes(field["x-outcome-of"]) | None,
            )
        description = described(field) if is_input else field["description"]
        return _plain_field(self.annotation(field), description)

    def _outcomes(self, ruleset: str) -> Any:
        """A field for each action, since same-named fields of a union's members would conflict."""
        name = f"{ruleset.capitalize()}Outcomes"
        if name not in self._made:
            fields = {
                _field_of(id): self._schemas.of(kind.resolution)["properties"]["outcome"]
                | {"description": f"The outcome, if the action was `{id}`."}
                for id, kind in sorted(RULESETS[ruleset].actions.items())
            }
            schema = {"description": "The outcome of one action of any kind.", "properties": fields}
            self._made[name] = self._object(name, schema, is_input=False)
        return self._made[name]


def _plain_field(kind: Any, description: str) -> StrawberryField:
    return StrawberryField(
        type_annotation=_resolved(kind), description=description, default=strawberry.UNSET
    )


@cache
def _resolved(kind: Any) -> StrawberryAnnotation:
    """Strawberry would work it out again for each field, several times over."""
    return StrawberryAnnotation(StrawberryAnnotation(kind).resolve())


def described(field: Schema) -> str:
    """An input's description. Defaults are applied by pydantic, so GraphQL only tells of them."""
    default = field.get("default")
    if default is None or default is False or isinstance(default, list | dict):
        return str(field["description"])
    return f"{field['description']} Default: `{json.dumps(default)}`."


def _state(ruleset: str) -> Callable[[Any], str]:
    def state(root: Any) -> str:
        return pack_state(ruleset, root["combatants"])

    return state


def _field_of(kind: str) -> str:
    return camel(kind.replace("-", "_"))


def _by_kind(root: Any) -> Any:
    return root["outcome"] and {_field_of(root["kind"]): root["outcome"]}
