"""The tables of zones and of their kinds, and a custom rule's own rows for them."""

from collections.abc import Iterator

from tableref.core.custom.rows import MOST_MODIFIER, GivenRow, GivenRows
from tableref.core.custom.tables import CustomRows
from tableref.core.tables import Column, ColumnType, Row
from tableref.core.text import Text
from tableref.rulesets.tempo.ruleset import Rulebook
from tableref.rulesets.tempo.settings import Zone, ZoneKind
from tableref.rulesets.tempo.tables.columns import MODIFIER, keyed
from tableref.rulesets.tempo.zones import (
    CALLED_ATTACK,
    CUSTOM_KINDS,
    CUSTOM_ZONES,
    KIND_WORDS,
    ZONES,
    ZoneEffect,
    effect_of,
    effect_of_kind,
    zone_name,
)

_MULTIPLIER = Column(
    "multiplier", Text("Damage multiplier", "Множитель повреждений"), ColumnType.INTEGER
)


def _kind_rows(book: Rulebook) -> Iterator[Row]:
    for kind in ZoneKind:
        to_hit, multiplier, rule = effect_of_kind(kind, book)
        yield Row((kind.value, KIND_WORDS[kind], to_hit, multiplier), rule)


def _zone_rows(book: Rulebook) -> Iterator[Row]:
    own = CUSTOM_ZONES.of(book)
    for usual in book.settings.zones:
        zone = own.rows[usual.id][0] if own and usual.id in own.rows else usual
        to_hit, multiplier, rule = effect_of(zone, book)
        yield Row((zone.id, zone_name(zone.id), zone.kind.value, to_hit, multiplier), rule)


def _read_kinds(given: GivenRows) -> CustomRows[dict[ZoneKind, ZoneEffect]]:
    rows = {kind: _effect(given, row) for kind, row in given.by_id(ZoneKind).items()}
    return CustomRows(given.rule, rows)


def _read_zones(given: GivenRows) -> CustomRows[dict[str, tuple[Zone, ZoneEffect]]]:
    """Which zones there are is a setting."""
    rows = {
        id: (Zone(id=id, kind=row.id("kind", ZoneKind)), _effect(given, row))
        for id, row in given.by_id(zone.id for zone in given.book.settings.zones).items()
    }
    return CustomRows(given.rule, rows)


def _effect(given: GivenRows, row: GivenRow) -> ZoneEffect:
    return ZoneEffect(row.whole("modifier"), row.whole("multiplier", 1, MOST_MODIFIER), given.rule)


keyed(
    CUSTOM_KINDS.id,
    Text("Called attacks and shots", "Объявленные атаки и выстрелы"),
    CALLED_ATTACK,
    (MODIFIER, _MULTIPLIER),
    _kind_rows,
    _read_kinds,
)
keyed(
    CUSTOM_ZONES.id,
    Text("Zones of the body", "Зоны тела"),
    ZONES,
    (Column("kind", Text("Kind", "Вид"), ColumnType.ID), MODIFIER, _MULTIPLIER),
    _zone_rows,
    _read_zones,
)
