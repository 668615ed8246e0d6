"""Fright as time passes. A condition's own `seconds` count down to the roll that may end it."""

from tableref.core.combatant import MOST_SECONDS
from tableref.core.dice import THREE_DICE, Dice
from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import Source
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.tally import Line, NamedModifier, Tally
from tableref.core.text import Text
from tableref.core.timers import Moment
from tableref.rulesets.gurps.basics.clock import (
    DAY,
    STEP_BEGINS,
    TIME_PASSED,
    Step,
    comes_due,
    in_words,
)
from tableref.rulesets.gurps.basics.skills import RULE_OF_14, attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.conditions.mortal import BETWEEN_ROLLS, COMA
from tableref.rulesets.gurps.fright.conditions import CATATONIA, FRIGHT_STUN, SHAKEN, WILD_PANIC
from tableref.rulesets.gurps.fright.table import FRIGHT_TABLE, ROWS, Against, Bout, row_at
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS
from tableref.rulesets.gurps.harm.inflicting import due_in, effect_of, inflict
from tableref.rulesets.gurps.harm.mishaps import injure
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.fright import MOST_REMEMBERED, FrightRecovery
from tableref.rulesets.gurps.state.recuperation import MOST_COUNTED
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.turns.recovery import MENTAL_STUN

GETTING_OVER_IT = GURPS.rule(
    "gurps.fright-recovery", Text("Recovery from fright", "Выход из страха"), "B360"
)
GURPS.assumed(
    "gurps.fright-recovery-cap",
    Text(
        "The Rule of 14 does not cap recovery from fright",
        "Правило 14 не ограничивает броски на выход из страха",
    ),
    setting="fright_recovery_capped",
)
GURPS.assumed(
    "gurps.fright-stun-is-mental",
    Text(
        "Bonuses against mental stun count against the stun of a fright",
        "Бонусы против ментального оглушения действуют и на оглушение от страха",
    ),
    setting="fright_stun_is_mental",
)
FRIGHTENED = GURPS.effect(
    "frightened",
    GETTING_OVER_IT,
    does=Text(
        "Comes with anything in `fright`, and runs it on as time passes.",
        "Есть у каждого, у кого что-то записано в `fright`, и ведёт этому счёт времени.",
    ),
    levels=NO_LEVELS,
)
GURPS.effects.add_source(Source("fright", lambda fright: [(FRIGHTENED, 1)]))

FRIGHT_RECOVERY = RollKind(
    "fright-recovery", GETTING_OVER_IT.title, GETTING_OVER_IT, under=True, shared=True
)
FRIGHT_DICE = RollKind(
    "fright-dice", Text("Effect of fright", "Последствия страха"), FRIGHT_TABLE, shared=True
)

IF_CAPPED = Tally[Combatant]()
AS_IN_THE_CHECK = NamedModifier(
    GETTING_OVER_IT, Text("The Fright Check's modifiers", "Модификаторы проверки страха")
)

AWAITS_A_ROLL = Fact(
    "fright-began", Text("{name} has yet to get over it.", "{name}: испуг ещё не прошёл.")
)
GOES_ON = Fact(
    "fright-goes-on",
    Text("{name}: {effect} for {time} more.", "{name}: «{effect}» ещё на {time}."),
)


@IF_CAPPED.cap(RULE_OF_14)
def as_the_check_is(who: Combatant) -> int:
    return 13


def roll_amount(play: Play, id: str, dice: Dice) -> int:
    return max(1, play.roll(play.tally(FRIGHT_DICE, id), dice)) if dice.count else dice.adds


def begin_bout(play: Play, id: str, recovery: FrightRecovery, bout: Bout) -> None:
    who = play[id]
    units = max(1, 25 - who.ht) if bout.units is None else roll_amount(play, id, bout.units)
    seconds = units * bout.unit
    # The end of a turn that is already used would otherwise count as a second of it.
    if bout.unit == 1 and who.maneuver and not who.turn.ended:
        seconds += 1
    was_borne = bout.kind.level(who)
    inflict(play, id, bout.kind, seconds=seconds)
    if bout.kind is COMA and not was_borne:
        due_in(play, id, COMA.id, None)  # The row says when they wake, and they do not worsen.
    if bout.kind is WILD_PANIC:
        _acts_wildly(play, id)
    if bout.ends_on:
        _remember(play, id, recovery, bout)


def _remember(play: Play, id: str, recovery: FrightRecovery, bout: Bout) -> None:
    """Of two frights with one condition, the higher row counts, and then the lower modifier."""
    who = play[id]
    alike = [one for one in who.frights.recoveries if (b := _bout(one)) and b.kind is bout.kind]
    worst = max([*alike, recovery], key=lambda one: (one.row, -one.modifier))
    others = [one for one in who.frights.recoveries if one not in alike]
    recoveries = (*others, worst)[-MOST_REMEMBERED:]
    play.emit(AWAITS_A_ROLL, id, fright=who.fright_with(recoveries=recoveries))


def _bout(recovery: FrightRecovery) -> Bout | None:
    return ROWS[row_at(recovery.row)].bout


def _acts_wildly(play: Play, id: str) -> None:
    play.note(FRIGHT_TABLE, _WILD_ACT, id, total=roll_amount(play, id, THREE_DICE))


