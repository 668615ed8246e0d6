"""Classes of range, and what they do to a shot and to dispersion."""

from fractions import Fraction
from typing import NamedTuple

from tableref.core.custom.tables import Replaceable
from tableref.core.errors import Illegal
from tableref.core.text import Text
from tableref.rulesets.tempo.gear import Weapon
from tableref.rulesets.tempo.ruleset import TEMPO, WITHIN, Rulebook

RANGE = TEMPO.rule("tempo.range", Text("Range", "Дистанция"))
RANGE_BANDS = TEMPO.assumed(
    "tempo.range-bands",
    Text(
        "A distance between two classes of range counts as the farther",
        "Расстояние между двумя классами дистанции относится к дальнему",
    ),
)
LEAST_DISPERSION = TEMPO.assumed(
    "tempo.least-dispersion", Text("Dispersion is at least 1", "Рассеяние не меньше 1")
)


class Band(NamedTuple):
    """The distances up to some multiple of the effective range."""

    up_to: Fraction
    modifier: int
    extra_dispersion: int


BANDS = [Band(Fraction(2) ** step, -3 * step, max(0, step)) for step in range(-3, 4)]
CUSTOM_BANDS = Replaceable[list[Band]]("range")


def bands_under(book: Rulebook) -> list[Band]:
    own = CUSTOM_BANDS.of(book)
    return own.rows if own else BANDS


def band_at(book: Rulebook, multiple: Fraction) -> Band | None:
    return next((band for band in bands_under(book) if multiple <= band.up_to), None)


def effective_range(gun: Weapon) -> Fraction:
    assert gun.effective_range
    return gun.effective_range.meters


def find_band(book: Rulebook, gun: Weapon, meters: Fraction, field: str) -> Band:
    if band := band_at(book, meters / effective_range(gun)):
        return band
    limit = bands_under(book)[-1].up_to * effective_range(gun)
    raise Illegal(
        CUSTOM_BANDS.rule_in(book) or RANGE, _TOO_FAR(gun=gun.title), field, WITHIN(meters=limit)
    )


def dispersion_at(gun: Weapon, band: Band) -> int:
    return max(1, (gun.dispersion or 0) + band.extra_dispersion)


_TOO_FAR = Text(
    "That is past the longest range of {gun}.", "Цель дальше предельной дистанции оружия «{gun}»."
)
