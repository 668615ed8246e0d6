"""Counting each trait once: what a sheet's numbers hold comes out, and what they lack goes in."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tableref.core.effects import EffectKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import grip
from tableref.rulesets.gurps.basics.special_st import striking_st
from tableref.rulesets.gurps.basics.strength import muscle
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.armor import Armor
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.on_sheets import OnSheets, on_sheets
from tableref.rulesets.gurps.state.skill_names import english_name
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.sheets.body import Body
from tableref.sheets.defenses import shown_scores
from tableref.sheets.draft import Draft, Mode, SkillRow
from tableref.sheets.report import Report, SheetWarningCode, SheetWarningSeverity
from tableref.sheets.trait_reading import Reading
from tableref.sheets.values import whole

MOST_LAYERS = 200
_LOWEST_LEARNED = -2


def _told(readings: list[Reading]) -> Iterator[tuple[Reading, EffectKind, OnSheets]]:
    return ((reading, kind, on_sheets(kind)) for reading in readings for kind in reading.kinds)


def take_out_of_skills(readings: list[Reading], draft: Draft, report: Report) -> None:
    """Such as the −6 of Blindness, which the rules apply and GCS may have applied too."""
    bonuses = {
        (reading.row, feature): None
        for reading, _, told in _told(readings)
        for feature in reading.row.in_numbers
        if told.skills
        and feature.kind in ("skill_bonus", "bonus")
        and re.search(told.skills, feature.target, re.IGNORECASE)
    }
    guessed = {} if draft.lists_bonuses or bonuses else _guessed(readings, draft, report)
    taken: dict[str, int] = {}
    for skill in draft.skills:
        # One trait may reach a skill by two of its tags, and GCS then adds both.
        amount = sum(one.amount for _, one in bonuses if _reaches(one.target, skill))
        amount += guessed.get(name := english_name(skill.name).lower(), 0)
        if amount and (level := whole(skill.level)) is not None:
            skill.level, taken[name] = str(level - amount), amount
    for mode in draft.modes if taken else ():
        if mode.level is not None and (amount := _held_by(mode, taken)):
            _raise_level(mode, mode.level, mode.level - amount)


def _guessed(readings: list[Reading], draft: Draft, report: Report) -> dict[str, int]:
    """Game Aid keeps no bonuses, but a weapon skill lower than any that is learned holds one."""
    for reading, _, told in _told(readings):
        if not told.usual_in_skills:
            continue
        used = {english_name(mode.skill).lower() for mode in draft.modes}
        levels = {
            name: level
            for skill in draft.skills
            if (name := english_name(skill.name).lower()) in used and (level := whole(skill.level))
        }
        if not levels:
            continue
        is_held = min(levels.values()) < (whole(draft.scores.get("dx")) or 0) + _LOWEST_LEARNED
        words = _HELD if is_held else _NOT_HELD
        said = words(name=reading.row.name[:80], amount=told.usual_in_skills)
        report.warn(SheetWarningCode.ASSUMED, "skills", said, reading.row.name)
        return dict.fromkeys(levels, told.usual_in_skills) if is_held else {}
    return {}


def _reaches(target: str, skill: SkillRow) -> bool:
    names = (english_name(skill.name).partition(" (")[0], *skill.tags.split(","))
    return target.lower() in (name.strip().lower() for name in names)


def _held_by(mode: Mode, taken: dict[str, int]) -> int:
    """A level that rests on DX alone holds nothing."""
    names = (english_name(name).lower() for name in (mode.skill, *mode.defaults) if name)
    return next((taken[name] for name in names if name in taken), 0)


def _raise_level(mode: Mode, old: int, new: int) -> None:
    mode.level = new
    mode.add_to_scores(new // 2 - old // 2)


def with_dr_counted_once(
    who: Combatant, readings: list[Reading], body: Body, draft: Draft
) -> Combatant:
    """A total of DR may hold a trait's. An empty natural layer there tells the rules so."""
    layers = list(who.armor)
    for reading, kind, told in _told(readings):
        places = [(part, place) for part, place in body if place and part.kind is told.dr_at]
        if not places or (draft.lists_bonuses and not reading.row.in_numbers):
            continue
        others = [part for part in who.parts if part.kind is not told.dr_at]
        has_layer = any(
            layer.natural and layer.covers(places[0][0]) and not any(map(layer.covers, others))
            for layer in layers
        )
        if not has_layer and all(place.dr.usual >= kind.level(who) for _, place in places):
            where = (places[0][0].kind.value,)
            layers.append(Armor(dr=0, name=reading.row.name[:200], natural=True, locations=where))
    return who.but(armor=tuple(layers[:MOST_LAYERS]))


