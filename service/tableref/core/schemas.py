"""JSON Schema for models and records. OpenAPI, GraphQL and error messages are all made from it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from types import SimpleNamespace
from typing import Any, Literal

from pydantic import GetJsonSchemaHandler, GetPydanticSchema, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import CoreSchema, core_schema

from tableref.core.model import Schema, public_name
from tableref.core.notation import Notation

REF = "#/components/schemas/"
Mode = Literal["validation", "serialization"]


adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)

DESCRIBED_ONLY = GetPydanticSchema(
    lambda source, handler: core_schema.json_or_python_schema(
        handler(source),
        core_schema.any_schema(),
        serialization=core_schema.simple_ser_schema("any"),
    )
)
"""Marks JSON that is passed on as it is, and only described as a type."""


@dataclass(frozen=True)
class Scalar:
    """Marks a value that has no one JSON type: `Annotated[Any, Scalar(...)]`. GraphQL has no
    unions of plain values, so there it is a custom scalar."""

    name: str
    description: str
    types: tuple[str, ...]

    def __get_pydantic_json_schema__(self, _: CoreSchema, handler: GetJsonSchemaHandler) -> Schema:
        options = [{"type": kind} for kind in self.types]
        scalar = {"title": self.name, "description": self.description, "x-scalar": True}
        return {"x-define": {**scalar, "anyOf": options}}


@dataclass(frozen=True)
class Schemas:
    """Named definitions, and the name of each type that was asked for."""

    definitions: Mapping[str, Schema]
    names: Mapping[type, str]

    def of(self, kind: type) -> Schema:
        return self.definitions[self.names[kind]]

    def bare(self, schema: Schema) -> Schema:
        """What a field holds when it is not null, with any reference followed."""
        schema = without_null(schema)
        return self.definitions[name_in(schema)] if "$ref" in schema else schema


def schemas(inputs: Iterable[type] = (), outputs: Iterable[type] = ()) -> Schemas:
    """Input objects are named `…Input`, apart from whole requests."""
    definitions: dict[str, Schema] = {}
    names: dict[type, str] = {}
    sides: tuple[tuple[Mode, Iterable[type]], ...] = (
        ("validation", inputs),
        ("serialization", outputs),
    )
    for mode, kinds in sides:
        roots, document = TypeAdapter.json_schemas(
            [(kind, mode, adapter(kind)) for kind in dict.fromkeys(kinds)],
            ref_template=REF + "{model}",
            schema_generator=_Generator,
        )
        found = document.get("$defs", {})
        _name_scalars(found)
        renamed = {old: _name(definition, mode) for old, definition in found.items()}
        for node in nodes([*found.values(), *roots.values()]):
            if "$ref" in node:
                node["$ref"] = REF + renamed[name_in(node)]
        for old, definition in found.items():
            _allow_nulls(definition)
            definition["title"] = name = renamed[old]
            if definitions.setdefault(name, definition) != definition:
                raise TypeError(f"Two different types are named {name}")
        names |= {kind: name_in(root) for (kind, _), root in roots.items()}
    return Schemas(dict(sorted(definitions.items())), names)


def share(known: Schemas) -> None:
    """Use these wherever they will do. Schemas of its own cost a type 200 kB and some time."""
    _SHARED[:] = [known]


def input_schemas(model: type) -> Schemas:
    """Schemas that hold those of a whole request."""
    return next((known for known in _SHARED if model in known.names), None) or _own(model, True)


def output_schemas(kind: type) -> Schemas:
    """Schemas that hold those of any part of an answer."""
    name = public_name(kind)
    for known in _SHARED:
        if name in known.definitions:
            return Schemas(known.definitions, {kind: name})
    return _own(kind, False)


@cache
def _own(kind: type, is_input: bool) -> Schemas:
    return schemas([kind]) if is_input else schemas(outputs=[kind])


def name_in(reference: Schema) -> str:
    return str(reference["$ref"]).removeprefix(REF)


def is_nullable(schema: Schema) -> bool:
    return _NULL in schema.get("anyOf", ())


def without_null(schema: Schema) -> Schema:
    options = [option for option in schema.get("anyOf", ()) if option != _NULL]
    return options[0] if len(options) == 1 else schema


def nodes(value: object) -> Iterator[Schema]:
    """Every object within some JSON."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            yield value
            waiting += reversed(value.values())
        elif isinstance(value, list):
            waiting += reversed(value)


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def get_default_value(self, schema: core_schema.WithDefaultSchema) -> Any:
        return [] if schema.get("default_factory") is list else super().get_default_value(schema)

    def encode_default(self, dft: Any) -> Any:
        if dft is None or type(dft) in (bool, int, str):  # Pydantic would build a serializer.
            return dft
        if dft == ():
            return []
        return dft.written() if isinstance(dft, Notation) else super().encode_default(dft)

    def sort(self, value: Schema, parent_key: str | None = None) -> Schema:
        return value

    def _build_definitions_remapping(self) -> Any:
        """`schemas` names the definitions by their titles, so pydantic need not shorten its own
        names, which takes a fifth of its time."""
        return SimpleNamespace(remap_json_schema=lambda schema: schema)


def _name_scalars(definitions: dict[str, Schema]) -> None:
    """Give each `Scalar` one definition, in place of a copy at every use."""
    for definition in list(definitions.values()):
        for node in nodes(definition.get("properties")):
            if scalar := node.pop("x-define", None):
                definitions[scalar["title"]] = scalar
                node["$ref"] = REF + scalar["title"]


def _name(definition: Schema, mode: Mode) -> str:
    title: str = definition["title"]
    is_input = mode == "validation" and "properties" in definition
    return f"{title}Input" if is_input and not title.endswith("Request") else title


def _allow_nulls(definition: Schema) -> None:
    """In a request, null means "not given". In an answer it may mean "withheld"."""
    for name, field in definition.get("properties", {}).items():
        optional = name not in definition.get("required", ())
        if (optional or field.get("x-withheld")) and not is_nullable(field):
            kept = {key for key in field if key in _OF_THE_FIELD}
            inner = {key: field.pop(key) for key in list(field) if key not in kept}
            field["anyOf"] = [inner, _NULL]


_OF_THE_FIELD = (
    "description",
    "default",
    "x-withheld",
    "x-about",
    "x-owner",
    "x-ru-label",
    "x-ru-description",
)
_NULL = {"type": "null"}
_SHARED: list[Schemas] = []
