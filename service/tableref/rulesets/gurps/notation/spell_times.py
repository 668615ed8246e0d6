"""How long a spell takes to cast and how long it lasts, as sheets write it."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from tableref.core.dice import Dice
from tableref.rulesets.gurps.notation.spells import SpellText

_DAY = 86_400
_UNITS = {
    1: "s|sec|secs|second|seconds|sek|turn|turns|с|сек|секунда|секунды|секунд|секунду|ход",
    60: "m|min|mins|minute|minutes|мин|минута|минуты|минут|минуту",
    3600: "h|hr|hrs|hour|hours|std|ч|час|часа|часов",
    _DAY: "day|days|дн|день|дня|дней|сутки|суток",
    7 * _DAY: "wk|wks|week|weeks|нед|неделя|недели|недель|неделю",
    30 * _DAY: "mo|month|months|мес|месяц|месяца|месяцев",
    365 * _DAY: "yr|yrs|year|years|год|года|лет",
}
_SECONDS = {word: seconds for seconds, words in _UNITS.items() for word in words.split("|")}
_LONGEST = 1_000_000_000
_COUNT = r"[0-9]{1,9}"
_JOINT = r"(?: ?[-/,] ?| to | до |,? or | или )"
_INSTANT = re.compile(r"inst(?:ant(?:aneous|ly)?)?|мгновенн?[а-я]{0,2}")
_ENERGY = r"(?:cost|energy|energy point|point of energy|fp|стоимость|стоимости|энергию|энергия)"
_BY_COST = re.compile(rf"(?:({_COUNT}) ?)?([^\W\d]+)\.? ?(?:=|/|per |за ) ?{_ENERGY}")


@dataclass(frozen=True, slots=True)
class CastingTime(SpellText):
    """The time to cast a spell, before any reduction for skill: a number of seconds, `"10 sec"`,
    `"1 min"`, `"1-3 sec"` or `"sec=cost"`. Other text is kept, and the casting takes the
    seconds."""

    least: int | None = None
    """Seconds, or the low end of a range. None if the text gives none, or gives `per_energy`."""
    most: int | None = None
    per_energy: int = 0
    """Seconds for each point of the cost."""

    @property
    def fixed(self) -> int | None:
        return self.least if self.least == self.most else None

    @classmethod
    def understood(cls, text: str, plain: str) -> Self:
        if _INSTANT.fullmatch(plain) or plain in ("none", "нет"):
            return cls(text, 1, 1)
        if (found := _BY_COST.fullmatch(plain)) and (each := _seconds(found[1] or "1", found[2])):
            return cls(text, per_energy=each)
        found = re.fullmatch(rf"(?:от )?({_COUNT}(?:{_JOINT}{_COUNT}){{0,5}}) ?([^\W\d]*)", plain)
        times = [_seconds(n, found[2]) for n in re.findall(_COUNT, found[1])] if found else []
        known = [max(1, time) for time in times if time is not None]
        return (
            cls(text, min(known), max(known)) if known and len(known) == len(times) else cls(text)
        )


class Lasting(Enum):
    TIMED = auto()
    INSTANT = auto()
    PERMANENT = auto()
    OPEN_ENDED = auto()
    """Until something ends it."""
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class SpellDuration(SpellText):
    """How long a spell lasts: a number of seconds, `"1 min"`, `"2d days"`, `"Instant"`,
    `"Permanent"`, `"Indefinite"` or `"Until awakened"`. Other text is kept, and the casting asks
    for the number."""

    lasting: Lasting = Lasting.UNKNOWN
    seconds: int = 0
    """If it is timed: the whole time, or with `dice` the time for each point rolled."""
    dice: Dice | None = None

    @property
    def fixed(self) -> int | None:
        """The seconds, if it is timed and needs no roll."""
        return None if self.dice else self.seconds or None

    @classmethod
    def understood(cls, text: str, plain: str) -> Self:
        if _INSTANT.fullmatch(plain) or plain == "0":
            return cls(text, Lasting.INSTANT)
        if re.fullmatch(r"perm(?:anent(?:ly)?)?|пост(?:оянн?[а-я]{0,2})?|навсегда", plain):
            return cls(text, Lasting.PERMANENT)
        if re.match(r"indef|until |till |while |lasting|пока |до [^0-9]|бессрочн|неопредел", plain):
            return cls(text, Lasting.OPEN_ENDED)
        found = re.fullmatch(rf"({_COUNT}) ?([^\W\d]*)", plain)
        if found and (seconds := _seconds(*found.groups())):
            return cls(text, Lasting.TIMED, seconds)
        amount, _, unit = plain.rpartition(" ")
        dice = Dice.read(amount) if unit in _SECONDS else None
        if dice and dice.count:
            most = (dice.count * dice.sides + dice.adds) * dice.multiplier * _SECONDS[unit]
            if 0 < most <= _LONGEST:
                return cls(text, Lasting.TIMED, _SECONDS[unit], dice)
        return cls(text)


def _seconds(count: str, unit: str) -> int | None:
    each = _SECONDS.get(unit or "s")
    return int(count) * each if each and int(count) * each <= _LONGEST else None
