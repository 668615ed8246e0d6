"""Rolls by or against many fighters in a row, with odds that stay cheap."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TypeVar

from tableref.rulesets.tempo.ruleset import Play

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

_DEEPEST = 40


def accumulate(play: Play, items: Sequence[T], step: Callable[[Play, H, T], H], start: H) -> H:
    """Carry a running result through one step for each item. A step changes state only in
    `play.afterwards`, and never gives None.

    Odds follow the distinct results of `play.until`, not the paths to them. Nesting one in the
    next thus merges the branches after every item, where a plain loop would multiply them.
    """

    def through(chunk: Sequence[T], before: H, play: Play) -> H:
        earlier = play.until(partial(through, chunk[:-1], before)) if chunk[1:] else before
        return step(play, earlier, chunk[-1])

    for first in range(0, len(items), _DEEPEST):
        start = play.until(partial(through, items[first : first + _DEEPEST], start))
    return start
