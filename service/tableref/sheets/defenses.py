"""Bonuses that make the rules' Dodge, Parry and Block equal the sheet's.

A sheet's scores hold Combat Reflexes and the shield, which the rules add by themselves. So each
bonus is what is left of the score once the rules have given theirs.
"""

import re
from dataclasses import replace

from tableref.core.tally import total
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import is_used_with
from tableref.rulesets.gurps.basics.visibility import can_see
from tableref.rulesets.gurps.defenses.scores import (
    OWN_BLOCK,
    OWN_PARRY,
    basic_lines,
    own_block,
    own_dodge,
    own_parry,
    with_shield,
)
from tableref.rulesets.gurps.notation.handling import BlockModifier
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.sheet import Encumbrance
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.sheets.draft import Draft, Item, Mode
from tableref.sheets.report import Report, SheetWarningCode, SheetWarningSeverity
from tableref.sheets.weapons import built_in_penalty, fencing_load

_SHIELD = re.compile(r"shield|buckler|cloak|щит|баклер", re.IGNORECASE)


def armed(
    who: Combatant, weapons: list[tuple[Weapon, Mode]], draft: Draft, report: Report
) -> Combatant:
    """The combatant with these weapons, and with the sheet's defenses."""
    unexplained = 0 if draft.best_dodge is None else draft.best_dodge - _best_dodge(who)
    held = [
        (weapon.but(db=_db(who, weapon, mode, unexplained, f"weapons[{place}].db", report)), mode)
        for place, (weapon, mode) in enumerate(weapons)
    ]
    who = who.but(weapons=tuple(weapon for weapon, _ in held))
    bonuses = {"dodge": unexplained - _shield(who) if draft.best_dodge is not None else 0}
    for defense, tag in (("parry", OWN_PARRY), ("block", OWN_BLOCK)):
        bonuses[defense] = (
            draft.bonuses[defense] - total(basic_lines(who, tag, book=None)) - _shield(who)
            if defense in draft.bonuses
            else 0
        )
    who = who.but(
        **{
            f"{defense}_bonus": report.within(f"{defense}Bonus", bonus, -100, 100)
            for defense, bonus in bonuses.items()
        }
    )
    _check_dodge(who, draft, report)
    return who.but(
        weapons=tuple(
            _matched(who, weapon, mode, draft, f"weapons[{place}]", report)
            for place, (weapon, mode) in enumerate(held)
        )
    )


def share_defenses(draft: Draft) -> None:
    """Give a Parry or Block that the sheet has only for the whole character to its weapons."""
    melee = [mode for mode in draft.modes if mode.melee and mode.item.ready]
    for defense, written in draft.defenses.items():
        score = re.match("[0-9]{1,2}(?![0-9])", written)
        own = {
            id(mode): mode.scores.get(defense) or mode.stats.get(defense, "")
            for mode in draft.modes
        }
        if not score or int(score[0]) < 3 or any(re.search("[0-9]", one) for one in own.values()):
            continue
        takers = [mode for mode in melee if not own[id(mode)]]
        if defense == "block":
            takers = [mode for mode in takers if _SHIELD.search(mode.item.name)]
        else:
            takers = [mode for mode in takers if not _SHIELD.search(mode.item.name)]
            takers = [mode for mode in takers if not mode.item.natural] or takers
        if not (takers := [mode for mode in takers if mode.level]):
            item = Item("Shield" if defense == "block" else "Parry", natural=defense == "parry")
            stats = {"reach": "C" if item.natural else "1"}
            takers = [Mode(item, "", True, 2 * (int(score[0]) - 3), stats, only_defends=True)]
            draft.modes += takers
        for mode in takers:
            mode.scores[defense] = written


def shown_scores(who: Combatant, weapon: Weapon) -> dict[str, int | None]:
    """The skill, Parry and Block that a sheet would print for a weapon, by the rules."""
    level = weapon.skill.level if weapon.skill else None
    if level is None:
        return {"skill": None, "parry": None, "block": None}
    parries, blocks = weapon.parry and weapon.parry.possible, weapon.block is not None
    hindered = (weapon.parry and weapon.parry.fencing) or is_used_with(weapon, "Judo", "Karate")
    return {
        "skill": level - built_in_penalty(who, weapon) - (who.encumbrance.level if hindered else 0),
        "parry": with_shield(who, own_parry(GURPS.rulebook(None), who, weapon, level))
        if parries
        else None,
        "block": with_shield(who, own_block(GURPS.rulebook(None), who, weapon, level))
        if blocks
        else None,
    }


