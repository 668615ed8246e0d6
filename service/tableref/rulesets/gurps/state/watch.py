"""The ground that a shooter covers with opportunity fire."""

from enum import auto
from typing import Annotated, Self

from pydantic import model_validator

from tableref.core.errors import Invalid, Misfit
from tableref.core.given_by import Anyone
from tableref.core.model import Choice, Model, Whole
from tableref.core.text import Text

LANE_LENGTH = 3


class WatchShape(Choice):
    """How the watched hexes lie: anyhow, in one straight line, or in a `LANE` of up to three
    along the shooter's line of sight."""

    AREA = auto()
    """ru: Область"""
    LINE = auto()
    """ru: Линия"""
    LANE = auto()
    """ru: Коридор"""


class Watch(Model):
    """The ground that a shooter covers with opportunity fire."""

    hexes: Anyone[Annotated[int, Whole(1, 10_000)] | None] = None
    """How many hexes. Without it: one for an `AREA`, and three for a `LANE` or `LINE`.
    ru: Гексы | Сколько гексов. По умолчанию один для `AREA` и три для `LANE` или `LINE`."""
    shape: Anyone[WatchShape] = WatchShape.AREA
    """How they lie.
    ru: Форма | Как они расположены."""

    @model_validator(mode="after")
    def _a_lane_is_short(self) -> Self:
        if self.shape is WatchShape.LANE and self.size > LANE_LENGTH:
            raise Misfit(Invalid(_LONG_LANE, "hexes", _SHORT_OR_LINE))
        return self

    @property
    def size(self) -> int:
        return self.hexes or (1 if self.shape is WatchShape.AREA else LANE_LENGTH)


_LONG_LANE = Text("This is too long for a lane.", "Коридор не может быть длиннее трёх гексов.")
_SHORT_OR_LINE = Text("1 to 3, or the shape LINE", "от 1 до 3 либо форма LINE")
