"""GraphQL errors, with the same problem in their `extensions` as REST would send."""

import logging
from collections.abc import Mapping
from typing import Any

import orjson
from graphql import GraphQLError, GraphQLFormattedError, VariableDefinitionNode, print_ast
from starlette.responses import Response

from tableref.api.graphql.rejections import as_refusal
from tableref.api.hosting.visit import Visit
from tableref.api.operations import api_schemas
from tableref.api.problem import internal_error, problem, problem_headers
from tableref.core.errors import Refusal
from tableref.core.model import Model
from tableref.core.reading import read
from tableref.library import to_json

JSON = "application/json; charset=utf-8"

_log = logging.getLogger(__name__)


class Rejected(Exception):
    """A query that does not parse, is not valid, or has the wrong variables. None of it ran."""

    def __init__(self, errors: list[GraphQLError]) -> None:
        self.errors = errors


class _Failure(GraphQLError):
    """Of a whole operation."""


def failure(error: Exception) -> GraphQLError:
    return _Failure("", original_error=error)


def reported(errors: list[GraphQLError], visit: Visit) -> list[GraphQLFormattedError]:
    """The errors as a caller gets them. A bug is logged, and masked."""
    refusals = [_refusal(error) for error in errors]
    visit.code = refusals[0].code
    return [e.formatted | _as_error(refusal) for e, refusal in zip(errors, refusals, strict=True)]


def error_response(refusal: Refusal, media_type: str = JSON) -> Response:
    body = orjson.dumps({"errors": [_as_error(refusal)]})
    return Response(body, refusal.code.status, problem_headers(refusal), media_type)


def _as_error(refusal: Refusal) -> GraphQLFormattedError:
    extensions = to_json(problem(refusal))
    return {"message": extensions.pop("detail"), "extensions": extensions}


def _refusal(error: GraphQLError) -> Refusal:
    cause = error.original_error
    if isinstance(cause, Refusal):
        return cause
    # An argument that is null where it must not be only shows once its field is reached.
    is_argument = isinstance(cause, GraphQLError) and cause.message.startswith("Argument ")
    if (error.path is None or is_argument) and not isinstance(error, _Failure):
        return as_refusal(error)
    _log.error("A GraphQL operation failed", exc_info=cause or error)
    return internal_error()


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
