"""Distances with their units, converted exactly."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, Self

from tableref.core.notation import LARGEST, Notation, read_decimal
from tableref.core.text import Text

_INCH = Fraction(254, 10_000)
_METERS_IN = {
    "in": _INCH,
    "ft": 12 * _INCH,
    "yd": 36 * _INCH,
    "mi": 63_360 * _INCH,
    "cm": Fraction(1, 100),
    "m": Fraction(1),
    "km": Fraction(1000),
}
_SPELLINGS = {
    "in": 'inch inches " ″ ” дюйм дюйма дюймов дюймы',
    "ft": "foot feet ' ′ ’ фут фута футов футы фт",
    "yd": "y yds yard yards ярд ярда ярдов ярды яр",
    "mi": "mile miles миля мили миль",
    "cm": "centimeter centimeters centimetre centimetres см сантиметр сантиметра сантиметров",
    "m": "meter meters metre metres м метр метра метров метры",
    "km": "kilometer kilometers kilometre kilometres км километр километра километров",
}
_UNITS = {word: unit for unit, words in _SPELLINGS.items() for word in (unit, *words.split())}
_PLACES = 10**9
_FEET_AND_INCHES = re.compile(r"([0-9]+ ?[^0-9 .,]+)\.? ?([0-9][0-9.,]*) ?(\D*)")


@dataclass(frozen=True, slots=True)
class Distance(Notation):
    """A distance as it was given."""

    amount: Fraction
    unit: str

    usual_unit: ClassVar[str]
    accepted = Text(
        'a number from 0 up, alone or with a unit (yd, m, ft, in, cm, km, mi), such as "25 m"',
        "число от 0, можно с единицей (ярд, м, фут, дюйм, см, км, миля), например «25 м»",
    )

    @classmethod
    def read(cls, text: str) -> Self | None:
        if found := _FEET_AND_INCHES.fullmatch(text.lower()):
            feet, inches = cls.read(found[1]), cls.read(found[2] + (found[3] or "in"))
            if feet and inches and (feet.unit, inches.unit) == ("ft", "in"):
                return cls._bounded(12 * feet.amount + inches.amount, "in")
            return None
        found = re.fullmatch(r"([0-9.,]+(?: [0-9][0-9.,]*)*)( ?(\D*?))\.?", text.lower())
        unit = found and _UNITS.get(found[3] or cls.usual_unit)
        amount = read_decimal(found[1], found[2]) if found and unit else None
        return cls._bounded(amount, unit) if unit and amount is not None else None

    @classmethod
    def _bounded(cls, amount: Fraction, unit: str) -> Self | None:
        amount = round(amount, 9)
        fits = amount * _METERS_IN[unit] <= LARGEST and amount < 10**10
        return cls(amount, unit) if fits else None

    def __str__(self) -> str:
        if self.amount.denominator == 1:
            return f"{self.amount.numerator} {self.unit}"
        whole, part = divmod(int(self.amount * _PLACES), _PLACES)
        return f"{whole}.{part:09}".rstrip("0").rstrip(".") + f" {self.unit}"

    def measured_in(self, unit: str) -> Fraction:
        if unit == self.unit:
            return self.amount
        return self.amount * _METERS_IN[self.unit] / _METERS_IN[unit]


@dataclass(frozen=True, slots=True)
class Yards(Distance):
    """A number of yards, or text with a unit: `25`, `"25 m"`, `"7,5 фута"`."""

    usual_unit = "yd"

    @cached_property
    def yards(self) -> Fraction:
        return self.measured_in("yd")


@dataclass(frozen=True, slots=True)
class Meters(Distance):
    """A number of meters, or text with a unit: `6`, `"20 ft"`, `"2,5 м"`."""

    usual_unit = "m"

    @property
    def meters(self) -> Fraction:
        return self.measured_in("m")
