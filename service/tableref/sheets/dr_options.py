"""What the name, modifiers and notes of a trait or an item say about its DR."""

import re
from dataclasses import dataclass, field
from typing import Any

from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.state.armor import Ablation, ArmorSide, DrOptions
from tableref.sheets.draft import Item, TraitRow
from tableref.sheets.harm_words import sources_in, sources_listed, without_placeholders
from tableref.sheets.modifiers import modifiers_of
from tableref.sheets.values import whole

_DR = re.compile(
    r"(damage resistance|dr|tough skin|force field|сопротивление (повреждени\w+|урону)|сп"
    r"|(толстая|прочная|жёсткая|жесткая) кожа)\b",
    re.IGNORECASE,
)
_LIMITED = re.compile(
    r"(?:limited(?! use)(?: defen[sc]es?)?|ограниченн\w+(?: защита)?)\b(.*)", re.IGNORECASE
)
_ONLY_AGAINST = re.compile(
    r"(?:only )?(?:vs|versus|against)\b(.+)|(?:только )?(?:против|от) (.+)", re.IGNORECASE
)
_ONLY = re.compile(r"(.+) only\.?|only (.+)|только (.+)", re.IGNORECASE)
# Hardened steel and hardened leather are materials, and lower no divisor.
_HARDENED = re.compile(
    r"(?:^|\bDR is )(?:hardened|(?:укрепл|закал)[её]нн\w+)(?: DR)?(?! [^\W\d]{3,}(?: |$))"
    r"\W{0,3}(?:level |x)?([0-9])?",
    re.IGNORECASE,
)
_SEMI_ABLATIVE = re.compile(r"\b(semi[- ]?ablative|полу-?(разрушаем|абляц))", re.IGNORECASE)
_ABLATIVE = re.compile(r"(?<!non-)(?<!not )\b(ablative|разрушаем|абляц)", re.IGNORECASE)
_TOUGH_SKIN = re.compile(r"\b(tough skin|(толстая|прочная|ж[её]сткая) кожа)", re.IGNORECASE)
_FORCE_FIELD = re.compile(r"\b(force ?field|силовое поле)", re.IGNORECASE)
_FLEXIBLE = re.compile(r"(?<!non-)(?<!not )(?<!не )\b(flexible|гибк)", re.IGNORECASE)
_DIRECTIONAL = re.compile(
    r"^directional|^направленн|\b(front|back|rear) only|\bonly (protects )?(from )?(the )?"
    r"(front|back|rear)\b|только (спереди|сзади)",
    re.IGNORECASE,
)
_SIDES = {
    ArmorSide.FRONT: "front|спереди|перед",
    ArmorSide.REAR: "back|rear|сзади|спина",
    ArmorSide.LEFT: "left|слева",
    ArmorSide.RIGHT: "right|справа",
    ArmorSide.TOP: "top|above|сверху",
    ArmorSide.UNDERSIDE: "underside|below|belly|снизу",
}
_PARTIAL = re.compile(r"(?:partial|частичн\w+)\b(.*)", re.IGNORECASE)
_BODY_PART = re.compile(
    r"\b(skull|head|face|eye|neck|torso|vital|groin|arm|hand|leg|foot|feet|tail|wing)s?\b", re.I
)
_NOT_RULED = re.compile(
    r"absorption|reflection|bane\b|laminate|all-or-nothing|malediction-proof|поглощение|отражение"
    r"|access\w*bility|costs (?:fatigue|fp)|limited use|trigger|emergencies only|unreliable"
    r"|requires |доступност",
    re.IGNORECASE,
)


@dataclass(slots=True)
class DrNotes:
    options: DrOptions | None = None
    flexible: bool = False
    limited: bool = False
    partial: str = ""
    """The locations that it names, if it covers only some."""
    unknown_limits: list[str] = field(default_factory=list)
    """What it is limited to that is no source or damage type."""
    unapplied: list[str] = field(default_factory=list)

    @property
    def only_against(self) -> tuple[HarmSource, ...]:
        return self.options.only_against if self.options else ()


