"""Opportunity fire: shooting at whoever appears on the ground that one watches."""

from bisect import bisect_right

from tableref.core.rules import named
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.watch import Watch, WatchShape

OPPORTUNITY_FIRE = GURPS.rule(
    "gurps.opportunity-fire", Text("Opportunity fire", "Огонь по возможности"), "B390"
)

# The fewest hexes of each penalty, from 0 down.
FEWEST_HEXES = (1, 2, 3, 5, 7, 11)
STRAIGHT_LINE = -2


def watch_penalty(watch: Watch) -> int:
    by_size = 1 - bisect_right(FEWEST_HEXES, watch.size)
    return by_size if watch.shape is WatchShape.AREA else max(by_size, STRAIGHT_LINE)


@named(OPPORTUNITY_FIRE)
def allows_aim(watch: Watch) -> bool:
    return watch.size == 1
