"""A weapon's statistics, read by the notation of requests, with a warning for all it refuses."""

import re
from dataclasses import dataclass
from typing import TypeVar

from tableref.core.dice import Dice
from tableref.core.errors import Misfit
from tableref.core.notation import Notation, tidied
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.sheets.report import Report, SheetWarningCode, SheetWarningSeverity
from tableref.sheets.values import mended, unmarked

N = TypeVar("N", bound=Notation)

# A plus that joins two kinds of damage, and not the one in `1d+2` or `pi+`.
_THEN = re.compile(r"(?<![0-9dк]) \+ |(?<=[^\W\d]{2})(?<!sw)(?<!thr) ?\+(?=[0-9]+[dк ])")
_PER_ENERGY = re.compile(
    r"(?: ?/ ?| per | за )(?:([1-9][0-9]?) ?)?"
    r"(?:(?:points?|pts?\.?)(?: of energy)?|energy(?: point)?|fp"
    r"|ед(?:\.|иниц[уы]?)?(?: энергии)?|энерги[июя]|очк[оа](?: энергии)?)(?![^\W\d])",
    re.IGNORECASE,
)
_LABELS = {
    "damage": Text("damage", "повреждения"),
    "followUp": Text("follow-up", "последующие повреждения"),
    "skill": Text("skill", "навык"),
    "st": Text("ST", "ST"),
    "reach": Text("reach", "досягаемость"),
    "parry": Text("Parry", "Парирование"),
    "block": Text("Block", "Блок"),
    "acc": Text("Acc", "Точность"),
    "range": Text("range", "дальность"),
    "rof": Text("RoF", "скорострельность"),
    "shots": Text("Shots", "боезапас"),
    "bulk": Text("Bulk", "Размер"),
    "rcl": Text("Rcl", "Отдача"),
    "malf": Text("Malf.", "порог отказа"),
}


def parsed(kind: type[N], written: str) -> N | None:
    try:
        return kind.parse(written)
    except Misfit:
        return None


def salvaged(kind: type[N], written: str) -> N | None:
    """A value that a lost character or a footnote mark has spoiled."""
    guesses = (parsed(kind, guess) for guess in (*mended(written), unmarked(written)))
    return next((guess for guess in guesses if guess is not None), None)


def split_rate(written: str) -> tuple[str, int | None]:
    """Damage such as `1d burn/2 points` without its rate, and the energy that buys it."""
    rate = _PER_ENERGY.search(written)
    damage = re.sub(r"^([0-9]+) points? ", r"\1 ", _PER_ENERGY.sub("", written))
    return damage.strip(), int(rate[1] or 1) if rate else None


def for_one_energy(written: str) -> tuple[str, bool]:
    """Damage without its rate if that is one point, and whether it is."""
    damage, energy = split_rate(written)
    return damage if energy in (None, 1) else written, energy == 1


def is_blank(written: str) -> bool:
    return not tidied(written).strip("-")


@dataclass(frozen=True, slots=True)
class StatReader:
    """Reads the statistics of one weapon."""

    name: str
    path: str
    report: Report

    def what(self, stat: str) -> Words:
        return _STAT_OF(name=self.name, stat=_LABELS[stat])

    def warn(self, code: SheetWarningCode, stat: str, words: Text, text: str = "") -> None:
        said = words(what=self.what(stat), text=text[:80])
        severity = _SEVERITIES.get(words)
        self.report.warn(code, f"{self.path}.{stat}", said, text or None, severity)

    def read(self, kind: type[N], stat: str, written: str, usual: N | None = None) -> N | None:
        """The value or, with a warning, the part of it before a remark such as `(x5)`. The
        `usual` one stands in for text that cannot be read at all."""
        if is_blank(written):
            return None
        if (value := parsed(kind, written)) is not None:
            return value
        start = re.split(r" ?\(| / |[,;*]$", written)[0]
        value = salvaged(kind, written) or (parsed(kind, start) if start else None) or usual
        if value is None and stat == "range":
            self.warn(SheetWarningCode.UNREADABLE, stat, _NO_LIMIT, written)
        else:
            self.report.unreadable(f"{self.path}.{stat}", self.what(stat), written, value)
        return value

    def damage(self, written: str, muscle: dict[str, str]) -> tuple[Damage | None, Damage | None]:
        """The damage and any follow-up, in the sheet's own thrust and swing."""
        first, rest, *_ = *_THEN.split(written, maxsplit=1), ""
        damage, follow_up = parsed(Damage, written), None
        if damage is None:
            damage = parsed(Damage, first)
            follow_up = parsed(Damage, rest) if damage else None
            if follow_up:
                self.warn(SheetWarningCode.ASSUMED, "damage", _FOLLOWS_UP, written)
            elif written:
                damage = damage or salvaged(Damage, first) or _leading_damage(first)
                self.report.unreadable(f"{self.path}.damage", self.what("damage"), written, damage)
            else:
                self.warn(SheetWarningCode.MISSING, "damage", CANNOT_ATTACK)
        if damage and damage.muscle and (dice := parsed(Dice, muscle.get(damage.muscle, ""))):
            damage = parsed(Damage, str(damage.driven_by(dice))) or damage
        return damage, follow_up


def _leading_damage(written: str) -> Damage | None:
    """Damage with a remark after it. `1d burn per second` is not `1d burn`."""
    if re.search(r"/|\bper\b", written):
        return None
    words = re.split(r"[ ,;*]+", written[:100])
    starts = (" ".join(words[:count]) for count in range(len(words), 1, -1))
    return next(filter(None, (parsed(Damage, start) for start in starts)), None)


_STAT_OF = Text("{name}, {stat}", "{name}, {stat}")
CANNOT_ATTACK = Text(
    "{what}: the sheet has none, so this cannot attack until one is given.",
    "{what}: на листе не указано, и без этого атаковать нельзя.",
)
_NO_LIMIT = Text(
    '{what}: cannot read "{text}", so it has no limit.',
    "{what}: не удаётся прочитать «{text}», поэтому она не ограничена.",
)
FROM_NOTES = Text('{what}: taken from the note "{text}".', "{what}: взято из примечания «{text}».")
_FOLLOWS_UP = Text(
    '{what}: the second part of "{text}" is taken as follow-up damage.',
    "{what}: вторая часть «{text}» принята за последующие повреждения.",
)
_SEVERITIES = {CANNOT_ATTACK: SheetWarningSeverity.HIGH}
