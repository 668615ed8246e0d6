"""All that one weapon mode does on a hit, from its damage, notes, name and modifiers."""

import re
from dataclasses import replace

from pydantic import ValidationError

from tableref.core.text import Text
from tableref.rulesets.gurps.notation.damage import SILVER_COATED, Damage
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.state.riders import STUN_ID, AttackRider, Delivery
from tableref.sheets.attack_draft import Attack
from tableref.sheets.attack_modifiers import read_modifiers
from tableref.sheets.attack_notes import FOLLOWS, LINKED, read_notes
from tableref.sheets.attack_traits import (
    Carried,
    is_affliction,
    is_attack,
    is_binding,
    level_of,
    title_of,
)
from tableref.sheets.condition_words import Fields, conditions_in
from tableref.sheets.damage_text import (
    is_elemental,
    leading_damage,
    respelled,
    with_its_type,
    with_sources,
)
from tableref.sheets.draft import Draft, Mode
from tableref.sheets.harm_words import sources_in
from tableref.sheets.modifiers import modifiers_of
from tableref.sheets.report import SheetWarningCode
from tableref.sheets.stats import StatReader, for_one_energy, is_blank, parsed

MOST_RIDERS = 10
_ONLY_RIDERS = Damage.parse("aff")
_ELEMENTS = (
    *(HarmSource.FIRE, HarmSource.COLD, HarmSource.ELECTRICITY, HarmSource.ACID, HarmSource.WATER),
    *(HarmSource.WIND, HarmSource.SOUND, HarmSource.SUNLIGHT, HarmSource.DISEASE, HarmSource.HOLY),
    HarmSource.UNHOLY,
)
_MATERIALS = {
    HarmSource.SILVER: r"silver(?:ed)?\b(?![ -](?:inla|hilt|handle|trim|wire|fitt|pommel))"
    r"|серебрян|посеребр",
    HarmSource.MAGIC: r"magic(?:al)?\b|enchanted|puissance|penetrating weapon|магическ|зачарован"
    r"|волшебн",
    HarmSource.IRON: r"(?:cold|meteoric)[ -]iron|meteoric",
    HarmSource.WOOD: r"wooden|деревянн",
    HarmSource.HOLY: r"holy\b(?! water sprinkler)|blessed|освящ",
    HarmSource.UNHOLY: r"unholy",
    HarmSource.AXIOMATIC: r"axiomatic",
}
_COATED = re.compile(r"silvered|silver[ -](coat|plat|edg)|посеребр", re.IGNORECASE)


def read_attack(mode: Mode, carried: Carried, draft: Draft, reader: StatReader) -> Attack:
    attack = Attack(None, mode.stats | {"written range": mode.stats.get("range", "")})
    if mode.only_defends:
        return attack
    item, row = mode.item, mode.item.trait
    remark = _read_damage(attack, mode, draft, reader)
    if item.spell:
        attack.unread.append(mode.remark)
    else:
        read_notes(attack, remark, all_of_it=True)
        read_notes(attack, mode.stats.get("notes", ""), all_of_it=item.natural)
        _read_owner(attack, mode)
    if row and is_binding(row):
        attack.own.setdefault("binding", level_of(row))
    elif row and is_affliction(row):
        _complete_affliction(attack, mode, level_of(row))
    _name_sources(attack, mode)
    for follower, linked in carried[:MOST_RIDERS]:
        _carry(attack, read_attack(follower, [], draft, reader), follower, linked=linked)
    if attack.damage is None and (attack.riders or attack.unread) and not _has_dice(mode):
        attack.damage = _ONLY_RIDERS
    return attack


def _has_dice(mode: Mode) -> bool:
    """Whether it is meant to wound, so that it must not pass for an attack that is only text."""
    written = mode.stats.get("damage", "")
    if re.search(r"(?i)\b(spec|see\b|varie|особ)", written):
        return False
    return bool(re.match(r"(?i)\W*([0-9]|thr|sw)", written) or parsed(Damage, f"1 {written}"))


