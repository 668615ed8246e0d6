"""Odds as bar charts."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from tableref.cli.asking import aligned
from tableref.core.odds import Odds
from tableref.core.text import Text, Voice
from tableref.library import to_json

_WIDTH = 40
_MOST_BARS = 24
_LONGEST_FRACTION = 24


def chart(odds: Odds, voice: Voice) -> str:
    """One chart for each field that the odds are over."""
    answer = to_json(odds)
    fields = [name for name in answer["outcomes"][0] if name not in ("fraction", "probability")]
    flags = [name for name in fields if "fraction" in answer.get(name, {})]
    charts = [_bars({name: Fraction(answer[name]["fraction"]) for name in flags})] if flags else []
    for name in fields:
        if name not in flags:
            chances: dict[Any, Fraction] = defaultdict(Fraction)
            for row in answer["outcomes"]:
                chances[row[name]] += Fraction(row["fraction"])
            if name in answer:
                heading = _MEAN(name=name, mean=answer[name]["mean"]).say(voice)
                charts.append([heading, *_bars(dict(_banded(chances)))])
            else:
                charts.append([name, *_bars(chances)])
    return "\n\n".join("\n".join(lines) for lines in charts)


def _bars(chances: dict[Any, Fraction]) -> list[str]:
    return aligned(
        [
            [
                "-" if label is None else label,
                f"{float(chance):7.2%}",
                "█" * round(chance * _WIDTH) or ("▏" if chance else ""),
                chance if len(str(chance)) <= _LONGEST_FRACTION else "",
            ]
            for label, chance in chances.items()
        ]
    )


def _banded(chances: dict[int, Fraction]) -> Iterator[tuple[str, Fraction]]:
    """Few enough bars for a screen: the least value, equal bands, and the thin tail as one."""
    values = sorted(chances)
    if len(values) <= _MOST_BARS:
        yield from ((str(value), chances[value]) for value in values)
        return
    tail, last = Fraction(), values[-1]
    for last in reversed(values[1:]):
        if (tail := tail + chances[last]) > Fraction(1, 200):
            break
    step = -(-(last - values[0]) // (_MOST_BARS - 2))
    bands = [(values[0], values[0])]
    bands += [(low, low + step - 1) for low in range(values[0] + 1, last + 1, step)]
    if bands[-1][1] < values[-1]:
        bands.append((bands[-1][1] + 1, values[-1]))
    for low, high in bands:
        chance = sum((chances[value] for value in values if low <= value <= high), Fraction())
        yield (str(low) if low == high else f"{low}..{high}"), chance


_MEAN = Text("{name}, mean {mean}", "{name}, в среднем {mean}")
