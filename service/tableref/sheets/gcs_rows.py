"""The rows of a GCS sheet. Their shape drifts within a version, so keys are tested, not numbers."""

import re
from collections.abc import Iterator
from fractions import Fraction

from tableref.sheets.values import Row, at, number, rows, text, walk


def enabled(value: object) -> list[Row]:
    return list(walk(value, "children", keep=lambda row: not row.get("disabled")))


def filled(row: Row, value: object) -> str:
    """Text with the row's `@placeholders@` filled in, where it says how."""
    return re.sub(
        "@([^@]+)@", lambda found: text(at(row, "replacements", found[1])) or found[0], text(value)
    )


def name_of(row: Row) -> str:
    return filled(row, row.get("description") or row.get("name"))


def notes_of(row: Row) -> str:
    return filled(row, row.get("local_notes") or row.get("notes"))


def levels_of(row: Row) -> Fraction | None:
    given = (at(row, "calc", "current_level"), row.get("levels"), row.get("level"))
    return next((levels for levels in map(number, given) if levels is not None), None)


def modifiers_of(row: Row) -> list[Row]:
    return [modifier for modifier in enabled(row.get("modifiers")) if "children" not in modifier]


def in_use(item: Row) -> bool:
    """Whether a piece of equipment is worn or held."""
    return bool(item.get("equipped")) and number(item.get("quantity", 1)) != 0


def features_of(row: Row, kind: str) -> Iterator[tuple[Row, int]]:
    """The features of a row and its modifiers that are of one kind, each with its amount."""
    for owner in (row, *modifiers_of(row)):
        for feature in rows(owner.get("features")):
            if feature.get("type") == kind:
                amount = number(feature.get("amount")) or Fraction(0)
                if feature.get("per_level") or feature.get("leveled"):
                    amount *= levels_of(owner) or levels_of(row) or 0
                yield feature, int(amount)


def bonus_of(row: Row, attribute: str) -> int:
    found = features_of(row, "attribute_bonus")
    return sum(amount for feature, amount in found if feature.get("attribute") == attribute)
