"""Distributions as integer weights, and sums of independent amounts. Fractions are made last."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import gcd, lcm
from typing import Generic, NoReturn, TypeVar

from tableref.core.budget import Budget

K = TypeVar("K")

_PRODUCTS_PER_UNIT = 150
# Python will not print an integer of over 4,300 digits, and nobody would read it.
_MOST_BITS = 12_000


@dataclass(frozen=True, slots=True, eq=False)
class Weights(Generic[K]):
    """A distribution: each result has `ways[result]` chances in `total`."""

    ways: Mapping[K, int]
    total: int

    @classmethod
    def of(cls, chances: Mapping[tuple[K, int], int]) -> "Weights[K]":
        """From the ways to each result out of each of several totals."""
        common = lcm(*{total for _, total in chances})
        ways: dict[K, int] = defaultdict(int)
        for (result, total), count in chances.items():
            ways[result] += count * (common // total)
        shared = gcd(*ways.values())
        return cls({result: count // shared for result, count in ways.items()}, common // shared)


@dataclass(frozen=True, slots=True)
class Spread:
    """A sum that is not yet known. It stands in for an int while odds are worked out."""

    terms: tuple[Weights[int], ...] = ()
    offset: int = 0

    def __add__(self, other: "Spread | int") -> "Spread":
        if isinstance(other, Spread):
            return Spread(self.terms + other.terms, self.offset + other.offset)
        return Spread(self.terms, self.offset + other)

    __radd__ = __add__

    def __bool__(self) -> NoReturn:
        raise TypeError("The total of a series cannot be tested while odds are worked out")


@dataclass(frozen=True, eq=False)
class Totals(Generic[K]):
    """The ways to each running total of a chain, for each state that it may have come to."""

    by_state: Mapping[K, Mapping[int, int]]
    total: int

    @classmethod
    def starting(cls, state: K) -> "Totals[K]":
        return cls({state: {0: 1}}, 1)

    def then(self, steps: Mapping[K, Weights[tuple[K, int]]], budget: Budget) -> "Totals[K]":
        """After one more step, given the next states and amounts that each state leads to."""
        common = lcm(*(step.total for step in steps.values()))
        by_state: dict[K, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for state, sums in self.by_state.items():
            step = steps[state]
            charge(budget, len(sums) * len(step.ways), self.total * common)
            for (following, amount), ways in step.ways.items():
                reached, weight = by_state[following], ways * (common // step.total)
                for so_far, count in sums.items():
                    reached[so_far + amount] += count * weight
        return Totals(by_state, self.total * common)

    @cached_property
    def overall(self) -> Weights[int]:
        ways: Counter[int] = Counter()
        for sums in self.by_state.values():
            ways.update(sums)
        return Weights(ways, self.total)


class Convolver:
    """Works out spreads, keeping each partial sum: nine hits are most of the way to ten."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._sums: dict[tuple[Weights[int], Weights[int]], Weights[int]] = {}

    def mix(self, parts: Iterable[tuple[Spread, int]]) -> tuple[dict[int, int], int]:
        """Given spreads and the ways to each: the ways to each value, and their scale."""
        sums = [(spread.offset, self._sum(spread.terms), count) for spread, count in parts]
        common = lcm(*(weights.total for _, weights, _ in sums))
        ways: dict[int, int] = defaultdict(int)
        for offset, weights, count in sums:
            charge(self._budget, len(weights.ways), common)
            scale = count * (common // weights.total)
            for amount, weight in weights.ways.items():
                ways[amount + offset] += weight * scale
        charge(self._budget, len(ways) * _PRODUCTS_PER_UNIT, common)
        return ways, common

    def _sum(self, terms: tuple[Weights[int], ...]) -> Weights[int]:
        result = _NOTHING
        for term, times in Counter(terms).most_common():
            for _ in range(times):
                if (result, term) not in self._sums:
                    self._sums[result, term] = self._add(result, term)
                result = self._sums[result, term]
        return result

    def _add(self, left: Weights[int], right: Weights[int]) -> Weights[int]:
        total = left.total * right.total
        charge(self._budget, len(left.ways) * len(right.ways), total)
        ways: dict[int, int] = defaultdict(int)
        for amount, weight in right.ways.items():
            for other, other_weight in left.ways.items():
                ways[amount + other] += weight * other_weight
        return Weights(ways, total)


def charge(budget: Budget, products: int, largest: int) -> None:
    bits = largest.bit_length()
    if bits > _MOST_BITS:
        budget.spend(budget.limit + 1)
    budget.spend(products * (1 + bits // 500) // _PRODUCTS_PER_UNIT)


_NOTHING = Weights({0: 1}, 1)
