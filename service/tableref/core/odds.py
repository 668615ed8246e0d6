"""The answer to a question of odds. Its type is made from the action's outcome."""

from collections import defaultdict
from collections.abc import Mapping
from math import gcd
from typing import TYPE_CHECKING, Any, get_type_hints

from tableref.core.budget import Budget
from tableref.core.dice import MOST_ROLLED, TOO_BIG
from tableref.core.docstrings import field_docs
from tableref.core.errors import Invalid
from tableref.core.model import camel
from tableref.core.record import Outcome, Record, Secret, derived, record
from tableref.core.resolution import RulesUsed
from tableref.core.spread import Convolver, Spread, Weights

Row = tuple[Any, ...]


@record
class Chance(Record):
    """An exact probability."""

    fraction: str
    """In lowest terms, such as `5/8`. Certainty is `1/1`."""
    probability: float
    """The same, as the nearest floating-point number."""


@record
class AmountChance(Chance):
    """The chance of one value of a number."""

    value: int
    """The value."""


@record
class Distribution(Record):
    """How a number may turn out."""

    mean: float
    """The average, as the nearest floating-point number."""
    mean_fraction: str
    """The average, exactly."""
    values: list[AmountChance]
    """Every possible value, in rising order."""


@record
class Odds(Record):
    """Exact odds. Beside `outcomes`, each flag has its chance and each number its distribution."""

    outcomes: list[Any]
    """Every possible outcome. Their fractions add up to 1."""
    rules: RulesUsed
    """The rules that were played by."""

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


class OddsShape:
    """Builds the odds of one action, and the types that describe them."""

    def __init__(self, name: str, outcome: type[Outcome]) -> None:
        self.fields = outcome.odds_over
        hints, docs = get_type_hints(outcome), field_docs(outcome)
        self._kinds = [hints[field] for field in self.fields]
        self._row = derived(
            f"{name}Chance",
            Chance,
            {field: hints[field] for field in self.fields},
            docs,
            "One possible outcome, and its chance.",
        )
        types: dict[str, Any] = {"outcomes": Secret[list[self._row]]}  # type: ignore[name-defined]
        about = {}
        for field, kind in zip(self.fields, self._kinds, strict=True):
            if kind is bool:
                types[field] = Secret[Chance]
                about[field] = f"The chance that `{camel(field)}` is true. {docs[field]}"
            elif kind is int:
                types[field] = Secret[Distribution]
                about[field] = f"How `{camel(field)}` may turn out. {docs[field]}"
        self.type: type[Odds] = derived(f"{name}Odds", Odds, types, about)

    def row(self, outcome: Outcome) -> Row:
        return tuple(getattr(outcome, field) for field in self.fields)

    def odds(self, chances: Weights[Row], rules: RulesUsed) -> Odds:
        total = chances.total
        rows = sorted(chances.ways.items(), key=lambda item: [(v is not None, v) for v in item[0]])
        summaries: dict[str, Chance | Distribution] = {}
        for place, (field, kind) in enumerate(zip(self.fields, self._kinds, strict=True)):
            if kind in (bool, int):
                ways: dict[int, int] = defaultdict(int)
                for row, count in rows:
                    ways[row[place]] += count
                summaries[field] = (
                    Chance(**_exactly(ways[True], total))
                    if kind is bool
                    else _distribution(ways, total)
                )
        outcomes = [
            self._row(**dict(zip(self.fields, row, strict=True)), **_exactly(count, total))
            for row, count in rows
        ]
        return self.type(outcomes=outcomes, rules=rules, **summaries)


def settled(chances: Weights[Row], budget: Budget) -> Weights[Row]:
    """The same chances, with each row that holds the total of a series spread over its values."""
    rows: dict[tuple[Row, int], int] = defaultdict(int)
    pending: dict[tuple[Row, Row], list[tuple[Spread, int]]] = defaultdict(list)
    for row, count in chances.ways.items():
        match [place for place, value in enumerate(row) if isinstance(value, Spread)]:
            case []:
                rows[row, chances.total] += count
            case [place]:
                pending[row[:place], row[place + 1 :]].append((row[place], count))
            case _:
                raise TypeError("Odds can be over the total of only one series")
    convolver = Convolver(budget)
    for (left, right), parts in pending.items():
        ways, scale = convolver.mix(parts)
        for amount, count in ways.items():
            rows[(*left, amount, *right), chances.total * scale] += count
    return Weights.of(rows)


def _exactly(ways: int, total: int) -> dict[str, Any]:
    return {"fraction": _fraction(ways, total), "probability": ways / total}


def _fraction(numerator: int, denominator: int) -> str:
    shared = gcd(numerator, denominator)
    return f"{numerator // shared}/{denominator // shared}"


def _distribution(ways: Mapping[int, int], total: int) -> Distribution:
    if max(map(abs, ways)) > MOST_ROLLED:
        raise Invalid(TOO_BIG, "action")
    summed = sum(value * count for value, count in ways.items())
    values = [AmountChance(value=value, **_exactly(ways[value], total)) for value in sorted(ways)]
    return Distribution(mean=summed / total, mean_fraction=_fraction(summed, total), values=values)
