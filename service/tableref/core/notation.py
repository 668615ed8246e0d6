"""Values written as people write them, such as `2d-1` or `25 m`. Answers echo them tidied."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import ClassVar, Self

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from tableref.core.docstrings import english
from tableref.core.errors import Invalid, Misfit, clipped
from tableref.core.model import Schema, public_name
from tableref.core.text import Text, Words

LONGEST = 200
LARGEST = 1_000_000_000

_TYPOGRAPHY = str.maketrans(dict.fromkeys("−–—‑‐‒﹣－", "-") | dict.fromkeys("×✕✖⨯", "x"))
_UNREADABLE = Text('Cannot read "{text}".', "Не удаётся прочитать «{text}».")
_AMBIGUOUS = Text(
    '"{text}" is ambiguous: the comma may group thousands or mark decimals.',
    "«{text}» неоднозначно: запятая может отделять тысячи или дробную часть.",
)
_EITHER = Text("{grouped} or {decimal}", "{grouped} или {decimal}")


class Notation:
    """A number or text in JSON, and a custom scalar in GraphQL. Subclasses are immutable."""

    accepted: ClassVar[Text]
    none: ClassVar[tuple[str, ...]] = ()
    """Spellings that are the same as leaving the field out. Only for optional fields."""
    public: ClassVar[bool] = False
    """Whether it gives no statistic away, so that an outcome shows it to every player."""

    @classmethod
    def read(cls, text: str) -> Self | None:
        """The value of some tidied text, or None if it has none."""
        raise NotImplementedError

    def written(self) -> str | int:
        """The value as answers give it. `parse` reads it back unchanged."""
        return str(self)

    @cached_property
    def echo(self) -> str | int:
        """`written`, worked out once: parsed values are shared, and every answer repeats them."""
        return self.written()

    @classmethod
    def parse(cls, value: object) -> Self:
        if isinstance(value, cls):
            return value
        text = value if isinstance(value, str) else _as_text(value)
        parsed = _read(cls.read, text) if text is not None and len(text) <= LONGEST else None
        if not isinstance(parsed, cls):
            raise cls.misfit(_UNREADABLE(text=clipped(str(value) if text is None else text)))
        return parsed

    @classmethod
    def parse_optional(cls, value: object) -> Self | None:
        if cls.none and isinstance(value, str) and tidied(value[:LONGEST]).lower() in cls.none:
            return None
        return cls.parse(value)

    @classmethod
    def misfit(cls, words: Words) -> Misfit:
        return Misfit(Invalid(words, accepted=cls.accepted))

    @classmethod
    def __get_pydantic_core_schema__(cls, _: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls.parse_optional if cls.none else cls.parse,
            ref=f"{cls.__module__}.{cls.__name__}",
            serialization=core_schema.plain_serializer_function_ser_schema(attrgetter("echo")),
        )

    @classmethod
    def __get_pydantic_json_schema__(cls, _: CoreSchema, handler: GetJsonSchemaHandler) -> Schema:
        return {
            "title": public_name(cls),
            "description": english(cls.__doc__),
            "x-ru-description": f"Допустимо: {cls.accepted.ru}.",
            "x-scalar": True,
            **({"x-withheld": False} if cls.public else {}),
            "anyOf": [
                {"type": "string", "minLength": 1, "maxLength": LONGEST},
                {"type": "number", "minimum": -LARGEST, "maximum": LARGEST},
            ],
        }


def tidied(text: str) -> str:
    """With plain minus and multiplication signs, and single spaces."""
    return " ".join(text.translate(_TYPOGRAPHY).split())


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """A name in the form that names are compared in."""
    return tidied(name).casefold()


def read_decimal(digits: str, unit: str = "") -> Fraction | None:
    """A number with a decimal point or comma, or with its thousands grouped. `1,000` could be
    either, and is refused with its `unit`."""
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", digits):
        grouped, decimal = (digits.replace(",", mark) + unit for mark in ("", "."))
        either = _EITHER(grouped=grouped, decimal=decimal)
        raise Misfit(Invalid(_AMBIGUOUS(text=digits + unit), accepted=either))
    if re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?", digits):
        digits = digits.replace(",", "")
    elif re.fullmatch(r"[1-9][0-9]{0,2}( [0-9]{3})+([.,][0-9]+)?", digits):
        digits = digits.replace(" ", "")
    if not re.fullmatch(r"[0-9]{1,10}([.,][0-9]{1,20})?|[.,][0-9]{1,20}", digits):
        return None
    return Fraction(digits.replace(",", "."))


def _as_text(value: object) -> str | None:
    if type(value) is int and -LARGEST <= value <= LARGEST:
        return str(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    if abs(value) > LARGEST or math.isnan(value):
        return None
    return str(int(value)) if value == int(value) else f"{value:.9f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=4096)
def _read(read: Callable[[str], Notation | None], text: str) -> Notation | None:
    return read(tidied(text))
