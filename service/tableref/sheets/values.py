"""Reading loose data, where any field may be missing or of any type."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any
from unicodedata import normalize

import orjson

from tableref.core.errors import Code, Refusal
from tableref.core.notation import tidied
from tableref.core.text import Text

Row = dict[str, Any]

MOST_ROWS = 5000
_LONGEST = 2000
_FOOTNOTE = re.compile(r"[*†‡§¶¹²³⁴⁵⁶⁷⁸⁹\ufffd]+|\[[0-9, ]{1,10}\]")
_LOST = r"ï¿½|[\ufffd?]"
# GCS counts a kilogram as exactly 2 lb.
_POUNDS_IN = {
    "": Fraction(1),
    "lb": Fraction(1),
    "lbs": Fraction(1),
    "#": Fraction(1),
    "oz": Fraction(1, 16),
    "tn": Fraction(2000),
    "kg": Fraction(2),
    "g": Fraction(1, 500),
    "t": Fraction(2000),
}

TOO_MANY_ROWS = Text(
    "The file has far more entries than a character does.",
    "В файле намного больше записей, чем бывает у персонажа.",
)


def at(value: object, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def mapping(value: object) -> Row:
    return value if isinstance(value, dict) else {}


def rows(value: object) -> list[Row]:
    """The objects in a list, or in an object whose keys give their order."""
    if not isinstance(value, dict | list):
        return []
    if len(value) > MOST_ROWS:
        raise Refusal(Code.UNREADABLE_FILE, TOO_MANY_ROWS)
    items = [value[key] for key in sorted(value)] if isinstance(value, dict) else value
    return [item for item in items if isinstance(item, dict)]


def walk(
    value: object, *inside: str, keep: Callable[[Row], bool] = lambda row: True
) -> Iterator[Row]:
    """Nested rows, in the sheet's order. A row that is not kept takes its contents with it."""
    waiting, seen = rows(value)[::-1], 0
    while waiting:
        row = waiting.pop()
        if (seen := seen + 1) > MOST_ROWS:
            raise Refusal(Code.UNREADABLE_FILE, TOO_MANY_ROWS)
        if keep(row):
            yield row
            for key in inside:
                waiting += rows(row.get(key))[::-1]


def text(value: object) -> str:
    """A string or a number as one line of text, also from a list of them or a `value` key."""
    if isinstance(value, dict):
        value = value.get("value")
    if isinstance(value, list):
        parts = (text(part) for part in value[:50] if not isinstance(part, dict | list))
        value = ", ".join(filter(None, parts))
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    if not isinstance(value, str):
        return str(value).removesuffix(".0")
    value = normalize("NFC", value[:_LONGEST])[:_LONGEST]
    if "â€" in value:  # UTF-8 that an exporter read as Windows-1252, mostly the dagger.
        with suppress(UnicodeError):
            value = re.sub("â€( |$)", "â€\xa0", value).encode("cp1252").decode()
    return " ".join(re.sub(r"[\0-\x1f\x7f-\x9f]", " ", value).split())


def shown(value: object, joint: str = ", ") -> str:
    """A statistic as text. One of an unknown shape is kept as JSON, so that it is warned of."""
    parts = value[:50] if isinstance(value, list) else [value]
    return joint.join(filter(None, (text(part) or _unknown_shape(part) for part in parts)))


def _unknown_shape(value: object) -> str:
    if not value or not isinstance(value, dict | list) or "value" in value:
        return ""
    try:
        return orjson.dumps(value).decode()[:200]
    except orjson.JSONEncodeError:  # Nested too deep to write out.
        return "{…}"


def unmarked(name: str) -> str:
    """A name without the marks of footnotes, as in `Diffuse*` or `Unliving [2]`."""
    return " ".join(_FOOTNOTE.sub("", name).split()) or name


def mended(written: str) -> list[str]:
    """What a value with a lost character may have been: one at the end of a word was a mark such
    as the dagger, and one before a figure was a minus or a multiplication sign."""
    unended = re.sub(rf"(?<=\S)(?:{_LOST})+(?= |$)", "", written)
    guesses = (re.sub(f"(?:{_LOST})+", sign, unended) for sign in "-x")
    return [guess for guess in dict.fromkeys(guesses) if guess != written]


def mended_whole(written: str) -> int | None:
    """A number with a lost character or a footnote mark."""
    guesses = map(whole, (unmarked(written), *mended(written)))
    return next((guess for guess in guesses if guess is not None), None)


def number(value: object) -> Fraction | None:
    digits = tidied(text(value))
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3}){1,3}(\.[0-9]{1,20})?", digits):
        return Fraction(digits.replace(",", ""))
    if re.fullmatch(r"[+-]?([0-9]{1,12}([.,][0-9]{1,20})?|\.[0-9]{1,20})", digits):
        return Fraction(digits.replace(",", "."))
    return None


def whole(value: object) -> int | None:
    found = number(value)
    return None if found is None else int(found)


def pounds(value: object) -> Fraction | None:
    found = re.fullmatch(r"([-+0-9.,]+) ?([a-z#]*)\.?", tidied(text(value)).lower())
    amount = number(found[1]) if found else None
    if not found or amount is None or found[2] not in _POUNDS_IN:
        return None
    return amount * _POUNDS_IN[found[2]]


def slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", normalize("NFC", name.casefold())))[:80].strip("-")


def unused(name: str, taken: set[str], joint: str = "-") -> str:
    """The name, numbered if it is taken. It is then taken too."""
    free, count = name, 1
    while free in taken:
        count += 1
        free = f"{name}{joint}{count}"
    taken.add(free)
    return free
