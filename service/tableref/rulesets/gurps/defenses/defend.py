"""Active defenses: choosing one, rolling it, and what comes of that."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import NamedTuple

from tableref.core.events import Fact
from tableref.core.keys import RollKind, Rolls
from tableref.core.tally import NamedModifier, Score
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.concentration import CONCENTRATION, keep_concentration
from tableref.rulesets.gurps.basics.holds import release_all, shake_off_slack_holds
from tableref.rulesets.gurps.basics.limbs import arm_of
from tableref.rulesets.gurps.basics.media import is_aloft
from tableref.rulesets.gurps.basics.postures import fall_down
from tableref.rulesets.gurps.basics.skills import Ability, known_skills, score_for
from tableref.rulesets.gurps.basics.success import Result, Verdict, success_alone, success_roll
from tableref.rulesets.gurps.basics.visibility import SENSING
from tableref.rulesets.gurps.basics.weapons import item_of, set_readiness
from tableref.rulesets.gurps.defenses.feverish import choose_defense
from tableref.rulesets.gurps.defenses.heavy import BREAKAGE, breaks
from tableref.rulesets.gurps.defenses.limits import bar_to_all
from tableref.rulesets.gurps.defenses.modifiers import DefenseKind
from tableref.rulesets.gurps.defenses.options import (
    ACROBATIC_DODGE,
    BY_A_SPELL,
    DEFENSE,
    TUMBLE,
    Defense,
    evasive_options,
    own_options,
)
from tableref.rulesets.gurps.defenses.shield_use import keep_the_shield_hand
from tableref.rulesets.gurps.defenses.threat import EVASIONS, Danger, Evasion, Threat
from tableref.rulesets.gurps.defenses.unseen import try_to_sense
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS, AIM_LOST
from tableref.rulesets.gurps.harm.critical_misses import CRITICAL_MISS_ROLLS, critical_miss
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.turn import MOST_REMEMBERED, Maneuver
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon
from tableref.rulesets.gurps.turns.attacking import having_fought, noting
from tableref.rulesets.gurps.turns.consciousness import CONSCIOUSNESS, stays_conscious
from tableref.rulesets.gurps.turns.extra_effort import push, strain

FUMBLED_DEFENSE = GURPS.rule(
    "gurps.critical-defense",
    Text("Critical defense roll", "Критический бросок защиты"),
    "B382",
    verified=False,
)

ACROBATICS = RollKind(
    "acrobatic-dodge", ACROBATIC_DODGE.title, ACROBATIC_DODGE, under=True, shared=True
)
SPELL_ROLLS: list[Rolls] = []
"""What a spell may roll in an attack or a defense. `magic` adds them."""
DEFENSE_ROLLS: list[Rolls] = [
    SENSING,
    CONSCIOUSNESS,
    ACROBATICS,
    DEFENSE,
    BREAKAGE,
    CONCENTRATION,
    *CRITICAL_MISS_ROLLS,
    *AFTERMATH_ROLLS,
    SPELL_ROLLS,
]
"""Every roll that `defend` may make. An action that calls it lists these and `WHICH_DEFENSE`."""

DROPPED_PRONE = Fact("dropped-prone", Text("{name} drops prone.", "{name} бросается на землю."))
DEFENDED = Fact("defended", Text("{name} defends.", "{name} защищается."))
RETREATED = Fact("retreated", Text("{name} retreats a step.", "{name} отступает на шаг."))

TUMBLING = NamedModifier(ACROBATIC_DODGE)


class Defended(NamedTuple):
    id: str
    """The option that was taken, such as `DODGE`, `RETREATING_PARRY` or `DIVE_FOR_COVER`."""
    verdict: Verdict
    way: DefenseKind = DefenseKind.DODGE
    weapon: Weapon | None = None
    """What parried or blocked. A bare hand is a `natural` weapon, and `arm_of` gives its arm."""
    skill: Ability | None = None
    """The skill that it was used with."""
    broke: bool = False
    """Whether the weapon broke in parrying."""
    earlier: "Defended | None" = None
    """The first of two tries in All-Out Defense (Double), which failed."""
    by_a_spell: bool = False
    """A Blocking spell counts as a dodge: nothing touches the attack, which goes on past."""

    @property
    def dodged(self) -> bool:
        """A successful dodge or dive, after which a missile flies on."""
        return self.verdict.succeeded and self.way is DefenseKind.DODGE

    @property
    def parried(self) -> bool:
        return self.verdict.succeeded and self.way is DefenseKind.PARRY


def defend(play: Play, threat: Threat, matters: Callable[[Verdict], Hashable]) -> Defended | None:
    """Let the target choose a defense and roll it, with all that this does to them.

    `matters` is all that the caller reads of the verdict. All-Out Defense (Double) gets its second
    try here, and the last one is given back.
    """
    if threat.defender.held_by:
        shake_off_slack_holds(play, threat.defender.id)
        holds = play[threat.defender.id].held_by
        threat = replace(threat, defender=threat.defender.but(held_by=holds))
    if threat.defender.borne:
        threat = try_to_sense(play, threat)
    for supply in EVASIONS:
        if evasion := supply(play, threat):
            return _evade(play, threat, evasion, matters)
    who = threat.defender
    barred = bar_to_all(threat)
    defense = choose_defense(play, who, own_options(play, threat, barred, None))
    if defense and defense.cast and (caster := defense.score.who) and caster != who.id:
        who = play[caster]  # It is their defense that is spent.
        threat = replace(threat, defender=who)
    elif barred:
        play.note(barred.rule, _NO_DEFENSE, who.id, why=barred.why)
    if defense is None or not _rouses(play, who.id) or not _has_the_strength(play, threat, defense):
        return None
    if defense.cast:
        play.emit(AIM_LOST, who.id, aim=None)
        _spend(play, threat, defense)
        return Defended(defense.id, defense.cast(play, matters), by_a_spell=True)
    doubled = who.maneuver is Maneuver.ALL_OUT_DEFENSE_DOUBLE
    first = _try(play, threat, defense, (lambda v: (v.result, matters(v))) if doubled else matters)
    if doubled and not first.verdict.succeeded:
        threat = replace(threat, defender=play[who.id])
        options = own_options(play, threat, bar_to_all(threat), defense.way)
        second = choose_defense(play, threat.defender, options)
        if second and _has_the_strength(play, threat, second):
            return _try(play, threat, second, matters)._replace(earlier=first)
    return first


def _evade(
    play: Play, threat: Threat, evasion: Evasion, matters: Callable[[Verdict], Hashable]
) -> Defended | None:
    who = threat.defender.id
    options = evasive_options(play, threat, evasion)
    defense = choose_defense(play, threat.defender, options, own=evasion.own)
    if evasion.barred:
        play.note(evasion.barred.rule, _NO_DEFENSE, who, why=evasion.barred.why)
    if defense is None or not _has_the_strength(play, threat, defense):
        return None
    verdict = success_roll(play, defense.score, matters)
    _risk_a_strain(play, who, defense, verdict)
    return Defended(defense.id, verdict)


def _has_the_strength(play: Play, threat: Threat, defense: Defense) -> bool:
    """Count the defense toward the cost of the battle, and pay for any extra effort."""
    id = threat.defender.id
    if (place := play[id].place) and not place.fought:
        play.emit(DEFENDED, id, place=having_fought(place))
    if defense.effort is None:
        return True
    guard = play[id].guard
    play.emit(DEFENDED, id, guard=guard.but(foes=noting(guard.foes, threat.attacker)))
    push(play, id, defense.effort)
    return not play[id].helpless


def _risk_a_strain(play: Play, id: str, defense: Defense, verdict: Verdict) -> None:
    if defense.effort and verdict.result is Result.CRITICAL_FAILURE:
        limb = arm_of(defense.weapon, play[id]) if defense.weapon else "RIGHT_LEG"
        play.afterwards(strain, play, id, limb)


def _rouses(play: Play, id: str) -> bool:
    """Someone who rested to avoid the roll to stay conscious must make it to defend."""
    who = play[id]
    if not who.turn.resting:
        return True
    play.emit(DEFENDED, id, turn=who.turn.but(resting=False))
    return not who.fading or stays_conscious(play, id)


def _try(
    play: Play, threat: Threat, defense: Defense, matters: Callable[[Verdict], Hashable]
) -> Defended:
    id = threat.defender.id
    play.emit(AIM_LOST, id, aim=None)
    _spend(play, threat, defense)
    if len(threat.defender.weapons) > 1:
        keep_the_shield_hand(play, threat, defense)
    at_risk = defense.weapon if defense.breaks_on else None
    read = (lambda v: (v.succeeded, matters(v))) if at_risk else matters
    verdict = success_roll(play, _tumbled(play, id, defense), read)
    broke = bool(at_risk and verdict.succeeded and breaks(play, threat, at_risk, defense.breaks_on))
    if broke and defense.futile:
        verdict = verdict._replace(result=Result.FAILURE)
    if defense.drops and not is_aloft(play[id]):
        play.emit(DROPPED_PRONE, id, posture=Posture.LYING)
    if verdict.result is Result.CRITICAL_FAILURE:
        _fumble(play, id, defense)
        _risk_a_strain(play, id, defense, verdict)
    play.afterwards(keep_concentration, play, id)
    return Defended(defense.id, verdict, defense.way, defense.weapon, defense.skill, broke)


def _spend(play: Play, threat: Threat, defense: Defense) -> None:
    id = threat.defender.id
    guard = before = play[id].guard
    if defense.way is DefenseKind.PARRY and defense.weapon:
        guard = guard.but(parries=(*guard.parries, item_of(defense.weapon))[-MOST_REMEMBERED:])
    if defense.way is DefenseKind.BLOCK:
        guard = guard.but(blocked=True)
    if defense.cast:
        guard = guard.but(parries=(*guard.parries, BY_A_SPELL)[-MOST_REMEMBERED:])
    if defense.acrobatic:
        guard = guard.but(acrobatic=True)
    if defense.retreats:
        guard = guard.but(retreated_from=threat.attacker)
    if defense.drops and threat.attacker and threat.danger is not Danger.AREA:
        guard = guard.but(dropped_from=threat.attacker)
    if guard is not before:
        guard = guard.but(foes=noting(guard.foes, threat.attacker))
        play.emit(RETREATED if defense.retreats else DEFENDED, id, guard=guard)
    if defense.retreats:
        release_all(play, id)


def _tumbled(play: Play, id: str, defense: Defense) -> Score:
    if not defense.acrobatic:
        return defense.score
    who = play[id]
    score = score_for(play, ACROBATICS, who, known_skills(who, "Acrobatics")[0], deliberate=False)
    graceful = success_roll(play, score, success_alone).succeeded
    return defense.score.plus(*TUMBLING.lines(play.book, who, TUMBLE if graceful else -TUMBLE))


def _fumble(play: Play, id: str, defense: Defense) -> None:
    if defense.drops:
        return
    play.note(FUMBLED_DEFENSE, _FUMBLED, id)
    if defense.weapon is None:
        fall_down(play, id)
    elif defense.way is DefenseKind.BLOCK:
        set_readiness(play, id, defense.weapon, Readiness.UNREADY)
    else:
        play.afterwards(critical_miss, play, id, defense.weapon, parrying=True)


_NO_DEFENSE = Text("No defense: {why}", "Защиты нет. {why}")
_FUMBLED = Text("{name} fumbles the defense.", "{name} критически проваливает защиту.")
