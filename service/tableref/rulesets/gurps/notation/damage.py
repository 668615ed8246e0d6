"""Damage: dice, (armor divisor), type, modifiers and [fragments]."""

import re
from dataclasses import dataclass, replace
from enum import auto
from fractions import Fraction
from typing import Self

from tableref.core.dice import Dice
from tableref.core.model import Choice
from tableref.core.notation import Notation, read_decimal, tidied
from tableref.core.text import Text, decimal
from tableref.rulesets.gurps.notation.sources import HarmSource, with_classes


class DamageType(Choice):
    """A damage type. The book's codes, such as `pi+`, are understood too."""

    CRUSHING = auto()
    """ru: Дробящие"""
    CUTTING = auto()
    """ru: Режущие"""
    IMPALING = auto()
    """ru: Проникающие"""
    SMALL_PIERCING = auto()
    """ru: Малые пробивающие"""
    PIERCING = auto()
    """ru: Пробивающие"""
    LARGE_PIERCING = auto()
    """ru: Большие пробивающие"""
    HUGE_PIERCING = auto()
    """ru: Огромные пробивающие"""
    BURNING = auto()
    """ru: Обжигающие"""
    CORROSION = auto()
    """ru: Разъедающие"""
    TOXIC = auto()
    """ru: Токсические"""
    FATIGUE = auto()
    """ru: Изнуряющие"""

    @classmethod
    def _missing_(cls, value: object) -> "DamageType | None":
        return _TYPES.get(tidied(str(value)).lower()) or super()._missing_(value)

    @property
    def code(self) -> str:
        return _CODES[self][0]

    @property
    def piercing(self) -> bool:
        return self.endswith("PIERCING")

    @property
    def pointed(self) -> bool:
        """Impaling or piercing."""
        return self is DamageType.IMPALING or self.piercing


_CODES = {
    DamageType.CRUSHING: ("cr", "дроб"),
    DamageType.CUTTING: ("cut", "реж"),
    DamageType.IMPALING: ("imp", "прон"),
    DamageType.SMALL_PIERCING: ("pi-", "пб-"),
    DamageType.PIERCING: ("pi", "пб"),
    DamageType.LARGE_PIERCING: ("pi+", "пб+"),
    DamageType.HUGE_PIERCING: ("pi++", "пб++"),
    DamageType.BURNING: ("burn", "обж"),
    DamageType.CORROSION: ("cor", "рзед"),
    DamageType.TOXIC: ("tox", "токс"),
    DamageType.FATIGUE: ("fat", "изн"),
}
_TYPES = {code: kind for kind, codes in _CODES.items() for code in codes}
_TYPE_WORDS = _TYPES | {kind.lower(): kind for kind in DamageType}
_USUAL_SOURCES = {
    DamageType.BURNING: HarmSource.FIRE,
    DamageType.CORROSION: HarmSource.ACID,
    DamageType.TOXIC: HarmSource.POISON,
}
_MUSCLES = {"thrust": "thr", "thr": "thr", "прям": "thr", "swing": "sw", "sw": "sw", "амп": "sw"}

EXPLOSIVE = "ex"
INCENDIARY = "inc"
TIGHT_BEAM = "tbb"
KNOCKBACK_ONLY = "kb"
DOUBLE_KNOCKBACK = "dkb"
NO_KNOCKBACK = "nkb"
NO_BLUNT_TRAUMA = "nbt"
NO_WOUNDING = "nw"
_MODIFIERS = (
    EXPLOSIVE,
    INCENDIARY,
    "sur",
    TIGHT_BEAM,
    DOUBLE_KNOCKBACK,
    NO_KNOCKBACK,
    NO_BLUNT_TRAUMA,
    NO_WOUNDING,
)

_DAMAGE = re.compile(
    rf"(?:(?P<muscle>{'|'.join(_MUSCLES)})(?P<adds> ?[+-] ?[0-9]{{1,3}})?"
    r"|(?P<dice>[-+*0-9dкдxх ]*(?:[0-9dк]|д(?!р))))"
    r" ?(?:\( ?(?P<divisor>[0-9.,]+) ?\))? ?(?P<words>[^\[\]]+)"
)
_FRAGMENTS = re.compile(r"\[ ?([^\[\]]+?) ?(?:cut|реж)? ?\]")


