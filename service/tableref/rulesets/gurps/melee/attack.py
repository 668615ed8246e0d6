"""From choosing the maneuver to getting past the defense, for any melee attack."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.record import Outcome, record
from tableref.core.rules import Rule
from tableref.core.tally import Line, NamedModifier, Score
from tableref.core.telling import telling_of
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_another
from tableref.rulesets.gurps.basics.holds import firm_up_grips, shake_off_slack_holds, shield_lines
from tableref.rulesets.gurps.basics.sensing import can_still_hit, senses_the_foe
from tableref.rulesets.gurps.basics.skills import Ability, score_for
from tableref.rulesets.gurps.basics.success import (
    Adjusted,
    Judge,
    Result,
    Verdict,
    missed_by_one,
    require_a_chance,
    success_alone,
    success_roll,
)
from tableref.rulesets.gurps.basics.tags import MELEE_TAG
from tableref.rulesets.gurps.basics.view import note_if_not_darkness
from tableref.rulesets.gurps.basics.visibility import (
    VISIBILITY_ROLLS,
    points_the_right_way,
)
from tableref.rulesets.gurps.defenses.defend import DEFENSE_ROLLS, FUMBLED_DEFENSE, Defended, defend
from tableref.rulesets.gurps.defenses.strikers import OUT_OF_ARC, STRIKERS, is_out_of_arc
from tableref.rulesets.gurps.defenses.threat import Danger, Threat
from tableref.rulesets.gurps.harm.critical_hits import CRITICAL_HIT
from tableref.rulesets.gurps.harm.critical_misses import critical_miss
from tableref.rulesets.gurps.harm.locations import LOCATIONS, NEAR_THE_TORSO
from tableref.rulesets.gurps.melee.close_combat import spacing_of
from tableref.rulesets.gurps.melee.extra_effort import effort_in
from tableref.rulesets.gurps.melee.fighting_skills import load_lines
from tableref.rulesets.gurps.melee.limb_injuries import PARRY_STRIKE, limb_of, strike_the_limb
from tableref.rulesets.gurps.melee.modifiers import (
    DECEPTIVE,
    HANDLING,
    INTO_CLOSE_COMBAT,
    MELEE_ATTACK,
    MELEE_TRAITS,
    TELEGRAPHIC,
)
from tableref.rulesets.gurps.melee.swing import MeleeDeclaration, Swing
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.settings.attacks import MeleeSize
from tableref.rulesets.gurps.state.turn import Deed, Maneuver
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.attacking import commit
from tableref.rulesets.gurps.turns.extra_effort import push_on, strain
from tableref.rulesets.gurps.turns.maneuvers import (
    COMMITTED_ATTACK,
    DEFENSIVE_ATTACK,
    TERMS,
    Movement,
)

MELEE = GURPS.rule("gurps.melee-attack", Text("Melee attack", "Рукопашная атака"), "B369")
FEINT = GURPS.rule("gurps.feint", Text("Feint", "Финт"), "B365", verified=False)

ATTACK = RollKind("attack", Text("Attack", "Атака"), MELEE, under=True, tags=(MELEE_TAG,))
STRAY_BLOW = RollKind(
    "stray",
    Text("Hitting the wrong target", "Попадание не в ту цель"),
    INTO_CLOSE_COMBAT,
    under=True,
    tags=(MELEE_TAG,),
)
CONTACT_ROLLS = [*VISIBILITY_ROLLS, ATTACK, *DEFENSE_ROLLS, PARRY_STRIKE, STRAY_BLOW]

SET_UP = Fact("attack-options", Text("{name} shapes the attack.", "{name} выбирает вид атаки."))
FEINT_USED = Fact("feint-used", Text("{name} uses the opening.", "{name} использует финт."))

LEAST_DECEPTIVE = 10

# What an attack does to the defense against it. Their bearer is the attacker.
DECEIVED = NamedModifier(DECEPTIVE)
FOREWARNED = NamedModifier(TELEGRAPHIC)
FOOLED = NamedModifier(FEINT)
WARY_GRAB = NamedModifier(DEFENSIVE_ATTACK)


@record
class MeleeOutcome(Outcome):
    """Whether a melee attack got through."""

    attack: Result
    """How the attack roll came out."""
    hit: bool
    """Whether it was on target, before the defense.
    ru: Попадание | Шёл ли удар в цель, до защиты."""
    defense: str | None
    """The id of the last defense that was rolled, such as `PARRY`."""
    landed: bool
    """Whether it got past the defense.
    ru: Цель поражена | Прошёл ли он через защиту."""


class MeleeResult(NamedTuple):
    attack: Result
    hit: bool = False
    landed: bool = False
    defended: Defended | None = None
    astray: bool = False
    """Whether it was rolled, and missed or was dodged."""

    @property
    def told(self) -> dict[str, Any]:
        """The fields of a `MeleeOutcome`."""
        defense = self.defended.id if self.defended else None
        return {"attack": self.attack, "hit": self.hit, "defense": defense, "landed": self.landed}


class Attack(NamedTuple):
    score: Score
    skill: Ability
    more: Sequence[Line] = ()


def engage(
    play: Play,
    given: MeleeDeclaration,
    weapon: Weapon,
    *,
    closes_in: bool = False,
    bystanders: Sequence[str] | None = None,
    using: Weapon | None = None,
) -> Swing:
    """Check the declaration, and spend one attack on it."""
    require_another(given.actor, given.target)
    if given.deceptive and given.telegraphic:
        raise Illegal(TELEGRAPHIC, _NOT_BOTH, "action.telegraphic")
    using = using or weapon
    commitment = commit(play, given.actor, given, Deed.MELEE, target=given.target, using=using)
    firm_up_grips(play, given.actor)
    shake_off_slack_holds(play, given.actor)
    spacing = spacing_of(
        play,
        given.actor,
        given.target,
        weapon,
        given.distance,
        entering=given.entering,
        closes_in=closes_in,
        bystanders=bystanders,
    )
    effort = effort_in(play[given.actor], given, commitment, weapon)
    if given.two_steps and TERMS[commitment.maneuver].movement is not Movement.TWO_STEPS:
        raise Illegal(COMMITTED_ATTACK, _only_in(COMMITTED_ATTACK), "action.twoSteps")
    if given.benefit and commitment.maneuver is not Maneuver.DEFENSIVE_ATTACK:
        raise Illegal(DEFENSIVE_ATTACK, _only_in(DEFENSIVE_ATTACK), "action.benefit")
    turn = play[given.actor].turn
    turn = turn.but(two_steps=turn.two_steps or given.two_steps, benefit=given.benefit)
    play.emit(SET_UP, given.actor, turn=turn)
    who, foe = play[given.actor], play[given.target]
    relative = counts_relative_size(play)
    swing = Swing(
        who,
        foe,
        weapon,
        given,
        commitment,
        spacing=spacing,
        relative_size=relative,
        effort=effort,
        book=play.book,
    )
    if is_out_of_arc(weapon, swing.toward):
        raise Illegal(STRIKERS, OUT_OF_ARC(weapon=weapon.name), "action.toward")
    note_if_not_darkness(play, swing.look)
    return swing


def counts_relative_size(play: Play) -> bool:
    return play.settings.melee_size is MeleeSize.RELATIVE


def handling_lines(play: Play, swing: Swing) -> list[Line]:
    """What modifies a feint as well as an attack."""
    return [
        *HANDLING.lines(play.book, swing),
        *swing.view.lines(play.book, swing.attacker),
        *MELEE_TRAITS.lines(play.book, swing),
        *(shield_lines(play.book, swing.attacker) if swing.spacing.crowded else ()),
        *swing.commitment.lines(play.book, swing.attacker),
    ]


def blow_score(
    play: Play, kind: RollKind, swing: Swing, skill: Ability, more: Iterable[Line] = ()
) -> Score:
    who = swing.attacker
    lines = [
        *more,
        *load_lines(play.book, who, skill, swing.weapon, attack_roll=kind is ATTACK),
        *handling_lines(play, swing),
        *MELEE_ATTACK.lines(play.book, swing),
    ]
    return score_for(play, kind, who, skill, lines, about=swing)


def best_attack(
    play: Play, swing: Swing, skills: Iterable[Ability], more: Sequence[Line] = ()
) -> Attack:
    options = (
        Attack(blow_score(play, ATTACK, swing, skill, more), skill, more) for skill in skills
    )
    attack = max(options, key=lambda option: option.score.total)
    if swing.given.deceptive and attack.score.total < LEAST_DECEPTIVE:
        raise Illegal(DECEPTIVE, _TOO_DECEPTIVE(score=attack.score.total), "action.deceptive")
    require_a_chance(attack.score)
    return attack


def make_contact(play: Play, swing: Swing, attack: Attack) -> MeleeResult:
    """Roll the attack and the defense. A near miss is a `hit` whose `attack` is a failure."""
    attacker, given = swing.attacker, swing.given
    if swing.effort:
        push_on(play, attacker.id, swing.effort)
    lines = _against_defense(play, swing)
    score = _find_target(play, swing, attack)
    if score is None:
        return MeleeResult(Result.FAILURE)
    adjusted = judge_of(score, given.telegraphic)
    verdict = success_roll(
        play, score, lambda v: (v.result, _near_miss(play, swing, v)), adjusted=adjusted
    )
    if verdict.result is Result.CRITICAL_SUCCESS:
        play.note(CRITICAL_HIT, _NO_DEFENSE)
        return MeleeResult(verdict.result, hit=True, landed=True)
    if verdict.result is Result.CRITICAL_FAILURE:
        play.afterwards(critical_miss, play, attacker.id, swing.weapon, foe=given.target)
        if swing.effort:
            play.afterwards(strain, play, attacker.id, limb_of(attacker, swing.weapon))
    if _near_miss(play, swing, verdict):
        play.note(LOCATIONS, _MISS_BY_ONE)
    elif not verdict.succeeded:
        return MeleeResult(verdict.result, astray=verdict.result is Result.FAILURE)
    threat = Threat(
        play[swing.target.id],
        given.facing,
        given.unaware,
        swing.attacker_unseen,
        danger=Danger.MELEE,
        attacker=attacker.id,
        weapon=swing.weapon,
        lines=(*lines, *swing.commitment.against_defense),
        yards=swing.spacing.yards,
        entering=swing.spacing.entering,
        at_weapon=swing.at_weapon,
        slam=swing.slamming,
        attack=swing,
    )
    defended = defend(play, threat, success_alone)
    if defended is None:
        return MeleeResult(verdict.result, hit=True, landed=True)
    if defended.parried:
        play.afterwards(strike_the_limb, play, swing, attack.skill, defended)
    if defended.verdict.result is Result.CRITICAL_SUCCESS:
        play.note(FUMBLED_DEFENSE, _TURNED, attacker.id)
        play.afterwards(critical_miss, play, attacker.id, swing.weapon, foe=given.target)
    return MeleeResult(
        verdict.result, True, not defended.verdict.succeeded, defended, defended.dodged
    )


def no_contact(play: Play, given: MeleeDeclaration, outcome: MeleeOutcome) -> Words:
    """The summary of an attack that did not land."""
    text = _STOPPED if outcome.hit else _MISSES
    return text(name=play[given.actor].name, target=play[given.target].name)


def _find_target(play: Play, swing: Swing, attack: Attack) -> Score | None:
    """The score to strike at, or None if the blow goes nowhere near an unseen target."""
    who, view, score = swing.attacker, swing.view, attack.score
    if view.seen or swing.given.found:
        return score
    if view.sense:
        if senses_the_foe(play, who, swing.target, view.sense, swing.spacing.yards or 0):
            return score
        score = blow_score(play, ATTACK, replace(swing, unsensed=True), attack.skill, attack.more)
        if not can_still_hit(play, who, score.total):
            return None
    return None if view.lost and not points_the_right_way(play, who, swing.target) else score


def _only_in(maneuver: Rule) -> Words:
    return _OTHER_MANEUVER(maneuver=maneuver.title)


def _near_miss(play: Play, swing: Swing, verdict: Verdict) -> bool:
    near = missed_by_one(play.book, verdict)
    return bool(near and swing.part and swing.part.kind in NEAR_THE_TORSO and not swing.grappling)


def judge_of(score: Score, telegraphic: bool) -> Adjusted | None:
    return partial(_judge_telegraphed, score) if telegraphic else None


def _judge_telegraphed(score: Score, judge: Judge, skill: int, rolled: int) -> Verdict:
    """Criticals go by the score without the bonus, which a cap may have taken off already."""
    without = score.without(TELEGRAPHIC).total
    verdict, unaided = judge(skill, rolled), judge(without, rolled)
    if verdict.succeeded and unaided.result is not Result.CRITICAL_SUCCESS:
        return verdict._replace(result=Result.SUCCESS)
    return verdict._replace(result=unaided.result)


def _against_defense(play: Play, swing: Swing) -> list[Line]:
    given, feint = swing.given, swing.attacker.feint
    book, who = play.book, swing.attacker
    lines = DECEIVED.lines(book, who, -given.deceptive) + FOREWARNED.lines(
        book, who, 2 * given.telegraphic
    )
    if feint and feint.target == swing.target.id:
        play.emit(FEINT_USED, who.id, feint=feint.but(fresh=False))
        if not given.telegraphic:
            lines += FOOLED.lines(
                book, who, telling_of(-feint.penalty, who.id) * (1 + swing.target.guard.down)
            )
    if swing.grappling and swing.commitment.maneuver is Maneuver.DEFENSIVE_ATTACK:
        lines += WARY_GRAB.lines(book, who, 1)
    return lines


_NOT_BOTH = Text(
    "An attack cannot be both Telegraphic and Deceptive.",
    "Атака не может быть сразу размашистой и обманной.",
)
_OTHER_MANEUVER = Text(
    "This is only for {maneuver}. Give that `maneuver`, or leave this out.",
    "Это возможно только в манёвре «{maneuver}». Укажите его в `maneuver` или уберите это поле.",
)
_TOO_DECEPTIVE = Text(
    "A Deceptive Attack must leave a skill of 10, and this leaves {score}.",
    "После обманной атаки навык должен быть не ниже 10, а остаётся {score}.",
)
_NO_DEFENSE = Text(
    "A critical hit allows no defense.", "От критического попадания нет защиты."
).in_plain_sight()
_MISS_BY_ONE = Text("A miss by 1 hits the torso.", "Промах на 1 — попадание в торс.").about("actor")
_TURNED = Text(
    "A critical defense: {name} rolls a critical miss.",
    "Критический успех защиты: {name} бросает по таблице критических промахов.",
)
_MISSES = Text(
    "{name} attacks {target} and misses.", "{name} атакует и промахивается; цель — {target}."
)
_STOPPED = Text("{name} attacks, but {target} defends.", "{name} атакует, но {target} защищается.")
