"""Finding a declared trait by any of its names. Case, punctuation and word order do not matter."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from tableref.core.effects import EffectKind
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.body import InjuryTolerance
from tableref.rulesets.gurps.state.on_sheets import INJURY_TOLERANCE, TOLERANCES
from tableref.sheets.harm_sources import sources_of_trait

Known = EffectKind | InjuryTolerance
Key = frozenset[str]

_WORD = re.compile(r"[0-9]{1,4}(?:\.[0-9]{1,2})?(?:d\b)?|[^\W\d_]+")
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SAME = {
    **{word: str(number) for number, word in enumerate(_NUMBERS, 2)},
    **dict.fromkeys(("sec", "turn"), "second"),
    **dict.fromkeys(("every", "each"), "per"),
    "min": "minute",
    "hr": "hour",
    "х": "x",
}
_RATE = re.compile(r"/ ?(?=[0-9 ]*(?:sec|min|h(?:ou)?r|turn))")
# These may stand around a level or a form, and say nothing themselves.
_FILLER = {
    *("x", "wounding", "multiplier", "injury", "divisor", "level", "damage", "you", "recover"),
    *("regain", "will", "to", "all", "ht", "roll", "resist", "or", "of", "the", "bonu"),
    *("уровень", "множитель", "урон"),
}
_PREFIX = re.compile(
    r"(?:meta-?traits?|morphology|condition|feature|perk|(?:dis)?advantage|build|weight"
    r"|мета-?черта|морфология|состояние|особенность) ?[:,-] ?",
    re.IGNORECASE,
)
_HEAD = re.compile(r"(.*?)(?: ?[(\[:,;]| [-–—] |$)(.*)")
_LEVEL = re.compile(
    r"(?: [+x×]?| level |(?<=[^\W\d])[+/]?)((?:[0-9]{1,3} ?)?(?:½|1/2)|[0-9]{1,3}(?:\.[0-9]+)?)$"
)
_TO = re.compile(r" (?:to|vs\.?|against|ко?|от) ", re.IGNORECASE)


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    plain = _RATE.sub(" per ", re.sub("['’`]", "", text.lower()).replace("ё", "е"))
    plain = re.sub(r"\b1(?:d6|к6?)\b", "1d", re.sub(r" ?(?:½|\b1/2)", ".5", plain))
    singular = (re.sub(r"(?<=[a-z]{2}[a-rt-z])s$", "", word) for word in _WORD.findall(plain))
    return tuple(_SAME.get(word, word) for word in singular)


def key(text: str) -> Key:
    return frozenset(words(text))


def spellings() -> Iterator[tuple[str, Known]]:
    for kind in GURPS.traits.values():
        # An id that only shortens the title would match a weaker form of the trait.
        id = kind.title.en if key(kind.id) < key(kind.title.en) else kind.id
        for name in (id, kind.title.en, kind.title.ru, *kind.also_called):
            yield name, kind
    for tolerance, names in TOLERANCES.items():
        for name in names:
            yield name, tolerance
            yield f"{INJURY_TOLERANCE[0]} ({name})", tolerance


_BY_KEY = {key(name): known for name, known in spellings()}
_FORMS: dict[Key, set[Known]] = defaultdict(set)
"""What is written as a head with a form after it, such as `Fragile (Brittle)`."""
for _name, _known in spellings():
    if form := re.match(r"([^(,]+)[(,]", _name):
        _FORMS[key(form[1])].add(_known)
for _names in (INJURY_TOLERANCE, *TOLERANCES.values()):
    _FORMS.update({key(name): _FORMS[key(INJURY_TOLERANCE[0])] for name in _names})
_TITLES = {name.lower(): name for name, _ in spellings() if re.fullmatch("[A-Za-z ]{10,}", name)}
_META_TRAITS = {known for name, known in spellings() if _PREFIX.match(name)}


def is_meta_trait(known: Known) -> bool:
    return known in _META_TRAITS


@dataclass(frozen=True, slots=True)
class Match:
    known: Known
    number: float | None = None
    rest: str = ""
    """What follows the words that were understood."""


@dataclass(frozen=True, slots=True)
class TraitName:
    """`Vulnerability 2 (Fire)` as its head, its level and the rest."""

    head: Key
    level: float | None
    rest: str
    corrected: str = ""
    """The name that its misspelled head is taken for."""

    @classmethod
    def read(cls, name: str) -> "TraitName":
        name = name[:200]
        if prefix := _PREFIX.match(name):
            name = name[prefix.end() :]
        name, last = _without_level(name) if re.search(r"[)\]] ", name) else (name, None)
        head, rest = found.groups() if (found := _HEAD.match(name)) else (name, "")
        level = None
        if not _is_head(key(head)):
            head, level = _without_level(head)
        if not _is_head(key(head)) and (about := _head_and_source(head)):
            head, rest = about[0], f"{about[1]}; {rest}"
        if not _is_head(key(head)) and not head.isascii() and key(rest) in _BY_KEY:
            # A translation of the player's own, with the English name after it.
            head, rest = (rest, "") if rest.isascii() else (head, rest)
        corrected = "" if _is_head(key(head)) else _corrected(head.lower())
        return cls(key(corrected or head), last if level is None else level, rest, corrected)

    @property
    def plain(self) -> Known | None:
        """What the head means with no form after it."""
        return _BY_KEY.get(self.head)

    @property
    def is_familiar(self) -> bool:
        return _is_head(self.head)

    def match(self, phrase: str) -> Match | None:
        """What the head means with this phrase, or with the phrase less a number."""
        said = words(phrase)
        if not said or not self.is_familiar:
            return None
        if known := self._with(said):
            return Match(known)
        numbers = [word for word in said if re.fullmatch("[0-9.]+", word)]
        # `3 or 4 legs` is one level of the trait, and `1 HP per 3 hours` no rate of ours.
        if not numbers or (len(numbers) > 1 and "or" not in said):
            return None
        known = self._with(word for word in said if word not in numbers)
        return Match(known, float(numbers[-1])) if known else None

    def match_start(self, phrase: str) -> Match | None:
        """A form that the phrase begins with, as in `Immune to poison`."""
        for end in reversed([*re.finditer(r"(?<=\w)\b", phrase)][:6]):
            known = self._with(words(phrase[: end.start()]))
            if known and known is not self.plain:
                return Match(known, rest=phrase[end.start() :].strip(" :,"))
        return None

    def _with(self, said: Iterable[str]) -> Known | None:
        phrase = frozenset(said)
        if (alone := _BY_KEY.get(phrase)) and (
            alone is self.plain or alone in _FORMS.get(self.head, ())
        ):
            return alone
        return _BY_KEY.get(self.head | phrase) or _BY_KEY.get(self.head | (phrase - _FILLER))


def _is_head(head: Key) -> bool:
    return head in _BY_KEY or head in _FORMS


@lru_cache(maxsize=4096)
def _corrected(head: str) -> str:
    """Only a long name can be told from another trait's when a letter or two is wrong."""
    alike = [name for name in _TITLES if name[:3] == head[:3] and abs(len(name) - len(head)) < 4]
    return next((_TITLES[name] for name in get_close_matches(head, alike, 1, 0.91)), "")


def _head_and_source(name: str) -> tuple[str, str] | None:
    """From `Immunity to Poison`, `Poison Immunity` or `Сопротивление яду`."""
    first, _, after = name.partition(" ")
    before, _, last = name.rpartition(" ")
    parts = _TO.split(name, maxsplit=1)
    guesses = [(parts[0], parts[1])] if len(parts) > 1 else [(first, after), (last, before)]
    for head, source in guesses:
        kind = _BY_KEY.get(key(head))
        if not isinstance(kind, EffectKind) or not kind.sources:
            continue
        # `Fire Resistance` is DR.
        if len(parts) > 1 or (sources_of_trait(source)[0] and head.lower() != "resistance"):
            return head, source
    return None


def _without_level(name: str) -> tuple[str, float | None]:
    found = _LEVEL.search(name)
    if not found:
        return name, None
    whole, half, _ = re.sub("1/2", "½", found[1]).partition("½")
    return name[: found.start()], float(whole or 0) + 0.5 * bool(half)
