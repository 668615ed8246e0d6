"""What a defender can defend with: each weapon, shield or bare hand, and its own score."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tableref.core.errors import Refusal
from tableref.core.tally import Line, total
from tableref.rulesets.gurps.basics.hands import holds_too_much
from tableref.rulesets.gurps.basics.limbs import (
    arms,
    can_wear,
    free_hands,
    has_fingers,
    sound_hands,
    spare_hands,
)
from tableref.rulesets.gurps.basics.skills import (
    Ability,
    Wielding,
    dx_or,
    find_ability,
    known_skills,
)
from tableref.rulesets.gurps.basics.unarmed import PUNCHES
from tableref.rulesets.gurps.basics.weapons import is_usable
from tableref.rulesets.gurps.defenses.modifiers import (
    DefenseKind,
    Guarding,
    bare_hands,
    retreat_bonus,
    takes_the_shield_hand,
)
from tableref.rulesets.gurps.defenses.scores import (
    own_block,
    own_dodge,
    own_parry,
)
from tableref.rulesets.gurps.defenses.strikers import striker_of, striker_skill
from tableref.rulesets.gurps.defenses.threat import Threat
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Unarmed
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon

BARE_HANDED = ("Boxing", "Brawling", "Judo", "Karate", "Sumo Wrestling", "Wrestling")
_CLAWS = re.compile(r"\b(claws?|talons?|когти)\b", re.IGNORECASE)


def means_of(play: Play, threat: Threat, way: DefenseKind) -> Iterator[Guarding]:
    who = threat.defender
    if way is DefenseKind.DODGE:
        yield Guarding(threat, way)
        return
    bare = free_hands(who)[: max(0, spare_hands(who, play.everyone))]
    for weapon in who.weapons:
        if way is DefenseKind.PARRY and weapon.natural and striker_of(Wielding(who, weapon)):
            yield from _striker_parry(threat, weapon)
            continue
        if not _serves(weapon, way) or not (skill := skill_if_any(who, weapon)):
            continue
        if way is DefenseKind.BLOCK:
            if weapon.readiness is Readiness.READY and can_wear(who, weapon):
                yield Guarding(threat, way, weapon, skill)
        elif _is_a_fist(weapon) and not who.body:
            # A sheet's own punch or claws parry with whichever hand is empty.
            hands = bare or (sound_hands(who) if holds_too_much(who) else [])
            if weapon.readiness is Readiness.READY:
                fists = (weapon.but(hand=hand, item=PUNCHES[hand].id) for hand in hands)
                yield from (Guarding(threat, way, fist, skill) for fist in fists)
        elif is_usable(who, weapon) and not _needs_another_grip(who, weapon):
            yield Guarding(threat, way, weapon, skill)
    if way is DefenseKind.PARRY and not who.body and has_fingers(who):
        for hand in bare:
            ways = (Guarding(threat, way, PUNCHES[hand], s) for s in dx_or(who, *BARE_HANDED))
            yield max(ways, key=partial(_worth, play))


def _striker_parry(threat: Threat, weapon: Weapon) -> Iterator[Guarding]:
    who = threat.defender
    if (weapon.parry is None or weapon.parry.possible) and is_usable(who, weapon):
        skills = filter(None, (skill_if_any(who, weapon), striker_skill(who)))
        yield Guarding(threat, DefenseKind.PARRY, weapon, max(skills, key=lambda s: s.level))


def _is_a_fist(weapon: Weapon) -> bool:
    clawed = weapon.natural and _CLAWS.search(weapon.name)
    return not weapon.hand and bool(weapon.unarmed is Unarmed.PUNCH or clawed)


def _needs_another_grip(who: Combatant, weapon: Weapon) -> bool:
    """Beside a shield, a weapon that can be used in one hand or two is in one."""
    shield = who.shield
    if shield is None or arms(who) > 2 or not takes_the_shield_hand(weapon, shield):
        return False
    modes = (mode for mode in who.weapons if mode.reach and mode.is_part_of(weapon))
    return not all(takes_the_shield_hand(mode, shield) for mode in modes)


def _worth(play: Play, guarding: Guarding) -> tuple[int, int]:
    """Judo and Karate may parry better at a lower level, or worse under a load."""
    base, lines = own_score(play, guarding)
    return base + total(lines) + (
        bare_hands.before_effects(play.book, guarding) or 0
    ), retreat_bonus(guarding)


def _serves(weapon: Weapon, way: DefenseKind) -> bool:
    if way is DefenseKind.BLOCK:
        return bool(weapon.db) or weapon.block is not None
    if weapon.parry:
        return weapon.parry.possible
    return bool(weapon.reach) and not weapon.db and not weapon.natural


def skill_if_any(who: Combatant, weapon: Weapon) -> Ability | None:
    """A defender's faulty weapon entry is no reason to refuse the attack."""
    try:
        skill = find_ability(who, weapon.skill, "") if weapon.skill else None
    except Refusal:
        name = weapon.skill.name if weapon.skill else None
        return next(iter(known_skills(who, name)), None) if name else None
    if skill and skill.name is None:
        return replace(skill, label=weapon.name, name=weapon.skill_name, attribute=Attribute.DX)
    return skill


def own_score(play: Play, guarding: Guarding) -> tuple[int, list[Line]]:
    who, weapon, skill = guarding.threat.defender, guarding.weapon, guarding.skill
    if weapon is None or skill is None:
        return own_dodge(play.book, who)
    if guarding.way is DefenseKind.BLOCK:
        return own_block(play.book, who, weapon, skill.level)
    return own_parry(play.book, who, weapon, skill.level, skill.name)
