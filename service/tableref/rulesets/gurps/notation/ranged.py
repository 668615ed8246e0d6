"""The statistics of a ranged weapon."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from tableref.core.distance import Yards
from tableref.core.notation import LARGEST, Notation, read_decimal
from tableref.core.text import Text, decimal

MOST_SHOTS = 10_000

_JET = ("jet", "струя")
# Any space, except one between two numbers that does not group thousands.
_SPACING = r"(?<![0-9]) | (?![0-9])| (?=[0-9]{3}(?![0-9]))"
_SPAN = r"(?:st)?([xх*]?)([0-9.,]+)"
_RANGE = re.compile(rf"(?:([0-9.,]+)-)?(?:{_SPAN}/)?(?:([0-9.,]+)-)?{_SPAN}([a-zа-я]*)\.?")


@dataclass(frozen=True, slots=True)
class Accuracy(Notation):
    """Acc, and the bonus of a built-in scope: `5` or `"6+3"`. A `"Jet"` has none."""

    weapon: int
    scope: int = 0
    jet: bool = False

    accepted = Text('0 to 99, or that and a scope, as in "6+3"', "от 0 до 99 или с прицелом: «6+3»")

    @classmethod
    def read(cls, text: str) -> Self | None:
        if text.lower() in (*_JET, "-"):
            return cls(0, jet=text != "-")
        found = re.fullmatch(r"\+?([0-9]{1,2})(?: ?\+ ?([0-9]{1,2}))?", text)
        return cls(int(found[1]), int(found[2] or 0)) if found else None

    def __str__(self) -> str:
        if self.jet:
            return "Jet"
        return f"{self.weapon}+{self.scope}" if self.scope else str(self.weapon)


@dataclass(frozen=True, slots=True)
class Range(Notation):
    """Range in yards: the maximum alone (`200`), half-damage and maximum (`"1,000/4,200"`), or
    multiples of ST (`"x15/x20"`). A minimum goes first, with a dash: `"10-200"`. A unit may
    follow, as in `"200/600 mi"`."""

    maximum: Fraction
    half_damage: Fraction | None = None
    minimum: Fraction = Fraction(0)
    times_st: bool = False

    accepted = Text(
        'yards, as in 200, "220/275", "10-200" or "x15/x20"',
        "ярды, например 200, «220/275», «10-200» или «x15/x20»",
    )
    none = ("-",)

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = _RANGE.fullmatch(re.sub(_SPACING, "", text.lower()).removeprefix("-/"))
        if not found:
            return None
        first, half_times, half, second, times, most, unit = found.groups()
        one = Yards.read(f"1 {unit}".strip())
        mixed = half and bool(half_times) != bool(times)
        if one is None or mixed or (first and second) or (times and unit):
            return None
        spans = []
        for digits in (first or second, half, most):
            # Weapon tables group thousands with a comma, where other units may not.
            grouped = unit in ("", "yd", "yds") and re.fullmatch(
                r"[1-9][0-9]{0,2},[0-9]{3}", digits or ""
            )
            span = read_decimal(digits.replace(",", "") if grouped else digits or "0", f" {unit}")
            if span is None:
                return None
            spans.append(round(span * one.yards, 4))
        least, halved, farthest = spans
        if halved > farthest or max(spans) > LARGEST or (least > farthest and not times):
            return None
        return cls(farthest, halved or None, least, bool(times))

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
    and `#` controlled bursts. Two modes go as `"9/13!"`, and the faster sets the limit. A
    `"Jet"` fires once."""

    shots: int
    pellets: int = 1
    mark: str = ""
    other: "RateOfFire | None" = None
    """A second mode, which is no faster."""
    jet: bool = False

    accepted = Text('1 to 9999, or as in "3x9" or "8!"', "от 1 до 9999 или в виде «3x9», «8!»")

    @classmethod
    def read(cls, text: str) -> Self | None:
        if text.lower() in (*_JET, "-"):
            return cls(1, jet=text != "-")
        modes = []
        for mode in text.lower().split("/"):
            found = re.fullmatch(
                r"([1-9][0-9]{0,3})?(?: ?[xх*] ?([1-9][0-9]{0,3}))? ?([!#]?)", mode.strip()
            )
            if not found or not (found[1] or found[2]):
                return None
            modes.append(cls(int(found[1] or 1), int(found[2] or 1), found[3]))
        *slower, fastest = sorted(modes, key=lambda mode: mode.shots)
        if len(slower) > 1 or any(mode.pellets != fastest.pellets for mode in slower):
            return None
        return replace(fastest, other=slower[0]) if slower else fastest

    def __str__(self) -> str:
        if self.jet:
            return "Jet"
        other = f"{self.other}/" if self.other else ""
        return f"{other}{self.shots}{f'x{self.pellets}' if self.pellets > 1 else ''}{self.mark}"


