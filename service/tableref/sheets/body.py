"""From a sheet's hit location table to a body."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from tableref.core.text import Text
from tableref.rulesets.gurps.state.body import HUMANOID, RANDOM, BodyPart, PartKind
from tableref.sheets.draft import Place
from tableref.sheets.report import Report, SheetWarningCode, SheetWarningSeverity
from tableref.sheets.values import slug, unused

MOST_PARTS = 100
MOST_DR = 100_000

_KINDS = {
    PartKind.EYE: r"eyes?|глаза?",
    PartKind.SKULL: r"skull|brain|head|череп|мозг",
    PartKind.FACE: r"face|jaw|nose|ears?|cheeks?|лицо",
    PartKind.NECK: r"neck|throat|шея",
    PartKind.VITALS: r"vitals?|heart|органы",
    PartKind.GROIN: r"groin|пах",
    PartKind.HAND: r"hands?|кист[ьи]",
    PartKind.FOOT: r"(fore|hind)?(foot|feet)|ступн[яи]|стоп[аы]",
    PartKind.ARM: r"arms?|forearms?|shoulders?|elbows?|tentacles?|рук[аи]",
    PartKind.LEG: r"(fore|hind|mid)?legs?|thighs?|shins?|knees?|ног[аи]",
    PartKind.LIMB: r"wings?|limbs?|крыло|крылья",
    PartKind.EXTREMITY: r"tail|fins?|extremity|extremities|хвост|плавник",
    PartKind.TORSO: r"torso|body|chest|abdomen|thorax|торс|туловище",
}
_PAIRED = {PartKind.ARM, PartKind.LEG, PartKind.LIMB, PartKind.HAND, PartKind.FOOT}
_USUAL_TO_HIT = {part.kind: part.to_hit for part in HUMANOID} | {
    PartKind.LIMB: -2,
    PartKind.EXTREMITY: -3,
}
_UNROLLED = {PartKind.EYE, PartKind.VITALS}

Body = list[tuple[BodyPart, Place | None]]
"""Each part, with the row that gives its DR."""


@dataclass(slots=True)
class _Row:
    place: Place
    kind: PartKind | None
    rolls: tuple[int, ...]

    @property
    def words(self) -> list[str]:
        return _words(self.place.name)


def build_body(places: list[Place], report: Report) -> Body:
    if not places:
        report.warn(SheetWarningCode.MISSING, "body", _NO_BODY, severity=SheetWarningSeverity.HIGH)
        return [(part, None) for part in HUMANOID]
    found = [_Row(place, _kind(place), _rolls(place, report)) for place in places[:MOST_PARTS]]
    body = _as_humanoid(found) or _as_given(found, report)
    if len(body) > MOST_PARTS or len(places) > MOST_PARTS:
        report.too_many("body", MOST_PARTS)
    return [(part.but(dr=_own_dr(part, place)), place) for part, place in body[:MOST_PARTS]]


def _words(name: str) -> list[str]:
    return slug(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)).split("-")


def _kind(place: Place) -> PartKind | None:
    for name in (place.key, place.name):
        for kind, pattern in _KINDS.items():
            if any(re.fullmatch(pattern, word) for word in _words(name)):
                return kind
    return None


def _rolls(place: Place, report: Report) -> tuple[int, ...]:
    written = re.sub("[–—−]", "-", place.rolls).replace(" ", "").strip("-")
    totals: set[int] = set()
    for span in filter(None, written.split(",")):
        found = re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2}))?", span)
        if not found:
            report.unreadable("body", place.name[:80], place.rolls)
            return ()
        totals.update(range(max(3, int(found[1])), min(18, int(found[2] or found[1])) + 1))
    return tuple(sorted(totals))


def _as_humanoid(found: list[_Row]) -> Body | None:
    """The usual body, if the table is that one in any language, or names its parts alone."""
    by_name = all(row.place.to_hit is None and not row.rolls for row in found)
    places: dict[str, Place] = {}
    for row in found:
        if by_name:
            sides = {"left", "right"} & set(row.words)
            parts = [p for p in HUMANOID if p.kind is row.kind and sides <= set(_words(p.id))]
        else:
            parts = [
                part
                for part in HUMANOID
                if (part.rolls, part.to_hit) == (row.rolls, row.place.to_hit or 0)
                and row.kind in (None, part.kind)
            ]
        if not parts or any(part.id in places for part in parts):
            return None
        places |= {part.id: row.place for part in parts}
    if any(part.id not in places and part.kind not in _UNROLLED for part in HUMANOID):
        return None
    return [(part, places.get(part.id)) for part in HUMANOID]


def _as_given(found: list[_Row], report: Report) -> Body:
    merged: list[_Row] = []
    for row in found:
        if row.kind is None:
            words = _UNKNOWN_PART(name=row.place.name[:80])
            report.warn(SheetWarningCode.ASSUMED, "body", words, row.place.name)
            row.kind = PartKind.TORSO
        elif row.kind is PartKind.SKULL and row.words == ["head"] and row.place.key != "skull":
            report.warn(SheetWarningCode.ASSUMED, "body", _HEAD_IS_SKULL, row.place.name)
        # A table may list one part twice, to give it two ranges.
        twin = next((one for one in merged if _is_same(one, row)), None)
        if twin and row.kind not in _PAIRED:
            twin.rolls = tuple(sorted({*twin.rolls, *row.rolls}))
        else:
            merged.append(row)
    if not any(row.rolls for row in merged):
        report.warn(SheetWarningCode.MISSING, "body", _NO_ROLLS)
    body: Body = []
    taken: set[str] = {RANDOM}
    kinds = Counter(row.kind for row in merged)
    for row in merged:
        kind = row.kind or PartKind.TORSO
        usual = _USUAL_TO_HIT[kind] if row.place.to_hit is None else row.place.to_hit
        to_hit = report.within("body", usual, -100, 100)
        for id in _ids(row, kind):
            # Armor that names a kind covers every part of it, so a part that differs needs more.
            if id in PartKind.__members__ and kinds[PartKind[id]] > (id == kind):
                others = [one for one in merged if one.kind == id and one is not row]
                id += "_1" if any(one.place.dr != row.place.dr for one in others) else ""
            part = BodyPart(id=unused(id, taken, "_"), kind=kind, to_hit=to_hit, rolls=row.rolls)
            body.append((part, row.place))
    return body


def _is_same(one: _Row, other: _Row) -> bool:
    unnamed = [replace(row.place, name="", rolls="", sources=()) for row in (one, other)]
    return one.words == other.words and unnamed[0] == unnamed[1]


def _ids(row: _Row, kind: PartKind) -> list[str]:
    name = "_".join(row.words).upper()[:80] or kind.value
    singular = name.replace("FEET", "FOOT").removesuffix("S")
    if kind is PartKind.EYE and singular == "EYE":
        return [singular]
    sided = any(word.startswith(("left", "right", "лев", "прав")) for word in row.words)
    if kind in _PAIRED and not sided:
        return [f"RIGHT_{singular}", f"LEFT_{singular}"]
    return [name]


def _own_dr(part: BodyPart, place: Place | None) -> int:
    if place is None:
        return part.dr
    usual = (1 if "brain" in _words(place.name) else 2) if part.kind is PartKind.SKULL else 0
    return max(0, min(usual if place.own_dr is None else place.own_dr, place.dr.least, MOST_DR))


_NO_BODY = Text(
    "The sheet has no hit locations, so the body is a humanoid's with no armor.",
    "На листе нет зон попадания, принято тело гуманоида без брони.",
)
_NO_ROLLS = Text(
    "The sheet gives no rolls for its hit locations, so a random hit strikes the torso.",
    "На листе нет бросков для зон попадания, поэтому случайное попадание идёт в торс.",
)
_HEAD_IS_SKULL = Text(
    'The hit location "Head" is wounded as a skull is.', "Раны в зону «Head» считаются как в череп."
)
_UNKNOWN_PART = Text(
    'The hit location "{name}" is of no known kind, so it is wounded as a torso is.',
    "Вид зоны попадания «{name}» неизвестен, раны в неё считаются как в торс.",
)
