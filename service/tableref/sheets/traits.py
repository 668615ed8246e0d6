"""The traits that the rules apply, from the rows of a sheet."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tableref.core.combatant import Effect
from tableref.core.effects import EffectKind
from tableref.core.text import Text
from tableref.rulesets.gurps.notation.other_sources import MOST_NAMES
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.state.body import InjuryTolerance, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.on_sheets import (
    BEASTS,
    META_TRAITS,
    TOLERANCES,
    half_level_of,
    is_condition,
    on_sheets,
)
from tableref.rulesets.gurps.state.traits import TRAIT_NAMES, Trait
from tableref.sheets.draft import Draft, TraitRow
from tableref.sheets.report import Report, SheetWarningCode
from tableref.sheets.trait_names import TraitName, key
from tableref.sheets.trait_reading import Reading, is_self_control, read_trait

MOST_ROWS = 500
MOST_TRAITS = 100
MOST_SOURCES = 20
USUAL_SELF_CONTROL = 12

_BEASTS = {key(name) for name in BEASTS}
_TIRELESS = read_trait(TraitRow("Not Subject to Fatigue"))
_PARTS = {key(name): parts for name, parts in META_TRAITS.items()}


def read_traits(draft: Draft, report: Report) -> list[Reading]:
    """One for each row that is in force, then the parts of meta-traits that list none."""
    if len(draft.traits) > MOST_ROWS:
        report.too_many("traits", MOST_ROWS)
    attacks = {mode.item.trait for mode in draft.modes}
    listed = {name for row in draft.traits for name in row.containers}
    readings = [
        read_trait(row, has_modes=row in attacks, is_container=row.name in listed)
        for row in draft.traits[:MOST_ROWS]
        # With no levels, only a trait that has a base cost does anything.
        if row.level != 0 or row.half_level or row.points or _has_level_zero(row)
    ]
    own = {known for reading in readings for known in reading.found}
    if not draft.has_fp and _TIRELESS.found.keys().isdisjoint(own):
        readings.append(read_trait(_TIRELESS.row))
    for reading in list(readings):
        if reading.found and reading.taken_as:
            words = _TAKEN_AS(name=reading.row.name[:80], form=reading.taken_as)
            report.warn(SheetWarningCode.ASSUMED, "traits", words, reading.row.name)
        parts = _PARTS.get(TraitName.read(reading.row.name).head, ())
        if parts and not reading.is_container:
            reading.is_expanded = True
            words = _EXPANDED(name=reading.row.name[:80], parts=parts)
            report.warn(SheetWarningCode.ASSUMED, "traits", words, reading.row.name)
            for part in map(read_trait, map(TraitRow, parts)):
                if not part.sources:
                    part.found = {known: n for known, n in part.found.items() if known not in own}
                readings += [part] * bool(part.found)
    return readings


def _has_level_zero(row: TraitRow) -> bool:
    kind = TraitName.read(row.name).plain
    return isinstance(kind, EffectKind) and bool(on_sheets(kind).at_level_zero)


def injury_tolerance(readings: list[Reading]) -> InjuryTolerance:
    found = {known for reading in readings for known in reading.found}
    return next((one for one in TOLERANCES if one in found), InjuryTolerance.LIVING)


@dataclass(slots=True)
class _Entry:
    kind: EffectKind
    level: float = 0
    sources: dict[HarmSource, None] = field(default_factory=dict)
    other_sources: dict[str, None] = field(default_factory=dict)


def build_traits(readings: list[Reading], draft: Draft, report: Report) -> tuple[Trait, ...]:
    entries: dict[tuple[object, ...], _Entry] = {}
    for reading in readings:
        for kind in reading.kinds:
            if _is_in_st(kind, reading.row) or _is_uncounted_condition(kind, reading, draft):
                continue
            level = _level(kind, reading, draft, report)
            sources = {one: None for one in reading.sources if one in kind.sources}
            # Vulnerabilities of different levels are entries of their own.
            apart = kind.needs_source or on_sheets(kind).limited_to_sources
            which = (kind, level, bool(sources or reading.other_sources)) if apart else (kind,)
            entry = entries.setdefault(which, _Entry(kind))
            adds_up = reading.found[kind] and kind.levels[0] == 1 and not apart
            entry.level = entry.level + level if adds_up else max(entry.level, level)
            entry.sources |= sources
            if kind.needs_source:
                entry.other_sources |= dict.fromkeys(reading.other_sources)
    traits = [trait for entry in entries.values() for trait in _traits(entry, report)]
    if len(traits) > MOST_TRAITS:
        report.too_many("traits", MOST_TRAITS)
    return tuple(traits[:MOST_TRAITS])


def with_lasting_effects(who: Combatant, readings: list[Reading], draft: Draft) -> Combatant:
    """The rules take a condition in `traits` to be in the sheet's numbers, so one that is not
    goes here. So does the want of clothes of a beast that has a humanoid's hit locations."""
    ids = [
        kind.id
        for reading in readings
        for kind in reading.kinds
        if _is_uncounted_condition(kind, reading, draft)
    ]
    ids += [id for reading in readings if reading.found for id in reading.effects]
    looks_human = any(part.kind is PartKind.HAND for part in who.parts)
    if looks_human and _is_beast(who, readings) and not any(i.dr for i in draft.gear):
        ids.append("unclothed")
    borne = {effect.id for effect in who.effects}
    added = (Effect(id=id) for id in dict.fromkeys(ids) if id not in borne)
    return who.but(effects=(*who.effects, *added))