@FRIGHTENED.at(
    Moment.TIME_PASSES, priority=88, rolls=[FRIGHT_RECOVERY, FRIGHT_DICE, AFTERMATH_ROLLS]
)
def fright_runs_on(play: Play, id: str, level: int, seconds: int) -> None:
    was = play[id].frights
    going_on = [_run_on(play, id, recovery, seconds) for recovery in was.recoveries]
    exposures = [one.but(ago=one.ago + seconds) for one in was.exposures if one.ago + seconds < DAY]
    fright = play[id].fright_with(
        recoveries=tuple(filter(None, going_on)), exposures=tuple(exposures)
    )
    play.emit(TIME_PASSED, id, fright=fright)


def _run_on(play: Play, id: str, recovery: FrightRecovery, seconds: int) -> FrightRecovery | None:
    """What is left of it. Effects count down straight after this."""
    who, bout = play[id], _bout(recovery)
    effect = effect_of(who, bout.kind.id) if bout else None
    if bout is None or effect is None or who.dead:
        return None
    if effect.seconds is None:  # Something else has since made it last.
        if bout.kind is COMA and (coma := who.ailment(COMA.id)) and not coma.seconds:
            due_in(play, id, COMA.id, BETWEEN_ROLLS + seconds)
        return None
    if bout.kind is CATATONIA:
        recovery = recovery.but(lasted=min(MOST_COUNTED, recovery.lasted + seconds))
    if effect.seconds > seconds:
        return recovery
    if _recovers(play, who, recovery, bout):
        if shaken_for := bout.shaken_for or recovery.lasted:
            _shake(play, id, shaken_for, seconds)
        if bout.kind is FRIGHT_STUN and who.place:
            play.emit(TIME_PASSED, id, guard=who.guard.but(recovering=True))
        return None
    more = bout.unit * (roll_amount(play, id, bout.units) if bout.units and bout.rolled_anew else 1)
    # One more second needs no event of its own beside the failed roll.
    fact = GOES_ON(effect=bout.kind.title, time=in_words(more)) if more > 1 else TIME_PASSED
    _extend(play, id, effect.id, more, seconds, fact)
    if bout.kind is WILD_PANIC:
        _acts_wildly(play, id)
    return recovery


def _shake(play: Play, id: str, time: int, passing: int) -> None:
    old = effect_of(play[id], SHAKEN.id)
    if old is None:
        inflict(play, id, SHAKEN, seconds=time)
    elif old.seconds and old.seconds < time + passing:
        inflict(play, id, SHAKEN, seconds=time)
        _extend(play, id, SHAKEN.id, time, passing, TIME_PASSED)


def _extend(play: Play, id: str, effect: str, left: int, passing: int, fact: Fact) -> None:
    """Have an effect keep `left` seconds once those now passing are counted off."""
    seconds = min(MOST_SECONDS, left + passing)
    effects = tuple(e.but(seconds=seconds) if e.id == effect else e for e in play[id].effects)
    play.emit(fact, id, effects=effects)


def _recovers(play: Play, who: Combatant, recovery: FrightRecovery, bout: Bout) -> bool:
    if bout.ends_on is None:
        return True
    name = Attribute.HT if bout.ends_on is Against.HT else Attribute.WILL
    lines: list[Line] = []
    if bout.ends_on is Against.MODIFIED_WILL:
        lines += AS_IN_THE_CHECK.lines(play.book, who, recovery.modifier)
    if name is Attribute.WILL and play.settings.fright_recovery_capped:
        lines += IF_CAPPED.lines(play.book, who)
    mental = bout.kind is FRIGHT_STUN and play.settings.fright_stun_is_mental
    tags = (MENTAL_STUN,) if mental else ()
    ability = attribute(who, name)
    score = score_for(play, FRIGHT_RECOVERY, who, ability, lines, deliberate=False, tags=tags)
    return success_roll(play, score, success_alone).succeeded


def _catatonic_for(who: Combatant) -> int | None:
    if not who.fright or who.dead or not CATATONIA.level(who):
        return None
    lasted = (r.lasted for r in who.fright.recoveries if (b := _bout(r)) and b.kind is CATATONIA)
    return next(lasted, None)


@comes_due
def a_day_of_catatonia_ends(who: Combatant) -> int | None:
    lasted = _catatonic_for(who)
    return None if lasted is None else DAY - lasted % DAY


@STEP_BEGINS.then_for(CATATONIA, priority=98)
def wastes_away(play: Play, step: Step, level: int) -> None:
    id, lasted = step.who.id, _catatonic_for(step.who)
    if lasted is not None and step.spent.physician in (None, id):
        days, rest = divmod(lasted + step.seconds, DAY)
        if not rest:
            play.note(CATATONIA.rule, _UNTENDED, id, days=days)
            injure(play, id, days)


_WILD_ACT = Text(
    "The GM chooses what {name} does in a panic. The higher the roll, the worse: it is {total}.",
    "{name} в панике, и поступок выбирает ведущий. Чем больше выпало, тем он хуже: выпало {total}.",
)
_UNTENDED = Text(
    "{name} is catatonic and untended on day {days}.", "{name}: кататония без ухода, день {days}."
)
