"""A spell's class and resistance, as sheets write them."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from tableref.core.notation import Notation, folded
from tableref.core.text import Text

_NOTHING = frozenset({"", "-", "--", "_", "no", "none", "n/a", "нет"})


@dataclass(frozen=True, slots=True)
class SpellText(Notation):
    """Text from a spell's entry. It is kept as given, even if it cannot be read."""

    text: str

    accepted = Text(
        "a number, or text of 1 to 200 characters", "число или текст длиной от 1 до 200 символов"
    )
    none = ("",)

    @classmethod
    def read(cls, text: str) -> Self | None:
        # `#` and `*` mark footnotes.
        plain = " ".join(re.sub(r"#|\*+$", "", folded(text)).replace("ё", "е").split())
        return cls.understood(text, plain.rstrip(". ")) if text else None

    @classmethod
    def understood(cls, text: str, plain: str) -> Self:
        """The value of `text`, which is also given in lower case and without footnote marks."""
        raise NotImplementedError

    def __str__(self) -> str:
        return self.text

    def written(self) -> str | int:
        return int(self.text) if re.fullmatch(r"0|[1-9][0-9]{0,8}", self.text) else self.text


def says_nothing(plain: str) -> bool:
    return plain in _NOTHING


_ATTRIBUTES = {
    "ST": "st|сл|сила|силой|силы",
    "DX": "dx|лв|ловкость|ловкостью|ловкости",
    "IQ": "iq|ин|интеллект|интеллектом|интеллекта",
    "HT": "ht|нт|зд|здоровье|здоровьем|здоровья",
    "WILL": "will|воля|волей|воли",
    "PER": "per|perception|восприятие|восприятием|восприятия",
}
_ATTRIBUTE = {word: name for name, words in _ATTRIBUTES.items() for word in words.split("|")}
_RESISTED = r"r ?-|resisted(?: by)?:?|resists?:|с-|сопр(?:отивление|отивляется|\.)?[ :-]"
_EITHER = re.compile(
    r"(?:(?:the )?(?:higher|better|best|greater) of |(?:большее|лучшее) из )?"
    r"(\w+)(?: or | или | and | и | ?/ ?)(\w+)"
)
_A_SPELL = re.compile(r"\bspells?\b|заклинан|^(?:magelock|lockmaster)$")


@dataclass(frozen=True, slots=True)
class SpellResistance(SpellText):
    """What resists a spell: `"HT"`, `"Will-1"`, `"Higher of ST or Will"`, `"Subject spell"`, or
    `"-"` for nothing. Other text is kept, and the casting asks for the number."""

    resisted: bool = True
    attributes: tuple[str, ...] = ()
    """Names of `Attribute`. Of two the higher counts, unless they are `averaged`."""
    modifier: int = 0
    averaged: bool = False
    plus_magery: bool = False
    by_spell: bool = False

    @classmethod
    def understood(cls, text: str, plain: str) -> Self:
        if says_nothing(plain):
            return cls(text, resisted=False)
        plain = re.sub(r" ?([-+]) ?", r"\1", re.sub(rf"^(?:{_RESISTED}) ?", "", plain))
        if found := re.fullmatch(r"\((\w+)\+(\w+)\) ?/ ?2", plain):
            return cls(text, attributes=_attributes(*found.groups()), averaged=True)
        found = re.search(r"(?:([+-][0-9]{1,2})|(\+(?:magery|магичность|магия)))$", plain)
        scores = plain[: found.start()] if found else plain
        either = _EITHER.fullmatch(scores)
        if attributes := _attributes(*(either.groups() if either else [scores])):
            modifier, magery = found.groups() if found else (None, None)
            return cls(text, True, attributes, int(modifier or 0), plus_magery=bool(magery))
        return cls(text, by_spell=bool(_A_SPELL.search(plain)))


def _attributes(*words: str) -> tuple[str, ...]:
    known = all(word in _ATTRIBUTE for word in words)
    return tuple(_ATTRIBUTE[word] for word in words) if known else ()


class SpellClass(Enum):
    REGULAR = auto()
    AREA = auto()
    MISSILE = auto()
    MELEE = auto()
    BLOCKING = auto()
    INFORMATION = auto()
    ENCHANTMENT = auto()
    SPECIAL = auto()


_CLASSES = {
    SpellClass.REGULAR: re.compile(r"\b(?:reg|обычн)"),
    SpellClass.AREA: re.compile(r"\b(?:area|област|площад)"),
    SpellClass.MISSILE: re.compile(r"\b(?:missile|метат|снаряд)"),
    SpellClass.MELEE: re.compile(r"\b(?:melee|касат|касани|контакт|ближн)"),
    SpellClass.BLOCKING: re.compile(r"\b(?:block|блок)"),
    SpellClass.INFORMATION: re.compile(r"\b(?:inf|инф)"),
    SpellClass.ENCHANTMENT: re.compile(r"\b(?:ench|зачаров|наложение чар)"),
    SpellClass.SPECIAL: re.compile(r"\b(?:spec|особ|спец)"),
}


@dataclass(frozen=True, slots=True)
class SpellClasses(SpellText):
    """A spell's classes: `"Regular"`, `"Area"`, `"Missile"`, `"Melee"`, `"Blocking"`, `"Info"`,
    `"Enchantment"` or `"Special"`, or several, as in `"Info/Area"`. `"Regular/R-Will"` also
    says what resists it."""

    kinds: frozenset[SpellClass] = frozenset()
    """Empty if the text names none."""
    resistance: SpellResistance | None = None

    @classmethod
    def understood(cls, text: str, plain: str) -> Self:
        resistance = None
        if found := re.search(rf"\b(?:{_RESISTED}) ?((?:[^/;,]|/ ?2)*)", plain):
            start, end = found.span(1)
            # Lower case rarely changes the length, and then the sheet's own letters are kept.
            same = text[start:end].lower() == found[1]
            resistance = SpellResistance.read(
                (text[start:end] if same else found[1]).strip() or "?"
            )
            plain = f"{plain[: found.start()]} {plain[end:]}"
        kinds = frozenset(kind for kind, words in _CLASSES.items() if words.search(plain))
        return cls(text, kinds, resistance)

    def __contains__(self, kind: SpellClass) -> bool:
        return kind in self.kinds
