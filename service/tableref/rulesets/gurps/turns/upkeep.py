"""What expires as a turn ends, and what is restored as the next begins."""

from tableref.core.events import Fact
from tableref.core.moments import happen
from tableref.core.text import Text
from tableref.core.timers import Moment
from tableref.rulesets.gurps.basics.clock import AS_TURN_BEGINS, TURN_BEGAN, pass_time
from tableref.rulesets.gurps.basics.holds import is_slack, release
from tableref.rulesets.gurps.basics.media import motion_with
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.stance import Motion
from tableref.rulesets.gurps.state.thresholds import injury_per_shock
from tableref.rulesets.gurps.state.turn import SPRINT_BETWEEN_ROLLS, Guard, Maneuver, Place, Turn
from tableref.rulesets.gurps.turns.move_allowance import accelerates, has_run, speed_reached
from tableref.rulesets.gurps.turns.running import end_a_sprinting_turn, sprinted_so_far

TURN_ENDED = Fact("turn-ended", Text("{name}'s turn ends.", "{name} заканчивает ход."))
NEXT_MANEUVER = Fact(
    "next-maneuver",
    Text("{name} has time for another maneuver.", "{name} успевает сделать ещё один манёвр."),
)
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
    if who.turn.sprinted:
        end_a_sprinting_turn(play, id)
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
    running = has_run(who)
    play.emit(
        TURN_BEGAN,
        id,
        maneuver=None,
        turn=Turn(running_start=True, sprinted=sprinted_so_far(who) % SPRINT_BETWEEN_ROLLS)
        if running
        else FRESH_TURN,
        motion=_motion_after(who, running=running),
        guard=FRESH_GUARD,
        wait=None,
        fired=(),
        knocked_out=False,
        suppression=None,
        place=Place(rank=who.place.rank, round=round, acting=True, fought=who.place.fought)
        if who.place and round
        else who.place,
    )
    if round:
        happen(play, id, Moment.TURN_BEGINS)
    else:
        begin_unordered(play, id)


def begin_unordered(play: Play, id: str) -> None:
    """With no turn order, nothing else tells a turn that has begun from one that has yet to."""
    who, known = play[id], play.book.effects
    if not who.held_by and not who.borne:
        return
    awaited = any(hook.kind.level(who) for hook in known.hooks[Moment.TURN_BEGINS])
    happen(play, id, Moment.TURN_BEGINS)
    if awaited or play[id] != who:
        play.emit(AS_TURN_BEGINS, id, turn=play[id].turn.but(maneuver_number=1))


def next_maneuver(play: Play, id: str) -> None:
    """Make way for another maneuver of the same turn. No time passes, and shock stays."""
    _fade(play, id)
    who = play[id]
    running = has_run(who)
    turn = Turn(
        running_start=running,
        sprinted=who.turn.sprinted,
        draws=who.turn.draws,
        shock=who.turn.shock,
        shock_hp=who.turn.shock_hp,
        maneuver_number=max(1, who.turn.maneuver_number) + 1,
    )
    motion = _motion_after(who, running=running)
    play.emit(NEXT_MANEUVER, id, maneuver=None, turn=turn, motion=motion, fired=())


def _motion_after(who: Combatant, *, running: bool) -> Motion | None:
    if running and accelerates(who):
        return motion_with(who, speed=who.turn.yards or speed_reached(who))
    return who.motion and motion_with(who, speed=0)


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
    _fade(play, id)


def _fade(play: Play, id: str) -> None:
    who = play[id]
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