def _best_dodge(who: Combatant) -> int:
    fresh = who.but(current_hp=who.hp, current_fp=who.fp, encumbrance=Encumbrance.NONE)
    return with_shield(fresh, own_dodge(GURPS.rulebook(None), fresh))


def _shield(who: Combatant) -> int:
    return who.shield.db if who.shield else 0


def _db(
    who: Combatant, weapon: Weapon, mode: Mode, unexplained: int, field: str, report: Report
) -> int:
    if weapon.block is None:
        return 0
    if mode.item.db is not None:
        return report.within(field, mode.item.db, 0, 20)
    if not mode.item.ready:
        return 0
    # Game Aid stores no DB. It shows as a bonus that Dodge and Block have in common.
    in_block = unexplained
    if "block" in mode.scores and (ours := shown_scores(who, weapon)["block"]) is not None:
        in_block = int(mode.scores["block"]) - ours
    db = min(max(0, min(unexplained, in_block)), 20)
    report.warn(
        SheetWarningCode.DERIVED,
        field,
        _DB_DERIVED(name=weapon.name, db=db),
        severity=SheetWarningSeverity.MEDIUM,
    )
    return db


def _check_dodge(who: Combatant, draft: Draft, report: Report) -> None:
    ours = with_shield(who, own_dodge(GURPS.rulebook(None), who))
    if draft.dodge is None:
        report.warn(SheetWarningCode.DERIVED, "dodgeBonus", _NO_DODGE(dodge=ours))
    elif draft.dodge != ours:
        words = _OTHER_DODGE(theirs=draft.dodge, ours=ours)
        report.warn(SheetWarningCode.DIFFERS, "dodgeBonus", words, str(draft.dodge))
    if not can_see(who):
        report.warn(SheetWarningCode.DIFFERS, "dodgeBonus", _UNSEEN(dodge=ours), str(ours))


def _matched(
    who: Combatant, weapon: Weapon, mode: Mode, draft: Draft, path: str, report: Report
) -> Weapon:
    ours = shown_scores(who, weapon)
    level = weapon.skill.level if weapon.skill else None
    if "parry" in mode.scores and weapon.parry and level is not None:
        # The modifier must not hide the load, however much of that the sheet has counted.
        theirs, unloaded = int(mode.scores["parry"]), who.but(encumbrance=Encumbrance.NONE)
        bare = own_parry(GURPS.rulebook(None), unloaded, weapon, level + mode.skill_load)
        expected = with_shield(who, bare) - fencing_load(weapon, draft)
        needed = weapon.parry.modifier + theirs - expected
        modifier = report.within(f"{path}.parry", needed, -99, 99)
        weapon = weapon.but(parry=replace(weapon.parry, modifier=modifier))
        if modifier == needed and (loaded := shown_scores(who, weapon)["parry"]) != theirs:
            words = _OTHER_PARRY(name=weapon.name, theirs=theirs, ours=loaded)
            report.warn(SheetWarningCode.DIFFERS, f"{path}.parry", words, str(theirs))
    if "block" in mode.scores and ours["block"] is not None:
        needed = (weapon.block or 0) + int(mode.scores["block"]) - ours["block"]
        weapon = weapon.but(
            block=BlockModifier.parse(report.within(f"{path}.block", needed, -99, 99))
        )
    return weapon


_NO_DODGE = Text(
    "The sheet stores no Dodge, so it is derived from Basic Speed, bonuses and load: {dodge}.",
    "На листе нет Уклонения, оно вычислено по Базовой скорости, бонусам и нагрузке: {dodge}.",
)
_OTHER_DODGE = Text(
    "The sheet shows Dodge {theirs}. With these wounds, fatigue and load the rules give {ours}.",
    "На листе Уклонение {theirs}. При таких ранах, усталости и нагрузке правила дают {ours}.",
)
_UNSEEN = Text(
    "The sheet's Dodge of {dodge} is against a foe who is seen. This character sees none, so the"
    " rules lower every defense.",
    "Уклонение {dodge} на листе действует против видимого врага. Этот персонаж никого не видит,"
    " поэтому правила снижают все его защиты.",
)
_OTHER_PARRY = Text(
    "{name}: the sheet shows Parry {theirs}. Under this load the rules give {ours}.",
    "{name}: на листе Парирование {theirs}. При такой нагрузке правила дают {ours}.",
)
_DB_DERIVED = Text(
    "{name}: the sheet stores no Defense Bonus, so it is derived from Dodge and Block: {db}.",
    "{name}: на листе нет бонуса защиты, он вычислен по Уклонению и Блоку: {db}.",
)
