"""From a sheet's weapon modes to weapons."""

import re
from dataclasses import replace
from typing import Any

from tableref.core.skill import SkillOrLevel
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import can_hold
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.notation.handling import MinimumSt, ParryModifier, Reach
from tableref.rulesets.gurps.notation.ranged import Accuracy, Bulk, Range, RateOfFire, Recoil, Shots
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Build, Striker, Unarmed
from tableref.rulesets.gurps.state.per_use import PerUse
from tableref.rulesets.gurps.state.skill_names import read_skill_name
from tableref.rulesets.gurps.state.weapon import AreaOfEffect, Readiness, Weapon
from tableref.sheets.attack_draft import Attack
from tableref.sheets.attack_traits import attacks_of, title_of
from tableref.sheets.attacks import read_attack, riders_of
from tableref.sheets.draft import Draft, Item, Mode
from tableref.sheets.report import Report, SheetWarningCode, SheetWarningSeverity
from tableref.sheets.stats import (
    CANNOT_ATTACK,
    FROM_NOTES,
    StatReader,
    for_one_energy,
    is_blank,
    parsed,
)
from tableref.sheets.values import mended_whole, slug, unused
from tableref.sheets.weapon_skills import default_level

MOST_WEAPONS = 200
_MOST_NAMED = 8
_HEAVIEST = 1_000_000


def build_weapons(who: Combatant, draft: Draft, report: Report) -> list[tuple[Weapon, Mode]]:
    """Each weapon with its mode. Parry and Block are still the sheet's bare modifiers."""
    _mark_natural(who, draft)
    attacks = attacks_of(draft, MOST_WEAPONS)
    if max(len(attacks), len(draft.modes)) > MOST_WEAPONS:
        report.too_many("weapons", MOST_WEAPONS)
    ids: set[str] = set()
    items = _Items()
    weapons, worked_in = [], []
    for place, (mode, carried) in enumerate(attacks[:MOST_WEAPONS]):
        name = _name(mode)
        reader = StatReader(name, f"weapons[{place}]", report)
        attack = read_attack(mode, carried, draft, reader)
        area = _shape(attack, mode, reader)
        riders = riders_of(attack, mode.usage or title_of(mode.item) or name)
        if not mode.item.spell:
            _tell(attack, reader)
        worked_in += [name[:80]] * bool(attack.applied and riders)
        if attack.damage is None and not (mode.only_defends or _may_defend(mode)):
            # One warning is enough for a mode that cannot be used at all.
            reader = replace(reader, report=Report())
        stats = _melee(mode, reader) if mode.melee else _ranged(mode, reader)
        st = reader.read(MinimumSt, "st", mode.stats.get("st", ""))
        weapon = Weapon(
            id=unused(slug(name) or "weapon", ids),
            name=name,
            item=None if mode.item.natural else items.id(mode.item, stats.get("shots")),
            damage=attack.damage,
            follow_up=attack.follow_up,
            riders=riders,
            per_use=PerUse(**attack.per_use) if attack.per_use else None,
            area=area,
            needs_no_roll=attack.needs_no_roll,
            st=st if st != MinimumSt(0) else None,
            natural=mode.item.natural,
            striker=_striker(attack, mode, draft),
            readiness=Readiness.READY if mode.item.ready else Readiness.STOWED,
            build=_build(mode.item),
            weight=_weight(mode.item),
            skill_name=mode.skill[:200] or None,
            spell=(mode.item.spell and mode.item.spell.id) or None,
            **stats,
        )
        if attack.damage and for_one_energy(mode.stats.get("damage", ""))[1]:
            weapon = weapon.but(damage_per_energy=True)
        weapons.append((weapon.but(skill=_skill(who, weapon, mode, draft, reader)), mode))
    if names := list(dict.fromkeys(worked_in))[:_MOST_NAMED]:
        report.warn(SheetWarningCode.DERIVED, "weapons", _WORKED_IN(names=names))
    return weapons


def _mark_natural(who: Combatant, draft: Draft) -> None:
    """An actor that was typed in may have attacks that belong to no trait and no item."""
    handless, gear = not can_hold(who, Weapon(id="any")), set(draft.gear)
    for mode in draft.modes:
        if mode.item.ready and mode.item not in gear and not mode.only_defends:
            mode.item.natural |= handless or bool(_OF_THE_BODY.search(mode.item.name))


