"""Damage: dice, (armor divisor), type, modifiers, sources and [fragments]."""

import re
from dataclasses import dataclass, replace
from enum import auto
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, Self

from tableref.core.dice import Dice
from tableref.core.model import Choice
from tableref.core.notation import Notation, read_decimal, tidied
from tableref.core.text import Text, decimal
from tableref.rulesets.gurps.notation.other_sources import (
    MOST_NAMES,
    is_other_source,
    plain_name,
    source_named,
)
from tableref.rulesets.gurps.notation.sources import (
    SOURCE_WORDS,
    HarmSource,
    with_classes,
    words_for,
)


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
# These say what powers an attack, not what it is made of: a magical flame is still fire.
_POWERS = frozenset({HarmSource.MAGIC, HarmSource.PSIONICS})
_MUSCLES = {"thrust": "thr", "thr": "thr", "прям": "thr", "swing": "sw", "sw": "sw", "амп": "sw"}

EXPLOSIVE = "ex"
INCENDIARY = "inc"
TIGHT_BEAM = "tbb"
KNOCKBACK_ONLY = "kb"
DOUBLE_KNOCKBACK = "dkb"
NO_KNOCKBACK = "nkb"
NO_BLUNT_TRAUMA = "nbt"
NO_WOUNDING = "nw"
SURGE = "sur"
DOUBLE_BLUNT_TRAUMA = "dbt"
SILVER_COATED = "silver-coated"
PLAIN_INJURY = "injury"
AFFLICTION = "aff"
_FIRST_MODIFIERS = (
    EXPLOSIVE,
    INCENDIARY,
    SURGE,
    TIGHT_BEAM,
    DOUBLE_KNOCKBACK,
    NO_KNOCKBACK,
    NO_BLUNT_TRAUMA,
    NO_WOUNDING,
)
_MODIFIERS = (*_FIRST_MODIFIERS, DOUBLE_BLUNT_TRAUMA, SILVER_COATED)
_SPELLINGS = {
    "ранение": PLAIN_INJURY,
    "affliction": AFFLICTION,
    "возд": AFFLICTION,
    "воздействие": AFFLICTION,
    "посеребрение": SILVER_COATED,
}
_STANDS_FOR = {
    TIGHT_BEAM: ("burn", TIGHT_BEAM),
    KNOCKBACK_ONLY: ("cr", NO_WOUNDING),
    PLAIN_INJURY: ("cr", PLAIN_INJURY),
}
_NO_DR = ("∞", "inf")
_ATTRIBUTES = {
    spelling.lower(): spellings.split()[0]
    for spellings in ("ST сл", "DX лв", "IQ ин", "HT зд", "Will воля", "Per восп")
    for spelling in spellings.split()
}

_DAMAGE = re.compile(
    rf"(?:(?:(?P<muscle>{'|'.join(_MUSCLES)})|(?P<attribute>{'|'.join(_ATTRIBUTES)})(?![a-zа-я]))"
    r"(?P<adds> ?[+-] ?[0-9]{1,3})?"
    r"|(?P<dice>[-+*0-9dкдxх ]*(?:[0-9dк]|д(?!р))))?"
    r" ?(?:\( ?(?P<divisor>[0-9.,]+|∞|inf) ?\))? ?(?P<words>[^\[\]]+)"
)
_QUOTED = re.compile(r'["«“]([^"«»“”]*)["»”]')
_FRAGMENTS = re.compile(r"\[ ?([^\[\]]+?) ?(?:cut|реж)? ?\]")


class ResistedBy(NamedTuple):
    """The roll against an affliction. With no attribute, only the attack's riders count."""

    attribute: str | None = None
    """`ST`, `DX`, `IQ`, `HT`, `Will` or `Per`."""
    modifier: int = 0


