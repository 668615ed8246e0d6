"""Turns and seconds, as timers count them."""

from collections.abc import Callable
from dataclasses import replace

from tableref.core.events import Fact
from tableref.core.moments import happen
from tableref.core.text import Text
from tableref.core.timers import Moment
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant

TURN_BEGAN = Fact("turn-began", Text("{name}'s turn begins.", "Ходит {name}."))
AS_TURN_BEGINS = replace(TURN_BEGAN, part_of=TURN_BEGAN)
"""For a timer that runs down with no event of its own."""

HALF_AN_HOUR = 1800
MONTH = 30 * 24 * 3600


Due = Callable[[Combatant], int | None]
_DUE: list[Due] = []


def comes_due(seconds_left: Due) -> Due:
    """Declare how long it is until something next befalls a combatant, if anything will."""
    _DUE.append(seconds_left)
    return seconds_left


@comes_due
def an_effect_ends(who: Combatant) -> int | None:
    return min((effect.seconds for effect in who.effects if effect.seconds), default=None)


def pass_time(play: Play, id: str, seconds: int) -> None:
    """Time goes from one thing that is due to the next, so quiet days cost nothing."""
    while seconds:
        due = (seconds_left(play[id]) or seconds for seconds_left in _DUE)
        step = min(seconds, *due) if seconds > 1 else 1
        happen(play, id, Moment.TIME_PASSES, step)
        seconds -= step
