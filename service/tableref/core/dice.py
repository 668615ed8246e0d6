"""Dice: how they are written, how they fall for a seed, and how often each total comes up."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import blake2b
from typing import Self

from tableref.core.notation import Notation
from tableref.core.text import Text

MOST_DICE = 100
MOST_SIDES = 100
MOST_ADDS = 100_000
MOST_MULTIPLIER = 100
# For a whole action, where rules multiply dice and repeat rolls. Results must fit GraphQL's Int.
MOST_THROWN = 20_000
MOST_ROLLED = 100_000_000

TOO_BIG = Text(
    "This would take over 20,000 dice, or totals over 100,000,000.",
    "Для этого нужно больше 20 000 кубиков или суммы свыше 100 000 000.",
)

_DICE = re.compile(
    r"(?:(?P<count>[0-9]*)[dкд](?P<sides>[0-9]*)(?P<adds>[+-][0-9]+)?|(?P<flat>[+-]?[0-9]+))"
    r"(?:[xх*](?P<multiplier>[0-9]+))?"
)


@dataclass(frozen=True, slots=True)
class Dice(Notation):
    """Dice such as `3d`, `3d6`, `3к6`, `2d-1` or `6dx2`, or a plain number. A die has six sides
    unless it says otherwise."""

    count: int
    adds: int = 0
    multiplier: int = 1
    sides: int = 6

    accepted = Text(
        "dice such as 3d, 2d6-1 or 6dx2, or a whole number; at most 100 dice of 2 to 100 sides,"
        " adds of 100000 and a multiplier of 100",
        "кубики вида 3к, 2к6-1 или 6кx2 либо целое число; не более 100 кубиков с 2–100 гранями,"
        " прибавка до 100000 и множитель до 100",
    )

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = _DICE.fullmatch(re.sub(r" ?([-+xх*]) ?", r"\1", text.lower()))
        if not found:
            return None
        dice = cls(
            count=0 if found["flat"] else int(found["count"] or 1),
            adds=int(found["flat"] or found["adds"] or 0),
            multiplier=int(found["multiplier"] or 1),
            sides=int(found["sides"] or 6),
        )
        within = (
            (found["flat"] or 1 <= dice.count <= MOST_DICE)
            and 2 <= dice.sides <= MOST_SIDES
            and abs(dice.adds) <= MOST_ADDS
            and 1 <= dice.multiplier <= MOST_MULTIPLIER
        )
        return dice if within else None

    def __str__(self) -> str:
        times = f"x{self.multiplier}" if self.multiplier != 1 else ""
        if not self.count:
            return f"{self.adds}{times}"
        sides = self.sides if self.sides != 6 else ""
        adds = f"{self.adds:+}" if self.adds else ""
        return f"{self.count}d{sides}{adds}{times}"

    def total(self, faces: Iterable[int]) -> int:
        return (sum(faces) + self.adds) * self.multiplier

    @property
    def highest(self) -> int:
        return self.total([self.count * self.sides])

    def ways(self) -> list[tuple[int, int]]:
        """Each total, in rising order, with the number of ways to roll it."""
        return [(self.total([pips]), ways) for pips, ways in _ways(self.count, self.sides)]

    def fall(self, seed: str, key: str) -> tuple[int, ...]:
        """The faces for a seed and a roll's key. Callers keep seeds, so this must never change."""
        to_face, unfair = _byte_faces(self.sides)
        faces, block = b"", 0
        while len(faces) < self.count:
            faces += blake2b(f"{seed}\0{key}\0{block}".encode()).digest().translate(to_face, unfair)
            block += 1
        return tuple(faces[: self.count])


ONE_DIE = Dice(1)
THREE_DICE = Dice(3)


@lru_cache(maxsize=128)
def _ways(count: int, sides: int) -> tuple[tuple[int, int], ...]:
    ways = Counter({0: 1})
    for rolled in range(1, count + 1):
        fewer, ways = ways, Counter()
        for pips in range(rolled, rolled * sides + 1):
            ways[pips] = ways[pips - 1] + fewer[pips - 1] - fewer[pips - 1 - sides]
    return tuple(ways.items())


@cache
def _byte_faces(sides: int) -> tuple[bytes, bytes]:
    """The face for each byte, and the high bytes to skip because they would favor low faces."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))
