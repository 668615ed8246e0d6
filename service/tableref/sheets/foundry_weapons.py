"""The gear and attacks of a Game Aid actor."""

import re
from fnmatch import fnmatchcase

from tableref.core.notation import folded, tidied
from tableref.rulesets.gurps.state.skill_names import read_skill_name
from tableref.sheets.draft import Draft, Feature, Item, Mode
from tableref.sheets.foundry_items import as_written
from tableref.sheets.modifiers import plain_notes
from tableref.sheets.values import Row, at, pounds, rows, shown, text, unmarked, walk, whole
from tableref.sheets.weapon_skills import SheetSkills, SkillChoice

ATTRIBUTES = ("ST", "DX", "IQ", "HT", "WILL", "PER")
INSIDE = ("contains", "collapsed")
_STATS = ("st", "reach", "acc", "range", "rof", "shots", "bulk", "rcl")
_MOST_FORMULAS = 200
_FORMULA = re.compile(r'(?:sk?: ?"([^"]+)"|(?:sk?:)?([^"]+?)) ?([+-][0-9]{1,2})?', re.IGNORECASE)
_BODILY = re.compile(r"(natural attacks|unarmed|punch|kick|bite|brawling|karate)\b", re.IGNORECASE)


def level_of(row: Row, live: bool, worked_out: str = "level") -> str:
    imported, current = text(row.get("import")), text(row.get(worked_out))
    level = current or imported if live or imported == "0" else imported or current
    return "" if level == "0" and worked_out == "level" else level


def bonuses_of(row: Row) -> tuple[Feature, ...]:
    """An item's bonuses, one to a line, as in `DR+2 torso`."""
    lines = plain_notes(row.get("bonuses")).split("; ")[:50]
    found = (
        re.fullmatch(r"\[?([^+]*?) ?([+-][0-9]{1,4}) ?(.*?)\]?", tidied(line)) for line in lines
    )
    return tuple(
        Feature("dr_bonus", one[3], int(one[2]))
        if one[1].upper() == "DR"
        else Feature("bonus", one[1] or one[3], int(one[2]))
        for one in found
        if one
    )


def read_weapons(system: Row, live: bool, draft: Draft) -> None:
    items = _read_gear(system, draft)
    known = SheetSkills(draft)
    for skill in draft.skills:
        known.pass_on_load(skill, read_skill_name(skill.name).specialty or "")
    traits = {re.sub(" [0-9]+$", "", row.name): row for row in draft.traits}
    traits |= {row.name: row for row in draft.traits}
    spells = {row.name: row for row in reversed(draft.spells)}
    own = traits.keys() | spells.keys() | {row.name for row in draft.skills}
    for kind in ("melee", "ranged"):
        for row in map(as_written, rows(system.get(kind))):
            name = text(row.get("name"))
            if name not in items:
                plain = unmarked(name)
                natural = plain in own or bool(_BODILY.match(name))
                item = items[name] = Item(
                    name, natural, trait=traits.get(plain), spell=spells.get(plain)
                )
                if item.trait:
                    item.modifiers, item.notes = item.trait.modifiers, item.trait.notes
                    # GCA works an attack's modifiers into it, and GCS does not.
            items[name].weight = items[name].weight or pounds(row.get("weight"))
            mode = _mode(row, items[name], kind == "melee", live, draft)
            _name_the_skill(mode, text(row.get("otf")), known)
            draft.modes.append(mode)


def _read_gear(system: Row, draft: Draft) -> dict[str, Item]:
    """By name, which is all that ties an attack to an object."""
    items: dict[str, Item] = {}
    for place in ("carried", "other"):
        listed = at(system, "equipment", place)
        worn = set(
            map(id, walk(listed, *INSIDE, keep=lambda row: row.get("equipped") is not False))
        )
        for row in walk(listed, *INSIDE):
            item = Item(
                text(row.get("name")),
                ready=place == "carried" and id(row) in worn,
                weight=pounds(row.get("weight")),
                notes=plain_notes(row.get("notes")),
                counted=bonuses_of(row),
                covers=text(row.get("location")),
            )
            item.dr = next((str(f.amount) for f in item.counted if f.kind == "dr_bonus"), None)
            if item.name not in items or (item.ready and not items[item.name].ready):
                items[item.name] = item
            if place == "carried":
                draft.gear.append(item)
    return items


def _mode(row: Row, item: Item, melee: bool, live: bool, draft: Draft) -> Mode:
    stats = {stat: shown(row.get(stat)) for stat in _STATS}
    stats["damage"], stats["notes"] = shown(row.get("damage"), " + "), plain_notes(row.get("notes"))
    stats["level"] = level_of(row, live)
    if not stats["range"] and (most := text(row.get("max"))):
        stats["range"] = f"{text(row.get('halfd'))}/{most}".removeprefix("/")
    mode = Mode(item, text(row.get("mode")), melee, whole(stats["level"]), stats)
    for defense in ("parry", "block"):
        written = shown(row.get(defense))
        # A weapon that came from an item may still hold the bare modifier.
        bare = re.match(r"[+\ufffd-]|[0-2](?![0-9])", tidied(written))
        (mode.stats if bare else mode.scores)[defense] = written
    if not whole(row.get("import")) and (formula := text(row.get("otf"))):
        mode.formula = "" if mode.level else formula
        mode.level = mode.level or whole(formula.strip("[]")) or _worked_out(formula, draft)
    return mode


def _name_the_skill(mode: Mode, formula: str, known: SheetSkills) -> None:
    """An attack names its skill only in a formula, or by being called after it."""
    choices = []
    for option in formula.strip("[]").split("|")[:20]:
        if found := _FORMULA.fullmatch(tidied(option[:100])):
            name = re.sub(r"\*? ?\(", " (", found[1] or found[2]).replace("*", "")
            if name.upper() not in ATTRIBUTES or name.upper() == "DX":
                choices.append(
                    SkillChoice("DX" if name.upper() == "DX" else name, int(found[3] or 0))
                )
    if not choices and read_skill_name(mode.item.name).attribute:
        choices.append(SkillChoice(mode.item.name))
    mode.defaults = dict(choices)
    mode.skill, learned = known.used_with(choices, mode.item.natural)
    if learned and mode.melee:
        mode.skill_load = learned.counted


def _worked_out(formula: str, draft: Draft) -> int | None:
    """The best level in an on-the-fly formula, such as `S:"Guns*(Rifle)"|dx-4`."""
    if len(draft.modes) > _MOST_FORMULAS:
        return None
    known = {folded(name): whole(draft.scores[name.lower()]) for name in ATTRIBUTES}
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
