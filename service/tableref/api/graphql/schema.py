"""The GraphQL schema. Strawberry builds it, and execution.py runs queries against it."""

from functools import cache

import strawberry
from strawberry.schema.config import StrawberryConfig

from tableref.api.graphql.roots import build_roots


@cache
def build_schema() -> strawberry.Schema:
    roots = build_roots()
    config = StrawberryConfig(default_resolver=dict.get, scalar_map=roots.scalars)
    return strawberry.Schema(roots.query, roots.mutation, roots.subscription, config=config)
