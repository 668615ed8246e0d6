"""The hit locations of a GCS sheet, and the layers behind their DR."""

from collections import Counter, defaultdict

from tableref.core.text import Text
from tableref.sheets.armor_notes import layer_name
from tableref.sheets.body import MOST_PARTS
from tableref.sheets.draft import Dr, Draft, Item, Layer, Place, TraitRow
from tableref.sheets.gcs_rows import features_of, filled
from tableref.sheets.report import Report, SheetWarningCode
from tableref.sheets.resistance import split_dr, written_dr
from tableref.sheets.values import Row, at, mapping, rows, text, whole

# With more, the layers no longer add up, and the totals are used.
_MOST_SOURCES = 200


def read_body(
    sheet: Row, sources: list[tuple[Row, TraitRow | Item]], draft: Draft, report: Report
) -> None:
    """The `sources` are the traits and all that is worn."""
    settings = mapping(sheet.get("settings"))
    body = mapping(settings.get("body_type") or settings.get("hit_locations"))
    layers: dict[str, list[Layer]] = defaultdict(list)
    giving = [(row, source) for row, source in sources if any(features_of(row, "dr_bonus"))]
    for row, source in giving[:_MOST_SOURCES]:
        name, natural = layer_name(source), isinstance(source, TraitRow)
        for key, dr in _dr_given(row, report).items():
            layers[key].append(Layer(dr, name, natural, source=source))
    roll = text(body.get("roll")) or "3d"
    random = roll.lower() in ("3d", "3d6")
    if not random:
        report.warn(SheetWarningCode.NOT_APPLIED, "body", _NOT_3D(roll=roll[:20]), roll)
    for row in rows(body.get("locations")):
        if len(draft.places) > MOST_PARTS:
            break
        place = _place(row, layers, report)
        place.rolls = place.rolls if random else ""
        draft.places.append(place)
        inner = [_place(sub, layers, report) for sub in rows(at(row, "sub_table", "locations"))]
        for part in inner:
            part.rolls, part.own_dr = "", (part.own_dr or 0) + (place.own_dr or 0)
        if inner:
            report.warn(SheetWarningCode.NOT_APPLIED, "body", _SUB_TABLE(place=place.name[:80]))
            draft.places += inner


def _place(row: Row, layers: dict[str, list[Layer]], report: Report) -> Place:
    key = text(row.get("id")).lower()
    name = text(row.get("table_name") or row.get("choice_name")) or key
    own, given = whole(row.get("dr_bonus")) or 0, at(row, "calc", "dr")
    found = (*layers.get(key, ())[:50], *layers.get("all", ())[:50])
    if isinstance(given, dict):
        dr = _total(given, report)
    elif given is None:
        dr = Dr(own)
        for layer in found:
            dr = dr.plus(layer.dr)
        if found:
            report.warn(SheetWarningCode.DERIVED, "armor", _DR_ADDED_UP)
    else:
        dr, _ = written_dr(text(given), name, "", report)
    to_hit, rolls = whole(row.get("hit_penalty")) or 0, text(at(row, "calc", "roll_range"))
    return Place(name, dr, key, to_hit, rolls, own, layers=found)


def _total(by_type: Row, report: Report) -> Dr:
    split = {key: points for key, points in by_type.items() if key != "all" and points}
    return split_dr(whole(by_type.get("all")) or 0, split, report, added=True)


def _dr_given(row: Row, report: Report) -> dict[str, Dr]:
    """The DR that a trait or an item gives, by the id of each location."""
    amounts: dict[str, Counter[str]] = defaultdict(Counter)
    for feature, amount in features_of(row, "dr_bonus"):
        keys = feature.get("locations")
        for key in keys[:100] if isinstance(keys, list) else [keys or feature.get("location")]:
            against = filled(row, feature.get("specialization")).lower() or "all"
            amounts[text(key).lower()][against] += amount
    return {key: _total(dict(by_type), report) for key, by_type in amounts.items()}


_NOT_3D = Text(
    "Hit locations are rolled on {roll}, not 3d, so a random hit strikes the torso.",
    "Зоны попадания определяются броском {roll}, а не 3к, поэтому случайное попадание идёт в торс.",
)
_SUB_TABLE = Text(
    'The parts of "{place}" can be aimed at, but are not rolled at random.',
    "В части зоны «{place}» можно целиться, но случайно они не выпадают.",
)
_DR_ADDED_UP = Text(
    "The sheet stores no DR, so it is added up from traits and armor.",
    "На листе нет итогового DR, он сложен из черт и брони.",
)
