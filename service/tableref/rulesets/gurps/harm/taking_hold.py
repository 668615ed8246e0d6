"""What a rider leaves on its victim: conditions, symptoms, a binding, and cycles to come."""

from fractions import Fraction

from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import MINUTE, in_words
from tableref.rulesets.gurps.harm.aftermath import WOUNDED
from tableref.rulesets.gurps.harm.binding import bind
from tableref.rulesets.gurps.harm.carried import delay_of, interval_of, title_of
from tableref.rulesets.gurps.harm.courses import COURSES, NO_COURSE, forget, keep, new_ailment
from tableref.rulesets.gurps.harm.hit import Suffered
from tableref.rulesets.gurps.harm.inflicting import effect_of, inflict, lift, stun
from tableref.rulesets.gurps.harm.regaining import REGAINED
from tableref.rulesets.gurps.harm.rider_result import RiderFate, RiderResult
from tableref.rulesets.gurps.harm.riders import is_spared, leave_to_the_gm
from tableref.rulesets.gurps.harm.tolerance import SYSTEMIC
from tableref.rulesets.gurps.notation.damage import DamageType
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.ailments import MOST_LOST, AilmentKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.riders import (
    STUN_ID,
    AttackRider,
    Delivery,
    Onset,
    RiderCondition,
)

AT_WORK = Fact(
    "ailment-began",
    Text("{name}: {what} will act in {time}.", "{name}: «{what}» подействует через {time}.").about(
        "name", "time"
    ),
)

SYMPTOM_SHARES = {
    Onset.THIRD_LOST: Fraction(1, 3),
    Onset.HALF_LOST: Fraction(1, 2),
    Onset.TWO_THIRDS_LOST: Fraction(2, 3),
}


@WOUNDED.then(priority=95)
def riders_take_hold(play: Play, suffered: Suffered) -> None:
    harm = suffered.harm
    if not harm.wound.riders:
        return
    for rider, result in zip(harm.blow.hit.riders, harm.wound.riders, strict=True):
        id = harm.who.id
        take_hold(play, id, rider, result)
        delayed = result.fate is RiderFate.DELAYED
        goes_on = result.fate is RiderFate.TOOK_HOLD and (rider.cycles or 1) > 1
        if (delayed or goes_on) and not play[id].dead:
            seconds = delay_of(rider, play[id]) if delayed else interval_of(rider)
            to_come = new_ailment(
                play[id],
                AilmentKind.CYCLES,
                rider=rider,
                seconds=seconds,
                cycles_done=int(goes_on),
                lost=min(MOST_LOST, result.injury),
                modifier=max(-MOST_LOST, min(MOST_LOST, result.later_modifier)),
                failed_by=result.failed_by if delayed else 0,
                location=harm.blow.part.id if _meets_dr(rider) else None,
            )
            keep(play, id, to_come, AT_WORK(what=title_of(rider), time=in_words(seconds)))


def _meets_dr(rider: AttackRider) -> bool:
    """Later cycles of a flame or an acid do."""
    outside = rider.delivery is Delivery.HIT and rider.damage
    return bool(outside and outside.type not in SYSTEMIC)


def take_hold(play: Play, id: str, rider: AttackRider, result: RiderResult) -> None:
    """All of one cycle but its damage, which has been suffered."""
    if result.injury:
        _count_toward_symptoms(play, id, rider, result.injury)
    if result.fate is not RiderFate.TOOK_HOLD:
        return
    for condition in rider.conditions:
        bad_enough = condition.when is Onset.BAD_FAILURE and result.failed_badly
        if condition.when is Onset.FAILURE or bad_enough:
            _give(play, id, rider, condition, _duration(play[id], rider, condition, result))
    if rider.binding:
        bind(play, id, rider)
    if rider.notes:
        leave_to_the_gm(play, play[id], rider)


def _duration(
    who: Combatant, rider: AttackRider, condition: RiderCondition, result: RiderResult
) -> int | None:
    if condition.permanent or condition.seconds or COURSES.get(condition.id, NO_COURSE).mortal:
        return None if condition.permanent else condition.seconds
    side_effect = rider.delivery is Delivery.SIDE_EFFECT
    points = 20 - who.ht if side_effect else result.failed_by
    return max(1, points) * (MINUTE if side_effect else condition.seconds_per_point)


def _give(
    play: Play, id: str, rider: AttackRider, condition: RiderCondition, seconds: int | None
) -> None:
    if is_spared(play[id], condition):
        return
    if condition.id != STUN_ID:
        kind = play.book.effects.kinds[condition.id]
        inflict(play, id, kind, seconds=seconds, level=condition.level, stuns=seconds is not None)
    elif stun(play, id) and rider.resist is not None and rider.delivery is not Delivery.SIDE_EFFECT:
        who = play[id]
        old = next(iter(who.ailments_of(AilmentKind.STUN)), None)
        if old is None or rider.resist < (old.cause.resist or 0):
            keep(play, id, (old or new_ailment(who, AilmentKind.STUN)).but(rider=rider))


def _symptoms(who: Combatant, rider: AttackRider, lost: int) -> list[RiderCondition]:
    points = who.fp if _tires(rider) else who.hp
    return [
        condition
        for condition in rider.conditions
        if lost and condition.when in SYMPTOM_SHARES
        if lost >= SYMPTOM_SHARES[condition.when] * points
    ]


def _tires(rider: AttackRider) -> bool:
    return rider.damage is not None and rider.damage.type is DamageType.FATIGUE


def _count_toward_symptoms(play: Play, id: str, rider: AttackRider, injury: int) -> None:
    """Every hit and cycle of one rider counts toward the same total."""
    who = play[id]
    if who.dead or not any(one.when in SYMPTOM_SHARES for one in rider.conditions):
        return
    same = (one for one in who.ailments_of(AilmentKind.SYMPTOMS) if one.rider == rider)
    total = next(same, None) or new_ailment(who, AilmentKind.SYMPTOMS, rider=rider)
    lost = min(MOST_LOST, total.lost + injury)
    keep(play, id, total.but(lost=lost))
    for condition in _symptoms(who, rider, lost):
        if condition not in _symptoms(who, rider, total.lost):
            _give(play, id, rider, condition, None)


@REGAINED.then(priority=95)
def symptoms_ease(play: Play, who: Combatant) -> None:
    """Other wounds are taken to heal first."""
    for total in who.ailments_of(AilmentKind.SYMPTOMS):
        rider = total.cause
        missing = who.fp - who.current_fp if _tires(rider) else who.hp - who.current_hp
        if missing >= total.lost:
            continue
        if missing:
            keep(play, who.id, total.but(lost=missing))
        else:
            forget(play, who.id, total)
        left = _symptoms(who, rider, missing)
        for gone in _symptoms(who, rider, total.lost):
            if gone not in left:
                _ease(play, who.id, gone)


def _ease(play: Play, id: str, gone: RiderCondition) -> None:
    """A milder symptom of the same kind may remain."""
    who = play[id]
    borne = effect_of(who, gone.id)
    if borne is None or borne.seconds:
        return
    levels = [
        condition.level
        for total in who.ailments_of(AilmentKind.SYMPTOMS)
        for condition in _symptoms(who, total.cause, total.lost)
        if condition.id == gone.id
    ]
    if borne.level not in levels:
        lift(play, id, play.book.effects.kinds[gone.id])
        if levels:
            inflict(play, id, play.book.effects.kinds[gone.id], level=max(levels))
