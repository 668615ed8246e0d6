"""Sums of independent amounts, convolved with integer weights. Fractions are made last."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import NoReturn, TypeVar

from tableref.core.budget import Budget

K = TypeVar("K")

_PRODUCTS_PER_UNIT = 150
# Python will not print an integer of over 4,300 digits, and nobody would read it.
_MOST_BITS = 12_000


@dataclass(frozen=True, slots=True, eq=False)
class Weights:
    """The distribution of one amount: each has `ways[amount]` chances in `total`."""

    ways: Mapping[int, int]
    total: int


@dataclass(frozen=True, slots=True)
class Spread:
    """A sum that is not yet known. It stands in for an int while odds are worked out."""

    terms: tuple[Weights, ...] = ()
    offset: int = 0

    def __add__(self, other: "Spread | int") -> "Spread":
        if isinstance(other, Spread):
            return Spread(self.terms + other.terms, self.offset + other.offset)
        return Spread(self.terms, self.offset + other)

    __radd__ = __add__

    def __bool__(self) -> NoReturn:
        raise TypeError("The total of a series cannot be tested while odds are worked out")


class Convolver:
    """Works out spreads, keeping each partial sum: nine hits are most of the way to ten."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._sums: dict[tuple[Weights, Weights], Weights] = {}

    def mix(self, parts: Iterable[tuple[Spread, Fraction]]) -> dict[int, Fraction]:
        """The chance of each value, given spreads and the chance of each."""
        sums = [(spread.offset, self._sum(spread.terms), chance) for spread, chance in parts]
        common = lcm(*(weights.total * chance.denominator for _, weights, chance in sums))
        ways: dict[int, int] = defaultdict(int)
        for offset, weights, chance in sums:
            self._charge(len(weights.ways), common)
            scale = chance.numerator * common // (weights.total * chance.denominator)
            for amount, weight in weights.ways.items():
                ways[amount + offset] += weight * scale
        self._charge(len(ways) * _PRODUCTS_PER_UNIT, common)
        return {amount: Fraction(weight, common) for amount, weight in ways.items()}

    def _sum(self, terms: tuple[Weights, ...]) -> Weights:
        result = _NOTHING
        for term, times in Counter(terms).most_common():
            for _ in range(times):
                if (result, term) not in self._sums:
                    self._sums[result, term] = self._add(result, term)
                result = self._sums[result, term]
        return result

    def _add(self, left: Weights, right: Weights) -> Weights:
        total = left.total * right.total
        self._charge(len(left.ways) * len(right.ways), total)
        ways: dict[int, int] = defaultdict(int)
        for amount, weight in right.ways.items():
            for other, other_weight in left.ways.items():
                ways[amount + other] += weight * other_weight
        return Weights(ways, total)

    def _charge(self, products: int, largest: int) -> None:
        bits = largest.bit_length()
        if bits > _MOST_BITS:
            self._budget.spend(self._budget.limit + 1)
        self._budget.spend(products * (1 + bits // 500) // _PRODUCTS_PER_UNIT)


def whole_weights(chances: Mapping[K, Fraction]) -> dict[K, int]:
    """Whole numbers in the same proportion."""
    common = lcm(*(chance.denominator for chance in chances.values()))
    return {
        key: chance.numerator * (common // chance.denominator) for key, chance in chances.items()
    }


_NOTHING = Weights({0: 1}, 1)
