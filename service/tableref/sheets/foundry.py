"""Actors of Foundry's GURPS Game Aid: exported, or the live `actor.system`."""

import re
from fnmatch import fnmatchcase

from tableref.core.notation import folded, tidied
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import load_penalty
from tableref.rulesets.gurps.state.skill_names import read_skill_name
from tableref.sheets.draft import Dr, Draft, Item, Mode, Place, SkillRow, TraitRow
from tableref.sheets.report import Report, SheetWarningCode
from tableref.sheets.resistance import split_dr, written_dr
from tableref.sheets.values import Row, at, mapping, pounds, rows, text, walk, whole
from tableref.sheets.weapon_skills import SheetSkills, SkillChoice

_ATTRIBUTES = ("ST", "DX", "IQ", "HT", "WILL", "PER")
_STATS = ("damage", "st", "reach", "acc", "range", "rof", "shots", "bulk", "rcl", "notes")
_SENSES = {
    "vision": "Vision",
    "hearing": "Hearing",
    "tastesmell": "Taste and Smell",
    "touch": "Touch",
    "frightcheck": "Fright Check",
}
_INSIDE = ("contains", "collapsed")
_FORMULA = re.compile(r'(?:sk?: ?"([^"]+)"|(?:sk?:)?([^"]+?)) ?([+-][0-9]{1,2})?', re.IGNORECASE)


def read_actor(actor: Row, system: Row, report: Report) -> Draft:
    skills = [*_listed(actor, system, "skills", "ski"), *_listed(actor, system, "spells", "spl")]
    live = _is_live(system, skills)
    conditions = mapping(system.get("conditions"))
    draft = Draft(
        name=text(actor.get("name")),
        scores=_scores(system, live, report),
        gender=text(at(system, "traits", "gender")),
        muscle={"thr": text(system.get("thrust")), "sw": text(system.get("swing"))},
        state={name: text(conditions.get(name)) for name in ("posture", "maneuver")},
        attributes={name: text(system.get(key)) for key, name in _SENSES.items()},
        skills=[
            SkillRow(
                re.sub(r"/TL[0-9^]*", "", text(row.get("name"))),
                level,
                text(row.get("relativelevel")) or text(row.get("type")),
            )
            for row in skills
            if (level := _level(row, live))
        ],
        traits=[_trait(row) for row in _listed(actor, system, "ads", "fea")],
    )
    _read_dodge(system, draft)
    # Game Aid keeps the levels of the program that it imported from, and GCA leaves the load out.
    source = (
        text(at(system, "additionalresources", key)) for key in ("importversion", "importname")
    )
    if not re.search(r"^gca|\.gca", " ".join(source).lower()):
        draft.counts_fencing_load = True
        for skill in draft.skills:
            skill.counted = load_penalty(skill.name, draft.encumbrance)
    _read_weapons(actor, system, live, draft)
    locations = rows(system.get("hitlocationsV2")) or rows(system.get("hitlocations"))
    draft.places = [_place(row, report) for row in locations]
    if "melee" not in system and not draft.skills and not draft.modes:
        report.warn(SheetWarningCode.MISSING, "weapons", _NO_ITEMS)
    return draft


def _listed(actor: Row, system: Row, name: str, in_item: str) -> list[Row]:
    """A list of the actor's own or, in the newer shape, the same rows from its items."""
    if name in system:
        return list(walk(system[name], *_INSIDE, keep=lambda row: not _is_off(row)))
    items = [mapping(item.get("system")) for item in rows(actor.get("items"))]
    return [
        item[in_item]
        for item in items
        if isinstance(item.get(in_item), dict) and not item.get("disabled")
    ]


def _is_off(row: Row) -> bool:
    """A disabled group of traits, such as another form, shows only as costing nothing at all."""
    if row.get("disabled"):
        return True
    if whole(row.get("points")) != 0 or not any(rows(row.get(key)) for key in _INSIDE):
        return False
    return all(
        whole(inner.get("points")) == 0 and "import" not in inner for inner in walk([row], *_INSIDE)
    )


def _is_live(system: Row, skills: list[Row]) -> bool:
    """Whether values that are rebuilt at run time, with bonuses from items, can be trusted."""
    values = {whole(at(system, "attributes", name, "value")) for name in _ATTRIBUTES}
    levels = [whole(row.get("level")) for row in skills if whole(row.get("import"))]
    return values != {10} and bool(levels) and None not in levels


def _level(row: Row, live: bool, worked_out: str = "level") -> str:
    imported, current = text(row.get("import")), text(row.get(worked_out))
    level = current or imported if live or imported == "0" else imported or current
    return "" if level == "0" and worked_out == "level" else level


def _scores(system: Row, live: bool, report: Report) -> dict[str, str]:
    scores = {
        "basic_speed": text(at(system, "basicspeed", "value")),
        "basic_move": text(at(system, "basicmove", "value")),
        "sm": text(at(system, "traits", "sizemod")) or "0",
    }
    keeps_imports = any(text(at(system, "attributes", name, "import")) for name in _ATTRIBUTES)
    for name in _ATTRIBUTES:
        row = mapping(at(system, "attributes", name))
        halved = name == "ST" and at(system, "conditions", "exhausted")
        imported = text(row.get("import"))
        trusted = (live and not halved) or not imported
        score = scores[name.lower()] = (text(row.get("value")) if trusted else "") or imported
        if score and keeps_imports and not (live or imported):
            report.warn(SheetWarningCode.ASSUMED, name.lower(), _MAYBE_STALE(name=name), score)
    for pool in ("HP", "FP"):
        scores[pool.lower()] = text(at(system, pool, "max"))
        scores[f"current_{pool.lower()}"] = text(at(system, pool, "value"))
    return scores


