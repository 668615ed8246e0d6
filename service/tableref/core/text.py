"""Messages in English and Russian, put into words only when an answer is written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

Lang = Literal["en", "ru"]
LANGS: tuple[Lang, ...] = ("en", "ru")


class Voice(NamedTuple):
    """How to word an answer. A veiled voice says "?" for every number."""

    lang: Lang = "en"
    veiled: bool = False


@dataclass(frozen=True, slots=True)
class Text:
    """One message in both languages.

    Blanks are those of `str.format`. `{n:hit|hits}` gives a number with its noun, and Russian
    takes three forms: `{n:рана|раны|ран}`. A list fills a blank with its items and commas.
    """

    en: str
    ru: str
    marks: Mapping[str, tuple[str, ...]] = field(
        default_factory=dict, compare=False, repr=False, kw_only=True
    )
    """Whom each blank tells of, or under "" the whole. A number with no mark may tell of anyone."""

    def in_plain_sight(self, *blanks: str) -> "Text":
        """Mark blanks that tell of nobody's statistics, such as the rounds fired, or with no
        blanks a whole step."""
        return self.about("", *blanks)

    def about(self, whom: str, *blanks: str) -> "Text":
        """Mark blanks that tell only of the combatant whom another blank names, or else a field of
        the action. With no blanks, it is a step that tells of them by being there. A name that is
        neither, such as "anyone", stands for everyone in the action."""
        if unknown := [name for name in blanks if f"{{{name}" not in self.en]:
            raise TypeError(f'"{self.en}" has no blank {unknown}')
        marked = dict.fromkeys(blanks or [""], (whom,) if whom else ())
        return Text(self.en, self.ru, marks={**self.marks, **marked})

    def __call__(self, **blanks: object) -> "Phrase":
        return Phrase(self, blanks)

    def say(self, voice: Voice) -> str:
        return self.ru if voice.lang == "ru" else self.en

    def filled(self, blanks: Mapping[str, object], voice: Voice) -> str:
        template = self.ru if voice.lang == "ru" else self.en
        # `format` needs no help with most values, and an answer has dozens of them.
        as_python = voice.lang == "en" and not voice.veiled and "|" not in template
        plain = _TEXT_OR_WHOLE if as_python else _ONLY_TEXT
        if plain.issuperset(map(type, blanks.values())):
            return template.format_map(blanks)
        words = {}
        for name, value in blanks.items():
            words[name] = value if type(value) in plain else _word(value, voice)
        return template.format_map(words)


@dataclass(slots=True)
class Phrase:
    """A message with its blanks filled."""

    text: Text
    blanks: Mapping[str, object]

    def say(self, voice: Voice) -> str:
        return self.text.filled(self.blanks, voice)


Words = Text | Phrase | str
"""A plain string is something that a user typed, such as a name: it is never translated."""


_ONLY_TEXT, _TEXT_OR_WHOLE = frozenset({str}), frozenset({str, int})
_WORDED = (Text, Phrase)
_NUMERIC = (int, float, Fraction)
_LARGEST_DENOMINATOR = 12


class _Untold:
    """Fills a blank that is withheld."""

    def __format__(self, spec: str) -> str:
        return f"? {spec.rpartition('|')[2]}" if "|" in spec else "?"


UNTOLD = _Untold()


def say(words: Words, voice: Voice) -> str:
    return words if isinstance(words, str) else words.say(voice)


def decimal(number: float | Fraction) -> str:
    """A number as people write it: at most four decimal places, and none that are not needed."""
    return f"{float(number):.4f}".rstrip("0").rstrip(".")


def _fractional(number: float | Fraction) -> str:
    """A simple fraction that has no exact decimal is written as one: `1/3`, `2 1/6`."""
    near = Fraction(number).limit_denominator(_LARGEST_DENOMINATOR)
    if 10_000 % near.denominator == 0 or abs(float(near) - float(number)) > 1e-9:
        return decimal(number)
    whole, part = divmod(abs(near), 1)
    return ("-" if near < 0 else "") + (f"{whole} {part}" if whole else str(part))


def _word(value: object, voice: Voice) -> object:
    if isinstance(value, str):
        return value
    if isinstance(value, _WORDED):
        return value.say(voice)
    if isinstance(value, (list, tuple)):
        return ", ".join([format(_word(item, voice)) for item in value])
    if isinstance(value, _NUMERIC):
        return UNTOLD if voice.veiled else _Number(value, voice)
    return UNTOLD if voice.veiled or value is UNTOLD else str(value)


@dataclass(slots=True)
class _Number:
    value: int | float | Fraction
    voice: Voice

    def __format__(self, spec: str) -> str:
        forms = spec.split("|")
        digits = str(self.value) if isinstance(self.value, int) else _fractional(self.value)
        if self.voice.lang == "ru":
            digits = digits.replace(".", ",").replace("-", "−")
        if len(forms) > 1:
            return f"{digits} {forms[self._form()]}"
        return f"+{digits}" if spec == "+" and self.value >= 0 else digits

    def _form(self) -> int:
        size = abs(float(self.value))
        if self.voice.lang == "en" or size != int(size):
            return 0 if size == 1 else 1
        if size % 100 in range(11, 15):
            return 2
        return 0 if size % 10 == 1 else 1 if size % 10 in (2, 3, 4) else 2
