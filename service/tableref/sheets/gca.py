"""GURPS Character Assistant 5 saves. Their computed fields begin with `char`."""

import re
from collections.abc import Iterator
from fractions import Fraction
from xml.etree.ElementTree import Element

from tableref.core.errors import Code, Refusal
from tableref.core.text import Text
from tableref.sheets.draft import Draft, Item, Mode, Place, SkillRow, TraitRow, encumbrance_level
from tableref.sheets.report import Report, SheetWarningCode
from tableref.sheets.resistance import written_dr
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
_GROUPS = ("head", "body", "full suit", "all", "limbs")


def read_gca(character: Element, report: Report) -> Draft:
    scores = {_get(row, "name"): _get(row, "score") for row in _traits(character, "attributes")}
    draft = Draft(
        name=_get(character, "name"),
        scores={ours: scores.get(theirs, "") for ours, theirs in _SCORES.items()},
        attributes={name: scores.get(name, "") for name in _SENSES},
        skills=[
            SkillRow(_name(row), _get(row, "level"), _get(row, "type"))
            for row in _traits(character, "skills", "spells")
            if _get(row, "level") not in ("", "0")
        ],
        traits=[
            TraitRow(
                _name(row),
                whole(_get(row, "level")) or None,
                tuple(_get(modifier, "name") for modifier in row.iterfind("modifiers/modifier")),
            )
            for row in _traits(character, *_TRAITS)
        ],
    )
    current = _get(character, "currentloadout")
    loadouts = character.iterfind("loadouts/loadout")
    loadout = next((one for one in loadouts if current and _get(one, "name") == current), None)
    _read_gear(character, loadout, draft)
    lift = number(scores.get("Basic Lift"))
    draft.encumbrance = 0 if lift is None else encumbrance_level(_load(character, loadout), lift)
    if (dodge := whole(scores.get("Dodge"))) is not None:
        # GCA keeps both the load and the shield apart from its Dodge.
        shield = max((mode.item.db or 0 for mode in draft.modes if mode.item.ready), default=0)
        draft.best_dodge = dodge + shield
        draft.dodge = max(1, dodge - draft.encumbrance) + shield
        _add_shield(draft, shield)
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


def _load(character: Element, loadout: Element | None) -> Fraction:
    rows = [loadout] if loadout is not None else _traits(character, "equipment")
    outermost = (row for row in rows if not _get(row, "parentkey"))
    return sum((number(_get(row, "weight")) or Fraction(0) for row in outermost), Fraction(0))


def _read_gear(character: Element, loadout: Element | None, draft: Draft) -> None:
    held = None if loadout is None else {i.get("idkey") for i in loadout.iterfind("items/item")}
    known = SheetSkills(draft)
    for row in _traits(character, "equipment"):
        db = whole(_get(row, "armordata/chardb") or _get(row, "armordata/db")) or 0
        ready = held is None or row.get("idkey") in held
        weight = number(_get(row, "calcs/precountweight") or _get(row, "calcs/baseweight"))
        draft.modes += _modes(row, Item(_name(row), False, ready, max(0, db), weight=weight), known)
    for row in _traits(character, "attributes", *_TRAITS, "skills", "spells"):
        draft.modes += _modes(row, Item(_name(row), True, db=0), known)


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
        level = whole(_get(mode, "charskillscore")) or None
        melee = bool(stats["reach"]) and not most
        skill = known.used_with(_skill_choices(_get(mode, "skillused")), item.natural).name
        yield Mode(item, _get(mode, "name"), melee, level, stats, scores, skill=skill)


def _skill_choices(listed: str) -> Iterator[SkillChoice]:
    """From a list such as `ST:DX-4, "SK:Guns (Pistol)"`."""
    for entry in listed.replace('"', "").split(",")[:30]:
        found = re.fullmatch(r"(?:SK:(.+?)|ST:(DX)) ?([+-] ?[0-9]{1,2})?", entry.strip()[:100])
        if found:
            yield SkillChoice(found[1] or found[2], int((found[3] or "0").replace(" ", "")))


def _add_shield(draft: Draft, db: int) -> None:
    for mode in draft.modes:
        for defense, score in mode.scores.items():
            mode.scores[defense] = re.sub(r"^[0-9]{1,3}", lambda n: str(int(n[0]) + db), score)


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
