"""What time out of a fight brings back: a clear head, FP, HP and the use of crippled parts."""

from typing import NamedTuple

from tableref.core.events import Fact
from tableref.core.hooks import quality
from tableref.core.keys import RollKind, Rolls
from tableref.core.moments import happen
from tableref.core.tally import NamedModifier
from tableref.core.text import Text
from tableref.core.timers import Moment
from tableref.rulesets.gurps.basics.clock import (
    DAY,
    MONTH,
    STEP_BEGINS,
    STEP_ENDS,
    TIME_PASSED,
    Pace,
    Spent,
    Step,
    comes_due_as_spent,
    count,
    left_of,
)
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.harm.healing import (
    DURATION,
    HEALS,
    MONTHS,
    assess,
    count_off_months,
    lasting_injuries,
    start_regrowing,
    unassessed,
)
from tableref.rulesets.gurps.harm.regaining import (
    can_heal,
    healing_multiple,
    heals_naturally,
    mend_if_whole,
    needs_healing,
    regain_hp,
    seconds_per_fp,
)
from tableref.rulesets.gurps.recovery.mortal_wound import is_dying
from tableref.rulesets.gurps.recovery.physician import CARE, MEDICAL_CARE, care_bonus
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.settings import Settings
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.recuperation import Mending
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.turns.recovery import RECOVERY, recover
from tableref.rulesets.gurps.turns.upkeep import FRESH_GUARD, FRESH_TURN, without

NATURAL_RECOVERY = GURPS.rule(
    "gurps.natural-recovery", Text("Natural recovery", "Естественное выздоровление"), "B424"
)
STUN_PASSES = GURPS.assumed(
    "gurps.stun-passes",
    Text("Stun passes within a minute", "Оглушение проходит в пределах минуты"),
)

DAILY_ROLL = RollKind(
    "natural-recovery", NATURAL_RECOVERY.title, NATURAL_RECOVERY, under=True, shared=True
)
CRIPPLING_ROLL = RollKind("crippling", DURATION.title, DURATION, under=True, shared=True)
LEISURE_ROLLS: list[Rolls] = [DAILY_ROLL, CARE, CRIPPLING_ROLL, MONTHS, RECOVERY]
"""Those that time brings only out of a fight."""

RESTED = Fact(
    "fp-regained", Text("{name} regains {points} FP.", "{name} восстанавливает {points} FP.")
)
STUN_PASSED = Fact("recovered", Text("{name} recovers from stun.", "{name} выходит из оглушения."))

UNDER_CARE = NamedModifier(MEDICAL_CARE)

_STUNS = (Condition.STUNNED, Condition.MENTALLY_STUNNED)


@quality
def hp_per_recovery(who: Combatant) -> int:
    """For a success on the daily roll."""
    return healing_multiple(who)


@quality
def seconds_per_spent_fp(who: Combatant) -> int:
    """The rest that restores 1 FP that was spent on a spell or a power."""
    return seconds_per_fp.by_the_book(who)


class Resting(NamedTuple):
    who: Combatant
    settings: Settings


@quality
def quickened_rest(resting: Resting) -> int | None:
    """The most rest that any FP takes, however it was lost."""
    return None


def _has_stun(who: Combatant) -> bool:
    return not who.dead and any(stun in who.conditions for stun in _STUNS)


def _rests(who: Combatant, spent: Spent) -> bool:
    return not who.dead and (spent.pace is Pace.RESTING or who.helpless)


@comes_due_as_spent
def a_roll_against_stun(play: Play, who: Combatant, spent: Spent) -> int | None:
    return 1 if spent.brief and _has_stun(who) and not who.helpless else None


@STEP_BEGINS.then(priority=6)
def the_fight_wears_off(play: Play, step: Step) -> None:
    id = step.who.id
    if not step.spent.at_leisure:
        return
    if _has_stun(step.who) and step.spent.brief:
        play.emit(TIME_PASSED, id, maneuver=Maneuver.DO_NOTHING)
        recover(play, id)
        happen(play, id, Moment.TURN_ENDS)
    elif _has_stun(step.who):
        play.note(STUN_PASSES, STUN_PASSED.text, id)
        clear = without(step.who, *_STUNS)
        play.emit(STUN_PASSED, id, conditions=clear, stun_penalty=0, surprise=None)
    play.emit(
        TIME_PASSED,
        id,
        **dict.fromkeys(("maneuver", "wait", "aim", "evaluation", "feint", "flung", "suppression")),
        **dict.fromkeys(("shock", "wincing", "concentration"), 0),
        conditions=without(play[id], Condition.DAZED),
        turn=FRESH_TURN,
        guard=FRESH_GUARD,
        acts_first=False,
        fired=(),
    )


