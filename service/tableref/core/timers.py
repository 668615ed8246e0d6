"""The moments at which effects act, and the timers that run down at them."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from tableref.core.events import Fact
from tableref.core.model import Model


class Moment(Enum):
    """Each comes with an amount: 1 for a turn, the size of an injury, or the seconds that pass."""

    TURN_BEGINS = auto()
    TURN_ENDS = auto()
    INJURY = auto()
    TIME_PASSES = auto()


@dataclass(frozen=True, slots=True)
class Timer:
    """A number on a combatant that runs down to 0."""

    field: str
    """The combatant's field that holds it."""
    counter: str | None
    """The number's name in that field's object, or in each of its list. None if it is the field."""
    fact: Fact
    at: Moment = Moment.TIME_PASSES
    unit: int = 1
    """How much of the moment's amount takes 1 off."""
    removes: bool = False
    """Whether an object leaves its list at 0."""
    runs_while: Callable[[Any], bool] = lambda who: True

    def run_down(self, value: Any, amount: int) -> Any:
        """The field's value afterwards."""
        steps = amount // self.unit
        if self.counter is None:
            return max(0, value - steps)
        if isinstance(value, Model):
            return self._less(value, self.counter, steps)
        items = (self._less(item, self.counter, steps) for item in value)
        return tuple(item for item in items if not self.removes or vars(item)[self.counter] != 0)

    @staticmethod
    def _less(item: Model, counter: str, steps: int) -> Model:
        left = vars(item)[counter]
        return item.but(**{counter: max(0, left - steps)}) if left and steps else item
