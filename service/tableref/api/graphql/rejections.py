"""GraphQL's own complaints about a query, as refusals with a field and what would be accepted."""

import re
from typing import Any

from graphql import (
    ArgumentNode,
    DocumentNode,
    GraphQLError,
    Node,
    ObjectFieldNode,
    ValueNode,
    Visitor,
    visit,
)

from tableref.api.operations import api_schemas
from tableref.core.errors import Code, Refusal, one_of
from tableref.core.reading import field_path
from tableref.core.text import Words

_CODES = (
    ("unknown field|Cannot query field|Unknown argument|is not defined by", Code.UNKNOWN_FIELD),
    ("required field|not provided", Code.MISSING_FIELD),
    ("invalid value|cannot represent|does not exist in|Expected value", Code.INVALID_VALUE),
)
_HINT = re.compile(r" Did you mean (?:the enum value )?'([^']+)'[^?]*\?")
_SCALARS = {"String": "text in quotes", "Int": "a whole number", "Boolean": "true or false"}


def as_refusal(error: GraphQLError) -> Refusal:
    message = error.message[:1000].encode(errors="replace").decode()
    codes = (code for pattern, code in _CODES if re.search(pattern, message))
    hint = _HINT.search(message)
    return Refusal(
        next(codes, Code.MALFORMED_REQUEST),
        _HINT.sub("", message),
        field=_field(error, message),
        accepted=_accepted(message),
        suggestion=hint[1] if hint else None,
    )


def with_paths(errors: list[GraphQLError], tree: DocumentNode) -> list[GraphQLError]:
    """Marks each error about a value that is written in the query with its path, as REST's."""
    visit(tree, _Paths(errors))
    return errors


class _Paths(Visitor):
    def __init__(self, errors: list[GraphQLError]) -> None:
        super().__init__()
        self._errors = errors

    def enter(self, node: Node, key: Any, parent: Any, path: Any, ancestors: list[Any]) -> None:
        for error in self._errors:
            if error.nodes and error.nodes[0] is node:
                way = zip((*ancestors, parent, node), (None, *path), strict=True)
                steps = [step for place, key in way if (step := _step(place, key)) is not None]
                named = steps[1:] if steps[:1] == ["request"] else steps
                error.extensions = {"field": field_path(named)}


def _step(node: object, key: int | str | None) -> int | str | None:
    if isinstance(node, ArgumentNode | ObjectFieldNode):
        return node.name.value
    return key if isinstance(node, ValueNode) and isinstance(key, int) else None


def _field(error: GraphQLError, message: str) -> str | None:
    in_a_variable = re.search(r"^Variable '\S+' has invalid value at \.?(\S+):", message)
    path = in_a_variable[1] if in_a_variable else (error.extensions or {}).get("field")
    if missing := re.search(r"to include required field '(\w+)'", message):
        return f"{path}.{missing[1]}" if path else missing[1]
    return path or None


def _accepted(message: str) -> Words | None:
    if scalar := re.search(rf"\b({'|'.join(_SCALARS)}) cannot represent", message):
        return _SCALARS[scalar[1]]
    named = re.search(r"(?:does not exist in|value of type|^Enum|: Enum) '(\w+)", message)
    schema = api_schemas().definitions.get(named[1], {}) if named else {}
    names = list(schema.get("enum") or schema.get("properties", ()))
    return one_of(names) if names else None
