"""JSON held against the schemas of the types that it should have."""

from typing import Any

from tableref.core.model import Schema
from tableref.core.schemas import Schemas, name_in, output_schemas

_TYPES: dict[str, tuple[type, ...]] = {
    "null": (type(None),),
    "boolean": (bool,),
    "integer": (int,),
    "number": (int, float),
    "string": (str,),
    "array": (list,),
    "object": (dict,),
}


def fits(value: Any, kind: type) -> bool:
    """Whether JSON from a file, or from another version of the service, can go out as a type."""
    known = output_schemas(kind)
    return _fits(value, known.of(kind), known)


def _fits(value: Any, schema: Schema, known: Schemas) -> bool:
    if "$ref" in schema:
        return _fits(value, known.definitions[name_in(schema)], known)
    if "anyOf" in schema:
        return any(_fits(value, option, known) for option in schema["anyOf"])
    if "type" in schema and type(value) not in _TYPES[schema["type"]]:
        return False
    if "enum" in schema:
        return value in schema["enum"]
    if type(value) is int and schema.get("type") == "integer":
        return abs(value) < 2**31
    if "items" in schema:
        return all(_fits(item, schema["items"], known) for item in value)
    if fields := schema.get("properties"):
        return all(name in value for name in schema.get("required", ())) and all(
            name in fields and _fits(item, fields[name], known) for name, item in value.items()
        )
    return True
