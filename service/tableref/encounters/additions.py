"""What each stored type has gained since format 1.

An added field is stored only while it differs from its default, and is filled in again on reading.
So old data needs no migration, and an older release can open all that makes no use of new things.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

import orjson

from tableref.core.events import Json
from tableref.core.model import Schema, public_name
from tableref.core.schemas import Schemas, output_schemas
from tableref.rulesets.gurps.notation.damage import Damage

FORMAT_1: dict[str, frozenset[str]] = {
    name: frozenset(members.split())
    for name, members in orjson.loads((files(__package__) / "format-1.json").read_bytes()).items()
}
"""The fields of each type and the values of each enum. It never changes."""

_NEWER_TEXT: dict[str, Callable[[Any], bool]] = {
    public_name(Damage): lambda text: not Damage.parse(text).fits_format_1
}
"""For each notation that has gained words, whether a value uses one."""


@dataclass(frozen=True, slots=True)
class Additions:
    """The additions to one type. A list has those of its items."""

    names: frozenset[str] = frozenset()
    """The added fields or, for an enum, the added values."""
    defaults: Mapping[str, Any] = field(default_factory=dict)
    within: Mapping[str, "Additions"] = field(default_factory=dict)
    """For each field whose own type has any."""
    order: tuple[str, ...] = ()
    is_newer: Callable[[Any], bool] | None = None
    """For a notation, whether a value has added words."""

    def __bool__(self) -> bool:
        return bool(self.names or self.within or self.is_newer)

    def compact(self, value: Any) -> Any:
        """Some JSON as it is stored."""
        if isinstance(value, list):
            return [self.compact(item) for item in value] if self else value
        if not isinstance(value, dict):
            return value
        kept, defaults = dict(value), self.defaults
        for name in defaults.keys() & kept.keys():
            if kept[name] == defaults[name]:
                del kept[name]
        return self.in_fields(Additions.compact, kept)

    def complete(self, value: Any) -> Any:
        """Some stored JSON as this release would have answered it."""
        if isinstance(value, list):
            return [self.complete(item) for item in value] if self else value
        if not self or not isinstance(value, dict):
            return value
        filled = {**self.defaults, **value}
        ordered = {name: filled[name] for name in self.order if name in filled}
        return self.in_fields(Additions.complete, ordered | value)

    def in_fields(self, convert: "Convert", value: Json) -> Json:
        """Convert the fields that an object has, with none added or left out."""
        converted = dict(value)
        for name in self.within.keys() & value.keys():
            if value[name]:
                converted[name] = convert(self.within[name], value[name])
        return converted

    def used_by(self, value: Any) -> bool:
        """Whether some JSON holds anything that format 1 cannot."""
        if isinstance(value, list):
            return any(map(self.used_by, value))
        if not isinstance(value, dict):
            return bool(value and self.is_newer and self.is_newer(value)) or value in self.names
        for name in value.keys() & self.names:
            if value[name] != self.defaults.get(name, ...):
                return True
        # An added field at its default is not stored, whatever its type.
        for name in (self.within.keys() & value.keys()) - self.names:
            if value[name] and self.within[name].used_by(value[name]):
                return True
        return False


Convert = Callable[[Additions, Any], Any]
NO_ADDITIONS = Additions()


def holding(**fields: Additions) -> Additions:
    """For an object that has no type of its own."""
    return Additions(within={name: inner for name, inner in fields.items() if inner})


def _additions_to(kind: type) -> Additions:
    known = output_schemas(kind)
    return _additions(known.of(kind), known)


additions_to: Callable[[type], Additions] = cache(_additions_to)


def _additions(schema: Schema, known: Schemas) -> Additions:
    schema = known.bare(schema)
    if "items" in schema:
        return _additions(schema["items"], known)
    fields = schema.get("properties", {})
    names = frozenset(fields or schema.get("enum", ())) - FORMAT_1.get(
        schema.get("title", ""), set()
    )
    within = {name: _additions(inner, known) for name, inner in fields.items()}
    return Additions(
        names,
        {
            name: inner["default"]
            for name, inner in fields.items()
            if name in names and "default" in inner
        },
        {name: inner for name, inner in within.items() if inner},
        tuple(fields),
        _NEWER_TEXT.get(schema.get("title", "")),
    )