def with_arm_st(
    who: Combatant, weapons: list[tuple[Weapon, Mode]], readings: list[Reading], report: Report
) -> list[tuple[Weapon, Mode]]:
    """GCS leaves Arm ST out of damage, unless the sheet's author has put it in."""
    extra = sum(
        int(reading.found[kind] or 1)
        for reading, kind, told in _told(readings)
        if told.in_arms
        and kind.level(who)
        and not any("strik" in f"{f.target} {f.against}".lower() for f in reading.row.in_numbers)
    )
    if not extra:
        return weapons
    book, st = GURPS.rulebook(None), striking_st(who)
    stronger, names = [], []
    for weapon, mode in weapons:
        damage = weapon.damage
        if damage and damage.dice and mode.muscle in ("thr", "sw") and grip(weapon):
            # A weapon does no more than three times its own ST allows, and a bow has its own.
            most = weapon.rated_st or (3 * weapon.st.st if weapon.st else st + extra)
            least = weapon.rated_st or st
            old, new = (
                muscle(book, min(n, most))[mode.muscle == "sw"] for n in (least, st + extra)
            )
            if old != new:
                dice = replace(
                    damage.dice,
                    count=min(damage.dice.count + new.count - old.count, 100),
                    adds=damage.dice.adds + new.adds - old.adds,
                )
                weapon = weapon.but(damage=replace(damage, dice=dice))
                names.append(weapon.name)
        stronger.append((weapon, mode))
    if names:
        words, severity = _ARM_ST(names=names[:10], level=extra), SheetWarningSeverity.MEDIUM
        report.warn(SheetWarningCode.DERIVED, "weapons", words, severity=severity)
    elif any(w.damage and grip(w) and w.reach and not mode.muscle for w, mode in weapons):
        report.warn(SheetWarningCode.ASSUMED, "weapons", _ARM_ST_UNTOLD(level=extra))
    return stronger


def with_uncounted_parry(who: Combatant, readings: list[Reading]) -> Combatant:
    """Each Parry was made to equal the sheet's, which would undo a trait that the sheet ignores."""
    ignored = {
        kind.trait
        for reading, kind, _ in _told(readings)
        if not reading.row.in_numbers and not any(one.adds for one in (kind, *kind.includes))
    }
    plain = who.but(traits=tuple(trait for trait in who.traits if trait.name not in ignored))
    weapons = []
    for weapon in who.weapons:
        ours, theirs = (shown_scores(one, weapon)["parry"] for one in (who, plain))
        if weapon.parry and ours is not None and theirs is not None and ours != theirs:
            modifier = min(max(weapon.parry.modifier + ours - theirs, -99), 99)
            weapon = weapon.but(parry=replace(weapon.parry, modifier=modifier))
        weapons.append(weapon)
    return who.but(weapons=tuple(weapons))


_HELD = Text(
    'Weapon skills are low enough to hold the {amount} for "{name}", so it is taken out of them,'
    " and the rules add it.",
    "Судя по низким навыкам оружия, в них уже есть {amount} за черту «{name}». Модификатор убран,"
    " его добавят правила.",
)
_NOT_HELD = Text(
    'The sheet does not say whether weapon skills hold the {amount} for "{name}". They are taken'
    " not to, and the rules add it.",
    "По листу не понять, есть ли в навыках оружия {amount} за черту «{name}». Принято, что нет,"
    " и модификатор добавят правила.",
)
_ARM_ST_UNTOLD = Text(
    "The sheet's damage is taken to hold Arm ST {level} already.",
    "Принято, что ST рук {level} уже учтена в повреждениях на листе.",
)
_ARM_ST = Text(
    "Arm ST {level} is missing from the sheet's damage, so it is added: {names}.",
    "ST рук {level} не учтена в повреждениях на листе, поэтому добавлена: {names}.",
)
