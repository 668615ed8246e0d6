"""DR as sheets write it."""

import re

from tableref.core.errors import clipped
from tableref.core.notation import tidied
from tableref.core.text import Text
from tableref.rulesets.gurps.notation.damage import DamageType
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.sheets.draft import Against, Dr
from tableref.sheets.harm_words import sources_listed
from tableref.sheets.report import Report, SheetWarningCode
from tableref.sheets.values import Row, mended, text, whole

PIERCING = tuple(kind for kind in DamageType if kind.piercing)
_WRITTEN = re.compile(r"(-?[0-9]{1,6})\*?(?:/([0-9]{1,6}))?\*?")
_STEMS = {
    DamageType.CRUSHING: ("crush", "дроб"),
    DamageType.CUTTING: ("cut", "реж"),
    DamageType.IMPALING: ("impal", "прон"),
    DamageType.PIERCING: ("pierc", "пробив"),
    DamageType.BURNING: ("burn", "обж"),
    DamageType.CORROSION: ("corro", "разъед"),
    DamageType.TOXIC: ("tox", "токс"),
}
_MOSTLY = {
    DamageType.BURNING: (HarmSource.FIRE, HarmSource.COLD, HarmSource.ELECTRICITY),
    DamageType.CORROSION: (HarmSource.ACID,),
    DamageType.TOXIC: (HarmSource.POISON,),
}


def types_named(words: str) -> list[DamageType] | None:
    """The damage types in free text such as `piercing and cutting`, if it holds only types."""
    kinds: list[DamageType] = []
    words = re.sub(r"\b(vs|against|damage|attacks?|only)\b\.?", "", words.lower())
    for word in filter(None, map(str.strip, re.split(r"[,/&;]|\b(?:and|or|и)\b", words))):
        stemmed = (k for k, stems in _STEMS.items() if word.startswith(stems) and " " not in word)
        try:
            kind = next(stemmed, None) or DamageType(word)
        except ValueError:
            return None
        kinds += PIERCING if kind is DamageType.PIERCING else [kind]
    return kinds or None


def _sources_named(words: str) -> list[DamageType | HarmSource] | None:
    """Beside a type, a source that is mostly of that type is left out, or it would count twice."""
    sources, others = sources_listed(words)
    kinds = [kind for source in sources for kind in types_named(source) or ()]
    within = {source for kind in kinds for source in _MOSTLY.get(kind, ())}
    rest = [source for source in sources if not types_named(source) and source not in within]
    return [*kinds, *rest] if sources and not others else None


def split_dr(usual: int, split: Row, report: Report, *, added: bool) -> Dr:
    """DR with figures by damage type or source, which are `added` to it or else take its place."""
    against: dict[Against, int] = {}
    for key in sorted(split)[:50]:
        kinds, points = types_named(text(key)) or _sources_named(text(key)), whole(split[key])
        if kinds is None or points is None:
            words = _NO_SUCH_TYPE(dr=clipped(text(split[key])), what=clipped(text(key)))
            report.warn(SheetWarningCode.NOT_APPLIED, "armor", words, text(key))
            continue
        for kind in kinds:
            against[kind] = against.get(kind, usual) + points if added else points
    return Dr.of(usual, against)


def written_dr(written: str, place: str, notes: str, report: Report) -> tuple[Dr, bool]:
    """DR such as `12/5*`, and whether it is flexible. The armor's notes may explain a split."""
    readings = (
        _WRITTEN.fullmatch(tidied(one).replace(" ", "")) for one in (written, *mended(written))
    )
    if not tidied(written).strip("-"):
        return Dr(), False
    found = next(readings)
    if not found:
        found = next(filter(None, readings), None)
        report.unreadable("armor", _DR_OF(place=clipped(place)), written, found and found[0])
    if not found:
        return Dr(), False
    first, second = int(found[1]), int(found[2] or found[1])
    if re.search(r"lower DR (only )?against crushing", notes, re.IGNORECASE):
        return Dr.of(first, {DamageType.CRUSHING: second}), "*" in written
    if first != second and "piercing and cutting" not in notes.lower():
        words = _SPLIT_ASSUMED(text=written, first=first, second=second)
        report.warn(SheetWarningCode.ASSUMED, "armor", words, written)
    return Dr.of(second, dict.fromkeys((*PIERCING, DamageType.CUTTING), first)), "*" in written


_DR_OF = Text("DR, {place}", "DR, {place}")
_NO_SUCH_TYPE = Text(
    'DR {dr} against "{what}" is left out, as that is no damage type or source.',
    "DR {dr} против «{what}» пропущен: это не тип и не источник повреждений.",
)
_SPLIT_ASSUMED = Text(
    'DR "{text}" is taken as {first} against piercing and cutting, and {second} against the rest.',
    "DR «{text}» понят как {first} против пробивающих и режущих и {second} против остальных.",
)
