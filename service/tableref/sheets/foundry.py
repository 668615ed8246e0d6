"""Actors of Foundry's GURPS Game Aid: exported, or the live `actor.system`."""

import re
from collections.abc import Iterator
from fractions import Fraction

from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import load_penalty
from tableref.sheets.draft import (
    Dr,
    Draft,
    Item,
    Place,
    Pool,
    SkillRow,
    SpellRow,
    TraitRow,
    basic_lift,
    encumbrance_level,
)
from tableref.sheets.foundry_items import with_lists
from tableref.sheets.foundry_weapons import ATTRIBUTES, INSIDE, bonuses_of, level_of, read_weapons
from tableref.sheets.modifiers import modifiers_in, plain_notes, self_control_in
from tableref.sheets.report import Report, SheetWarningCode, SheetWarningSeverity
from tableref.sheets.resistance import split_dr, written_dr
from tableref.sheets.spell_text import gca_costs
from tableref.sheets.values import Row, at, mapping, number, pounds, rows, shown, text, walk, whole

_SENSES = {
    "vision": "Vision",
    "hearing": "Hearing",
    "tastesmell": "Taste and Smell",
    "touch": "Touch",
    "frightcheck": "Fright Check",
}
_SPELL = {
    "class": "class",
    "cost": "cost",
    "maintenance": "maintain",
    "time": "casttime",
    "duration": "duration",
    "resist": "resist",
}
_DEEPEST = 20


def read_actor(actor: Row, system: Row, report: Report) -> Draft:
    system = with_lists(actor, system)
    spells = _listed(system, "spells")
    skills = [*_listed(system, "skills"), *spells]
    source = (
        text(at(system, "additionalresources", key)) for key in ("importversion", "importname")
    )
    from_gca = bool(re.search(r"^gca|\.gca", " ".join(source).lower()))
    profile = mapping(system.get("traits")) | mapping(system.get("profile"))
    live = _is_live(system, skills)
    conditions = mapping(system.get("conditions"))
    draft = Draft(
        name=text(actor.get("name")),
        scores=_scores(system, live, report) | {"sm": shown(profile.get("sizemod")) or "0"},
        gender=text(profile.get("gender")),
        handedness=text(profile.get("hand")) or text(profile.get("handedness")),
        defenses={name: _whole_actors(system, name) for name in ("parry", "block")},
        statuses=list(_statuses(actor)),
        muscle={"thr": text(system.get("thrust")), "sw": text(system.get("swing"))},
        state={name: text(conditions.get(name)) for name in ("posture", "maneuver")},
        attributes={name: text(system.get(key)) for key, name in _SENSES.items()},
        skills=[
            SkillRow(
                re.sub(r"/TL[0-9^]*", "", text(row.get("name"))),
                level,
                text(row.get("relativelevel")) or text(row.get("difficulty") or row.get("type")),
            )
            for row in skills
            if (level := level_of(row, live))
        ],
        spells=list(_spells(spells, live, from_gca)),
        drops_resistance=True,
        pools=list(map(_pool, rows(at(system, "additionalresources", "tracker")))),
        traits=_traits(_listed(system, "ads")),
    )
    _undo_fatigue(actor, system, live, draft, report)
    _read_dodge(system, draft, report)
    for effect in _effects(actor):
        if "maneuver" in _ids(effect) and (name := text(at(effect, "flags", "gurps", "name"))):
            draft.state["maneuver"] = name
    # Game Aid keeps the levels of the program that it imported from, and GCA leaves the load out.
    if not from_gca:
        draft.counts_fencing_load = True
        for skill in draft.skills:
            skill.counted = load_penalty(skill.name, draft.encumbrance)
    read_weapons(system, live, draft)
    locations = rows(system.get("hitlocationsV2")) or rows(system.get("hitlocations"))
    draft.places = [_place(row, draft, report) for row in locations[:200]]
    if "melee" not in system and not draft.skills and not draft.modes:
        report.warn(
            SheetWarningCode.MISSING, "weapons", _NO_ITEMS, severity=SheetWarningSeverity.HIGH
        )
    return draft


def _listed(system: Row, name: str) -> list[Row]:
    return list(walk(system.get(name), *INSIDE, keep=lambda row: not _is_off(row)))


def _is_off(row: Row) -> bool:
    """A disabled group of traits, such as another form, shows only as costing nothing at all."""
    if row.get("disabled"):
        return True
    if whole(row.get("points")) != 0 or not any(rows(row.get(key)) for key in INSIDE):
        return False
    return all(
        whole(inner.get("points")) == 0 and "import" not in inner for inner in walk([row], *INSIDE)
    )


