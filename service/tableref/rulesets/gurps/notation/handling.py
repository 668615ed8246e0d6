"""How a weapon is held and used: its minimum ST, reach and parry."""

import re
from dataclasses import dataclass
from typing import Self

from tableref.core.notation import Notation
from tableref.core.text import Text

# A Russian keyboard gives letters that look the same.
_LATIN = str.maketrans("СВМО", "CBMO", " ")
_NO = ("no", "нет", "-")


@dataclass(frozen=True, slots=True)
class MinimumSt(Notation):
    """The ST that a weapon needs: `11`, `"11B†"`. `B`, `R` and `M` mark a bipod, rest and mount;
    `†` two hands, and `‡` two hands and unready after an attack."""

    st: int
    support: str = ""
    hands: str = ""

    accepted = Text('0 to 999, or as in "10†" or "11B†"', "от 0 до 999 или в виде «10†», «11B†»")

    @classmethod
    def read(cls, text: str) -> Self | None:
        if text == "-":
            return cls(0)
        found = re.fullmatch(r"([0-9]{0,3})([†‡]?)([BRM]?)([†‡]?)", text.upper().translate(_LATIN))
        if not found or not text or (found[2] and found[4]):
            return None
        return cls(int(found[1] or 0), found[3], found[2] or found[4])

    def __str__(self) -> str:
        return f"{self.st}{self.support}{self.hands}"

    @property
    def bipod(self) -> bool:
        return self.support == "B"

    @property
    def mounted(self) -> bool:
        return self.support == "M"


@dataclass(frozen=True, slots=True)
class Reach(Notation):
    """Reach in yards, where `C` is close combat: `1`, `"C,1"`, `"1-2*"`. A star means that a
    change of reach takes a Ready."""

    nearest: int
    farthest: int
    awkward: bool = False

    accepted = Text('as in 1, "C", "C,1" or "1-2*"', "в виде 1, «C», «C,1» или «1-2*»")
    none = ("-",)

    @classmethod
    def read(cls, text: str) -> Self | None:
        steps = re.split(r" ?[,-] ?", text.upper())
        plain = [step.rstrip(" *").replace("С", "C") for step in steps]
        if not all(re.fullmatch(r"C|[0-9]{1,3}", step) for step in plain):
            return None
        yards = [int(step.replace("C", "0")) for step in plain]
        return cls(min(yards), max(yards), "*" in text)

    def __str__(self) -> str:
        ends = [str(yards or "C") for yards in dict.fromkeys((self.nearest, self.farthest))]
        joint = "," if self.farthest - self.nearest == 1 else "-"
        return joint.join(ends) + ("*" if self.awkward else "")


@dataclass(frozen=True, slots=True)
class ParryModifier(Notation):
    """What a weapon adds to Parry: `0`, `"-1"`, `"0U"` (unbalanced), `"0F"` (fencing), or `"No"`
    if it cannot parry."""

    modifier: int = 0
    unbalanced: bool = False
    fencing: bool = False
    possible: bool = True

    accepted = Text(
        '-99 to 99, or as in "0U", "-2F" or "No"', "от -99 до 99 или в виде «0U», «-2F», «No»"
    )

    @classmethod
    def read(cls, text: str) -> Self | None:
        if text.lower() in _NO:
            return cls(possible=False)
        # The letter O for a zero is a common slip.
        plain = re.sub(r"^O(?=[UF])", "0", text.upper().translate(_LATIN))
        found = re.fullmatch(r"([+-]?[0-9]{1,2})([UF]{0,2})", plain)
        return cls(int(found[1]), "U" in found[2], "F" in found[2]) if found else None

    def __str__(self) -> str:
        if not self.possible:
            return "No"
        return f"{self.modifier}{'F' if self.fencing else ''}{'U' if self.unbalanced else ''}"


class BlockModifier(int, Notation):
    """What a shield adds to Block: `0`, `"+0"` or `"-1"`. `"No"` is the same as none."""

    __slots__ = ()
    accepted = Text('-99 to 99, or "No"', "от -99 до 99 или «No»")
    none = _NO

    @classmethod
    def read(cls, text: str) -> Self | None:
        return cls(text) if re.fullmatch(r"[+-]?[0-9]{1,2}", text) else None

    def written(self) -> int:
        return int(self)
