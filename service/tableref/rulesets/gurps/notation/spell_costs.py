"""The energy that a spell takes to cast and to maintain, as sheets write it."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from tableref.rulesets.gurps.notation.spells import SpellText, says_nothing

_WHOLE = r"[0-9]{1,6}"
_AMOUNT = r"[0-9]{1,6}(?:/[1-9][0-9]{0,3}|[.,][0-9]{1,2})?"
_TO = r"(?: ?- ?| to | до )"
_MAGERY = r"(?:magery|магичност[ьи]|маги[яи])"
_MINIMUM = re.compile(
    rf"[ ,;]{{0,2}}\(?(?:min(?:imum)?|мин(?:имум)?|не менее|at least)\.?(?: of)? ?({_WHOLE})\)?$"
    rf"|[ ,;(]{{1,3}}({_WHOLE}) min(?:imum|\.)?\)?$"
)
_BY_MAGERY = re.compile(
    rf"(?:(?:от )?({_WHOLE}){_TO}|up to |до )\(?(?:([1-9]) ?[xх*]? ?)?{_MAGERY}"
    r"(?: ?[xх*] ?([1-9]))?\)?(?: ?(?:/|per |в )(?:s|sec|second|с|сек|секунду))?"
)
_PER_UNIT = re.compile(
    rf"({_AMOUNT})(?: ?/ ?| per | за | на )([^0-9 /][^,;/]*|[0-9]+ ?[^\W\d][^,;/]*)"
)
_OF_AREA = frozenset({"area", "yard", "yd", "yard radius", "yd radius", "radius", "ярд", "область"})
_HALF = re.compile(
    r"h|half(?: (?:of )?(?:the )?(?:cast|cost|casting)\b.*)?|1/2 (?:cast|cost)|половина|пол"
)
_SAME = re.compile(r"s|same(?: (?:as|to|cost)\b.*)?|столько же|та же|то же|так же|такая же")


@dataclass(frozen=True, slots=True)
class SpellCost(SpellText):
    """The energy to cast a spell, before any reduction for skill: `2`, `"1-3"`, `"1-Magery"`,
    `"2 per DR"`, `"1/2"` (an area's base cost), `"1 or 3"`, `"1/area, min 2"`, `"None"`, or with
    the maintenance, as in `"4/2"` and `"2/H"`. Other text, such as `"Varies"`, is kept, and the
    casting asks for `energy`."""

    least: Fraction | None = None
    """The cost, the low end of a range, or the cost of one unit. None if the text gives none."""
    most: Fraction | None = None
    """The high end. None if the text sets none, or sets it by Magery."""
    magery_times: int = 0
    """The high end is this many times Magery."""
    choices: tuple[int, ...] = ()
    """The only amounts that will do, if the text lists them."""
    unit: str = ""
    """What each `least` of energy buys, in lower case: `db`, `pt`, `10 lbs`."""
    minimum: int = 0
    """The least that is paid, after multiplying for the area."""
    maintenance: "SpellMaintenance | None" = None

    @property
    def fixed(self) -> Fraction | None:
        """The cost, if the caster has no choice of it."""
        return self.least if self.least == self.most else None

    @property
    def magery_times_a_second(self) -> int:
        """For a missile. `1-3xMagery` gives the total of its three seconds."""
        whole_casting = self.least is not None and self.magery_times == 3 * self.least
        return self.magery_times // 3 if whole_casting else self.magery_times

    @classmethod
    def understood(cls, text: str, plain: str) -> Self:
        cast, _, upkeep = (part.strip() for part in plain.rpartition("/"))
        if cast and _is_maintenance(cast, upkeep):
            maintenance = SpellMaintenance.read(text.rpartition("/")[2].strip())
            return replace(cls._alone(text, cast.rstrip(".")), maintenance=maintenance)
        return cls._alone(text, plain)

    @classmethod
    def _alone(cls, text: str, plain: str) -> Self:
        if found := re.fullmatch(rf"({_WHOLE}) min(?:imum)?", plain):
            return cls(text, Fraction(found[1]), minimum=int(found[1]))
        if found := _MINIMUM.search(plain):
            cost = cls._amount(text, plain[: found.start()])
            return replace(cost, minimum=int(found[1] or found[2]))
        return cls._amount(text, plain)

    @classmethod
    def _amount(cls, text: str, plain: str) -> Self:
        if plain in ("none", "free", "нет"):
            plain = "0"
        if found := re.fullmatch(
            rf"(?:base |базовая )?({_AMOUNT})(?: base| fp| energy| еу)?", plain
        ):
            return cls(text, _number(found[1]), _number(found[1]))
        if found := re.fullmatch(rf"(?:от )?({_AMOUNT}){_TO}({_WHOLE})", plain):
            least, most = sorted(map(_number, found.groups()))
            return cls(text, least, most)
        if found := re.fullmatch(rf"({_WHOLE})(?: ?\+| or more| или больше)", plain):
            return cls(text, _number(found[1]))
        if found := _BY_MAGERY.fullmatch(plain):
            return cls(text, _number(found[1] or "1"), None, int(found[2] or found[3] or 1))
        if choices := _choices(plain):
            return cls(text, Fraction(choices[0]), Fraction(choices[-1]), choices=choices)
        if found := _PER_UNIT.fullmatch(plain):
            each, unit = _number(found[1]), found[2].rstrip(". ")
            return cls(text, each, each) if unit in _OF_AREA else cls(text, each, unit=unit)
        return cls(text)


@dataclass(frozen=True, slots=True)
class SpellMaintenance(SpellText):
    """The energy to keep a spell on for one more duration, before any reduction for skill: `1`,
    `"Half"`, `"Same"`, or `"-"` if it cannot be maintained. Other text is kept, and the casting
    asks for the number."""

    possible: bool = True
    share: Fraction | None = None
    """The part of the cost of casting, to be rounded up."""
    amount: Fraction | None = None
    """A figure of its own, which size and area multiply. With no `share` either, it is unknown."""

    @classmethod
    def understood(cls, text: str, plain: str) -> Self:
        if says_nothing(plain):
            return cls(text, possible=False)
        if _HALF.fullmatch(plain):
            return cls(text, share=Fraction(1, 2))
        if _SAME.fullmatch(plain):
            return cls(text, share=Fraction(1))
        found = re.fullmatch(
            rf"({_AMOUNT})(?: ?(?:/|per |в ) ?(?:min|minute|hr|hour|мин|минуту|час))?", plain
        )
        return cls(text, amount=_number(found[1]) if found else None)


def _is_maintenance(cast: str, after: str) -> bool:
    """Whether the last slash parts two costs. `1/2` is a fraction, and `2/4/6` a choice."""
    if after in ("h", "s", "half", "same", "varies", "-"):
        return True
    if not re.fullmatch(_WHOLE, after):
        return False
    if re.fullmatch(_WHOLE, cast):
        return cast != "1" or int(after) <= 1
    if found := re.fullmatch(rf"1/({_WHOLE})", cast):
        return int(after) < int(found[1])
    return bool(re.fullmatch(rf"{_WHOLE}(?:{_TO}\w+| ?/ ?[^0-9/]+)|varies", cast))


def _choices(plain: str) -> tuple[int, ...]:
    """Of `1 or 3`, `2/4/6` or `2 moon, 4 torch, 6 day`."""
    parts = re.split(r",? (?:or|или) |, | ?/ ?", plain)
    label = r"(?: [^\W\d]+)?" if "/" not in plain else ""
    found = [re.fullmatch(rf"({_WHOLE}){label}", part) for part in parts]
    amounts = sorted({int(one[1]) for one in found if one})
    return tuple(amounts) if all(found) and len(amounts) > 1 else ()


def _number(digits: str) -> Fraction:
    return Fraction(digits.replace(",", "."))
