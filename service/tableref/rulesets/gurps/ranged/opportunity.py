"""Opportunity fire: shooting at whoever appears on the ground that one watches."""

from bisect import bisect_right
from enum import auto
from typing import Annotated, Self

from pydantic import model_validator

from tableref.core.errors import Invalid, Misfit
from tableref.core.model import Choice, Model, Whole
from tableref.core.rules import named
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.turn import Zone

OPPORTUNITY_FIRE = GURPS.rule(
    "gurps.opportunity-fire", Text("Opportunity fire", "Огонь по возможности"), "B390"
)

# The fewest hexes of each penalty, from 0 down.
FEWEST_HEXES = (1, 2, 3, 5, 7, 11)
STRAIGHT_LINE = -2
LANE_LENGTH = 3


class WatchShape(Choice):
    """How the watched hexes lie: anyhow, in one straight line, or in a `LANE` of up to three
    along the shooter's line of sight."""

    AREA = auto()
    LINE = auto()
    LANE = auto()


class Watch(Model):
    """The ground that a shooter covers with opportunity fire."""

    hexes: Annotated[int, Whole(1, 10_000)] | None = None
    """How many hexes. Without it: one for an `AREA`, and three for a `LANE` or `LINE`."""
    shape: WatchShape = WatchShape.AREA
    """How they lie."""

    @model_validator(mode="after")
    def _a_lane_is_short(self) -> Self:
        if self.shape is WatchShape.LANE and self.size > LANE_LENGTH:
            raise Misfit(Invalid(_LONG_LANE, "hexes", _SHORT_OR_LINE))
        return self

    @property
    def size(self) -> int:
        return self.hexes or (1 if self.shape is WatchShape.AREA else LANE_LENGTH)


def watch_over(zone: Zone) -> Watch:
    """The ground that a Wait named."""
    if zone.along_sight and zone.hexes <= LANE_LENGTH:
        return Watch(hexes=zone.hexes, shape=WatchShape.LANE)
    straight = zone.line or zone.along_sight
    return Watch(hexes=zone.hexes, shape=WatchShape.LINE if straight else WatchShape.AREA)


def watch_penalty(watch: Watch) -> int:
    by_size = 1 - bisect_right(FEWEST_HEXES, watch.size)
    return by_size if watch.shape is WatchShape.AREA else max(by_size, STRAIGHT_LINE)


@named(OPPORTUNITY_FIRE)
def allows_aim(watch: Watch) -> bool:
    return watch.size == 1


_LONG_LANE = Text("This is too long for a lane.", "Для коридора это слишком длинно.")
_SHORT_OR_LINE = Text("1 to 3, or the shape LINE", "от 1 до 3 либо форма LINE")
