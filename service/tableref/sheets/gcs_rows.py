"""The rows of a GCS sheet. Their shape drifts within a version, so keys are tested, not numbers."""

import re
from collections.abc import Iterator
from fractions import Fraction

from tableref.sheets.draft import Feature, Item, Modifier, TraitRow
from tableref.sheets.values import Row, at, mapping, number, pounds, rows, text, walk, whole

DEFENSES = ("dodge", "parry", "block")
_DEEPEST = 20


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
    """Where notes hold a script, GCS stores what it came to."""
    return filled(
        row, at(row, "calc", "resolved_notes") or row.get("local_notes") or row.get("notes")
    )


def levels_of(row: Row) -> Fraction | None:
    given = (at(row, "calc", "current_level"), row.get("levels"), row.get("level"))
    return next((levels for levels in map(number, given) if levels is not None), None)


def modifiers_of(row: Row) -> list[Row]:
    """A modifier's placeholders are filled in by its owner, unless it says how itself."""
    given = mapping(row.get("replacements"))
    return [
        modifier | {"replacements": given | mapping(modifier.get("replacements"))}
        for modifier in enabled(row.get("modifiers"))
        if "children" not in modifier
    ]


def is_equipped(item: Row) -> bool:
    return bool(item.get("equipped")) and number(item.get("quantity", 1)) != 0


def in_use(equipment: object) -> list[Row]:
    """What is worn or held: it is equipped, and so is every container around it."""
    return list(
        walk(equipment, "children", keep=lambda r: is_equipped(r) and not r.get("disabled"))
    )


def features_of(row: Row, kind: str) -> Iterator[tuple[Row, int]]:
    """The features of a row and its modifiers that are of one kind, each with its amount."""
    for owner in (row, *modifiers_of(row)):
        for feature in rows(owner.get("features")):
            if feature.get("type") == kind:
                yield feature, _amount(feature, owner, row)


def _amount(feature: Row, owner: Row, row: Row) -> int:
    amount = number(feature.get("amount")) or Fraction(0)
    if feature.get("per_level") or feature.get("leveled"):
        amount *= levels_of(owner) or levels_of(row) or 0
    return int(amount)


def _counted(owner: Row, row: Row) -> tuple[Feature, ...]:
    found = []
    for feature in rows(owner.get("features")):
        keys = ("attribute", "locations", "location", "name", "tags", "category", "situation")
        targets = (at(feature, key, "qualifier") or feature.get(key) for key in keys)
        target = next(filter(None, (filled(owner, one) for one in targets)), "")
        against = filled(owner, feature.get("specialization") or feature.get("limitation"))
        found.append(
            Feature(text(feature.get("type")), target, _amount(feature, owner, row), against)
        )
    return tuple(found)


def _modifiers(row: Row) -> tuple[tuple[Modifier, ...], tuple[Feature, ...]]:
    """With all that the row and they have put into the sheet's numbers."""
    modifiers = tuple(
        Modifier(name_of(one), int(levels_of(one) or 0) or None, notes_of(one), _counted(one, row))
        for one in modifiers_of(row)
    )
    return modifiers, (*_counted(row, row), *(f for one in modifiers for f in one.counted))


def _tags(row: Row) -> str:
    """Early formats have flags in place of tags."""
    flags = (one for one in ("mental", "social", "exotic", "supernatural") if row.get(one))
    return ", ".join(filter(None, (text(row.get("tags") or row.get("categories")), *flags)))


def read_traits(traits: list[Row]) -> list[TraitRow]:
    """One for each of the rows, in which a container comes before its contents."""
    around: dict[int, tuple[str, ...]] = {}
    found = []
    for row in traits:
        levels, (modifiers, counted) = levels_of(row), _modifiers(row)
        leveled = levels is not None and bool(levels or row.get("can_level"))
        trait = TraitRow(
            name_of(row),
            int(levels or 0) if leveled else None,
            modifiers,
            notes_of(row),
            whole(row.get("cr")) or None,
            around.get(id(row), ()),
            counted,
            half_level=bool(levels and levels % 1),
            tags=_tags(row),
            points=whole(at(row, "calc", "points")),
        )
        inside = (*trait.containers, trait.name)[:_DEEPEST]
        around |= {id(child): inside for child in rows(row.get("children"))}
        found.append(trait)
    return found


def read_item(row: Row, *, natural: bool, ready: bool = True) -> Item:
    modifiers, counted = _modifiers(row)
    weights = (at(row, "calc", "weight"), row.get("weight"), row.get("base_weight"))
    return Item(
        name_of(row),
        natural,
        ready,
        db=0 if natural else max(0, min(bonus_of(row, defense) for defense in DEFENSES)),
        modifiers=modifiers,
        weight=next(filter(None, map(pounds, weights)), None),
        notes=notes_of(row),
        rated_st=whole(row.get("rated_strength")),
        counted=counted,
        dr=next((str(one.amount) for one in counted if one.kind == "dr_bonus"), ""),
    )


def bonus_of(row: Row, attribute: str) -> int:
    found = features_of(row, "attribute_bonus")
    return sum(amount for feature, amount in found if feature.get("attribute") == attribute)
