"""GURPS Character Assistant 5 saves. Their computed fields begin with `char`."""

import re
from collections.abc import Iterator
from fractions import Fraction
from xml.etree.ElementTree import Element

from tableref.core.errors import Code, Refusal
from tableref.core.notation import tidied
from tableref.core.text import Text
from tableref.sheets.draft import (
    Draft,
    Feature,
    Item,
    Mode,
    Modifier,
    Place,
    Pool,
    SkillRow,
    SpellRow,
    TraitRow,
    encumbrance_level,
)
from tableref.sheets.report import Report, SheetWarningCode
from tableref.sheets.resistance import written_dr
from tableref.sheets.spell_text import gca_costs
from tableref.sheets.values import MOST_ROWS, TOO_MANY_ROWS, number, text, whole
from tableref.sheets.weapon_skills import SheetSkills, SkillChoice

_SCORES = {
    "st": "ST",
    "dx": "DX",
    "iq": "IQ",
    "ht": "HT",
    "will": "Will",
    "per": "Perception",
    "hp": "Hit Points",
    "fp": "Fatigue Points",
    "basic_speed": "Basic Speed",
    "basic_move": "Basic Move",
    "sm": "Size Modifier",
}
_SENSES = ("Vision", "Hearing", "Taste/Smell", "Touch", "Fright Check")
_STATS = ("reach", "acc", "rof", "shots", "bulk", "rcl", "parry")
_TRAITS = ("advantages", "perks", "disadvantages", "quirks", "features")
_MOST_DETAILS = 50
_GROUPS = ("head", "body", "full suit", "all", "limbs")


def read_gca(character: Element, report: Report) -> Draft:
    scores = {_get(row, "name"): _get(row, "score") for row in _traits(character, "attributes")}
    names = {row.get("idkey", ""): row for row in _traits(character, "templates", *_TRAITS)}
    traits = {row: _trait(row, names) for row in _traits(character, *_TRAITS)}
    spells = {row: _spell(row) for row in _traits(character, "spells")}
    draft = Draft(
        name=_get(character, "name"),
        scores={ours: scores.get(theirs, "") for ours, theirs in _SCORES.items()},
        attributes={name: scores.get(name, "") for name in _SENSES},
        skills=[
            SkillRow(_name(row), _get(row, "level"), _get(row, "type"), tags=_get(row, "cat"))
            for row in _traits(character, "skills", "spells")
            if _get(row, "level") not in ("", "0")
        ],
        spells=list(spells.values()),
        pools=[Pool((name,), score) for name, score in scores.items()],
        traits=list(traits.values()),
        lists_bonuses=True,
        levels_start_at_one=True,
        handedness=_get(character, "vitals/handedness") or _get(character, "handedness"),
    )
    current = _get(character, "currentloadout")
    loadouts = character.iterfind("loadouts/loadout")
    loadout = next((one for one in loadouts if current and _get(one, "name") == current), None)
    _read_gear(character, loadout, traits, spells, draft)
    lift = number(scores.get("Basic Lift"))
    draft.encumbrance = 0 if lift is None else encumbrance_level(_load(character, loadout), lift)
    if (dodge := whole(scores.get("Dodge"))) is not None:
        # GCA keeps both the load and the shield apart from its Dodge.
        shield = max((mode.item.db or 0 for mode in draft.modes if mode.item.ready), default=0)
        draft.best_dodge = dodge + shield
        draft.dodge = max(1, dodge - draft.encumbrance) + shield
        draft.add_to_scores(shield)
    _read_body(character, loadout, draft, report)
    return draft


def _get(element: Element, path: str) -> str:
    return text(element.findtext(path))


def _traits(character: Element, *groups: str) -> Iterator[Element]:
    for group in groups:
        found = character.findall(f"traits/{group}/trait")
        if len(found) > MOST_ROWS:
            raise Refusal(Code.UNREADABLE_FILE, TOO_MANY_ROWS)
        for row in found:
            if not _get(row, "extended/extendedtag[tagname='inactive']/tagvalue"):
                yield row


def _name(row: Element) -> str:
    name, extension = _get(row, "name"), _get(row, "nameext")
    return f"{name} ({extension})" if extension else name