def _is_beast(who: Combatant, readings: list[Reading]) -> bool:
    borne = who.borne.levels if who.borne else ()
    return any(on_sheets(kind).of_beasts for kind in borne) or any(
        TraitName.read(reading.row.name).head in _BEASTS for reading in readings
    )


def _is_uncounted_condition(kind: EffectKind, reading: Reading, draft: Draft) -> bool:
    return is_condition(kind) and draft.lists_bonuses and not reading.row.in_numbers


def _is_in_st(kind: EffectKind, row: TraitRow) -> bool:
    return on_sheets(kind).is_st and any(
        one.target.lower() == "st" and one.against in ("", "none") for one in row.in_numbers
    )


def _level(kind: EffectKind, reading: Reading, draft: Draft, report: Report) -> float:
    level, told = reading.found[kind], on_sheets(kind)
    if level is not None:
        return level + told.first_level * (not draft.levels_start_at_one)
    if told.usual_level:
        words = _NO_LEVEL(name=reading.row.name[:80], level=told.usual_level)
        report.warn(SheetWarningCode.ASSUMED, "traits", words, reading.row.name)
    return USUAL_SELF_CONTROL if is_self_control(kind) else told.usual_level or kind.levels[0]


def _traits(entry: _Entry, report: Report) -> Iterator[Trait]:
    kind, (level, fraction) = entry.kind, divmod(entry.level, 1)
    half = half_level_of(kind) if fraction else None
    if level or not half:
        fitting = min(max(int(level), kind.levels[0]), kind.levels[-1])
        if fitting != level:
            words = _NO_SUCH_LEVEL(name=kind.title, level=entry.level, taken=fitting)
            report.warn(SheetWarningCode.OUT_OF_RANGE, "traits", words, str(int(level)))
        sources = tuple(entry.sources)[:MOST_SOURCES]
        others = tuple(entry.other_sources)[:MOST_NAMES]
        name = TRAIT_NAMES.enum(kind.trait)
        yield Trait(name=name, level=fitting, sources=sources, other_sources=others)
    if half:
        yield Trait(name=TRAIT_NAMES.enum(half.trait))


_EXPANDED = Text(
    '"{name}" lists no parts, so it is taken to hold the usual ones: {parts}.',
    "У черты «{name}» не указан состав, поэтому принят обычный: {parts}.",
)
_TAKEN_AS = Text('"{name}" is taken as "{form}".', "Черта «{name}» понята как «{form}».")
_NO_LEVEL = Text(
    '"{name}" has no level on the sheet, so it is taken as {level}.',
    "У черты «{name}» на листе нет уровня, принято значение {level}.",
)
_NO_SUCH_LEVEL = Text(
    "{name} has no level {level}, so it is taken as {taken}.",
    "«{name}»: уровня {level} не бывает, принято значение {taken}.",
)
