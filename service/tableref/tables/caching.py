"""A cache for what a table comes to under a rulebook."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from cachetools import LRUCache, cached

from tableref.core.rules import Rulebook
from tableref.core.tables import Table

P = ParamSpec("P")
T = TypeVar("T")

MOST_KEPT = 512


def kept_by_rules(
    work: Callable[Concatenate[Table, Rulebook[Any], P], T],
) -> Callable[Concatenate[Table, Rulebook[Any], P], T]:
    """It keeps no rulebook alive: one with custom rules may be large."""
    keep = cached(LRUCache[Hashable, T](MOST_KEPT), key=_key, lock=Lock())
    return cast(Callable[Concatenate[Table, Rulebook[Any], P], T], keep(work))


def _key(table: Table, book: Rulebook[Any], *more: Hashable) -> Hashable:
    return table, book.preset, book.fingerprint, more
