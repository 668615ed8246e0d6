"""Warnings of what the notes on a trait or an item say about its DR, and the rules cannot do."""

from collections.abc import Mapping

from tableref.core.text import Text
from tableref.sheets.dr_options import DrNotes, dr_notes
from tableref.sheets.draft import Draft, Item, TraitRow
from tableref.sheets.report import Report, SheetWarningCode, SheetWarningSeverity

_MOST_NAMED = 8


def layer_name(source: TraitRow | Item) -> str:
    return source.name[:100]


def warn_of_notes(
    noted: Mapping[TraitRow | Item, DrNotes], draft: Draft, report: Report, *, totals: bool
) -> None:
    """`noted` has all that became a layer. With `totals`, some rigid DR has no known source."""
    for source, notes in noted.items():
        name = layer_name(source)
        if limits := ", ".join(notes.unknown_limits)[:80]:
            words = _UNKNOWN_LIMIT(name=name, limits=limits)
            report.warn(SheetWarningCode.NOT_APPLIED, "armor", words, limits)
        if said := "; ".join(notes.unapplied)[:200]:
            words = _NOT_RULED(name=name, modifiers=said)
            report.warn(SheetWarningCode.NOT_APPLIED, "armor", words, said)
    if not totals or any(place.flexible for place in draft.places):
        return  # The format marks flexible armor by itself.
    gear = (item for item in draft.gear if item.ready and item.dr != "" and item not in noted)
    if flexible := [item for item in gear if dr_notes(item).flexible][:_MOST_NAMED]:
        words = _MAYBE_FLEXIBLE(names="; ".join(dict.fromkeys(one.name[:60] for one in flexible)))
        said, severity = flexible[0].notes or flexible[0].name, SheetWarningSeverity.MEDIUM
        report.warn(SheetWarningCode.NOT_APPLIED, "armor", words, said, severity)


_UNKNOWN_LIMIT = Text(
    '"{name}" is limited to "{limits}", which is no damage type or source, so it does not count'
    " against that. Add it to `armor` when it should.",
    "«{name}» защищает только от «{limits}», а это не тип и не источник повреждений, поэтому такая"
    " защита не учитывается. Добавьте её в `armor`, когда она нужна.",
)
_NOT_RULED = Text(
    '"{name}" counts as DR without "{modifiers}", which is left to the GM.',
    "«{name}» учитывается как DR без «{modifiers}»: это решает ведущий.",
)
_MAYBE_FLEXIBLE = Text(
    "This armor seems to be flexible, but the sheet does not say where it is worn: {names}. Set"
    " `flexible` on its layer if blunt trauma should pass.",
    "Видимо, это гибкая броня, но на листе не сказано, где она надета: {names}. Укажите `flexible`"
    " у её слоя, если нужно учитывать тупую травму.",
)