def _spells(listed: list[Row], live: bool, from_gca: bool) -> Iterator[SpellRow]:
    for row in listed:
        figures = {ours: text(row.get(theirs)) for ours, theirs in _SPELL.items()}
        if from_gca and figures["maintenance"]:
            # Game Aid splits GCA's text at the first slash, even that of `1/2` or `2/pt./H`.
            figures |= gca_costs(f"{figures['cost']}/{figures['maintenance']}", figures["class"])
        level = level_of(row, live) or text(whole(text(row.get("otf")).strip("[]")))
        if level or any(figures.values()):  # A group has neither.
            yield SpellRow(text(row.get("name")), level, figures)


def _pool(tracker: Row) -> Pool:
    names = (text(tracker.get("name")), text(tracker.get("alias")))
    full = text(tracker.get("max")) or text(tracker.get("initialValue"))
    left = text(tracker.get("value")) or text(tracker.get("currentValue"))
    if tracker.get("isDamageTracker") or tracker.get("isAccumulator"):  # It counts up from 0.
        left = str((whole(full) or 0) - (whole(left) or 0))
    return Pool(names, full, left)


def _is_live(system: Row, skills: list[Row]) -> bool:
    """Whether values that are rebuilt at run time, with bonuses from items, can be trusted."""
    values = {whole(at(system, "attributes", name, "value")) for name in ATTRIBUTES}
    levels = [whole(row.get("level")) for row in skills if whole(row.get("import"))]
    return values != {10} and bool(levels) and None not in levels


def _scores(system: Row, live: bool, report: Report) -> dict[str, str]:
    scores = {
        "basic_speed": text(at(system, "basicspeed", "value")),
        "basic_move": text(at(system, "basicmove", "value")),
    }
    keeps_imports = any(_imported(system, name) for name in ATTRIBUTES)
    for name in ATTRIBUTES:
        row = mapping(at(system, "attributes", name))
        imported = _imported(system, name)
        trusted = live or not imported
        score = scores[name.lower()] = (text(row.get("value")) if trusted else "") or imported
        if score and keeps_imports and not (live or imported):
            report.warn(SheetWarningCode.ASSUMED, name.lower(), _MAYBE_STALE(name=name), score)
    for pool in ("HP", "FP"):
        scores[pool.lower()] = text(at(system, pool, "max"))
        full, lost = (whole(at(system, pool, key)) for key in ("max", "damage"))
        left = at(system, pool, "value") if full is None or lost is None else full - lost
        scores[f"current_{pool.lower()}"] = text(left)
    return scores


def _imported(system: Row, attribute: str) -> str:
    row = mapping(at(system, "attributes", attribute))
    return text(row.get("importedValue")) or text(row.get("import"))


def _undo_fatigue(actor: Row, system: Row, live: bool, draft: Draft, report: Report) -> None:
    """While a live actor is `exhausted`, Game Aid halves its ST, which the rules do themselves."""
    imported, value = (
        number(_imported(system, "ST")),
        whole(at(system, "attributes", "ST", "value")),
    )
    if not at(system, "conditions", "exhausted") or imported is None or value is None:
        return
    exported = actor.keys() & {"_stats", "prototypeToken", "token"} and not live
    if exported or value < int(imported):  # The imported value is whole.
        draft.scores["st"] = str(int(imported))
        return
    st = int(2 * imported) + (value - int(imported) if live else 0)
    draft.scores["st"] = str(st)
    report.warn(SheetWarningCode.DERIVED, "st", _ST_DOUBLED(st=st), _imported(system, "ST"))


def _whole_actors(system: Row, defense: str) -> str:
    """Game Aid has 0 for a defense that was never filled in."""
    given = (text(system.get(key)) for key in (f"equipped{defense}", defense))
    return next((score for score in given if score not in ("", "0")), "")


def _effects(actor: Row) -> list[Row]:
    return [
        effect
        for effect in rows(actor.get("effects"))
        if not effect.get("disabled") and not at(effect, "duration", "expired")
    ]


def _ids(holder: Row) -> list[str]:
    listed = text(holder.get("statuses")) or text(at(holder, "flags", "core", "statusId"))
    return listed.split(", ") if listed else []


def _statuses(actor: Row) -> Iterator[str]:
    for holder in (actor, *_effects(actor)):
        yield from _ids(holder)


def _traits(listed: list[Row]) -> list[TraitRow]:
    around: dict[int, tuple[str, ...]] = {}
    found = []
    for row in listed:
        notes = plain_notes(row.get("notes")) or plain_notes(row.get("note"))
        described = plain_notes(row.get("userdesc"))
        named = row.get("containers")
        trait = TraitRow(
            text(row.get("name")),
            whole(row.get("level")) or None,
            modifiers_in(notes),
            notes if described in notes else f"{notes}; {described}".strip("; "),
            whole(row.get("cr")) or self_control_in(notes),
            tuple(map(text, named)) if isinstance(named, list) else around.get(id(row), ()),
            bonuses_of(row),
            half_level=bool((number(row.get("level")) or 0) % 1),
            points=whole(row.get("points")),
            modifiers_are_notes=True,
        )
        inside = (*trait.containers, trait.name)[:_DEEPEST]
        around |= {id(child): inside for key in INSIDE for child in rows(row.get(key))}
        found.append(trait)
    return found


