"""Fixing a weapon that has malfunctioned."""

from dataclasses import replace
from typing import NamedTuple

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.tally import NamedModifier, Score
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import HALF_AN_HOUR, pass_time
from tableref.rulesets.gurps.basics.skills import (
    Ability,
    attribute,
    known_skills,
    score_for,
    skill_at,
)
from tableref.rulesets.gurps.basics.success import Result, require_a_chance, success_roll
from tableref.rulesets.gurps.basics.weapons import changed, set_readiness, weapon_skill
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.weapon import Malfunction, Readiness, Stoppage, Weapon
from tableref.rulesets.gurps.turns.order import in_order

MALFUNCTION = GURPS.rule("gurps.malfunction", Text("Malfunction", "Отказ оружия"), "B407")
ARMOURY_DEFAULT = GURPS.rule(
    "gurps.armoury-default",
    Text("Armoury by default", "Оружейник по умолчанию"),
    "B178",
    verified=False,
)

FIXING = RollKind("fix", Text("Fixing a weapon", "Устранение отказа"), MALFUNCTION, under=True)

STOPPED = Fact(
    "weapon-stopped",
    Text("{name}'s {weapon} is out of action: {what}.", "{name}: «{weapon}» не стреляет ({what})."),
)
WORKED_ON = Fact(
    "fixing", Text("{name} works on {weapon}.", "{name} устраняет отказ оружия ({weapon}).")
)
FIXED = Fact("weapon-fixed", Text("{name} fixes {weapon}.", "{name}: «{weapon}» снова стреляет."))

MALFUNCTION_WORDS = {
    Malfunction.MISFIRE: Text("a misfire", "осечка"),
    Malfunction.JAM: Text("a jam", "заклинивание"),
    Malfunction.MECHANICAL: Text("a mechanical fault", "поломка"),
    Malfunction.DUD: Text("a dud", "запал не сработал"),
    Malfunction.EXPLOSION: Text("an explosion", "разрыв"),
}

DIFFICULTY = NamedModifier(MALFUNCTION)
UNTRAINED = NamedModifier(ARMOURY_DEFAULT)

READIES_A_TRY = 3


class Remedy(NamedTuple):
    """What clears a stoppage in a fight, and the modifiers to the two skills that can."""

    to_diagnose: int
    armoury: int
    weapon_skill: int


REMEDIES = {Malfunction.MISFIRE: Remedy(1, 2, 0), Malfunction.JAM: Remedy(0, 0, -4)}


def require_working(weapon: Weapon) -> None:
    if weapon.stoppage:
        why = _STOPPED(weapon=weapon.name, what=MALFUNCTION_WORDS[weapon.stoppage.kind])
        raise Illegal(MALFUNCTION, why, "action.weapon", _FIX_IT)


def require_fixable(play: Play, weapon: Weapon) -> None:
    if weapon.stoppage is None:
        raise Illegal(MALFUNCTION, _WORKS(weapon=weapon.name), "action.fix", "false")
    if weapon.stoppage.kind not in REMEDIES and in_order(play):
        raise Illegal(MALFUNCTION, _AN_HOUR(weapon=weapon.name), "action.fix", _AFTER_THE_FIGHT)


def set_stoppage(
    play: Play, id: str, weapon: Weapon, stoppage: Stoppage | None, fact: Fact = STOPPED
) -> None:
    """A bayonet or butt still strikes, so only the modes that shoot are marked."""
    what = MALFUNCTION_WORDS[stoppage.kind] if stoppage else ""
    weapons = changed(play[id], lambda w: w.is_part_of(weapon) and not w.reach, stoppage=stoppage)
    play.emit(fact(weapon=weapon.name, what=what), id, weapons=weapons)


def work_on(play: Play, id: str, weapon: Weapon) -> bool:
    """Spend a Ready on a stoppage, or an hour on a fault. Says whether the weapon now works."""
    stoppage = weapon.stoppage
    assert stoppage is not None
    remedy = REMEDIES.get(stoppage.kind)
    if remedy and (left := remedy.to_diagnose + READIES_A_TRY - stoppage.readies - 1) > 0:
        set_stoppage(play, id, weapon, stoppage.but(readies=stoppage.readies + 1), WORKED_ON)
        play.note(MALFUNCTION, _TO_GO, left=left)
        return False
    if remedy is None:
        play.note(MALFUNCTION, _TAKES_AN_HOUR)
        pass_time(play, id, 2 * HALF_AN_HOUR)
    score = _best_score(play, play[id], weapon, remedy)
    require_a_chance(score)
    verdict = success_roll(play, score)
    if verdict.succeeded:
        set_stoppage(play, id, weapon, None, FIXED)
    elif verdict.result is Result.FAILURE:
        again = stoppage.but(readies=remedy.to_diagnose if remedy else 0)
        set_stoppage(play, id, weapon, again, WORKED_ON)
    elif remedy:
        set_stoppage(play, id, weapon, Stoppage(kind=Malfunction.MECHANICAL))
    else:
        set_readiness(play, id, weapon, Readiness.BROKEN)
    return verdict.succeeded


def _best_score(play: Play, who: Combatant, weapon: Weapon, remedy: Remedy | None) -> Score:
    def score(ability: Ability, modifier: int, by_default: int = 0) -> Score:
        lines = UNTRAINED.lines(play.book, who, by_default)
        lines += DIFFICULTY.lines(play.book, who, modifier)
        return score_for(play, FIXING, who, replace(ability, attribute=Attribute.IQ), lines)

    bonus = remedy.armoury if remedy else 0
    scores = [score(skill, bonus) for skill in known_skills(who, "Armoury")]
    scores.append(score(skill_at("Armoury", min(who.iq, 20)), bonus, -5))
    if remedy:
        skill = weapon_skill(play, who, weapon)
        level = skill.level - attribute(who, skill.attribute or Attribute.DX).level + who.iq
        based = replace(skill, level=level, label=_IQ_BASED(skill=skill.label))
        scores.append(score(based, remedy.weapon_skill))
    return max(scores, key=lambda one: one.total)


_IQ_BASED = Text("{skill}, based on IQ", "{skill}, от IQ")
_STOPPED = Text('"{weapon}" cannot fire after {what}.', "Оружие «{weapon}» не стреляет: {what}.")
_FIX_IT = Text(
    "another weapon, or first the action ready with fix",
    "другое оружие; либо сначала действие ready с fix",
)
_WORKS = Text('Nothing is wrong with "{weapon}".', "У оружия «{weapon}» нет отказа.")
_AN_HOUR = Text('Repairing "{weapon}" takes an hour.', "Ремонт оружия «{weapon}» занимает час.")
_AFTER_THE_FIGHT = Text("the same request after end-combat", "тот же запрос после end-combat")
_TAKES_AN_HOUR = Text(
    "A try at repair takes an hour.", "Попытка ремонта занимает час."
).in_plain_sight()
_TO_GO = Text(
    "The roll comes after {left:more Ready|more Readies}.",
    "До броска ещё {left:Подготовка|Подготовки|Подготовок}.",
).in_plain_sight("left")
