"""What callers get back: slotted dataclasses, which cost far less to build than models."""

from collections.abc import Mapping
from dataclasses import dataclass, make_dataclass
from typing import Annotated, Any, ClassVar, TypeVar, dataclass_transform

from pydantic import ConfigDict, Field, GetJsonSchemaHandler
from pydantic_core import CoreSchema

from tableref.core.model import Schema, camel, documented

T = TypeVar("T")

Secret = Annotated[T, Field(json_schema_extra={"x-withheld": True})]
"""An encounter may withhold it from a player, so it is nullable on the wire."""

Public = Annotated[T, Field(json_schema_extra={"x-withheld": False})]
"""A number in an outcome that gives no statistic away, such as the rounds fired."""


def about(*fields: str) -> Any:
    """Marks a part of an outcome that tells only of the combatants in these fields: those of its
    own record, or else of the action. A record in such a field stands for its `target` or `id`."""
    return Field(json_schema_extra={"x-about": list(fields)})


OfActor = Annotated[T, about("actor")]
OfTarget = Annotated[T, about("target")]
Theirs = Annotated[T, about()]
"""In a record such as a wound, what befell the combatant whom the field that holds it is about."""

Owner = Annotated[T, Field(json_schema_extra={"x-owner": True})]
"""In state that one combatant keeps about another, the id of that other. While they are hidden, a
player sees only this and the `Public` fields beside it."""


@dataclass_transform(kw_only_default=True)
def record(cls: type[T]) -> type[T]:
    return dataclass(slots=True, kw_only=True)(cls)


@dataclass_transform()
def frequent_record(cls: type[T]) -> type[T]:
    """One of which an answer has dozens. Arguments by position build it in half the time."""
    return dataclass(slots=True)(cls)


def derived(
    name: str,
    base: type[T],
    types: Mapping[str, Any],
    docs: Mapping[str, str] | None = None,
    doc: str | None = None,
) -> type[T]:
    """A record like `base`, with fields added or given the types of one action or ruleset."""
    namespace = {"__doc__": doc or base.__doc__, "__field_docs__": docs or {}}
    kw_only = all(field.kw_only for field in getattr(base, "__dataclass_fields__", {}).values())
    made = make_dataclass(
        name, list(types.items()), bases=(base,), namespace=namespace, kw_only=kw_only, slots=True
    )
    made.__module__ = __name__
    return made


class Record:
    """Output. Declare one with `@record`, and give every field a docstring."""

    __slots__ = ()
    __pydantic_config__ = ConfigDict(
        alias_generator=camel,
        serialize_by_alias=True,
        json_schema_serialization_defaults_required=True,
    )

    @classmethod
    def __get_pydantic_json_schema__(
        cls, core: CoreSchema, handler: GetJsonSchemaHandler
    ) -> Schema:
        return documented(cls, core, handler)


class Outcome(Record):
    """What came of an action, or a part of that. Its numbers are `Secret` unless marked."""

    __slots__ = ()
    odds_over: ClassVar[tuple[str, ...]] = ()
    """The fields that odds are given for: flags, enums, strings and whole numbers."""
    public_odds: ClassVar[tuple[str, ...]] = ()
    """Those that the actor's own roll decides, so that a hidden foe does not withhold them."""

    @classmethod
    def __get_pydantic_json_schema__(
        cls, core: CoreSchema, handler: GetJsonSchemaHandler
    ) -> Schema:
        schema = documented(cls, core, handler)
        for field in handler.resolve_ref_schema(schema)["properties"].values():
            kinds = {option.get("type") for option in field.get("anyOf", [field])}
            if kinds & {"integer", "number"}:
                field.setdefault("x-withheld", True)
        return schema