def is_dr(row: TraitRow) -> bool:
    return bool(_DR.match(row.name))


def levels_of_dr(row: TraitRow) -> int:
    named = re.search(r"(?<![-+0-9])\b([0-9]{1,5})\b(?!%)", re.sub(r"\(.*\)", "", row.name))
    return max(0, min(row.level or (int(named[1]) if named else 0), 100_000))


def dr_notes(source: TraitRow | Item) -> DrNotes:
    notes, own = DrNotes(), isinstance(source, TraitRow)
    given: dict[str, Any] = {}
    modifiers = modifiers_of(source, named=own)
    said = [without_placeholders(one.said).strip() for one in modifiers]
    limits = []
    for words, modifier in zip(said, modifiers, strict=True):
        if _DIRECTIONAL.search(words):
            given["sides"] = tuple(
                side for side, names in _SIDES.items() if re.search(rf"\b({names})\b", words, re.I)
            )
            notes.unapplied += [] if given["sides"] else [words]
        elif (limit := _limit(words, own=own)) is not None:
            limits.append(limit)
        elif found := _HARDENED.search(modifier.name):
            level = modifier.level or int(found[1] or 0) or whole(modifier.notes) or 1
            given["hardened"] = max(given.get("hardened", 0), min(6, level))
        elif own and (
            _PARTIAL.match(words) or (_ONLY.fullmatch(words) and _BODY_PART.search(words))
        ):
            notes.partial += f" {words}"
        elif own and _NOT_RULED.match(words):
            notes.unapplied.append(words)
    everything = "; ".join((source.name, *said) if own else said)
    if _SEMI_ABLATIVE.search(everything):
        given["wears"] = Ablation.SEMI_ABLATIVE
    elif _ABLATIVE.search(everything):
        given["wears"] = Ablation.ABLATIVE
    given["tough_skin"] = own and bool(_TOUGH_SKIN.search(everything))
    given["force_field"] = bool(_FORCE_FIELD.search(f"{source.name}; {everything}"))
    notes.flexible = bool(_FLEXIBLE.search(f"{source.name}; {everything}"))
    if limits:
        notes.limited = True
        given["only_against"] = _limited_to(source, ", ".join(limits), notes)
    notes.options = DrOptions(**given) if any(given.values()) else None
    return notes


def _limit(words: str, *, own: bool) -> str | None:
    """What a part of the notes limits DR to. In an item's notes, `against` explains a split."""
    if found := _LIMITED.match(words):
        return found[1]
    if not own:
        return None
    if re.match("maledictions only", words, re.IGNORECASE):
        return words
    if found := _ONLY_AGAINST.fullmatch(words):
        return found[1] or found[2]
    sources, others = sources_listed(words)
    # Magical and Psionic alone say what powers the DR.
    powers = {HarmSource.MAGIC, HarmSource.PSIONICS, HarmSource.HOLY, HarmSource.UNHOLY}
    materials = {HarmSource.IRON, HarmSource.WOOD, HarmSource.PHYSICAL}
    bare = set(sources) - powers - materials
    return words if sources and not others and (_ONLY.fullmatch(words) or bare) else None


def _limited_to(source: TraitRow | Item, limit: str, notes: DrNotes) -> tuple[HarmSource, ...]:
    sources, notes.unknown_limits = sources_listed(limit)
    if not sources and not notes.unknown_limits:
        around = source.containers[-1:] if isinstance(source, TraitRow) else ()
        specialties = " ".join(one.against for one in source.counted)
        hints = map(without_placeholders, (specialties, source.name, source.notes, *around))
        sources = next(filter(None, map(sources_in, hints)), [])
        notes.unknown_limits = [] if sources else ["?"]
    return tuple(sources)
