"""Prices and shares of them. Both are exact: no binary float ever holds one."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Self

from tableref.core.notation import LARGEST, Notation, read_decimal
from tableref.core.text import Text

PLACES = 9
MOST_SHARE = 100


@dataclass(frozen=True, slots=True, order=True)
class Money(Notation):
    """An amount in any one currency, as a number or text: `4500`, `"19.99"`, `"10 000"`. Answers
    give it as exact decimal text."""

    amount: Fraction

    public = True  # A price is said aloud.
    accepted = Text(
        'an amount from 0 up, with at most 15 digits before the point and 9 after, such as "19.99";'
        " above a billion, as text",
        "сумма от 0, не более 15 цифр до запятой и 9 после, например «19,99»;"
        " больше миллиарда — строкой",
    )

    @classmethod
    def parse(cls, value: object) -> Self:
        """A JSON number is read by the digits that were written, not by its binary value."""
        if isinstance(value, float) and 0 < value <= LARGEST:
            value = f"{round(Decimal(repr(value)), PLACES).normalize():f}"
        return super(Money, cls).parse(value)

    @classmethod
    def read(cls, text: str) -> Self | None:
        if re.fullmatch(r"[0-9]{1,3}( [0-9]{3})+([.,][0-9]+)?", text):
            text = text.replace(" ", "").replace(",", ".")
        plain = re.fullmatch(r"[0-9]{1,15}(\.[0-9]{1,20})?", text)
        amount = Fraction(text) if plain else read_decimal(text)
        return cls(amount) if amount is not None and _is_decimal(amount) else None

    @classmethod
    def of(cls, amount: Fraction) -> Self:
        return cls(round(amount, PLACES))

    def times(self, share: Fraction) -> Self:
        """An endless decimal, such as a third, is rounded to as many places as this amount has,
        and at least two."""
        exact = self.amount * share
        if _is_decimal(exact):
            return self.of(exact)
        return self.of(round(exact, max(2, len(str(self).partition(".")[2]))))

    def __str__(self) -> str:
        return _written(self.amount)


@dataclass(frozen=True, slots=True)
class Share(Notation):
    """A share of the fair price: `1.2`, `"120%"` or `"1/3"`."""

    value: Fraction

    accepted = Text(
        'a share from 0 to 100 times the fair price, such as 1.2, "120%" or "1/3"',
        "доля от 0 до 100 средних цен, например 1.2, «120%» или «1/3»",
    )

    @classmethod
    def read(cls, text: str) -> Self | None:
        if re.fullmatch(r"[0-9]{1,4}/[1-9][0-9]{0,3}", text):
            value = Fraction(text)
        else:
            number = read_decimal(text.removesuffix("%").strip())
            if number is None:
                return None
            value = round(number / 100 if text.endswith("%") else number, PLACES)
        return cls(value) if value <= MOST_SHARE else None

    def __str__(self) -> str:
        return f"{_written(self.value * 100)}%" if _is_decimal(self.value) else str(self.value)


def _is_decimal(number: Fraction) -> bool:
    return not 10**PLACES % number.denominator


def _written(number: Fraction) -> str:
    whole, part = divmod(int(number * 10**PLACES), 10**PLACES)
    return f"{whole}.{part:0{PLACES}}".rstrip("0").rstrip(".")
