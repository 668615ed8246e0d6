"""From the DR of each hit location to layers of armor that add up to it."""

from collections import defaultdict

from tableref.core.text import Text
from tableref.rulesets.gurps.notation.damage import DamageType
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.state.armor import MOST_LAYERS, Armor, DrOptions, SplitDr
from tableref.rulesets.gurps.state.body import BodyPart, PartKind
from tableref.sheets.armor_notes import warn_of_notes
from tableref.sheets.armor_totals import explain_totals
from tableref.sheets.body import MOST_DR, Body
from tableref.sheets.dr_options import DrNotes, dr_notes
from tableref.sheets.draft import Dr, Draft, Layer, Place
from tableref.sheets.report import Report, SheetWarningCode


def build_armor(body: Body, draft: Draft, report: Report) -> tuple[Armor, ...]:
    covered = _coverage(body, draft, report, itemized=True)
    if len(covered) > MOST_LAYERS:
        covered = _coverage(body, draft, report, itemized=False)
    noted = {layer.source: dr_notes(layer.source) for layer, _ in covered if layer.source}
    warn_of_notes(noted, draft, report, totals=any(not layer.source for layer, _ in covered))
    armor = [
        one
        for layer, ids in covered
        for one in _armor(layer, ids, noted[layer.source] if layer.source else DrNotes(), body)
    ]
    if len(armor) > MOST_LAYERS:
        report.too_many("armor", MOST_LAYERS)
    return tuple(armor[:MOST_LAYERS])


def _coverage(
    body: Body, draft: Draft, report: Report, *, itemized: bool
) -> list[tuple[Layer, list[str]]]:
    """Each layer with the ids that it covers. One that lies twice on a part is listed twice."""
    layers = {part.id: _layers(part, place, report, itemized) for part, place in body}
    if itemized:
        explain_totals(layers, body, draft, report)
    for part, place in body:
        if part.kind is PartKind.VITALS and place and "TORSO" in layers:
            layers[part.id] = _beyond(layers["TORSO"], layers[part.id], place, report)
    covered: dict[tuple[Layer, int], list[str]] = defaultdict(list)
    for id, stack in layers.items():
        for depth, layer in enumerate(stack):
            covered[layer, stack[:depth].count(layer)].append(id)
    return [(layer, ids) for (layer, _), ids in covered.items()]


def _layers(part: BodyPart, place: Place | None, report: Report, itemized: bool) -> list[Layer]:
    if place is None:
        return []
    wanted = place.dr.plus(Dr(part.dr), -1)
    total = wanted.within(0, MOST_DR)
    if total != wanted:
        report.warn(SheetWarningCode.OUT_OF_RANGE, "armor", _NO_SUCH_DR(place=place.name[:80]))
    given = [layer for layer in place.layers if layer.dr != Dr()]
    if not itemized:
        given = []
    elif any(layer.dr.least < 0 for layer in given) or total.plus(_sum(given), -1).least < 0:
        given = _special(given, total)
    rest = total.plus(_sum(given), -1)
    return [*given, Layer(rest, flexible=place.flexible)] if rest != Dr() else given


def _special(layers: list[Layer], total: Dr) -> list[Layer]:
    """Of layers that do not add up to the total, those that it must not hold as plain DR."""
    kept: list[Layer] = []
    for layer in layers:
        notes = dr_notes(layer.source) if layer.source else DrNotes()
        fits = layer.dr.least >= 0 and total.plus(_sum([*kept, layer]), -1).least >= 0
        if fits and (notes.options or notes.limited):
            kept.append(layer)
    return kept


def _beyond(torso: list[Layer], vitals: list[Layer], place: Place, report: Report) -> list[Layer]:
    """What the vitals have besides the torso's armor, which covers them by itself."""
    rest = list(vitals)
    for layer in torso:
        if layer in rest:
            rest.remove(layer)
    more = _sum(vitals).plus(_sum(torso), -1)
    if _sum(rest) == more:
        return rest
    if more.least < 0:
        report.warn(SheetWarningCode.DIFFERS, "armor", _VITALS_COVERED, str(place.dr.usual))
    more = more.within(0, MOST_DR)
    return [Layer(more, flexible=place.flexible)] if more != Dr() else []


def _sum(layers: list[Layer]) -> Dr:
    total = Dr()
    for layer in layers:
        total = total.plus(layer.dr)
    return total


def _armor(layer: Layer, ids: list[str], notes: DrNotes, body: Body) -> list[Armor]:
    """The layer, and one more for each figure that it has against a source."""
    if notes.options and notes.options.force_field and not notes.partial:
        eyes = [part.id for part, _ in body if part.kind is PartKind.EYE]
        whole_body = {"TORSO", "SKULL", "FACE"} <= set(ids)
        ids = list(dict.fromkeys([*ids, *eyes])) if whole_body else ids
    plain = _by_type(layer, ids).but(
        flexible=layer.flexible or notes.flexible, options=notes.options
    )
    if notes.limited:
        most = max([layer.dr.usual, *(points for _, points in layer.dr.split)])
        return [plain.but(dr=most, against=())] if notes.only_against else []
    more: dict[int, list[HarmSource]] = defaultdict(list)
    for kind, points in sorted(layer.dr.split):
        if isinstance(kind, HarmSource) and points > layer.dr.usual:
            more[points - layer.dr.usual].append(kind)
    options = notes.options or DrOptions()
    limited = [
        plain.but(dr=dr, against=(), options=options.but(only_against=tuple(sources)))
        for dr, sources in more.items()
    ]
    return [plain, *limited] if any(plain.figures) else limited


def _by_type(layer: Layer, ids: list[str]) -> Armor:
    by_dr: dict[int, list[DamageType]] = defaultdict(list)
    for kind in DamageType:
        # `PIERCING` stands for all four sizes, so a size is listed only where it differs.
        a_size = kind.piercing and kind is not DamageType.PIERCING
        otherwise = layer.dr.against(DamageType.PIERCING) if a_size else layer.dr.usual
        if layer.dr.against(kind) != otherwise:
            by_dr[layer.dr.against(kind)].append(kind)
    return Armor(
        dr=layer.dr.usual,
        name=layer.name or None,
        locations=tuple(ids),
        natural=layer.natural,
        against=tuple(SplitDr(types=tuple(kinds), dr=dr) for dr, kinds in by_dr.items()),
    )


_NO_SUCH_DR = Text(
    "DR, {place}: out of range, so it is taken as the nearest from 0 to 100000.",
    "DR, {place}: вне допустимых пределов, принято ближайшее от 0 до 100000.",
)
_VITALS_COVERED = Text(
    "The sheet gives the vitals less DR than the torso, but the torso's armor covers them.",
    "На листе у жизненно важных органов DR меньше, чем у торса, но броня торса их закрывает.",
)
