"""GraphQL errors, with the same problem in their `extensions` as REST would send."""

import re
from collections.abc import Mapping
from typing import Any

from graphql import GraphQLError, GraphQLFormattedError, VariableDefinitionNode, print_ast

from tableref.api.operations import api_schemas
from tableref.api.problem import internal_error, problem
from tableref.core.errors import Code, Refusal
from tableref.core.model import Model
from tableref.core.reading import read
from tableref.library import to_json

_REJECTIONS = (
    ("unknown field|Cannot query field|Unknown argument|is not defined by", Code.UNKNOWN_FIELD),
    ("required field|not provided", Code.MISSING_FIELD),
    ("invalid value|cannot represent|does not exist in|Expected value", Code.INVALID_VALUE),
)


def is_bug(error: GraphQLError) -> bool:
    """Whether a field failed for some reason other than a refusal."""
    return error.path is not None and not isinstance(error.original_error, Refusal)


def as_error(refusal: Refusal) -> GraphQLFormattedError:
    extensions = to_json(problem(refusal))
    return {"message": extensions.pop("detail"), "extensions": extensions}


def coded(error: GraphQLError) -> GraphQLFormattedError:
    if isinstance(error.original_error, Refusal):
        return error.formatted | as_error(error.original_error)
    return error.formatted | as_error(internal_error() if is_bug(error) else _rejected(error))


def explained(errors: list[GraphQLError], variables: Mapping[str, Any]) -> list[GraphQLError]:
    """GraphQL turns a bad request variable down before its model sees it. The model says more."""
    match errors[0].nodes:
        case [VariableDefinitionNode() as node]:
            name, value = print_ast(node.type).rstrip("!"), variables.get(node.variable.name.value)
            for model, known in api_schemas().names.items():
                if known == name and issubclass(model, Model) and isinstance(value, dict):
                    try:
                        read(model, {key: item for key, item in value.items() if key != "state"})
                    except Refusal as refusal:
                        return [GraphQLError(str(refusal), node, original_error=refusal)]
    return errors


def _rejected(error: GraphQLError) -> Refusal:
    message = error.message[:1000].encode(errors="replace").decode()
    codes = (code for pattern, code in _REJECTIONS if re.search(pattern, message))
    refusal = Refusal(next(codes, Code.MALFORMED_REQUEST), message)
    if suggested := re.search(r"Did you mean (?:the enum value )?'([^']+)'", message):
        refusal.suggestion = suggested[1]
    return refusal
