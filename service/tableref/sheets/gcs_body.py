"""The hit locations of a GCS sheet, and the layers behind their DR."""

import re
from collections import Counter, defaultdict

from tableref.core.text import Text
from tableref.sheets.body import MOST_PARTS
from tableref.sheets.draft import Dr, Draft, Layer, Place
from tableref.sheets.gcs_rows import features_of, modifiers_of, name_of, notes_of
from tableref.sheets.report import Report, SheetWarningCode
from tableref.sheets.resistance import split_dr, written_dr
from tableref.sheets.values import Row, at, mapping, rows, text, whole

# With more, the layers no longer add up, and the totals are used.
_MOST_SOURCES = 200
_FLEXIBLE = re.compile(r"\b(flexible|tough skin|гибк)", re.IGNORECASE)
_CONDITIONAL = re.compile(
    r"\b(limited|hardened|ablative|directional|front only|absorption|reflection)\b", re.IGNORECASE
)


def read_body(sheet: Row, traits: list[Row], worn: list[Row], draft: Draft, report: Report) -> None:
    settings = mapping(sheet.get("settings"))
    body = mapping(settings.get("body_type") or settings.get("hit_locations"))
    layers: dict[str, list[Layer]] = defaultdict(list)
    for natural, sources in ((True, traits), (False, worn)):
        giving = [row for row in sources if any(features_of(row, "dr_bonus"))]
        for row in giving[:_MOST_SOURCES]:
            found = _dr_given(row, report)
            name = _note_limits(row, draft)
            for key, dr in found.items():
                layers[key].append(Layer(dr, name, natural))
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
        for key in keys[:100] if isinstance(keys, list) else [feature.get("location")]:
            against = text(feature.get("specialization")).lower() or "all"
            amounts[text(key).lower()][against] += amount
    return {key: _total(dict(by_type), report) for key, by_type in amounts.items()}


def _note_limits(row: Row, draft: Draft) -> str:
    """Keep what only a layer's notes say, to warn of it. Gives the layer's name."""
    name = name_of(row)[:100]
    details = [notes_of(row), *(f"{name_of(m)} {notes_of(m)}".strip() for m in modifiers_of(row))]
    if limits := "; ".join(filter(_CONDITIONAL.search, details))[:80]:
        name = f"{name} ({limits})"
        draft.armor_notes[name] = limits, _ALWAYS_COUNTS(name=name)
    elif said := next(filter(_FLEXIBLE.search, [*details, name]), None):
        draft.armor_notes[name] = said, _MAYBE_FLEXIBLE(name=name)
    return name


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
_ALWAYS_COUNTS = Text(
    '"{name}" counts as plain DR against every attack, as in the totals on the sheet.',
    "«{name}» считается обычным DR против любых атак, как и в итогах на листе.",
)
_MAYBE_FLEXIBLE = Text(
    '"{name}" seems to be flexible, but GCS does not record that. Set `flexible` on it if blunt'
    " trauma should pass.",
    "«{name}» — видимо, гибкая броня, но GCS этого не хранит. Укажите `flexible`, если нужно"
    " учитывать тупую травму.",
)
