"""What callers send: frozen, bounded pydantic models with camelCase names."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    StrictBool,
    StringConstraints,
)
from pydantic_core import CoreSchema, core_schema

from tableref.core.docstrings import english, field_docs, russian, russian_of_field

T = TypeVar("T")
Schema = dict[str, Any]

MOST_COMBATANTS = 200

_new = object.__new__
# Every event copies a combatant, and the slots' own setters are quicker than `object.__setattr__`.
_set_values = vars(BaseModel)["__dict__"].__set__
_set_given = vars(BaseModel)["__pydantic_fields_set__"].__set__
_set_extra = vars(BaseModel)["__pydantic_extra__"].__set__
_set_private = vars(BaseModel)["__pydantic_private__"].__set__


@cache
def camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


def public_name(cls: type) -> str:
    """A type's name in both schemas: its class name, after its ruleset's if it has one."""
    if name := vars(cls).get("__public_name__"):
        return str(name)
    match cls.__module__.split("."):
        case [_, "rulesets", ruleset, *_]:
            return ruleset.capitalize() + cls.__name__
    return cls.__name__


def documented(cls: type, core: CoreSchema, handler: GetJsonSchemaHandler) -> Schema:
    """The JSON Schema of `cls`, named and described from its source."""
    schema = handler(core)
    definition = handler.resolve_ref_schema(schema)
    definition.update(title=public_name(cls), description=english(cls.__doc__))
    properties = definition.get("properties", {})
    docs = field_docs(cls)
    for name, doc in docs.items():
        if camel(name) in properties:
            properties[camel(name)].update(_described(doc))
    if "enum" in definition and (values := {n: ru for n in docs if (ru := russian(docs[n]))}):
        definition["x-ru-values"] = values
    return schema


@cache
def _described(doc: str) -> Schema:
    label, description = russian_of_field(doc)
    in_russian = {"x-ru-label": label, "x-ru-description": description} if label else {}
    return {"description": english(doc), **in_russian}


class Model(BaseModel):
    """Input. Every field has a docstring, and every list, string and number a bound."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        alias_generator=camel,
        validate_by_name=True,
        serialize_by_alias=True,
        defer_build=True,
    )

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed."""
        return self._with(changes)

    def _with(self, changes: dict[str, object]) -> Self:
        # What `model_copy` does, less the extras and private attributes that no model here has.
        copy = _new(type(self))
        _set_values(copy, self.__dict__ | changes)
        _set_given(copy, self.__pydantic_fields_set__.union(changes))
        _set_extra(copy, None)
        _set_private(copy, None)
        return copy

    def __eq__(self, other: object) -> bool:
        """By value alone, whichever fields were given."""
        return type(other) is type(self) and self.__dict__ == other.__dict__

    @classmethod
    def __get_pydantic_json_schema__(
        cls, core: CoreSchema, handler: GetJsonSchemaHandler
    ) -> Schema:
        return documented(cls, core, handler)


class Choice(StrEnum):
    """An enum whose values are its UPPER_SNAKE names. Any letter case is understood."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[str]) -> str:
        return name

    if not TYPE_CHECKING:
        # Pydantic reads it for every enum that it writes, and Enum's own goes through two calls.
        value = property(attrgetter("_value_"))

    @classmethod
    def aliases(cls) -> dict[str, str]:
        """Other accepted spellings, in UPPER_SNAKE, with the name that each stands for."""
        return {}

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, str):
            return None
        name = upper_snake(value)
        return cls.__members__.get(cls.aliases().get(name, name))

    @classmethod
    def __get_pydantic_json_schema__(
        cls, core: CoreSchema, handler: GetJsonSchemaHandler
    ) -> Schema:
        return documented(cls, core, handler)


class OpenChoice:
    """A `Choice` whose values are declared in many modules: `Annotated[Choice, TRAIT_NAMES]`."""

    def __init__(self, name: str, module: str, doc: str) -> None:
        self._name, self._module, self._doc = name, module, doc
        self._labels: dict[str, str] = {}

    def add(self, value: str, russian: str) -> None:
        if "enum" in vars(self):
            raise TypeError(f"{value} comes too late: a model that takes a {self._name} was built")
        self._labels[value] = f"ru: {russian}"

    @cached_property
    def enum(self) -> Any:
        values = {value: value for value in sorted(self._labels)}
        enum: Any = Choice(self._name, values, module=self._module)  # type: ignore[call-arg]
        enum.__doc__, enum.__field_docs__ = self._doc, self._labels
        return enum

    def __get_pydantic_core_schema__(self, _: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        return handler.generate_schema(self.enum)


def upper_snake(name: str) -> str:
    return "_".join(name.replace("-", " ").upper().split())


@dataclass(frozen=True)
class Whole:
    """Bounds for an int: `Annotated[int, Whole(0, 9)]`. Takes 3.0, as JSON does, but not true."""

    low: int
    high: int

    def __get_pydantic_core_schema__(self, _: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        exact = core_schema.int_schema(strict=True, ge=self.low, le=self.high)
        floating = core_schema.float_schema(strict=True, ge=self.low, le=self.high)
        return core_schema.union_schema(
            [exact, core_schema.chain_schema([floating, core_schema.int_schema()])],
            mode="left_to_right",
            custom_error_type="int_type",
            serialization=core_schema.simple_ser_schema("int"),
        )

    def __get_pydantic_json_schema__(self, _: CoreSchema, handler: GetJsonSchemaHandler) -> Schema:
        return {"type": "integer", "minimum": self.low, "maximum": self.high}


def real(low: float, high: float) -> object:
    """Bounds for a float: `Annotated[float, real(0, 100)]`."""
    return Field(strict=True, ge=low, le=high, allow_inf_nan=False)


def at_most(items: int, *, at_least: int | None = None) -> object:
    """Bounds for a list: `Annotated[tuple[Skill, ...], at_most(300)]`."""
    return Field(max_length=items, min_length=at_least, fail_fast=True)


class Reference(str):
    """A combatant's id inside an action. It is checked against the combatants before play."""

    __slots__ = ()


Flag = StrictBool
Id = Annotated[str, StringConstraints(min_length=1, max_length=100)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=200)]
KeyText = Annotated[str, StringConstraints(min_length=1, max_length=160)]
Location = Annotated[Id, AfterValidator(lambda name: upper_snake(name)[:100] or name)]
"""A part of a body. An open string, since bodies are data; any letter case is understood."""
Bonus = Annotated[int, Whole(-100, 100)]
CombatantId = Annotated[
    Id, AfterValidator(Reference), Field(json_schema_extra={"x-combatant": True})
]


class Keyed(Model):
    """Something that a combatant has several of. Events list only the ones that changed."""

    id: Id
    """A name of the caller's choice, unique within its list.
    ru: ID | Любое имя, не повторяющееся в этом списке."""