def _shape(attack: Attack, mode: Mode, reader: StatReader) -> AreaOfEffect | None:
    """Gives the mode its statistics. One that fills an area or needs no roll becomes ranged."""
    mode.stats = attack.stats
    if mode.stats.get("parry") == "No":
        mode.scores.pop("parry", None)
    harms = (attack.damage, attack.follow_up, *(one.get("damage") for one in attack.riders))
    area, yards = None, attack.area.get("yards")
    if "shape" in attack.area and (any(d and d.explodes for d in harms) or yards == 0):
        attack.unread.append(f"{attack.area['shape'].lower()} {yards or ''}".strip())
    elif "shape" in attack.area:
        area = AreaOfEffect(**attack.area)
    if mode.item.natural and not mode.item.spell and not (mode.level or mode.defaults):
        words = " ".join((mode.usage, mode.item.name, mode.stats.get("notes", "")))
        attack.needs_no_roll |= bool(_NO_ROLL.search(words))
    if mode.melee and (area or attack.needs_no_roll):
        reach = parsed(Reach, mode.stats.get("reach", ""))
        mode.melee, mode.stats["range"] = False, str(max(1, reach.farthest if reach else 1))
        reader.warn(SheetWarningCode.DERIVED, "range", _NOW_RANGED, mode.stats["range"])
    return area


def _tell(attack: Attack, reader: StatReader) -> None:
    unread = "; ".join(dict.fromkeys(filter(None, attack.unread)))[:200]
    warn, name = reader.report.warn, reader.name
    if unread and attack.only_text:
        words = _ONLY_TEXT(name=name, text=unread)
        warn(SheetWarningCode.UNREADABLE, f"{reader.path}.damage", words, unread)
    elif unread:
        words = _LEFT_TO_GM(name=name, text=unread)
        warn(SheetWarningCode.NOT_APPLIED, reader.path, words, unread, SheetWarningSeverity.MEDIUM)


def _striker(attack: Attack, mode: Mode, draft: Draft) -> Striker | None:
    named = mode.item.trait and re.search("(?i)striker", mode.item.name)
    if not (mode.melee and mode.item.natural and (named or attack.striker)):
        return None
    # A level below that of the skill holds the penalty for Clumsy already.
    counted = mode.level and mode.level < (default_level(mode, draft) or (0,))[0]
    striker = Striker(**attack.striker)
    return striker.but(clumsy=0) if counted else striker


def built_in_penalty(who: Combatant, weapon: Weapon) -> int:
    """What the rules will take off a weapon's skill, and a sheet has taken off already."""
    if weapon.st is None or (weapon.st.mounted and weapon.reach is None):
        return 0
    return max(0, weapon.st.st - who.st)


def fencing_load(weapon: Weapon, draft: Draft) -> int:
    """What the sheet has taken off a fencing weapon's level and Parry for encumbrance."""
    counted = draft.counts_fencing_load and weapon.parry and weapon.parry.fencing
    return draft.encumbrance if counted else 0


