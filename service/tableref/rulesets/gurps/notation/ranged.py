"""The statistics of a ranged weapon."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from tableref.core.notation import Notation
from tableref.core.text import Text, decimal

MOST_SHOTS = 10_000


@dataclass(frozen=True, slots=True)
class Accuracy(Notation):
    """Acc, and the bonus of a built-in scope: `5` or `"6+3"`."""

    weapon: int
    scope: int = 0

    accepted = Text('0 to 99, or that and a scope, as in "6+3"', "от 0 до 99 или с прицелом: «6+3»")

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = re.fullmatch(r"\+?([0-9]{1,2})(?: ?\+ ?([0-9]{1,2}))?", text)
        return cls(int(found[1]), int(found[2] or 0)) if found else None

    def __str__(self) -> str:
        return f"{self.weapon}+{self.scope}" if self.scope else str(self.weapon)


@dataclass(frozen=True, slots=True)
class Range(Notation):
    """Range in yards: the maximum alone (`200`), half-damage and maximum (`"1,000/4,200"`), or
    multiples of ST (`"x15/x20"`). A minimum goes first, with a dash: `"10-200"`."""

    maximum: Fraction
    half_damage: Fraction | None = None
    minimum: Fraction = Fraction(0)
    times_st: bool = False

    accepted = Text(
        'yards, as in 200, "220/275", "10-200" or "x15/x20"',
        "ярды, например 200, «220/275», «10-200» или «x15/x20»",
    )

    @classmethod
    def read(cls, text: str) -> Self | None:
        yards = r"[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9}(?:\.[0-9]{1,4})?"
        found = re.fullmatch(
            rf"(?:({yards})-)?(?:(x?)({yards})/)?(x?)({yards})", text.lower().replace(" ", "")
        )
        if not found or (found[3] and found[2] != found[4]):
            return None
        least, half, most = (Fraction((found[n] or "0").replace(",", "")) for n in (1, 3, 5))
        return cls(most, half or None, least, bool(found[4])) if half <= most else None

    def __str__(self) -> str:
        times = "x" if self.times_st else ""
        least = f"{decimal(self.minimum)}-" if self.minimum else ""
        half = f"{times}{decimal(self.half_damage)}/" if self.half_damage else ""
        return f"{least}{half}{times}{decimal(self.maximum)}"

    def at(self, st: int) -> "Range":
        """In yards, for a user of this ST."""
        if not self.times_st:
            return self
        return Range(self.maximum * st, self.half_damage and self.half_damage * st, self.minimum)


@dataclass(frozen=True, slots=True)
class RateOfFire(Notation):
    """Shots a turn (`12`), or shots and the pellets in each (`"3x9"`). `!` marks full auto only,
    and `#` controlled bursts."""

    shots: int
    pellets: int = 1
    mark: str = ""

    accepted = Text('1 to 9999, or as in "3x9" or "8!"', "от 1 до 9999 или в виде «3x9», «8!»")

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = re.fullmatch(
            r"([1-9][0-9]{0,3})(?: ?[xх] ?([1-9][0-9]{0,3}))?([!#]?)", text.lower()
        )
        return cls(int(found[1]), int(found[2] or 1), found[3]) if found else None

    def __str__(self) -> str:
        return f"{self.shots}{f'x{self.pellets}' if self.pellets > 1 else ''}{self.mark}"


@dataclass(frozen=True, slots=True)
class Shots(Notation):
    """Capacity, a round in the chamber and (seconds to reload): `30`, `"8+1(3)"`. `i` after the
    seconds means for each round, and `"T"` a thrown weapon."""

    capacity: int
    chamber: int = 0
    reload: int | None = None
    each_round: bool = False
    thrown: bool = False

    accepted = Text(
        '1 to 9999, or as in "8+1(3)", "6(3i)" or "T"',
        "от 1 до 9999 или в виде «8+1(3)», «6(3i)», «T»",
    )

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = re.fullmatch(
            r"(?:(t)|([1-9][0-9]{0,3})(?:\+([01]))?)(?:\(([0-9]{1,4})(i?)\))?",
            text.lower().replace(" ", ""),
        )
        if not found:
            return None
        reload = int(found[4]) if found[4] else None
        return cls(int(found[2] or 1), int(found[3] or 0), reload, bool(found[5]), bool(found[1]))

    def __str__(self) -> str:
        held = "T" if self.thrown else f"{self.capacity}{'+1' if self.chamber else ''}"
        if self.reload is None:
            return held
        return f"{held}({self.reload}{'i' if self.each_round else ''})"

    @property
    def full(self) -> int:
        return self.capacity + self.chamber


@dataclass(frozen=True, slots=True)
class Bulk(Notation):
    """Bulk, 0 or less: `-4`. A star marks a retracting stock."""

    penalty: int
    retracting: bool = False

    accepted = Text('0 to -99, or as in "-4*"', "от 0 до -99 или в виде «-4*»")

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = re.fullmatch(r"(0|-[0-9]{1,2})(\*?)", text)
        return cls(int(found[1]), bool(found[2])) if found else None

    def __str__(self) -> str:
        return f"{self.penalty}{'*' if self.retracting else ''}"


@dataclass(frozen=True, slots=True)
class Recoil(Notation):
    """Rcl: `2`, or `"1/7"` for shot and slugs."""

    shot: int
    slug: int | None = None

    accepted = Text('1 to 99, or as in "1/7"', "от 1 до 99 или в виде «1/7»")

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = re.fullmatch(r"([1-9][0-9]?)(?: ?/ ?([1-9][0-9]?))?", text)
        return cls(int(found[1]), int(found[2]) if found[2] else None) if found else None

    def __str__(self) -> str:
        return f"{self.shot}/{self.slug}" if self.slug else str(self.shot)