def _trait(row: Row) -> TraitRow:
    return TraitRow(
        text(row.get("name")), whole(row.get("level")) or None, (text(row.get("notes")),)
    )


def _read_dodge(system: Row, draft: Draft) -> None:
    levels = rows(system.get("encumbrance"))
    place = next((place for place, row in enumerate(levels) if row.get("current")), 0)
    row = levels[place] if levels else {}
    draft.encumbrance = min(max(whole(row.get("level")) or place, 0), 4)
    listed = whole(row.get("dodge")) or whole(at(system, "dodge", "value")) or None
    draft.dodge = whole(system.get("currentdodge")) or listed
    # The current Dodge may be halved for wounds, where the table's is not.
    hindered = any(at(system, "conditions", name) for name in ("reeling", "exhausted"))
    if unhindered := listed if hindered else draft.dodge:
        draft.best_dodge = unhindered + draft.encumbrance


def _read_weapons(actor: Row, system: Row, live: bool, draft: Draft) -> None:
    gear, weights = {}, {}
    for place in ("other", "carried"):
        for row in walk(at(system, "equipment", place), *_INSIDE):
            gear[text(row.get("name"))] = place == "carried" and row.get("equipped") is not False
            weights[text(row.get("name"))] = row.get("weight")
    known = SheetSkills(draft)
    for skill in draft.skills:
        known.pass_on_load(skill, read_skill_name(skill.name).specialty or "")
    traits = {row.name for row in draft.traits} | {row.name for row in draft.skills}
    items: dict[str, Item] = {}
    for melee, row in _attacks(actor, system):
        name = text(row.get("name"))
        natural = name not in gear and (name in traits or bool(_BODILY.match(name)))
        item = items.setdefault(name, Item(name, natural, gear.get(name, True)))
        item.weight = pounds(weights.get(name)) or pounds(row.get("weight"))
        stats = {stat: text(row.get(stat)) for stat in _STATS}
        if not stats["range"] and (most := text(row.get("max"))):
            stats["range"] = f"{text(row.get('halfd'))}/{most}".removeprefix("/")
        mode = Mode(item, text(row.get("mode")), melee, whole(_level(row, live)), stats)
        for defense in ("parry", "block"):
            written = text(row.get(defense))
            # A weapon that came from an item may still hold the bare modifier.
            bare = re.match(r"[+-]|[0-2](?![0-9])", written)
            (mode.stats if bare else mode.scores)[defense] = written
        if not whole(row.get("import")) and (formula := text(row.get("otf"))):
            mode.formula = "" if mode.level else formula
            mode.level = mode.level or _worked_out(formula, draft)
        _name_the_skill(mode, text(row.get("otf")), known)
        draft.modes.append(mode)


def _name_the_skill(mode: Mode, formula: str, known: SheetSkills) -> None:
    """An attack names its skill only in a formula, or by being called after it."""
    choices = []
    for option in formula.strip("[]").split("|")[:20]:
        if found := _FORMULA.fullmatch(tidied(option[:100])):
            name = re.sub(r"\*? ?\(", " (", found[1] or found[2]).replace("*", "")
            if name.upper() not in _ATTRIBUTES or name.upper() == "DX":
                choices.append(
                    SkillChoice("DX" if name.upper() == "DX" else name, int(found[3] or 0))
                )
    if not choices and read_skill_name(mode.item.name).attribute:
        choices.append(SkillChoice(mode.item.name))
    mode.skill, learned = known.used_with(choices, mode.item.natural)
    if learned and mode.melee:
        mode.skill_load = learned.counted


def _attacks(actor: Row, system: Row) -> list[tuple[bool, Row]]:
    if "melee" in system or "ranged" in system:
        return [(kind == "melee", row) for kind in _KINDS for row in rows(system.get(kind))]
    found = []
    for item in rows(actor.get("items")):
        weight = at(item, "system", "eqt", "weight")
        for action in rows(at(item, "system", "actions")):
            kind = text(action.get("type")).removesuffix("Attack")
            if kind in _KINDS:
                stats = mapping(action.get(_KINDS[kind])) or action
                found.append(
                    (kind == "melee", {"weight": weight, **stats, "name": item.get("name")})
                )
    return found


def _worked_out(formula: str, draft: Draft) -> int | None:
    """The best level in an on-the-fly formula, such as `S:"Guns*(Rifle)"|dx-4`."""
    if len(draft.modes) > _MOST_FORMULAS:
        return None
    known = {folded(name): whole(draft.scores[name.lower()]) for name in _ATTRIBUTES}
    known |= {folded(skill.name): whole(skill.level) for skill in draft.skills[:300]}
    levels = []
    for option in formula.strip("[]").split("|")[:20]:
        if found := _FORMULA.fullmatch(folded(option[:100])):
            wanted = (found[1] or found[2]).replace("[", "[[]")
            levels += [
                level + int(found[3] or 0)
                for name, level in known.items()
                if level is not None
                and fnmatchcase(name.partition(" (")[0] if "(" not in wanted else name, wanted)
            ]
    return max(levels, default=None)


def _place(row: Row, report: Report) -> Place:
    name, split = text(row.get("where")), mapping(row.get("split"))
    written = text(row.get("import")) or text(row.get("dr"))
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
    return Place(name, dr, to_hit=whole(row.get("penalty")), rolls=rolls, flexible=flexible)


_KINDS = {"melee": "mel", "ranged": "rng"}
_MOST_FORMULAS = 200
_BODILY = re.compile(r"(natural attacks|unarmed|punch|kick|bite|brawling|karate)\b", re.IGNORECASE)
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