class _Items:
    """Ids of objects. Modes share ammunition, so a barrel of another capacity is its own."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._ids: dict[tuple[Item, int | None], str] = {}
        self._first: dict[Item, int] = {}

    def id(self, item: Item, shots: Shots | None) -> str:
        other = (
            shots and not shots.thrown and self._first.setdefault(item, shots.full) != shots.full
        )
        key = (item, shots.full if shots and other else None)
        if key not in self._ids:
            self._ids[key] = unused(slug(item.name) or "item", self._taken)
        return self._ids[key]


def _may_defend(mode: Mode) -> bool:
    written = (
        one.get(name, "") for one in (mode.stats, mode.scores) for name in ("parry", "block")
    )
    return mode.melee and any(re.search("[0-9]", one) for one in written)


def _name(mode: Mode) -> str:
    name, usage = mode.item.name[:120], mode.usage[:70]
    if name and usage and usage.casefold() != name.casefold():
        return f"{name} ({usage})"
    return name or usage or "?"


def _build(item: Item) -> Build | None:
    named = " ".join((item.name, *(modifier.name for modifier in item.modifiers[:50])))
    words = "" if item.natural else named.lower()
    if re.search(r"\b(cheap|дешёв|дешев)", words):
        return Build.CHEAP
    if re.search(r"\bvery fine\b", words):
        return Build.VERY_FINE
    return Build.STURDY if re.search(r"\bfine\b", words) else None


def _weight(item: Item) -> float | None:
    weight = None if item.natural else item.weight
    return float(weight) if weight and 0 < weight <= _HEAVIEST else None


def _skill(
    who: Combatant, weapon: Weapon, mode: Mode, draft: Draft, reader: StatReader
) -> SkillOrLevel | None:
    written = mode.stats.get("level", "")
    if mode.level is None and (mended := mended_whole(written)):
        mode.level = mended
        reader.report.unreadable(f"{reader.path}.skill", reader.what("skill"), written, mended)
    if mode.level is None and (default := default_level(mode, draft)):
        level, basis = default
        if not weapon.needs_no_roll:
            reader.warn(SheetWarningCode.ASSUMED, "skill", _BY_DEFAULT, f"{basis}: {level}")
        return SkillOrLevel(reader.report.within(f"{reader.path}.skill", level, -999, 999))
    if mode.level is None:
        reader.warn(SheetWarningCode.MISSING, "skill", CANNOT_ATTACK, mode.formula)
        return None
    if mode.formula:
        reader.warn(SheetWarningCode.DERIVED, "skill", _FROM_FORMULA, mode.formula)
    level = mode.level - mode.skill_load
    if not mode.formula:
        level += built_in_penalty(who, weapon) + fencing_load(weapon, draft)
    return SkillOrLevel(reader.report.within(f"{reader.path}.skill", level, -999, 999))


def _melee(mode: Mode, reader: StatReader) -> dict[str, Any]:
    written = mode.stats.get("reach", "")
    usual = Reach(0, 0) if mode.item.natural else Reach(1, 1)
    reach = reader.read(Reach, "reach", written, usual)
    if reach is None and not mode.item.spell:  # Without a reach it would be a ranged weapon.
        reader.report.missing(f"{reader.path}.reach", reader.what("reach"), usual)
    unarmed = _unarmed(mode)
    parry, block = (_modifier(mode, defense, reader) for defense in ("parry", "block"))
    return {
        "reach": reach or usual,
        "parry": parry or ParryModifier(possible=False),
        "block": block.modifier if block else None,
        "buckler": bool(block and _BUCKLER.search(f"{mode.item.name} {mode.skill}")),
        "swung": _swung(mode),
        "flail": not mode.item.natural and bool(_FLAIL.search(mode.item.name)),
        "unarmed": unarmed,
    }


def _swung(mode: Mode) -> bool | None:
    """Finished dice no longer show whether they come from a swing."""
    for words in (mode.muscle, mode.stats.get("damage", ""), mode.usage):
        if not mode.item.natural and words.lower().startswith(("sw", "thr", "ампл", "прям")):
            return words.lower().startswith(("sw", "ампл"))
    return None


def _unarmed(mode: Mode) -> Unarmed | None:
    words = (mode.usage or mode.item.name).lower() if mode.item.natural else ""
    if re.search(r"\b(kick|ногой|пинок)\b", words):
        return Unarmed.KICK
    if re.search(r"\b(punch|кулаком|рукой)\b", words):
        return Unarmed.PUNCH
    return _unarmed_by_defaults(mode) if words and not _OTHER_BLOW.search(words) else None


def _unarmed_by_defaults(mode: Mode) -> Unarmed | None:
    """In any language, only a kick is rolled at DX-2 out to reach 1, and only a punch by Boxing."""
    skills = {read_skill_name(name).base for name in mode.defaults}
    reach = parsed(Reach, mode.stats.get("reach", ""))
    if "Kicking" in skills or (mode.defaults.get("DX") == -2 and reach == Reach(0, 1)):
        return Unarmed.KICK
    damage = parsed(Damage, mode.stats.get("damage", ""))
    crushes = damage is not None and damage.type is DamageType.CRUSHING
    return Unarmed.PUNCH if "Boxing" in skills and crushes and _may_defend(mode) else None


def _modifier(mode: Mode, defense: str, reader: StatReader) -> ParryModifier | None:
    """The modifier to a defense that the mode has. Its finished score is left in `mode.scores`."""
    bare, score = (
        reader.read(ParryModifier, defense, _NO.sub("No", written))
        for written in (mode.stats.get(defense, ""), mode.scores.pop(defense, ""))
    )
    if score is None:
        return bare if bare and bare.possible else None
    if not score.possible:
        return None
    if score.modifier > 0:
        mode.scores[defense] = str(score.modifier)
    bare = bare or ParryModifier()
    return replace(
        score,
        modifier=bare.modifier,
        unbalanced=score.unbalanced or bare.unbalanced,
        fencing=score.fencing or bare.fencing,
    )


def _ranged(mode: Mode, reader: StatReader) -> dict[str, Any]:
    mode.scores.clear()
    stats: dict[str, Any] = {}
    kinds = {
        "acc": Accuracy,
        "range": Range,
        "rof": RateOfFire,
        "shots": Shots,
        "bulk": Bulk,
        "rcl": Recoil,
    }
    for stat, kind in kinds.items():
        written = mode.stats.get(stat, "")
        stats[stat] = None if written == "0" else reader.read(kind, stat, written)
    if is_blank(mode.stats.get("range", "").strip("0")):
        reader.warn(SheetWarningCode.MISSING, "range", _NO_RANGE)
    if is_blank(mode.stats.get("rof", "")) and stats["shots"] and stats["shots"].full > 1:
        reader.report.missing(f"{reader.path}.rof", reader.what("rof"), 1)
    if stats["shots"] and stats["shots"].thrown:
        stats["small"] = bool(_SMALL.search(mode.item.name))
    if noted := _MALF.search(f"{mode.stats.get('notes', '')} {mode.item.notes}"):
        stats["malf"] = int(noted[1])
        reader.warn(SheetWarningCode.ASSUMED, "malf", FROM_NOTES, noted[0])
    if mode.item.rated_st:
        path = f"{reader.path}.ratedSt"
        stats["rated_st"] = reader.report.within(path, mode.item.rated_st, 1, 100_000)
    stats["revolver"] = bool(_REVOLVER.search(mode.item.name))
    return stats


_NO = re.compile(r"^(nein|non|não|nao|nie|nee|nej|ні)$", re.IGNORECASE)
# A monster's attack is often a copy of a punch or a kick under another name.
_OTHER_BLOW = re.compile(
    r"trampl|stomp|bash|slam|bite|claw|talon|tail|wing|horn|butt|strike|smash|tentacle|pseudopod"
    r"|touch|укус|хвост|топ[та]"
)
_OF_THE_BODY = re.compile(
    r"\b(bite|fangs|teeth|beak|claws?|talons?|tail|horns|tusks?|hooves|tentacles?|pseudopod|stinger"
    r"|gore|trample|breath|gaze|spit|укус|клыки|клюв|когти|хвост|рога|щупальц[еа]|жало|дыхание)\b",
    re.IGNORECASE,
)
_FLAIL = re.compile(r"\b(flail|morningstar|nunchaku|kusari|цеп|кистень|нунчаки)\b", re.IGNORECASE)
_BUCKLER = re.compile(r"\b(buckler|баклер)\b", re.IGNORECASE)
_REVOLVER = re.compile(r"\b(revolver|револьвер)\b", re.IGNORECASE)
_MALF = re.compile(r"\bmalf(?:unction)?\.?:? ?(1[0-8])\b", re.IGNORECASE)
_SMALL = re.compile(r"\b(knife|dagger|shuriken|нож|кинжал|сюрикен)\b", re.IGNORECASE)
_NO_ROLL = re.compile(r"\b(aura|emanat|automatic|no (attack |die )?roll|аура|без броска)", re.I)
_NO_RANGE = Text(
    "{what}: the sheet has none, so it has no limit.",
    "{what}: на листе не указана и потому не ограничена.",
)
_FROM_FORMULA = Text(
    '{what}: the sheet has no level, so it is worked out from "{text}".',
    "{what}: уровня на листе нет, он вычислен по формуле «{text}».",
)
_BY_DEFAULT = Text(
    "{what}: the sheet has no level, so it goes by {text}.",
    "{what}: уровня на листе нет, принято {text}.",
)
_NOW_RANGED = Text(
    "{what}: it fills an area or needs no roll, so it is used with `shoot`, at range {text}.",
    "{what}: атака по области или без броска выполняется действием `shoot`, дальность {text}.",
)
_WORKED_IN = Text(
    "The notes and modifiers of these attacks are read into their `riders`: {names}.",
    "Примечания и модификаторы этих атак перенесены в их `riders`: {names}.",
)
_ONLY_TEXT = Text(
    '{name}: it does no damage that can be read. A hit only tells the GM "{text}".',
    "{name}: повреждения прочитать не удаётся. При попадании ведущий лишь увидит «{text}».",
)
_LEFT_TO_GM = Text(
    '{name}: "{text}" is not applied. A hit will remind the GM of it.',
    "{name}: не учтено «{text}». При попадании ведущий получит напоминание.",
)
