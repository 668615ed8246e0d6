"""A number that says whose statistics it was worked out from, so that an encounter can withhold
it. Sums and differences keep the mark: one on a modifier reaches the score and the margin."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tableref.core.tally import Line, Score

OUT_OF_SIGHT = object()
"""Marks a combatant's field whose changes nobody else can see, such as the energy that is left."""


def _keeping_the_mark(operation: Callable[[int, int], int]) -> Callable[["Telling", Any], Any]:
    def operate(self: "Telling", other: Any) -> Any:
        result = operation(self, other)
        if result is NotImplemented:
            return result
        return telling_of(result, *self.of, *told_of(other))

    return operate


class Telling(int):
    of: frozenset[str]
    unlisted: bool = False
    """As a modifier's value, even its being there tells."""

    __add__ = __radd__ = _keeping_the_mark(int.__add__)
    __sub__ = _keeping_the_mark(int.__sub__)
    __rsub__ = _keeping_the_mark(int.__rsub__)
    __mul__ = __rmul__ = _keeping_the_mark(int.__mul__)


def telling_of(number: int, *ids: str | None, unlisted: bool = False) -> int:
    marked = Telling(number)
    marked.of, marked.unlisted = frozenset(filter(None, ids)), unlisted
    return marked


def lines_telling_of(lines: list[Line], *ids: str | None) -> list[Line]:
    """Modifiers that tell by being there at all. Mark their score too, whether they are or not."""
    return [replace(line, value=telling_of(line.value, *ids, unlisted=True)) for line in lines]


def score_telling_of(score: Score, *ids: str | None) -> Score:
    return replace(score, total=telling_of(score.total, *ids, *told_of(score.total)))


def in_plain_sight(number: int) -> int:
    return telling_of(number)


def told_of(value: object) -> frozenset[str]:
    return value.of if type(value) is Telling else frozenset()
