"""What only the notes on a trait or an item say about its DR."""

import re

from tableref.core.text import Text
from tableref.rulesets.gurps.state.body import PartKind
from tableref.sheets.body import Body
from tableref.sheets.draft import Draft, Item, Layer, TraitRow
from tableref.sheets.report import Report, SheetWarningCode, SheetWarningSeverity

_FLEXIBLE = re.compile(r"\b(flexible|tough skin|гибк)", re.IGNORECASE)
_CONDITIONAL = re.compile(
    r"\b(limited|hardened|ablative|directional|front only|absorption|reflection)\b", re.IGNORECASE
)
_NATURAL_DR = re.compile(r"damage resistance|dr\b|tough skin|сопротивление повр", re.IGNORECASE)
_MOST_NAMED = 8


def layer_name(source: TraitRow | Item) -> str:
    limits = _limits(source)
    return f"{source.name[:100]} ({limits})" if limits else source.name[:100]


def warn_of_notes(
    covered: list[tuple[Layer, list[str]]], body: Body, draft: Draft, report: Report
) -> None:
    fields: dict[TraitRow | Item, str] = {}
    for place, (layer, _) in enumerate(covered):
        if layer.source:
            fields.setdefault(layer.source, f"armor[{place}]")
    sources = _sources(draft) if covered else []
    for source in sources:
        if limits := _limits(source):
            words = _ALWAYS_COUNTS(name=layer_name(source))
            report.warn(SheetWarningCode.NOT_APPLIED, fields.get(source, "armor"), words, limits)
    if any(layer.flexible for layer, _ in covered):
        return  # The format marks flexible armor by itself.
    slight = _only_on_hands_and_feet(body)
    flexible = {
        source: said
        for source in sources
        if source not in slight and not _limits(source)
        if (said := next(filter(_FLEXIBLE.search, [*_details(source), source.name]), None))
    }
    for first, said in list(flexible.items())[:1]:
        names = list(dict.fromkeys(source.name[:60] for source in flexible))[:_MOST_NAMED]
        report.warn(
            SheetWarningCode.NOT_APPLIED,
            fields.get(first, "armor") if len(flexible) == 1 else "armor",
            _MAYBE_FLEXIBLE(names="; ".join(names)),
            said,
            SheetWarningSeverity.MEDIUM,
        )


def _sources(draft: Draft) -> list[TraitRow | Item]:
    """Whatever gives DR or, where the format does not say, whatever may."""
    layered = [layer.source for place in draft.places for layer in place.layers if layer.source]
    if layered:
        return list(dict.fromkeys(layered))
    traits = [row for row in draft.traits if _NATURAL_DR.match(row.name)]
    return [*traits, *(item for item in draft.gear if item.ready and item.dr != "")]


def _only_on_hands_and_feet(body: Body) -> set[TraitRow | Item | None]:
    """Boots and gloves, whose DR is too low for blunt trauma to matter."""
    outer: set[TraitRow | Item | None] = set()
    inner: set[TraitRow | Item | None] = set()
    for part, place in body:
        found = outer if part.kind in (PartKind.HAND, PartKind.FOOT) else inner
        if place:
            found.update(place.sources, (layer.source for layer in place.layers))
    return outer - inner


def _details(source: TraitRow | Item) -> list[str]:
    modifiers = (one.said for one in source.modifiers if one.name not in source.notes)
    return [source.notes, *modifiers]


def _limits(source: TraitRow | Item) -> str:
    # Of an item that may be no armor at all, "hardened" or "limited" could mean anything.
    if isinstance(source, Item) and source.dr is None:
        return ""
    return "; ".join(filter(_CONDITIONAL.search, _details(source)))[:80]


_ALWAYS_COUNTS = Text(
    '"{name}" counts as plain DR against every attack, as in the totals on the sheet.',
    "«{name}» считается обычным DR против любых атак, как и в итогах на листе.",
)
_MAYBE_FLEXIBLE = Text(
    "This armor seems to be flexible, but the sheet does not mark it so: {names}. Set `flexible`"
    " on it if blunt trauma should pass.",
    "Видимо, это гибкая броня, но на листе она так не отмечена: {names}. Укажите `flexible`, если"
    " нужно учитывать тупую травму.",
)