@dataclass(frozen=True, slots=True)
class Damage(Notation):
    """Damage as a weapon table gives it: `2d-1(2) cut`, `7 pi`, `sw+2 cut`, `6dx2 cr ex [3d]`.
    After the type may come `ex`, `inc`, `sur`, `tbb` (a tight beam), `dkb` (double knockback),
    `dbt` (double blunt trauma), `nkb`, `nbt` and `nw` (no knockback, blunt trauma or wounding), and
    sources, as in `3d burn cold`, `sw+2 cut silver` or `sw cut silver-coated`. The divisor `(∞)`
    ignores DR. The type `kb`, knockback only, stands for `cr nw`, and `injury` is HP lost with no
    DR or wounding modifier. An affliction is `HT-4(2) aff`, or `aff` if only its riders count.
    A source that the rules lack stands in quotes, as in `1d+2 imp "jade"`."""

    dice: Dice
    type: DamageType
    divisor: Fraction = Fraction(1)
    modifiers: frozenset[str] = frozenset()
    fragments: Dice | None = None
    muscle: str | None = None
    """`thr` or `sw`. The dice then hold only what is added to that."""

    sources: frozenset[HarmSource] = frozenset()
    ignores_dr: bool = False
    affliction: ResistedBy | None = None
    """If it has one, it rolls no damage and makes no wound, and its type means nothing."""
    other_sources: frozenset[str] = frozenset()

    accepted = Text(
        'dice or a number, an optional (divisor) from 0.01 to 100, and a type, as in "2d-1(2) cut"'
        ' or "sw+2 cr"; the types are cr, cut, imp, pi-, pi, pi+, pi++, burn, cor, tox and fat;'
        ' a source may follow, as in "3d burn cold"; an affliction is written "HT-4(2) aff"',
        "кубики или число, необязательный (делитель) от 0,01 до 100 и тип, например «2к-1(2) реж»;"
        " типы: дроб, реж, прон, пб-, пб, пб+, пб++, обж, рзед, токс, изн;"
        " затем можно указать источник: «3к обж холод»; воздействие пишется как «HT-4(2) возд»",
    )

    @classmethod
    def read(cls, text: str) -> Self | None:
        names = frozenset(map(plain_name, _QUOTED.findall(text)))
        text = _QUOTED.sub("", text).strip().lower()
        # Books put the fragments before the type or after it.
        bracket = _FRAGMENTS.search(text)
        found = _DAMAGE.fullmatch(text.replace(bracket[0], " ", 1) if bracket else text)
        if not found:
            return None
        # Russian abbreviations take a full stop, and a size may stand apart: `pi +`.
        words = re.sub(r"^(pi|пб) (?=[+-])", r"\1", re.sub(r"[.,] ?", " ", found["words"]))
        code, *rest = [_SPELLINGS.get(word, word) for word in words.split()] or [""]
        sources = {SOURCE_WORDS[word] for word in rest if word in SOURCE_WORDS}
        modifiers = {word for word in rest if word not in SOURCE_WORDS}
        if SILVER_COATED in modifiers:
            sources.add(HarmSource.SILVER)
        ignores_dr = found["divisor"] in _NO_DR or code == PLAIN_INJURY
        dice = Dice.read((found["dice"] or found["adds"] or "0").strip())
        divisor = Fraction(1) if ignores_dr else read_decimal(found["divisor"] or "1")
        fragments = Dice.read(bracket[1]) if bracket else None
        rolled = bool(found["dice"] or found["muscle"])
        if (
            dice is None
            or not modifiers <= set(_MODIFIERS)
            or divisor is None
            or not Fraction(1, 100) <= divisor <= 100
            or (bracket and fragments is None)
            or rolled == (code == AFFLICTION)
            or (names and not rolled)
            or len(names) > MOST_NAMES
            or not all(map(is_other_source, names))
        ):
            return None
        affliction = None
        if code == AFFLICTION:
            affliction = ResistedBy(_ATTRIBUTES.get(found["attribute"]), dice.adds)
            code, dice = "tox", Dice(0, 0)
        elif code in _STANDS_FOR:
            code, *implied = _STANDS_FOR[code]
            modifiers.update(implied)
        if code not in _TYPE_WORDS:
            return None
        return cls(
            dice,
            _TYPE_WORDS[code],
            round(divisor, 4),
            frozenset(modifiers),
            fragments,
            _MUSCLES.get(found["muscle"]),
            frozenset(sources),
            ignores_dr,
            affliction,
            names,
        )

    def __str__(self) -> str:
        amount, code = str(self.dice), self.type.code
        if self.muscle:
            amount = _plus(self.muscle, self.dice.adds)
        divisor = f"({decimal(self.divisor)})" if self.divisor != 1 else ""
        if self.affliction:
            amount = _plus(self.affliction.attribute or "", self.affliction.modifier)
            code = AFFLICTION
        if self.plain_injury:
            code = PLAIN_INJURY
        elif self.ignores_dr:
            divisor = "(∞)"
        modifiers = [modifier for modifier in _MODIFIERS if modifier in self.modifiers]
        sources = self.sources - {HarmSource.SILVER} if self.silver_coated else self.sources
        fragments = [f"[{self.fragments}]"] if self.fragments else []
        names = [f'"{name}"' for name in sorted(self.other_sources)] if self.other_sources else ()
        words = [amount + divisor, code, *modifiers, *words_for(sources), *names, *fragments]
        return " ".join(words).strip()

    @property
    def fits_format_1(self) -> bool:
        """Whether a release that stores only format 1 can read its text."""
        added = self.sources or self.other_sources or self.ignores_dr or self.affliction
        return not added and self.modifiers.issubset(_FIRST_MODIFIERS)

    @cached_property
    def answers_to(self) -> frozenset[HarmSource]:
        """Every name by which a trait or a layer of DR can mean it."""
        named = (*self.sources, *map(source_named, self.other_sources))
        if self.affliction or self.plain_injury:
            return with_classes(*named)
        kind = HarmSource.PIERCING if self.type.piercing else HarmSource(self.type.value)
        usual = HarmSource.ELECTRICITY if SURGE in self.modifiers else _USUAL_SOURCES.get(self.type)
        implied = [usual] if usual and self.sources <= _POWERS else []
        return with_classes(kind, *named, *implied)

    @property
    def explodes(self) -> bool:
        return EXPLOSIVE in self.modifiers or self.fragments is not None

    @property
    def ignites(self) -> bool:
        """Whether it can start a fire. Cold, for one, burns but lights nothing."""
        hot = not self.answers_to.isdisjoint((HarmSource.FIRE, HarmSource.ELECTRICITY))
        return hot and self.type is DamageType.BURNING and NO_WOUNDING not in self.modifiers

    @property
    def plain_injury(self) -> bool:
        """Whether it is a loss of HP that no DR, wounding modifier or knockback has a part in."""
        return PLAIN_INJURY in self.modifiers

    @property
    def silver_coated(self) -> bool:
        """Whether its silver is only a coating, which a Vulnerability feels less."""
        return SILVER_COATED in self.modifiers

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


def _plus(base: str, adds: int) -> str:
    return f"{base}{adds:+}" if adds else base
