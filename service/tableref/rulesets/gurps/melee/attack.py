"""From choosing the maneuver to getting past the defense, for any melee attack."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from tableref.core.distance import Yards
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.record import Outcome, record
from tableref.core.tally import Line, NamedModifier, Score
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_another
from tableref.rulesets.gurps.basics.hexes import hexes
from tableref.rulesets.gurps.basics.skills import Ability, best_score
from tableref.rulesets.gurps.basics.success import (
    Judge,
    Result,
    Verdict,
    judge,
    require_a_chance,
    success_alone,
    success_roll,
)
from tableref.rulesets.gurps.basics.tags import MELEE_TAG
from tableref.rulesets.gurps.basics.visibility import (
    VISIBILITY_ROLLS,
    Visibility,
    points_the_right_way,
)
from tableref.rulesets.gurps.defenses.defend import DEFENSE_ROLLS, FUMBLED_DEFENSE, defend
from tableref.rulesets.gurps.defenses.threat import Danger, Threat
from tableref.rulesets.gurps.harm.critical_hits import CRITICAL_HIT
from tableref.rulesets.gurps.harm.critical_misses import critical_miss
from tableref.rulesets.gurps.harm.locations import LOCATIONS, NEAR_THE_TORSO
from tableref.rulesets.gurps.melee.modifiers import (
    DECEPTIVE,
    HANDLING,
    MELEE_ATTACK,
    TELEGRAPHIC,
    MeleeDeclaration,
    Swing,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.turn import Deed, Maneuver
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.attacking import Commitment, commit
from tableref.rulesets.gurps.turns.maneuvers import (
    COMMITTED_ATTACK,
    DEFENSIVE_ATTACK,
    TERMS,
    Movement,
)

MELEE = GURPS.rule("gurps.melee-attack", Text("Melee attack", "Рукопашная атака"), "B369")
REACH = GURPS.rule("gurps.reach", Text("Reach", "Досягаемость"), "B388")
FEINT = GURPS.rule("gurps.feint", Text("Feint", "Финт"), "B365", verified=False)

ATTACK = RollKind("attack", Text("Attack", "Атака"), MELEE, under=True, tags=(MELEE_TAG,))
CONTACT_ROLLS = [*VISIBILITY_ROLLS, ATTACK, *DEFENSE_ROLLS]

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
    defense: str | None = None
    landed: bool = False


def engage(play: Play, given: MeleeDeclaration, weapon: Weapon) -> Commitment:
    """Check the declaration, and spend one attack on it."""
    require_another(given.actor, given.target)
    require_reach(play, given.actor, weapon, given.distance)
    if given.deceptive and given.telegraphic:
        raise Illegal(TELEGRAPHIC, _NOT_BOTH, "action.telegraphic")
    commitment = commit(play, given.actor, given, Deed.MELEE, target=given.target, using=weapon)
    if given.two_steps and TERMS[commitment.maneuver].movement is not Movement.TWO_STEPS:
        raise Illegal(COMMITTED_ATTACK, _OTHER_MANEUVER, "action.twoSteps")
    if given.benefit and commitment.maneuver is not Maneuver.DEFENSIVE_ATTACK:
        raise Illegal(DEFENSIVE_ATTACK, _OTHER_MANEUVER, "action.benefit")
    turn = play[given.actor].turn
    turn = turn.but(two_steps=turn.two_steps or given.two_steps, benefit=given.benefit)
    play.emit(SET_UP, given.actor, turn=turn)
    return commitment


def require_reach(play: Play, id: str, weapon: Weapon, distance: Yards | None) -> None:
    reach = weapon.reach
    if reach is None:
        return
    farthest = 0 if play[id].posture is Posture.CRAWLING else reach.farthest
    if reach.nearest > farthest:
        raise Illegal(REACH, _CRAWLING, "action.weapon")
    if distance and not reach.nearest <= hexes(distance) <= farthest:
        accepted = _YARDS(least=reach.nearest, most=farthest)
        raise Illegal(REACH, _OUT_OF_REACH, "action.distance", accepted)


def attack_score(
    play: Play, swing: Swing, skills: Iterable[Ability], more: Iterable[Line] = ()
) -> Score:
    lines = [
        *more,
        *HANDLING.lines(play.book, swing),
        *swing.commitment.lines(play.book, swing.attacker),
        *MELEE_ATTACK.lines(play.book, swing),
    ]
    score = best_score(play, ATTACK, swing.attacker, skills, lines)
    if swing.given.deceptive and score.total < LEAST_DECEPTIVE:
        raise Illegal(DECEPTIVE, _TOO_DECEPTIVE(score=score.total), "action.deceptive")
    require_a_chance(score)
    return score


def make_contact(play: Play, swing: Swing, score: Score) -> MeleeResult:
    """Roll the attack and the defense. A near miss is a `hit` whose `attack` is a failure."""
    attacker, given = swing.attacker, swing.given
    lines = _against_defense(play, swing)
    lost = swing.visibility in (Visibility.UNSEEN, Visibility.HIDDEN) and not given.found
    if lost and not points_the_right_way(play, attacker):
        return MeleeResult(Result.FAILURE)
    judged_by = judge_of(score, given.telegraphic)
    verdict = success_roll(play, score, lambda v: (v.result, _near_miss(swing, v)), judged_by)
    if verdict.result is Result.CRITICAL_SUCCESS:
        play.note(CRITICAL_HIT, _NO_DEFENSE)
        return MeleeResult(verdict.result, hit=True, landed=True)
    if verdict.result is Result.CRITICAL_FAILURE:
        play.afterwards(critical_miss, play, attacker.id, swing.weapon, foe=given.target)
    if _near_miss(swing, verdict):
        play.note(LOCATIONS, _MISS_BY_ONE)
    elif not verdict.succeeded:
        return MeleeResult(verdict.result)
    threat = Threat(
        play[swing.target.id],
        given.facing,
        given.unaware,
        given.attacker_unseen,
        danger=Danger.MELEE,
        attacker=attacker.id,
        weapon=swing.weapon,
        lines=(*lines, *swing.commitment.against_defense),
        yards=None if given.distance is None else hexes(given.distance),
        slam=swing.slamming,
    )
    defended = defend(play, threat, success_alone)
    if defended is None:
        return MeleeResult(verdict.result, hit=True, landed=True)
    if defended.verdict.result is Result.CRITICAL_SUCCESS:
        play.note(FUMBLED_DEFENSE, _TURNED, attacker.id)
        play.afterwards(critical_miss, play, attacker.id, swing.weapon, foe=given.target)
    return MeleeResult(verdict.result, True, defended.id, not defended.verdict.succeeded)


def no_contact(play: Play, given: MeleeDeclaration, outcome: MeleeOutcome) -> Words:
    """The summary of an attack that did not land."""
    text = _STOPPED if outcome.hit else _MISSES
    return text(name=play[given.actor].name, target=play[given.target].name)


def _near_miss(swing: Swing, verdict: Verdict) -> bool:
    near = verdict.result is Result.FAILURE and verdict.margin == -1 and verdict.rolled < 17
    return bool(near and swing.part and swing.part.kind in NEAR_THE_TORSO and not swing.grappling)


def judge_of(score: Score, telegraphic: bool) -> Judge:
    return partial(_judge_telegraphed, score) if telegraphic else judge


def _judge_telegraphed(score: Score, skill: int, rolled: int) -> Verdict:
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
            lines += FOOLED.lines(book, who, -feint.penalty * (1 + swing.target.guard.down))
    if swing.grappling and swing.commitment.maneuver is Maneuver.DEFENSIVE_ATTACK:
        lines += WARY_GRAB.lines(book, who, 1)
    return lines


_NOT_BOTH = Text(
    "An attack cannot be both Telegraphic and Deceptive.",
    "Атака не может быть сразу размашистой и обманной.",
)
_OTHER_MANEUVER = Text("This belongs to another maneuver.", "Это относится к другому манёвру.")
_CRAWLING = Text("A crawler has only reach C.", "Ползком можно бить только вплотную.")
_OUT_OF_REACH = Text("The target is out of reach.", "Цель вне досягаемости.")
_YARDS = Text("{least} to {most} yards", "от {least} до {most} ярдов")
_TOO_DECEPTIVE = Text(
    "A Deceptive Attack must leave a skill of 10, and this leaves {score}.",
    "После обманной атаки навык должен быть не ниже 10, а остаётся {score}.",
)
_NO_DEFENSE = Text("A critical hit allows no defense.", "От критического попадания нет защиты.")
_MISS_BY_ONE = Text("A miss by 1 hits the torso.", "Промах на 1 — попадание в торс.")
_TURNED = Text(
    "A critical defense: {name} rolls a critical miss.",
    "Критический успех защиты: {name} бросает по таблице критических промахов.",
)
_MISSES = Text(
    "{name} attacks {target} and misses.", "{name} атакует (цель: {target}) и промахивается."
)
_STOPPED = Text("{name} attacks, but {target} defends.", "{name} атакует, но {target} защищается.")