@dataclass(frozen=True, slots=True)
class Shots(Notation):
    """Capacity, a round in the chamber and (seconds to reload): `30`, `"8+1(3)"`. `i` after the
    seconds means for each round, and `"T"` a thrown weapon. `"5x2s"` is five shots that last two
    seconds each."""

    capacity: int
    chamber: int = 0
    reload: int | None = None
    each_round: bool = False
    thrown: bool = False
    duration: int | None = None

    accepted = Text(
        '1 to 9999, or as in "8+1(3)", "6(3i)" or "T"',
        "от 1 до 9999 или в виде «8+1(3)», «6(3i)», «T»",
    )
    none = ("-",)

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = re.fullmatch(
            r"(?:([tт])|([1-9][0-9]{0,3}|[1-9],[0-9]{3})(?:\+([01]))?(?:[xх]([1-9][0-9]{0,3})[sс])?)"
            r"(?:\((?:([0-9]{1,4})(i?)|-|spec\.?)\)?)?",
            re.sub(_SPACING, "", text.lower()),
        )
        if not found:
            return None
        thrown, capacity, chamber, duration, reload, each = found.groups()
        return cls(
            int((capacity or "1").replace(",", "")),
            int(chamber or 0),
            int(reload) if reload else None,
            bool(each),
            bool(thrown),
            int(duration) if duration else None,
        )

    def __str__(self) -> str:
        held = "T" if self.thrown else f"{self.capacity}{'+1' if self.chamber else ''}"
        held += f"x{self.duration}s" if self.duration else ""
        if self.reload is None:
            return held
        return f"{held}({self.reload}{'i' if self.each_round else ''})"

    @property
    def full(self) -> int:
        return self.capacity + self.chamber


@dataclass(frozen=True, slots=True)
class Bulk(Notation):
    """Bulk, 0 or less: `-4`. A star marks a retracting stock, and a second figure, as in
    `"-12/-15"`, is for giants."""

    penalty: int
    retracting: bool = False
    giant: int | None = None

    accepted = Text('0 to -99, or as in "-4*"', "от 0 до -99 или в виде «-4*»")

    @classmethod
    def read(cls, text: str) -> Self | None:
        if text == "-":
            return cls(0)
        found = re.fullmatch(
            r"(0|-[0-9]{1,2})(?:/(0|-[0-9]{1,2}))?(\*?)", re.sub(_SPACING, "", text)
        )
        return (
            cls(int(found[1]), bool(found[3]), int(found[2]) if found[2] else None)
            if found
            else None
        )

    def __str__(self) -> str:
        giant = "" if self.giant is None else f"/{self.giant}"
        return f"{self.penalty}{giant}{'*' if self.retracting else ''}"


@dataclass(frozen=True, slots=True)
class Recoil(Notation):
    """Rcl: `2`, or `"1/7"` for shot and slugs."""

    shot: int
    slug: int | None = None

    accepted = Text('1 to 99, or as in "1/7"', "от 1 до 99 или в виде «1/7»")

    @classmethod
    def read(cls, text: str) -> Self | None:
        if text == "-":
            return cls(1)
        found = re.fullmatch(r"([1-9][0-9]?)(?: ?/ ?([1-9][0-9]?))?", text)
        return cls(int(found[1]), int(found[2]) if found[2] else None) if found else None

    def __str__(self) -> str:
        return f"{self.shot}/{self.slug}" if self.slug else str(self.shot)