def _read_damage(attack: Attack, mode: Mode, draft: Draft, reader: StatReader) -> str:
    """Gives what the text says besides."""
    written, row = for_one_energy(mode.stats.get("damage", ""))[0], mode.item.trait
    written = re.sub(rf"(?i)^\W*(?:{FOLLOWS}|{LINKED})\W*", "", written)
    tidy = written if parsed(Damage, written) else respelled(written)
    if typed := with_its_type(tidy, mode.item.name, mode.usage, mode.skill):
        reader.warn(SheetWarningCode.ASSUMED, "damage", _TYPE_ASSUMED, tidy := typed)
    damage, remark = leading_damage(tidy)
    if damage is None and (is_affliction(row) or is_binding(row)):
        attack.damage = _ONLY_RIDERS
        return "" if is_blank(written) or parsed(Damage, f"1 {written}") else written
    told = mode.stats.get("notes") or not is_blank(written)
    if damage is None and told and not _has_dice(mode):
        # Such as `special`: the notes may say what it does.
        attack.unread += [] if is_blank(written) else [written, mode.item.notes]
        return ""
    plain_second = remark.startswith("+") and parsed(Damage, remark.lstrip("+ "))
    if damage is None or plain_second or re.match(r"/|per\b|\W*$", remark):
        attack.damage, attack.follow_up = reader.damage(tidy if damage else written, draft.muscle)
        return ""
    attack.damage = reader.damage(str(damage), draft.muscle)[0]
    return remark


def _read_owner(attack: Attack, mode: Mode) -> None:
    """The modifiers and notes of its trait or item."""
    item, row = mode.item, mode.item.trait
    named = bool(row and (is_attack(row) or "striker" in row.name.lower()))
    modifiers = modifiers_of(row, named=named) if row else list(item.modifiers[:50])
    for one in read_modifiers(attack, modifiers):
        listed = one in item.modifiers and one.name not in item.notes
        if item.natural and (listed or (named and one in item.modifiers)) and not one.counted:
            read_notes(attack, one.said, all_of_it=True)
        elif listed:
            read_notes(attack, one.said, all_of_it=False)
    told = (*attack.applied, *attack.unread)
    parts = (part.strip() for part in re.findall(r"(?:\([^()]*\)|[^;])+", item.notes)[:50])
    if item.notes != mode.stats.get("notes"):
        seen = {re.sub(r"\W", "", words)[:12] for words in told}
        rest = (part for part in parts if re.sub(r"\W", "", part)[:12] not in seen)
        rest = (part for part in rest if not (named and re.match(f"(?i){FOLLOWS}|{LINKED}", part)))
        read_notes(attack, "; ".join(rest), all_of_it=False)


def _complete_affliction(attack: Attack, mode: Mode, level: int) -> None:
    if not (attack.damage and attack.damage.affliction):
        return
    if attack.damage.affliction.attribute is None:
        attack.own.setdefault("resist", 1 - level)
    conditions = attack.own.setdefault("conditions", [])
    conditions += [] if conditions else conditions_in(f"{mode.item.name} {mode.usage}")
    other_effect = any(
        re.match("(?i)(dis|negated )?advantage|gives|negates|at+ribute", one)
        for one in attack.unread
    )
    if not other_effect and all("when" in one for one in conditions):
        conditions.insert(0, {"id": STUN_ID})


def _name_sources(attack: Attack, mode: Mode) -> None:
    damage, item = attack.damage, mode.item
    if damage is None:
        return
    sources = list(attack.sources)
    innate = bool(item.trait and is_attack(item.trait))
    if not damage.sources and (innate or (is_elemental(damage) and not damage.affliction)):
        names = (mode.usage, item.name, title_of(item))
        named = ([one for one in sources_in(name) if one in _ELEMENTS] for name in names)
        sources += next(filter(None, named), [])
    if not item.natural and not damage.affliction:
        words = "; ".join((item.name, mode.usage, *(one.name for one in item.modifiers[:50])))
        sources += [one for one, by in _MATERIALS.items() if re.search(rf"(?i)\b(?:{by})", words)]
        if HarmSource.SILVER in sources and _COATED.search(words):
            damage = replace(damage, modifiers=damage.modifiers | {SILVER_COATED})
    attack.damage = with_sources(damage, sources)


