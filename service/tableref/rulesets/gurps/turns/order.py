"""Whose turn it is."""

from collections.abc import Sequence
from operator import attrgetter

from tableref.core.text import Text
from tableref.core.turn_order import TurnOrder
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import MOST_ROUNDS, Place
from tableref.rulesets.gurps.turns.maneuvers import attacks_left

TURN_ORDER = GURPS.rule(
    "gurps.turn-order", Text("Turn order", "Очерёдность ходов"), "B363", verified=False
)


def placed(combatants: Sequence[Combatant]) -> list[tuple[Combatant, Place]]:
    """Those in the turn order, first to last."""
    return sorted(((who, who.place) for who in combatants if who.place), key=lambda p: p[1].rank)


_PLACE = attrgetter("place")


def in_order(play: Play) -> bool:
    return any(map(_PLACE, play.everyone))


def acting(combatants: Sequence[Combatant]) -> Combatant | None:
    return next((who for who, place in placed(combatants) if place.acting), None)


def interrupting(combatants: Sequence[Combatant]) -> Combatant | None:
    waiters = [(who.wait.interrupts, who) for who in combatants if who.wait and who.wait.interrupts]
    return max(waiters, key=lambda waiter: waiter[0])[1] if waiters else None


def ahead_of(play: Play, who: Combatant) -> Combatant | None:
    """Whoever has won the right to act before this waiter, and has yet to use it."""
    wait = who.wait
    if wait is None:
        return None
    current = acting(play.everyone) if wait.after else None
    if current and current.id == wait.after and _can_act(current):
        return None if current.turn.deeds or current.turn.done else current
    # A Wait that is not yet set off may still interrupt anyone.
    earlier = [
        (other.wait.interrupts, other)
        for other in (play.everyone if wait.triggered else ())
        if other.wait and other.wait.interrupts > wait.interrupts
        if _can_act(other) and attacks_left(other)
    ]
    return max(earlier, key=lambda waiter: waiter[0])[1] if earlier else None


def _can_act(who: Combatant) -> bool:
    return not who.helpless and not who.stunned


def up_next(combatants: Sequence[Combatant]) -> tuple[Combatant, int] | None:
    """Who follows the latest turn to have begun, and in which round. The helpless are passed."""
    places = placed(combatants)
    able = [(who, place) for who, place in places if not who.helpless]
    if not able:
        return None
    round, rank = max((place.round, place.rank) for _, place in places)
    if not round:
        round, rank = 1, 0
    for who, place in able:
        if place.rank > rank and not (place.acted_early and round == 1):
            return who, round
    return able[0][0], min(MOST_ROUNDS, round + 1)


def whose_turn(combatants: Sequence[Combatant]) -> str | None:
    if not any(who.place for who in combatants):
        return None
    if who := interrupting(combatants) or acting(combatants):
        return who.id
    # Whoever was acting has left the fight.
    following = up_next(combatants)
    return following[0].id if following else None


GURPS.turn_order = TurnOrder(
    whose_turn,
    may_interrupt=lambda who: who.wait is not None,
    out_of_order=lambda who: who.but(place=None),
    back_in_order=lambda who, was: who.but(place=was.place or who.place),
)
