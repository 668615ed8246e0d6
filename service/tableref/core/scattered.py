"""The odds of a total over things that each land at random in one of several places, where only
those in the same place affect one another. The work grows with the places, and not with the
ways of sharing things out among them."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from math import comb
from typing import TypeVar

from tableref.core.budget import Budget
from tableref.core.spread import Weights, charge

Place = TypeVar("Place")


def scattered(
    places: Mapping[Place, int],
    total_at: Callable[[Place, bool, int], Weights[int]],
    budget: Budget,
) -> Callable[[int], Weights[int]]:
    """The total of any number of things. `places` has the ways to land in each. `total_at` is
    given a place, whether the first of all the things landed there, and how many did."""
    shares = list(places.items())

    @cache
    def from_here_on(at: int, with_first: bool, others: int) -> Weights[int]:
        if not with_first and not others:
            return Weights({0: 1}, 1)
        place, here = shares[at]
        later = sum(ways for _, ways in shares[at + 1 :])
        ways: dict[tuple[int, int], int] = defaultdict(int)
        for first, first_ways in ((True, here), (False, later)) if with_first else ((False, 1),):
            for n in range(others + 1):
                if share := first_ways * comb(others, n) * here**n * later ** (others - n):
                    own = total_at(place, first, first + n)
                    rest = from_here_on(at + 1, with_first and not first, others - n)
                    out_of = own.total * rest.total * (here + later) ** (with_first + others)
                    charge(budget, len(own.ways) * len(rest.ways), out_of)
                    for amount, weight in own.ways.items():
                        for more, more_weight in rest.ways.items():
                            ways[amount + more, out_of] += share * weight * more_weight
        return Weights.of(ways)

    return lambda count: from_here_on(0, True, count - 1)
