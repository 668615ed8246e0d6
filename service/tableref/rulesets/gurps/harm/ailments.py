"""Ailments as time passes: the cycles of a poison, and the course of a condition."""

from collections.abc import Hashable

from tableref.core.events import Fact
from tableref.core.tally import NamedModifier
from tableref.core.text import Text
from tableref.core.timers import Moment
from tableref.rulesets.gurps.basics.clock import STEP_ENDS, Step, acts_in_steps, comes_due, in_words
from tableref.rulesets.gurps.basics.success import Verdict
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS, suffer
from tableref.rulesets.gurps.harm.carried import completed, interval_of, title_of, with_its_poison
from tableref.rulesets.gurps.harm.courses import AILING, COURSES, NO_COURSE, forget, keep
from tableref.rulesets.gurps.harm.delivery import AFFLICTION, NO_DAMAGE
from tableref.rulesets.gurps.harm.hit import Blow, Hit
from tableref.rulesets.gurps.harm.inflicting import begin, due_in, effect_of, finish
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.harm.rider_result import RiderFate
from tableref.rulesets.gurps.harm.riders import (
    RIDER_ROLLS,
    damage_due,
    is_proof_against,
    resist,
    result_of,
    rider_harm,
)
from tableref.rulesets.gurps.harm.taking_hold import AT_WORK, symptoms_ease, take_hold
from tableref.rulesets.gurps.harm.treatment import remedy_lines
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.ailments import MOST_CYCLES, MOST_LOST, Ailment, AilmentKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition

AS_IT_STRUCK = NamedModifier(
    AFFLICTION, Text("DR, range or wound when it struck", "DR, дистанция или рана при попадании")
)

OVER = Fact(
    "ailment-ended", Text("{name}: {what} is over.", "{name}: «{what}» больше не действует.")
)


def _not_begun(who: Combatant) -> list[str]:
    """Conditions that came by an edit or with a sheet."""
    kinds = who.borne.levels if who.borne else ()
    return [k.id for k in kinds if COURSES.get(k.id, NO_COURSE).runs and not who.ailment(k.id)]


@comes_due
def an_ailment_acts(who: Combatant) -> int | None:
    if who.dead or not AILING.level(who):
        return None
    if _not_begun(who):
        return 1
    return min((ailment.seconds for ailment in who.ailments if ailment.seconds), default=None)


@AILING.at(Moment.TIME_PASSES, priority=95, rolls=[RIDER_ROLLS, AFTERMATH_ROLLS])
def ailments_run_on(play: Play, id: str, level: int, seconds: int) -> None:
    if not play[id].dead:
        for condition in _not_begun(play[id]):
            begin(play, id, condition)
    symptoms_ease(play, play[id])
    for listed in play[id].ailments:
        if ailment := play[id].ailment(listed.id):
            _end_if_over(play, id, ailment, seconds)


def _end_if_over(play: Play, id: str, ailment: Ailment, seconds: int) -> None:
    who, kind = play[id], ailment.kind
    spent = kind is AilmentKind.STUN and Condition.STUNNED not in who.conditions
    if spent or (who.dead and kind is not AilmentKind.BINDING):
        forget(play, id, ailment)
    elif kind is AilmentKind.CONDITION and _runs_out(who, ailment.id, seconds):
        finish(play, id, ailment)


acts_in_steps(AILING)


@STEP_ENDS.then_for(AILING, priority=995)
def ailments_act(play: Play, step: Step, level: int) -> None:
    """Last of all, so that what they bring on is charged none of the step's time."""
    id = step.who.id
    for key in (*(one.id for one in step.who.ailments), *_not_begun(step.who)):
        if ailment := play[id].ailment(key):
            _run_on(play, id, ailment, step.seconds)


def _run_on(play: Play, id: str, ailment: Ailment, seconds: int) -> None:
    if play[id].dead:
        _end_if_over(play, id, ailment, seconds)
    elif ailment.seconds and ailment.seconds > seconds:
        keep(play, id, ailment.but(seconds=ailment.seconds - seconds))
    elif ailment.kind is AilmentKind.CYCLES:
        _cycle(play, id, ailment)
    elif ailment.seconds:
        comes_round = COURSES.get(ailment.id, NO_COURSE).comes_round
        keep(play, id, ailment.but(cycles_done=min(ailment.cycles_done + 1, MOST_CYCLES)))
        due_in(play, id, ailment.id, comes_round(play, id) if comes_round else None)


def _runs_out(who: Combatant, condition: str, seconds: int) -> bool:
    kind, effect = GURPS.effects.kinds.get(condition), effect_of(who, condition)
    if kind is None or not kind.level(who):
        return True
    return bool(effect and effect.seconds and effect.seconds <= seconds)


def _cycle(play: Play, id: str, ailment: Ailment) -> None:
    who = play[id]
    # A caller may have written the entry, and left out what a hit would have filled in.
    rider = completed(with_its_poison(ailment.cause)[0], ailment.cause.damage or NO_DAMAGE)
    over = OVER(what=title_of(rider))
    if is_proof_against(who, rider):
        forget(play, id, ailment, over)
        return

    def matters(verdict: Verdict) -> Hashable:
        """More time may be to come, in which the length of a condition counts."""
        return verdict.succeeded or (verdict if rider.conditions else None)

    lines = remedy_lines(play, who, ailment)
    if not ailment.cycles_done:
        lines = [*AS_IT_STRUCK.lines(play.book, who, ailment.modifier), *lines]
    result = (
        result_of(rider, RiderFate.TOOK_HOLD, ailment.failed_by)
        if rider.malediction and not ailment.cycles_done
        else resist(play, who, rider, lines, matters)
    )
    if damage := damage_due(rider, result):
        part = next((part for part in who.parts if part.id == ailment.location), trunk(who))
        on = Blow(Hit(who, damage, part.id), part, None, 0)
        harm = rider_harm(play, rider, damage, on, inside=ailment.location is None)
        result.injury = harm.wound.injury
        suffer(play, harm)
    take_hold(play, id, rider, result)
    done, seconds = ailment.cycles_done + 1, interval_of(rider)
    if result.fate is RiderFate.RESISTED or done >= (rider.cycles or 1) or play[id].dead:
        forget(play, id, ailment, over)
    else:
        lost = min(MOST_LOST, ailment.lost + result.injury)
        again = AT_WORK(what=title_of(rider), time=in_words(seconds))
        keep(play, id, ailment.but(seconds=seconds, cycles_done=done, lost=lost), again)
