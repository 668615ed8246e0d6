"""What expires as a turn ends, and what is restored as the next begins."""

from tableref.core.events import Fact
from tableref.core.moments import happen
from tableref.core.text import Text
from tableref.core.timers import Moment
from tableref.rulesets.gurps.basics.clock import TURN_BEGAN, pass_time
from tableref.rulesets.gurps.basics.holds import is_slack, release
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.thresholds import injury_per_shock
from tableref.rulesets.gurps.state.turn import Guard, Maneuver, Place, Turn
from tableref.rulesets.gurps.turns.move_allowance import has_run

TURN_ENDED = Fact("turn-ended", Text("{name}'s turn ends.", "{name} заканчивает ход."))
SHOCK_PASSED = Fact("shock-passed", Text("{name}'s shock wears off.", "{name}: шок проходит."))
CLEAR_HEADED = Fact("daze-passed", Text("{name} is no longer dazed.", "{name} приходит в себя."))
GUARD_RESTORED = Fact(
    "guard-restored", Text("{name} has all defenses again.", "{name}: все защиты снова доступны.")
)

# The models are immutable, so these are shared.
FRESH_TURN = Turn()
FRESH_GUARD = Guard()


def close_turn(play: Play, id: str) -> None:
    who = play[id]
    if who.turn.ended:
        return
    if not who.wait:  # A held maneuver keeps all that it began with.
        _expire(play, id)
    happen(play, id, Moment.TURN_ENDS)
    pass_time(play, id, 1)
    if who.maneuver is Maneuver.DO_NOTHING:
        play.emit(CLEAR_HEADED, id, conditions=without(play[id], Condition.DAZED))
    play.emit(
        TURN_ENDED,
        id,
        turn=play[id].turn.but(ended=True),
        place=who.place and who.place.but(acting=False),
    )


def open_turn(play: Play, id: str, round: int | None = None) -> None:
    if play[id].wait:
        _expire(play, id)
    who = play[id]
    play.emit(
        TURN_BEGAN,
        id,
        maneuver=None,
        turn=Turn(running_start=True) if has_run(who) else FRESH_TURN,
        guard=FRESH_GUARD,
        wait=None,
        fired=(),
        knocked_out=False,
        suppression=None,
        place=Place(rank=who.place.rank, round=round, acting=True)
        if who.place and round
        else who.place,
    )
    happen(play, id, Moment.TURN_BEGINS)


def turn_over_unordered(play: Play, id: str) -> None:
    """With no turn order, acting anew shows that a second has passed: for one's foes too."""
    if play[id].maneuver:
        close_turn(play, id)
    open_turn(play, id)
    for hold in play[id].held_by:
        if hold.by in play and is_slack(play, hold):
            release(play, hold.by, id)
    for other in play.everyone:
        if id in other.guard.foes:
            # The end of a stun waits for the fighter's own turn.
            play.emit(GUARD_RESTORED, other.id, guard=Guard(recovering=other.guard.recovering))


def end_wait(play: Play, id: str) -> None:
    if play[id].turn.ended:
        _expire(play, id)
    play.emit(_WAIT_OVER, id, wait=None)


def without(who: Combatant, *conditions: Condition) -> tuple[Condition, ...]:
    return tuple(condition for condition in who.conditions if condition not in conditions)


def _expire(play: Play, id: str) -> None:
    who = play[id]
    if who.turn.shock:
        lost = 0 if who.turn.shock_hp is None else who.turn.shock_hp - who.current_hp
        anew = max(0, who.shock - who.turn.shock, min(who.shock, lost // injury_per_shock(who.hp)))
        play.emit(SHOCK_PASSED, id, shock=anew, turn=who.turn.but(shock=0, shock_hp=None))
    play.emit(
        _FADED,
        id,
        evaluation=who.evaluation if who.maneuver is Maneuver.EVALUATE else None,
        feint=who.feint.but(fresh=False) if who.feint and who.feint.fresh else None,
    )


_FADED = Fact(
    "advantage-faded",
    Text("{name}'s Evaluate or Feint runs down.", "{name}: действие оценки или финта истекает."),
)
_WAIT_OVER = Fact("wait-ended", Text("{name} waits no more.", "{name} больше не ждёт."))
