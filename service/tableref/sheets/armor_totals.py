"""Layers that a sheet's totals hold, or lack, as its traits and gear tell."""

import re

from tableref.core.text import Text
from tableref.rulesets.gurps.state.body import BodyPart, PartKind
from tableref.sheets.body import Body
from tableref.sheets.dr_options import DrNotes, dr_notes, is_dr, levels_of_dr
from tableref.sheets.draft import Dr, Draft, Item, Layer, Place, TraitRow
from tableref.sheets.report import Report, SheetWarningCode, SheetWarningSeverity
from tableref.sheets.values import whole

Stacks = dict[str, list[Layer]]
"""The layers on each part. One with no source is what is left of a total."""

_MOST_SOURCES = 50
# Sheets differ on whether the body's DR reaches these.
_UNSURE = (PartKind.EYE, PartKind.VITALS, PartKind.LIMB, PartKind.EXTREMITY)
_ALSO_COVERED = {
    PartKind.SKULL: "head|голова|череп",
    PartKind.FACE: "head|голова|лицо",
    PartKind.FOOT: "feet",
    PartKind.TORSO: "body|chest|торс",
    PartKind.VITALS: "torso|body|chest|торс",
    PartKind.ARM: "limb",
    PartKind.LEG: "limb",
}


def explain_totals(stacks: Stacks, body: Body, draft: Draft, report: Report) -> None:
    itemized = {layer.source for stack in stacks.values() for layer in stack}
    traits = [row for row in draft.traits if is_dr(row) and row not in itemized]
    noted = [(row, dr_notes(row)) for row in traits[:_MOST_SOURCES] if levels_of_dr(row)]
    # Plain DR takes its share of a total first, so that limited DR is not mistaken for it.
    for row, notes in sorted(noted, key=lambda pair: pair[1].limited):
        _explain_trait(row, notes, stacks, body, report)
    gear = [item for item in draft.gear if item.ready and item.dr != "" and item not in itemized]
    worn = {part.id: [i for i in gear[:200] if _lies_on(i, part, place)] for part, place in body}
    for item in dict.fromkeys(item for items in worn.values() for item in items):
        notes = dr_notes(item)
        if notes.options or notes.limited or notes.flexible:
            for id, items in worn.items():
                if item in items:
                    _take_out_item(item, stacks[id], alone=len(items) == 1)


def _explain_trait(
    row: TraitRow, notes: DrNotes, stacks: Stacks, body: Body, report: Report
) -> None:
    layer = Layer(Dr(levels_of_dr(row)), row.name[:100], natural=True, source=row)
    parts = [part for part, _ in body if _covers(notes, part)]
    sure = [part for part in parts if part.kind not in _UNSURE] or parts
    rests = [_rest(stacks[part.id]).dr for part in sure]
    row.used = True
    if notes.limited and rests and all(_split_off(rest, notes, layer.dr.usual) for rest in rests):
        return
    counted = bool(rests) and all(rest.least >= layer.dr.usual for rest in rests)
    for part in parts:
        if counted and _rest(stacks[part.id]).dr.least >= layer.dr.usual:
            _take_out(layer, stacks[part.id])
        elif notes.limited:
            stacks[part.id].append(layer)
    if notes.limited and not notes.only_against:
        row.used = False
    if not parts or not (counted or notes.limited):
        row.used = False
        words = _NOT_IN_TOTALS(name=layer.name, dr=layer.dr.usual)
        report.warn(SheetWarningCode.NOT_APPLIED, "armor", words, layer.name)
    elif notes.only_against:
        words = (_TAKEN_OUT if counted else _PUT_IN)(name=layer.name, dr=layer.dr.usual)
        severity = SheetWarningSeverity.MEDIUM if counted else SheetWarningSeverity.LOW
        report.warn(SheetWarningCode.DERIVED, "armor", words, layer.name, severity)


def _split_off(total: Dr, notes: DrNotes, points: int) -> bool:
    """Whether the total has this limited DR already, as a figure of its own."""
    names = {str(source) for source in notes.only_against}
    names |= {"BURNING"} if "FIRE" in names else set()
    return any(kind in names and dr - total.usual >= points for kind, dr in total.split)


def _covers(notes: DrNotes, part: BodyPart) -> bool:
    if notes.partial:
        return _names(notes.partial, part)
    return part.kind is not PartKind.EYE or bool(notes.options and notes.options.force_field)


def _names(words: str, part: BodyPart) -> bool:
    own = re.sub("^(left|right)_|s$", "", part.id.lower())
    names = filter(None, (part.kind.lower().rstrip("s"), _ALSO_COVERED.get(part.kind)))
    return bool(re.search(rf"\b({'|'.join((re.escape(own), *names))})s?\b", words.lower()))


def _lies_on(item: Item, part: BodyPart, place: Place | None) -> bool:
    return bool(place and item in place.sources) or bool(item.dr and _names(item.covers, part))


def _rest(stack: list[Layer]) -> Layer:
    return next((layer for layer in stack if layer.source is None), Layer(Dr()))


def _take_out(layer: Layer, stack: list[Layer]) -> None:
    rest = _rest(stack)
    left = rest.dr.plus(layer.dr, -1)
    stack.remove(rest)
    stack += [layer, Layer(left, flexible=rest.flexible)] if left != Dr() else [layer]


def _take_out_item(item: Item, stack: list[Layer], *, alone: bool) -> None:
    rest, points = _rest(stack), whole((item.dr or "").rstrip("*"))
    dr = Dr(points) if points else rest.dr if alone else Dr()
    if dr.least >= 0 and dr != Dr() and rest.dr.plus(dr, -1).least >= 0:
        flexible = "*" in (item.dr or "") or (rest.flexible and dr == rest.dr)
        _take_out(Layer(dr, item.name[:100], flexible=flexible, source=item), stack)


_NOT_IN_TOTALS = Text(
    '"{name}" gives DR {dr}, but the hit locations on the sheet do not have it, so it is left out.',
    "«{name}» даёт DR {dr}, но в зонах попадания на листе его нет, поэтому оно не учтено.",
)
_TAKEN_OUT = Text(
    '"{name}" is limited, and the totals on the sheet seem to hold it. DR {dr} is taken out of'
    " them, and counts only within its limit.",
    "«{name}» ограничено и, видимо, входит в итоги на листе. DR {dr} из них вычтено и действует"
    " только в пределах ограничения.",
)
_PUT_IN = Text(
    '"{name}" is not in the totals on the sheet. It is added as limited DR {dr}.',
    "«{name}» не входит в итоги на листе и добавлено как ограниченное DR {dr}.",
)