def _notes(row: Element) -> str:
    paths = ("usernotes", "ref/usernotes", "ref/notes", "ref/itemnotes", "attackmodes/*/itemnotes")
    found = (text(note.text) for path in paths for note in row.findall(path)[:10])
    return "; ".join(dict.fromkeys(filter(None, found)))


def _counted(row: Element) -> tuple[Feature, ...]:
    return tuple(
        Feature("bonus", _get(bonus, "targetname"), whole(_get(bonus, "value")) or 0)
        for bonus in row.findall("bonuses/bonus")[:_MOST_DETAILS]
    )


def _modifiers(row: Element) -> tuple[Modifier, ...]:
    return tuple(
        Modifier(
            _get(one, "name"),
            whole(_get(one, "level")) or None,
            _get(one, "nameext") or _level_name(one),
            _counted(one),
        )
        for one in row.findall("modifiers/modifier")[:_MOST_DETAILS]
    )


def _level_name(row: Element) -> str:
    """A level may stand for a variant, as those of Regeneration do."""
    listed = _get(row, "calcs/levelnames") or _get(row, "levelnames")
    names = re.findall(r'"[^"]*"|[^,\s][^,]*', listed)
    names = [name.strip('" ') for name in names if not name.startswith("[")]
    level = whole(_get(row, "level")) or 0
    return names[level - 1] if 0 < level <= len(names) else ""


def _trait(row: Element, by_key: dict[str, Element]) -> TraitRow:
    modifiers, containers, outer = _modifiers(row), list[str](), row
    while len(containers) < _MOST_DETAILS and (key := _get(outer, "parentkey").lstrip("k")):
        if key not in by_key:
            break
        containers.insert(0, _name(outer := by_key[key]))
    resisted = (
        re.search(r"\b([0-9]{1,2}) or less", f"{_get(one, 'name')} {_get(one, 'shortname')}")
        for one in row.findall("modifiers/modifier")[:_MOST_DETAILS]
        if "self-control" in _get(one, "group").lower()
    )
    return TraitRow(
        _name(row),
        whole(_get(row, "level")) or None,
        modifiers,
        "; ".join(filter(None, (_level_name(row), _notes(row)))),
        next((int(found[1]) for found in resisted if found), None),
        tuple(containers),
        (*_counted(row), *(feature for one in modifiers for feature in one.counted)),
        tags=_get(row, "cat"),
        points=whole(_get(row, "points")),
    )


def _spell(row: Element) -> SpellRow:
    figures = {name: _tag(row, name) for name in ("class", "time", "duration")}
    figures |= gca_costs(_tag(row, "castingcost"), figures["class"])
    return SpellRow(_name(row), _get(row, "level"), figures)


def _tag(row: Element, name: str) -> str:
    """A tag of the data files, wherever the save has put it."""
    paths = (name, f"*/{name}", f"extended/extendedtag[tagname='{name}']/tagvalue", f".//{name}")
    return next(filter(None, (_get(row, path) for path in paths)), "")


def _item(row: Element, *, natural: bool) -> Item:
    return Item(
        _name(row),
        natural,
        db=0,
        modifiers=_modifiers(row),
        notes=_notes(row),
        counted=_counted(row),
    )


def _load(character: Element, loadout: Element | None) -> Fraction:
    rows = [loadout] if loadout is not None else _traits(character, "equipment")
    outermost = (row for row in rows if not _get(row, "parentkey"))
    return sum((number(_get(row, "weight")) or Fraction(0) for row in outermost), Fraction(0))


def _read_gear(
    character: Element,
    loadout: Element | None,
    traits: dict[Element, TraitRow],
    spells: dict[Element, SpellRow],
    draft: Draft,
) -> None:
    held = None if loadout is None else {i.get("idkey") for i in loadout.iterfind("items/item")}
    known = SheetSkills(draft)
    for row in _traits(character, "equipment"):
        item = _item(row, natural=False)
        item.db = max(0, whole(_get(row, "armordata/chardb") or _get(row, "armordata/db")) or 0)
        item.ready = held is None or row.get("idkey") in held
        item.weight = number(_get(row, "calcs/precountweight") or _get(row, "calcs/baseweight"))
        item.dr = _get(row, "armordata/chardr") or _get(row, "armordata/dr")
        item.covers = _get(row, "armordata/charlocation") or _get(row, "armordata/location")
        draft.gear.append(item)
        draft.modes += _modes(row, item, known)
    for group in ("attributes", *_TRAITS, "skills", "spells"):
        for row in _traits(character, group):
            item = _item(row, natural=True)
            item.trait, item.spell = traits.get(row), spells.get(row)
            draft.modes += _modes(row, item, known)


