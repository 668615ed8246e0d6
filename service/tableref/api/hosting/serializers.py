"""Builds the validators and serializers of all operations, parts before wholes.

pydantic reuses a part that is already built. Otherwise each of hundreds of requests and answers
gets its own copy of the combatant and the rolls, which doubles a worker's memory and start-up.
"""

from collections.abc import Iterable
from functools import cache
from types import GenericAlias
from typing import Any, cast, get_args, get_type_hints

from pydantic import BaseModel
from pydantic_core import SchemaValidator, core_schema

from tableref.api.operation import Operation
from tableref.core.record import Record
from tableref.core.schemas import adapter

_TAKES_NOTHING = SchemaValidator(core_schema.none_schema())


def build_types(operations: Iterable[Operation]) -> None:
    for operation in operations:
        for kind in (operation.arguments, operation.request, operation.answer):
            _build_within(kind)


def _build_within(annotation: object) -> None:
    for part in get_args(annotation):
        _build_within(part)
    if type(annotation) is not GenericAlias and isinstance(annotation, type):
        _build(annotation)


@cache
def _build(kind: Any) -> None:
    if issubclass(kind, BaseModel):
        for field in kind.model_fields.values():
            _build_within(field.annotation)
        kind.model_rebuild()
    elif issubclass(kind, Record):
        for annotation in get_type_hints(kind).values():
            _build_within(annotation)
        # Where pydantic looks for what it has built of its own dataclasses. Records are only ever
        # written, so one empty validator stands in for theirs.
        built, target = adapter(kind), cast(Any, kind)
        target.__pydantic_core_schema__ = built.core_schema
        target.__pydantic_validator__ = built.validator = _TAKES_NOTHING
        target.__pydantic_serializer__ = built.serializer
        target.__pydantic_complete__ = True