def _read_dodge(system: Row, draft: Draft, report: Report) -> None:
    levels = rows(system.get("encumbrance"))
    place = next((place for place, row in enumerate(levels) if row.get("current")), 0)
    row = levels[place] if levels else {}
    level = (whole(row.get("level")) or place) if levels else _encumbrance(system, draft, report)
    draft.encumbrance = min(max(level, 0), 4)
    unloaded = whole(at(system, "dodge", "value"))
    listed = whole(row.get("dodge")) or (max(1, unloaded - draft.encumbrance) if unloaded else None)
    draft.dodge = whole(system.get("currentdodge")) or listed
    # The current Dodge may be halved for wounds, where the table's is not.
    hindered = any(at(system, "conditions", name) for name in ("reeling", "exhausted"))
    if hindered and unloaded and "hitlocationsV2" in system:  # In 1.0 the table's is halved too.
        draft.best_dodge = unloaded
    elif unhindered := listed if hindered else draft.dodge:
        draft.best_dodge = unhindered + draft.encumbrance


def _encumbrance(system: Row, draft: Draft, report: Report) -> int:
    """Game Aid 1.0 stores a level only if one was chosen by hand."""
    if chosen := whole(at(system, "additionalresources", "currentEncumbrance")):
        return chosen
    load = Fraction(0)
    for row in walk(at(system, "equipment", "carried"), *INSIDE):
        load += (pounds(row.get("weight")) or 0) * (number(row.get("count", 1)) or 0)
    if level := encumbrance_level(load, basic_lift(whole(draft.scores["st"]) or 10)):
        report.warn(SheetWarningCode.DERIVED, "encumbrance", _LOAD_ADDED_UP(load=load))
    return level


def _worn_on(row: Row, draft: Draft) -> tuple[TraitRow | Item, ...]:
    """What the row names as its armor, and whatever has a DR bonus that reaches it."""
    place, named = text(row.get("where")).lower(), text(row.get("equipment"))
    sources: list[TraitRow | Item] = [*draft.traits, *(item for item in draft.gear if item.ready)]
    return tuple(
        source
        for source in sources
        if (source.name and source.name in named)
        or any(
            not bonus.target
            or any(
                word in place
                for word in re.findall(r"\w+", bonus.target.lower())
                if word not in ("left", "right")
            )
            for bonus in source.counted
            if bonus.kind == "dr_bonus"
        )
    )


def _place(row: Row, draft: Draft, report: Report) -> Place:
    name, split = text(row.get("where")), mapping(row.get("split"))
    total = shown(row.get("dr"))
    written = (
        shown(row.get("importedDR")) or shown(row.get("import")) or total or shown(row.get("_dr"))
    )
    # A live actor cuts `12/5*` down to 12, and keeps the whole text only in its total.
    if total.startswith(f"{written}/"):
        written = total
    if split:
        written = re.sub(r"/[0-9]+", "", written)
    dr, flexible = written_dr(written, name, "", report)
    dr = dr.plus(Dr((whole(row.get("drMod")) or 0) + (whole(row.get("drItem")) or 0)))
    if split:
        dr = split_dr(dr.usual, split, report, added=False)
    if 0 < (cap := whole(row.get("drCap")) or 0) < dr.usual:
        report.warn(SheetWarningCode.ASSUMED, "armor", _CAPPED(place=name[:80], cap=cap), str(cap))
        dr = dr.within(0, cap)
    rolls = text(row.get("rollText")) or text(row.get("roll"))
    return Place(
        name,
        dr,
        to_hit=whole(row.get("penalty")),
        rolls=rolls,
        flexible=flexible or "*" in total,
        sources=_worn_on(row, draft),
    )


_ST_DOUBLED = Text(
    "Game Aid has halved ST for fatigue, which the rules do themselves, so it is taken as {st}.",
    "Game Aid уменьшил ST вдвое из-за усталости. Правила делают это сами, поэтому принято {st}.",
)
_LOAD_ADDED_UP = Text(
    "The actor stores no encumbrance, so it is taken from the {load} lb that it carries.",
    "У актёра не указана нагрузка, она вычислена по ноше: {load:фунт|фунта|фунтов}.",
)
_NO_ITEMS = Text(
    "This actor has no skills or weapons. Send the whole actor, with its items.",
    "У этого актёра нет навыков и оружия. Отправьте актёра целиком, вместе с предметами.",
)
_MAYBE_STALE = Text(
    "{name}: the actor has only a run-time value, which may be stale.",
    "{name}: у актёра есть только рабочее значение, и оно может быть устаревшим.",
)
_CAPPED = Text(
    "DR, {place}: held to the cap of {cap} that the actor gives.",
    "DR, {place}: ограничено указанным у актёра пределом {cap}.",
)