@dataclass(frozen=True, slots=True)
class Damage(Notation):
    """Damage as a weapon table gives it: `2d-1(2) cut`, `7 pi`, `sw+2 cut`, `6dx2 cr ex [3d]`.
    After the type may come `ex`, `inc`, `sur`, `tbb` (a tight beam), `dkb` (double knockback),
    `nkb`, `nbt` and `nw` (no knockback, blunt trauma or wounding). The type `kb`, knockback only,
    stands for `cr nw`."""

    dice: Dice
    type: DamageType
    divisor: Fraction = Fraction(1)
    modifiers: frozenset[str] = frozenset()
    fragments: Dice | None = None
    muscle: str | None = None
    """`thr` or `sw`. The dice then hold only what is added to that."""

    sources: frozenset[HarmSource] = frozenset()

    accepted = Text(
        'dice or a number, an optional (divisor) from 0.01 to 100, and a type, as in "2d-1(2) cut"'
        ' or "sw+2 cr"; the types are cr, cut, imp, pi-, pi, pi+, pi++, burn, cor, tox and fat',
        "кубики или число, необязательный (делитель) от 0,01 до 100 и тип, например «2к-1(2) реж»;"
        " типы: дроб, реж, прон, пб-, пб, пб+, пб++, обж, рзед, токс, изн",
    )

    @classmethod
    def read(cls, text: str) -> Self | None:
        text = text.lower()
        # Books put the fragments before the type or after it.
        bracket = _FRAGMENTS.search(text)
        found = _DAMAGE.fullmatch(text.replace(bracket[0], " ", 1) if bracket else text)
        if not found:
            return None
        # Russian abbreviations take a full stop, and a size may stand apart: `pi +`.
        words = re.sub(r"^(pi|пб) (?=[+-])", r"\1", re.sub(r"[.,] ?", " ", found["words"]))
        code, *modifiers = words.split() or [""]
        if code == TIGHT_BEAM:
            code, modifiers = "burn", [TIGHT_BEAM, *modifiers]
        elif code == KNOCKBACK_ONLY:
            code, modifiers = "cr", [NO_WOUNDING, *modifiers]
        dice = Dice.read((found["dice"] or found["adds"] or "0").strip())
        divisor = read_decimal(found["divisor"] or "1")
        fragments = Dice.read(bracket[1]) if bracket else None
        if (
            dice is None
            or code not in _TYPE_WORDS
            or not set(modifiers) <= set(_MODIFIERS)
            or divisor is None
            or not Fraction(1, 100) <= divisor <= 100
            or (bracket and fragments is None)
        ):
            return None
        kind, muscle = _TYPE_WORDS[code], _MUSCLES.get(found["muscle"])
        return cls(dice, kind, round(divisor, 4), frozenset(modifiers), fragments, muscle)

    def __str__(self) -> str:
        amount = str(self.dice)
        if self.muscle:
            amount = self.muscle + (f"{self.dice.adds:+}" if self.dice.adds else "")
        divisor = f"({decimal(self.divisor)})" if self.divisor != 1 else ""
        modifiers = [modifier for modifier in _MODIFIERS if modifier in self.modifiers]
        fragments = [f"[{self.fragments}]"] if self.fragments else []
        return " ".join([amount + divisor, self.type.code, *modifiers, *fragments])

    @property
    def answers_to(self) -> frozenset[HarmSource]:
        """Every name by which a trait or a layer of DR can mean it."""
        kind = HarmSource.PIERCING if self.type.piercing else HarmSource(self.type.value)
        usual = _USUAL_SOURCES.get(self.type)
        return with_classes(kind, *(self.sources or ([usual] if usual else [])))

    @property
    def precise(self) -> bool:
        """Whether it can be aimed at the eye, the vitals or a chink in armor."""
        return self.type.pointed or self.tight_beam

    @property
    def tight_beam(self) -> bool:
        return self.type is DamageType.BURNING and TIGHT_BEAM in self.modifiers

    @property
    def incendiary(self) -> bool:
        """Whether it adds a point of flame to an injury of another type."""
        return (
            INCENDIARY in self.modifiers
            and NO_WOUNDING not in self.modifiers
            and self.type not in (DamageType.BURNING, DamageType.FATIGUE)
        )

    def driven_by(self, muscle: Dice) -> Self:
        """With the wielder's thrust or swing put in."""
        return replace(self, dice=replace(muscle, adds=muscle.adds + self.dice.adds), muscle=None)