def _carry(attack: Attack, other: Attack, mode: Mode, *, linked: bool) -> None:
    """Add a mode that is a follow-up of this one, or linked to it."""
    damage, rider = other.damage, dict(other.own)
    rider.setdefault("delivery", Delivery.HIT if linked else Delivery.FOLLOW_UP)
    if damage and damage.affliction:
        rider["affliction"], rider["sources"] = damage, sorted(damage.sources)
        if not rider.keys() & {"conditions", "binding"}:
            rider["conditions"] = conditions_in(mode.usage) or [{"id": STUN_ID}]
    elif damage:
        rider["damage"] = damage
    name = title_of(mode.item) if mode.item.trait else mode.usage
    if damage:
        attack.carry(rider | ({"name": name[:100]} if name else {}))
        attack.applied.append(name or str(damage))
    else:
        attack.unread.append(f"{name} {mode.stats.get('damage', '')}")
    for more in other.riders:
        attack.carry(more)
    attack.applied += other.applied
    attack.unread += other.unread


def riders_of(attack: Attack, name: str) -> tuple[AttackRider, ...]:
    """Validated. One that does not hang together is left to the GM with the sheet's words."""
    own = dict(attack.own)
    if own and not attack.afflicts:
        own["attack_damage"] = True
        if own.get("delivery") in (Delivery.FOLLOW_UP, Delivery.SIDE_EFFECT):
            del own["delivery"]
    told = attack.damage and attack.damage.affliction
    if told and told.attribute and attack.unread and not own.keys() & {"conditions", "binding"}:
        own["conditions"] = [{"id": STUN_ID}]
    riders = []
    for fields in [*filter(None, [own]), *attack.riders][: MOST_RIDERS - 1]:
        if _is_the_follow_up(attack, fields):
            continue
        try:
            riders.append(AttackRider(**fields))
        except ValidationError:
            attack.unread, attack.applied = [*attack.applied, *attack.unread], []
    if not (notes := "; ".join(dict.fromkeys(filter(None, attack.unread)))[:2000]):
        return tuple(riders)
    # An `aff` is about every rider that does no damage, so the text must not be one more.
    for place, rider in enumerate(riders):
        follows = attack.follow_up and attack.follow_up.affliction
        if (attack.afflicts or follows) and not (rider.damage or rider.binding or rider.notes):
            return (*riders[:place], rider.but(notes=notes), *riders[place + 1 :])
    return (*riders, AttackRider(name=name[:100], notes=notes))


def _is_the_follow_up(attack: Attack, rider: Fields) -> bool:
    """Plain damage needs no rider, and only `follow_up` can hold an affliction's own divisor."""
    affliction: Damage | None = rider.pop("affliction", None)
    if affliction and affliction.affliction and affliction.affliction.attribute:
        rider.setdefault("resist", affliction.affliction.modifier)
        rider.setdefault("resisted_by", affliction.affliction.attribute)
    if attack.follow_up or attack.afflicts:
        return False
    if affliction and attack.damage and affliction.divisor != attack.damage.divisor:
        attack.follow_up = affliction
    damage: Damage | None = rider.get("damage")
    explodes = damage is not None and damage.explodes
    plain = rider.keys() <= {"damage", "delivery", "name"}
    if damage and plain and (rider.get("delivery") in (Delivery.FOLLOW_UP, None) or explodes):
        attack.follow_up = damage
        return True
    return False


_TYPE_ASSUMED = Text(
    '{what}: the sheet gives no type, so by its name it is taken as "{text}".',
    "{what}: на листе не указан тип, по названию принято «{text}».",
)
