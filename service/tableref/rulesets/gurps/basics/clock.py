"""Turns and seconds, as timers count them."""

from dataclasses import replace

from tableref.core.events import Fact
from tableref.core.moments import happen
from tableref.core.text import Text
from tableref.core.timers import Moment
from tableref.rulesets.gurps.ruleset import Play

TURN_BEGAN = Fact("turn-began", Text("{name}'s turn begins.", "Ходит {name}."))
AS_TURN_BEGINS = replace(TURN_BEGAN, part_of=TURN_BEGAN)
"""For a timer that runs down with no event of its own."""

HALF_AN_HOUR = 1800
MONTH = 30 * 24 * 3600


def pass_time(play: Play, id: str, seconds: int) -> None:
    if seconds:
        happen(play, id, Moment.TIME_PASSES, seconds)
