"""The rolls that begin and end a turn."""

from tableref.core.events import Fact
from tableref.core.keys import Question, RollKind
from tableref.core.play import Option
from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text
from tableref.core.timers import Moment, Timer
from tableref.rulesets.gurps.basics.able_to_act import STUN, must_do_nothing
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.harm.riders import resistance_to
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.ailments import AilmentKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.turns.choosing import choose
from tableref.rulesets.gurps.turns.consciousness import stays_conscious
from tableref.rulesets.gurps.turns.upkeep import open_turn, without

SURPRISE = GURPS.rule("gurps.surprise", Text("Surprise", "Внезапность"), "B393")

RECOVERY = RollKind(
    "recovery", Text("Recovery from stun", "Выход из оглушения"), STUN, under=True, shared=True
)
WHETHER_TO_ACT = Question("effort", Text("act, or rest?", "действовать или отдыхать?"))

RECOVERED = Fact("recovered", Text("{name} recovers from stun.", "{name} выходит из оглушения."))
STILL_SURPRISED = Fact("still-surprised", Text("{name} is still surprised.", "{name} ещё медлит."))
RESTING = Fact("resting", Text("{name} keeps still.", "{name} бережёт силы."))

MENTAL_STUN = GURPS.tag(
    "mental-stun", Text("Recovery from mental stun", "Выход из ментального оглушения")
)
DEEP_STUN = NamedModifier(STUN)
EARLIER_TRIES = NamedModifier(SURPRISE)

GURPS.timer(
    Timer(
        "surprise",
        "frozen",
        STILL_SURPRISED,
        Moment.TURN_ENDS,
        runs_while=lambda who: who.maneuver is Maneuver.DO_NOTHING,
    )
)

_EFFORTS = (
    Option("ACT", Text("Roll to stay conscious, and act", "Бросок на сознание и ход"), False),
    Option(
        "DO_NOTHING", Text("Do Nothing, with no roll", "Бездействие без броска"), True, None, True
    ),
)


def begin_turn(play: Play, id: str, round: int | None = None) -> bool:
    """Open a turn. False if the combatant passes out instead."""
    open_turn(play, id, round)
    who = play[id]
    idle = must_do_nothing(who)
    if who.fading and not idle:
        idle = play.ask(WHETHER_TO_ACT, id, _EFFORTS)
        if not idle:
            return stays_conscious(play, id)
    if idle:
        choose(play, id, Maneuver.DO_NOTHING, Maneuver.DO_NOTHING, lambda who, current: False)
        play.emit(RESTING, id, turn=play[id].turn.but(resting=who.fading))
    return True


def recover(play: Play, id: str) -> bool:
    """Roll against each stun, after a turn lost to it. True if none is left."""
    who = play[id]
    if who.helpless or not who.stunned or who.maneuver is not Maneuver.DO_NOTHING:
        return False
    if Condition.STUNNED in who.conditions and _comes_to(play, who):
        others = tuple(one for one in who.ailments if one.kind is not AilmentKind.STUN)
        _end_stun(play, id, Condition.STUNNED, stun_penalty=0, ailments=others)
    if Condition.MENTALLY_STUNNED in who.conditions:
        _gather_wits(play, id)
    return not play[id].stunned


def _comes_to(play: Play, who: Combatant) -> bool:
    """An affliction's stun is shaken off as it was resisted, less the DR. The worst one counts."""
    for stun in who.ailments_of(AilmentKind.STUN):
        if not who.stun_penalty or (stun.cause.resist or 0) <= -who.stun_penalty:
            score = resistance_to(play, who, stun.cause, kind=RECOVERY)
            return success_roll(play, score, success_alone).succeeded
    lines = DEEP_STUN.lines(play.book, who, -who.stun_penalty)
    return _shakes_it_off(play, who.id, Attribute.HT, lines)


def _gather_wits(play: Play, id: str) -> None:
    who = play[id]
    surprise = who.surprise
    if surprise and surprise.frozen:
        return
    lines = EARLIER_TRIES.lines(
        play.book, who, surprise.failures if surprise and surprise.partial else 0
    )
    if _shakes_it_off(play, id, Attribute.IQ, lines, MENTAL_STUN):
        _end_stun(play, id, Condition.MENTALLY_STUNNED, surprise=None)
    elif surprise:
        failures = min(1000, surprise.failures + 1)
        play.emit(STILL_SURPRISED, id, surprise=surprise.but(failures=failures))


def _end_stun(play: Play, id: str, stun: Condition, **cleared: object) -> None:
    who = play[id]
    guard = who.guard.but(recovering=True)
    play.emit(RECOVERED, id, conditions=without(who, stun), guard=guard, **cleared)


def _shakes_it_off(play: Play, id: str, name: Attribute, lines: list[Line], *tags: str) -> bool:
    who = play[id]
    score = score_for(play, RECOVERY, who, attribute(who, name), lines, deliberate=False, tags=tags)
    return success_roll(play, score, success_alone).succeeded
