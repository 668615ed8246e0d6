"""Queries that have been parsed and validated, kept by their text."""

from dataclasses import dataclass
from functools import partial

from cachetools import LRUCache
from graphql import DocumentNode, GraphQLError, parse, validate

from tableref.api.graphql.errors import Rejected
from tableref.api.graphql.limits import parse_within_limits, root_fields
from tableref.api.graphql.rejections import with_paths
from tableref.api.graphql.schema import build_schema
from tableref.api.hosting.metrics import QUERY_CACHE
from tableref.api.hosting.visit import Visit

MOST_BYTES = 10 * 1024 * 1024
MOST_ENTRIES = 512
_TOKEN_BYTES = 320  # A token's share of the tree, rounded up.
_MOST_ERRORS = 5  # Each may search hundreds of names for one to suggest.

_HITS, _MISSES = QUERY_CACHE.labels("hit"), QUERY_CACHE.labels("miss")


@dataclass(frozen=True, slots=True)
class Document:
    tree: DocumentNode
    roots: dict[str | None, list[str]]
    """The root fields of each operation, by its name."""
    size: int


# Nothing weighs less than its even share, which bounds the entries as well as the bytes.
CACHE: LRUCache[str, Document] = LRUCache(
    MOST_BYTES, getsizeof=lambda document: max(document.size, MOST_BYTES // MOST_ENTRIES)
)


async def document_for(query: str, visit: Visit) -> Document:
    if document := CACHE.get(query):
        _HITS.inc()
        return document
    _MISSES.inc()
    document = await visit.shares.queries.run(visit, _prepare, query)
    if document.size <= MOST_BYTES // 2:
        CACHE[query] = document
    return document


def _prepare(query: str) -> Document:
    try:
        tree = parse_within_limits(query)
    except GraphQLError as error:
        raise Rejected([error]) from None
    roots = root_fields(tree)
    check = partial(validate, build_schema()._schema, max_errors=_MOST_ERRORS)
    if check(tree):
        located = parse(query)  # Again, now with the location of every node.
        raise Rejected(with_paths(check(located), located))
    # The text is held twice: whole, and in its tokens.
    return Document(tree, roots, 2 * query.__sizeof__() + _TOKEN_BYTES * tree.token_count)
