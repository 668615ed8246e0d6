"""A trait's modifiers where a format keeps them only as text, and those that a sheet ignores."""

import re

from tableref.sheets.draft import Item, Modifier, TraitRow
from tableref.sheets.values import text

_MOST = 50
_COST = re.compile(r",? ?\(?[-+−–][0-9]{1,4}%\)?$")
_NAMED = re.compile(r"(?P<name>[^(]+?)(?:,? (?P<level>[0-9]{1,3}))?(?: ?\((?P<notes>.*)\))?")
_SELF_CONTROL = re.compile(r"\b(?:CR|self-control(?: roll)?)\W{0,3}([0-9]{1,2})\b", re.IGNORECASE)


def plain_notes(value: object) -> str:
    """Notes with no HTML. A line break parts them as a semicolon does."""
    if isinstance(value, str):
        value = re.sub(r"<br ?/?>|</p>|\n", "; ", value[:4000])
    return re.sub(r"( ?; ?)+", "; ", re.sub(r"</?[a-z][^<>]*>", "", text(value))).strip("; ")


def modifiers_in(notes: str) -> tuple[Modifier, ...]:
    """From `Hardened 2; Limited (Fire)`. A remark among them cannot be told from a modifier."""
    found = []
    for part in re.findall(r"(?:\([^()]*\)|[^;\[\]])+", notes)[:_MOST]:
        if not (part := _COST.sub("", part.strip()[:200])):
            continue
        named = _NAMED.fullmatch(part)
        level = int(named["level"]) if named and named["level"] else None
        found.append(
            Modifier(named["name"], level, named["notes"] or "") if named else Modifier(part)
        )
    return tuple(found)


def modifiers_of(source: TraitRow | Item, *, named: bool) -> list[Modifier]:
    """Its own, and those written in its notes or, if `named`, after its name."""
    found = {one.name: one for one in modifiers_in(source.notes)}
    if named:
        after = re.findall(r"\(((?:\([^()]*\)|[^()])*)\)| [-–:] (.+)", source.name[:300])
        found |= {one.name: one for pair in after for one in modifiers_in("".join(pair))}
    own = source.modifiers[:_MOST]
    return [*own, *(one for name, one in found.items() if name not in {m.name for m in own})]


def self_control_in(notes: str) -> int | None:
    found = _SELF_CONTROL.search(notes)
    return int(found[1]) if found else None