@STEP_BEGINS.then(priority=26)
def fp_come_back(play: Play, step: Step) -> None:
    who = play[step.who.id]
    missing = who.fp - who.current_fp
    if not missing or not _rests(who, step.spent):
        count(play, who.id, rest=0)
    elif step.slow_seconds and seconds_per_fp(who):
        points, left = 0, who.counted.rest + step.slow_seconds
        for lacking, each in _missing_fp(play, who):
            regained = min(lacking, left // each)
            points, left = points + regained, left - regained * each
            if regained < lacking:
                break
        regain_fp(play, who.id, points)
        count(play, who.id, rest=left if play[who.id].current_fp < who.fp else 0)
    _forget_fp_regained(play, who.id)


def regain_fp(play: Play, id: str, points: int) -> int:
    """Say how many came back. Whoever had passed out from fatigue has yet to wake."""
    who = play[id]
    if not points:
        return 0
    fp = min(who.fp, max(who.current_fp, -who.fp) + points)
    states = who.and_also(Condition.UNCONSCIOUS) if who.exhausted else who.conditions
    play.emit(RESTED(points=fp - who.current_fp), id, current_fp=fp, conditions=states)
    _forget_fp_regained(play, id)
    return fp - who.current_fp


def _forget_fp_regained(play: Play, id: str) -> None:
    who = play[id]
    if spent := who.counted.spent_fp:
        count(play, id, spent_fp=min(spent, who.fp - who.current_fp))


def rest_for(play: Play, who: Combatant, points: int) -> int:
    """The seconds that restore so many FP."""
    (lost, each), (_, each_spent) = _missing_fp(play, who)
    return min(lost, points) * each + max(0, points - lost) * each_spent


def _missing_fp(play: Play, who: Combatant) -> list[tuple[int, int]]:
    """Those lost and then those spent on powers, with the seconds of rest that each takes."""
    missing = who.fp - max(who.current_fp, -who.fp)
    spent = min(missing, who.counted.spent_fp)
    each, each_spent = seconds_per_fp(who), seconds_per_spent_fp(who)
    if most := quickened_rest(Resting(who, play.settings)):
        each, each_spent = min(each, most), min(each_spent, most)
    return [(missing - spent, each), (spent, each_spent)]


def _convalesces(who: Combatant, spent: Spent) -> bool:
    resting = spent.at_leisure and spent.fed and (_rests(who, spent) or who.dead)
    return resting and heals_naturally(who) and needs_healing(who) and not is_dying(who)


@comes_due_as_spent
def the_day_ends(play: Play, who: Combatant, spent: Spent) -> int | None:
    return left_of(DAY, who.counted.convalescence) if _convalesces(who, spent) else None


@STEP_ENDS.then(priority=36)
def hp_come_back(play: Play, step: Step) -> None:
    who = play[step.who.id]
    if _convalesces(step.who, step.spent) and _convalesces(who, step.spent):
        days, left = divmod(who.counted.convalescence + step.seconds, DAY)
        count(play, who.id, convalescence=left)
        if days:
            lines = UNDER_CARE.lines(play.book, who, care_bonus(play, step.spent))
            ht = attribute(who, Attribute.HT)
            score = score_for(play, DAILY_ROLL, who, ht, lines, deliberate=False, tags=(HEALS,))
            if success_roll(play, score, success_alone).succeeded:
                regain_hp(play, who.id, hp_per_recovery(who))


@STEP_ENDS.then(priority=96)
def nothing_is_counted_for_healed_wounds(play: Play, step: Step) -> None:
    """An edit may have healed them."""
    who = play[step.who.id]
    if was := who.recuperation:
        lost, hurt = who.hp - who.current_hp, needs_healing(who)
        count(
            play,
            who.id,
            convalescence=was.convalescence * hurt,
            care=was.care * hurt,
            regeneration=was.regeneration * hurt,
            bane_hp=min(lost, was.bane_hp),
            bandaged_hp=min(lost, was.bandaged_hp),
            bandage_gain=was.bandage_gain if lost else 0,
            treated_hp=min(lost, was.treated_hp),
        )


@STEP_BEGINS.then(priority=36)
def parts_mend(play: Play, step: Step) -> None:
    if step.spent.at_leisure and can_heal(step.who):
        play.afterwards(_mend_for, play, step.who.id, step.seconds)


def _mend_for(play: Play, id: str, seconds: int) -> None:
    for location in unassessed(play[id]):
        assess(play, id, location, CRIPPLING_ROLL)
    start_regrowing(play, id)
    mend_if_whole(play, id)
    so_far = {part.location: part.seconds for part in play[id].counted.mending}
    passed = {e.location: so_far.get(e.location, 0) + seconds for e in lasting_injuries(play[id])}
    mended = count_off_months(play, id, {part: time // MONTH for part, time in passed.items()})
    mending = tuple(
        Mending(location=part, seconds=time % MONTH)
        for part, time in passed.items()
        if part not in mended and time % MONTH
    )
    play.emit(TIME_PASSED, id, recuperation=play[id].counting(mending=mending))


@STEP_ENDS.then(priority=86)
def muscles_mend(play: Play, step: Step) -> None:
    who = play[step.who.id]
    if step.spent.at_leisure and who.current_hp == who.hp:
        play.emit(TIME_PASSED, who.id, torn_muscles=())
