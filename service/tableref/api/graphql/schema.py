"""The GraphQL schema."""

import logging
from functools import cache

import strawberry
from graphql import GraphQLError
from strawberry.extensions import ParserCache, ValidationCache
from strawberry.schema.config import StrawberryConfig
from strawberry.types import ExecutionContext

from tableref.api.graphql.errors import is_bug
from tableref.api.graphql.roots import build_roots

_log = logging.getLogger("tableref.graphql")


class _Schema(strawberry.Schema):
    def process_errors(
        self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None
    ) -> None:
        """A caller's mistake is nothing to log."""
        for error in filter(is_bug, errors):
            _log.error("A GraphQL field failed", exc_info=error.original_error)


@cache
def build_schema() -> strawberry.Schema:
    roots = build_roots()
    config = StrawberryConfig(default_resolver=dict.get, scalar_map=roots.scalars)
    return _Schema(
        roots.query,
        roots.mutation,
        roots.subscription,
        config=config,
        extensions=[ParserCache, ValidationCache],
    )
