"""Turns JSON into a model, or into a refusal that names the field and what would be accepted."""

from collections.abc import Mapping, Sequence
from json import detect_encoding
from typing import Any, TypeVar

import orjson
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tableref.core.errors import (
    Code,
    Invalid,
    Misfit,
    Refusal,
    Unknown,
    clipped,
    nearest,
    one_of,
)
from tableref.core.model import Model, Schema
from tableref.core.schemas import input_schemas
from tableref.core.text import Text, Words

M = TypeVar("M", bound=Model)

MOST_NESTING = 32
_MOST_REPORTED = 20


def decode(body: bytes | str) -> Any:
    """JSON text as Python values. Bytes may be UTF-8, -16 or -32, with or without a BOM."""
    try:
        if isinstance(body, bytes) and (encoding := detect_encoding(body)) != "utf-8":
            body = body.decode(encoding)
        return orjson.loads(body)
    except UnicodeDecodeError:
        raise Refusal(Code.MALFORMED_REQUEST, _NOT_UNICODE, accepted=_JSON) from None
    except orjson.JSONDecodeError as error:
        words = _NOT_JSON(why=error.msg, line=error.lineno, column=error.colno)
        raise Refusal(Code.MALFORMED_REQUEST, words, accepted=_JSON) from None


def read(model: type[M], data: object) -> M:
    """Validate wire data: camelCase names only, and null as good as leaving a field out."""
    try:
        return model.model_validate(data, by_name=False)
    except ValidationError:
        pass
    try:
        return model.model_validate(_without_nulls(data, MOST_NESTING), by_name=False)
    except ValidationError as error:
        details = [d for d in error.errors() if d["type"] != "default_factory_not_called"]
    # A misspelled field also shows as a missing one, and the misspelling is the better clue.
    details.sort(key=lambda detail: detail["type"] != "extra_forbidden")
    first, *others = (_refusal(model, detail) for detail in details[:_MOST_REPORTED])
    first.others = others
    if isinstance(data, Mapping) and data.get("lang") == "ru":
        first.lang = "ru"
    try:
        raise first
    finally:
        del first  # Or it and this frame would keep each other, and the data, alive.


def field_path(location: Sequence[int | str]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{clipped(step)}" for step in location)
    return "".join(steps).removeprefix(".")


def _without_nulls(value: object, depth: int) -> object:
    if depth < 0:
        raise Refusal(Code.MALFORMED_REQUEST, _TOO_DEEP(most=MOST_NESTING))
    if isinstance(value, Mapping):
        return {k: _without_nulls(v, depth - 1) for k, v in value.items() if v is not None}
    if isinstance(value, list | tuple):
        return [_without_nulls(item, depth - 1) for item in value]
    return value


def _refusal(model: type[Model], detail: ErrorDetails) -> Refusal:
    location, given = detail["loc"], detail["input"]
    field = field_path(location) or None
    if isinstance(misfit := detail.get("ctx", {}).get("error"), Misfit):
        refusal = misfit.refusal
        refusal.field = ".".join(filter(None, [field, refusal.field])).replace(".[", "[") or None
        return refusal
    if detail["type"] == "extra_forbidden":
        known = _schema_at(model, location[:-1]).get("properties", {})
        return Unknown(_FIELD, str(location[-1]), known, field, Code.UNKNOWN_FIELD, _NO_FIELDS)
    schema = _schema_at(model, location)
    if detail["type"] == "missing":
        return Refusal(Code.MISSING_FIELD, _MISSING, field=field, accepted=_accepted(schema))
    refusal = Invalid(_WONT_DO(value=_quoted(given)), field, _accepted(schema))
    if isinstance(given, str):
        refusal.suggestion = nearest(given, schema.get("enum", ()))
    return refusal


def _schema_at(model: type[Model], location: Sequence[int | str]) -> Schema:
    known = input_schemas(model)
    schema = known.of(model)
    for step in location:
        inner = (
            schema.get("items") if isinstance(step, int) else schema.get("properties", {}).get(step)
        )
        if inner is None:
            break
        schema = known.bare(inner)
    return schema


def _accepted(schema: Schema) -> Words:
    match schema:
        case {"enum": names}:
            return one_of(names)
        case {"type": "integer", "minimum": low, "maximum": high}:
            return _WHOLE(low=low, high=high)
        case {"type": "number", "minimum": low, "maximum": high}:
            return _NUMBER(low=low, high=high)
        case {"type": "string", "maxLength": high}:
            return _TEXT(low=schema.get("minLength", 0), high=high)
        case {"type": "array", "maxItems": high}:
            return _LIST(low=schema.get("minItems", 0), high=high)
        case {"type": "boolean"}:
            return _FLAG
        case {"properties": fields}:
            return _OBJECT(fields=one_of(list(fields)))
    return str(schema.get("description", "")).removesuffix(".")


def _quoted(value: object) -> Words:
    if isinstance(value, list | tuple):
        return _A_LIST(count=len(value))
    if isinstance(value, Mapping):
        return _AN_OBJECT
    try:
        return clipped(orjson.dumps(value).decode())
    except orjson.JSONEncodeError:
        return _THIS_VALUE


_FIELD = Text("field", "поле")
_NO_FIELDS = Text("leaving it out, as no fields go here", "убрать его, так как полей здесь нет")
_NOT_JSON = Text(
    "This is not JSON: {why} (line {line}, column {column}).",
    "Это не JSON: {why} (строка {line}, столбец {column}).",
)
_NOT_UNICODE = Text("This is not Unicode text.", "Это не текст в Юникоде.")
_JSON = Text("a JSON object in UTF-8", "объект JSON в кодировке UTF-8")
_TOO_DEEP = Text("The JSON is nested over {most} deep.", "Вложенность JSON больше {most}.")
_MISSING = Text("This field is required.", "Это поле обязательно.")
_WONT_DO = Text("Cannot take {value}.", "Нельзя принять {value}.")
_A_LIST = Text(
    "a list of {count:item|items}", "список, в котором {count:элемент|элемента|элементов}"
)
_AN_OBJECT = Text("an object", "объект")
_THIS_VALUE = Text("this value", "это значение")
_WHOLE = Text("a whole number from {low} to {high}", "целое число от {low} до {high}")
_NUMBER = Text("a number from {low} to {high}", "число от {low} до {high}")
_TEXT = Text("text of {low} to {high} characters", "текст длиной от {low} до {high} знаков")
_LIST = Text("a list of {low} to {high} items", "список длиной от {low} до {high}")
_FLAG = Text("true or false", "true или false")
_OBJECT = Text("an object with the fields {fields}", "объект с полями {fields}")