def _modes(row: Element, item: Item, known: SheetSkills) -> Iterator[Mode]:
    for mode in row.iterfind("attackmodes/attackmode"):
        stats = {stat: _get(mode, f"char{stat}") for stat in _STATS}
        half, most = _get(mode, "charrangehalfdam"), _get(mode, "charrangemax")
        dice, kind = _get(mode, "chardamage"), _get(mode, "chardamtype")
        if not (stats["reach"] or most or kind):
            continue  # Armor and senses keep their notes and rolls in modes too.
        divisor = _get(mode, "chararmordivisor").strip("()")
        stats["damage"] = f"{dice}{f'({divisor})' if divisor else ''} {kind}".strip()
        stats["range"] = f"{half}/{most}" if number(half) else most
        stats["st"] = _get(mode, "charminst")
        block = _get(mode, "charblockscore") or (_get(row, "charblockscore") if item.db else "")
        stats["block"] = "0" if item.db else ""
        scores = {"parry": _get(mode, "charparryscore"), "block": block}
        stats["notes"], stats["level"] = _get(mode, "itemnotes"), _get(mode, "charskillscore")
        level = whole(stats["level"]) or None
        melee = bool(stats["reach"]) and not most
        choices = list(_skill_choices(_get(mode, "skillused")))
        skill, muscle = known.used_with(choices, item.natural).name, _get(mode, "damage")
        usage = _get(mode, "name")
        yield Mode(
            item, usage, melee, level, stats, scores, muscle, skill=skill, defaults=dict(choices)
        )


def _skill_choices(listed: str) -> Iterator[SkillChoice]:
    """From a list such as `ST:DX-4, "SK:Guns (Pistol)"`."""
    for entry in tidied(listed).replace('"', "").split(",")[:30]:
        found = re.fullmatch(r"(?:SK:(.+?)|ST:(DX)) ?([+-] ?[0-9]{1,2})?", entry.strip()[:100])
        if found:
            yield SkillChoice(found[1] or found[2], int((found[3] or "0").replace(" ", "")))


def _read_body(character: Element, loadout: Element | None, draft: Draft, report: Report) -> None:
    shown = [
        part
        for part in character.findall("body/bodyitem")[:200]
        if _get(part, "display") != "0" and _get(part, "name").lower() not in _GROUPS
    ]
    notes = " ".join(
        _get(mode, "itemnotes")
        for row in _traits(character, "equipment")
        if "/" in _get(row, "armordata/dr")
        for mode in row.iterfind("attackmodes/attackmode")
    )
    lines = character.iterfind("hitlocationtable/hitlocationline")
    table = {_get(line, "location").lower().rstrip("s"): line for line in lines}
    for part in shown:
        name = _get(part, "name")
        dr, flexible = written_dr(_get(part, "dr"), name, notes, report)
        place = Place(name, dr, own_dr=whole(_get(part, "basedr")), flexible=flexible)
        humanoid = _get(character, "bodytype").lower() == "humanoid"
        if not humanoid and (line := table.get(name.lower().rstrip("s"))) is not None:
            place.to_hit, place.rolls = whole(_get(line, "penalty")), _get(line, "roll")
        draft.places.append(place)
    if loadout is not None:
        worn = {_get(p, "name"): _get(p, "dr") for p in loadout.iterfind("body/bodyitem")}
        if any(worn.get(_get(p, "name"), _get(p, "dr")) != _get(p, "dr") for p in shown):
            name = _get(loadout, "name")[:80]
            report.warn(SheetWarningCode.ASSUMED, "armor", _OTHER_LOADOUT(name=name), name)


_OTHER_LOADOUT = Text(
    'DR is that of the character\'s body table. The current loadout, "{name}", has other DR.',
    "DR взят из таблицы тела персонажа. В текущем комплекте «{name}» он другой.",
)
