"""Attacks that a sheet has only as traits, and modes that only follow another."""

import re

from tableref.sheets.attack_modifiers import PLAIN_RANGED
from tableref.sheets.attack_notes import FOLLOWS, LINKED
from tableref.sheets.damage_text import with_its_type
from tableref.sheets.draft import Draft, Item, Mode, TraitRow
from tableref.sheets.modifiers import modifiers_of

_AFFLICTION = re.compile(r"(affliction|воздействие)\b", re.IGNORECASE)
_BINDING = re.compile(r"(binding|путы|связывание)\b", re.IGNORECASE)
_INNATE = re.compile(
    r"(innate attack|природная атака|врожд[её]нная атака|(burning|corrosion|corrosive|crushing"
    r"|cutting|fatigue|impaling|(small |large |huge )?piercing|toxic) attack)\b",
    re.IGNORECASE,
)
_FOLLOWS = re.compile(rf"\W*(?:{FOLLOWS})\b(.*)", re.IGNORECASE)
_LINKED = re.compile(rf"\W*(?:{LINKED})\b(.*)", re.IGNORECASE)
_BITE = re.compile(r"\b(bite|teeth|fangs|sting\w*|укус|зубы|клыки|жало)\b", re.IGNORECASE)
_MOST_TRAITS = 50

Carried = list[tuple[Mode, bool]]
"""Modes that come with a hit, each with whether it is linked rather than a follow-up."""


def is_attack(row: TraitRow) -> bool:
    return any(kind.match(_book_name(row)) for kind in (_AFFLICTION, _BINDING, _INNATE))


def _book_name(row: TraitRow) -> str:
    """A renamed attack may keep it in its notes, as a Whirlwind does `Crushing Attack 3d`."""
    kept = _INNATE.match(row.notes) and re.search("[0-9][dк]", row.notes[:40])
    return row.notes[:40] if kept and not _INNATE.match(row.name) else row.name


def is_affliction(row: TraitRow | None) -> bool:
    return bool(row and _AFFLICTION.match(row.name))


def is_boon(row: TraitRow) -> bool:
    return is_affliction(row) and any(
        re.match("(?i)advantage|gives", m.name) for m in row.modifiers
    )


def is_binding(row: TraitRow | None) -> bool:
    return bool(row and _BINDING.match(row.name))


def level_of(row: TraitRow) -> int:
    named = re.search(r"\b([0-9]{1,4})\b", re.sub(r"\(.*\)", "", row.name))
    return row.level or (int(named[1]) if named else 1)


def title_of(item: Item) -> str:
    """A trait that is one part of an ability goes by the name of the group that it is in."""
    around = item.trait.containers[-1:] if item.trait and is_attack(item.trait) else ()
    return (around[0] if around else item.name)[:100]


def attacks_of(draft: Draft, most: int) -> list[tuple[Mode, Carried]]:
    armed = {mode.item.trait for mode in draft.modes}
    unarmed = [row for row in draft.traits if is_attack(row) and row not in armed]
    made = list(filter(None, map(_mode_of, unarmed[:_MOST_TRAITS])))
    modes = [*draft.modes[: most + 1], *made]
    carried: dict[int, Carried] = {id(mode): [] for mode in modes}
    alone = []
    for place, mode in enumerate(modes):
        carriers, linked = _carriers(mode, modes[:place], modes)
        carriers = [one for one in carriers if one is not mode]
        for carrier in carriers:
            carried[id(carrier)].append((mode, linked))
        if not carriers:
            alone.append(mode)
    # A follow-up whose carrier follows another in turn must not be lost.
    kept = {id(one) for mode in alone for one, _ in carried[id(mode)]} | set(map(id, alone))
    alone += [mode for mode in modes if id(mode) not in kept]
    return [(mode, carried[id(mode)]) for mode in alone]


def _mode_of(row: TraitRow) -> Mode | None:
    """With the statistics that the book gives such a trait."""
    stats, name = dict(PLAIN_RANGED), _book_name(row)
    if is_boon(row):
        stats["damage"] = ""
    elif is_affliction(row) or is_binding(row):
        stats |= {"damage": "aff"} | ({"range": "100"} if is_binding(row) else {})
    else:
        dice = re.search(r"\b[0-9]{1,3}[dк](?:[+-][0-9]{1,2})?", name)
        amount = dice[0] if dice else f"{row.level}d" if row.level else ""
        stats["damage"] = with_its_type(amount, name) or ""
    item = Item(row.name, natural=True, modifiers=row.modifiers, notes=row.notes, trait=row)
    if not stats["damage"]:
        return None
    said = (one.said for one in modifiers_of(row, named=True))
    melee = next((one for one in said if re.match("(?i)melee attack|ближн", one)), None)
    reach = melee and re.search(r"\b(?:C|[1-4])(?:[,-] ?[1-4])?\b", melee)
    if melee:
        stats = {"damage": stats["damage"], "reach": reach[0] if reach else "C"}
    row.used = True
    usage = title_of(item) if row.containers else ""
    return Mode(item, usage, bool(melee), None, stats)


def _carriers(mode: Mode, before: list[Mode], modes: list[Mode]) -> tuple[list[Mode], bool]:
    if mode.item.spell:
        return [], False
    for kind in (_FOLLOWS, _LINKED):
        if kind.match(mode.usage) or kind.match(mode.stats.get("damage", "")):
            own = [one for one in before if one.item is mode.item and not _only_follows(one)]
            return [one for one in own if one.melee == mode.melee] or own, kind is _LINKED
    row = mode.item.trait
    if row is None or not is_attack(row):
        return [], False
    others = [one for one in modes if one.item.trait is not row and one.level]
    beside = [one for one in others if _are_grouped(row, one.item.trait)]
    for modifier in modifiers_of(row, named=True):
        if found := _FOLLOWS.match(modifier.said):
            named = [one for one in others if _is_called(one, found[1])]
            named = [one for one in named if not is_affliction(one.item.trait)]
            if named or mode.level:
                return named, False
            bites = [one for one in others if _BITE.search(f"{one.item.name} {one.usage}")]
            return beside or (bites if len(bites) == 1 else []), False
        if _LINKED.match(modifier.said):
            first = [one for one in before if _are_grouped(row, one.item.trait)]
            return [one for one in first if _has(one.item, _LINKED)][:1], True
    return [one for one in beside if not mode.level and _has(one.item, _FOLLOWS)], False


def _only_follows(mode: Mode) -> bool:
    return bool(_FOLLOWS.match(mode.usage) or _LINKED.match(mode.usage))


def _has(item: Item, kind: re.Pattern[str]) -> bool:
    return any(kind.match(one.name) for one in item.modifiers[:_MOST_TRAITS])


def _are_grouped(row: TraitRow, other: TraitRow | None) -> bool:
    return bool(
        other and other is not row and row.containers and row.containers == other.containers
    )


def _is_called(mode: Mode, carrier: str) -> bool:
    """`Sharp Teeth` is `Teeth, Sharp`, and `Claws` is `Sharp Claws`."""
    wanted = set(re.findall(r"[^\W\d]{3,}", carrier[:100].lower())) - {"the", "carrier"}
    own = set(re.findall(r"[^\W\d]{3,}", f"{mode.item.name} {mode.usage}".lower()))
    return bool(wanted) and {word.rstrip("s") for word in wanted} <= {w.rstrip("s") for w in own}
