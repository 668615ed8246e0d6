"""What a ruleset tells an encounter about its turns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from tableref.core.play import C, S


@dataclass(frozen=True, slots=True)
class TurnOrder(Generic[C, S]):
    whose_turn: Callable[[Sequence[C]], str | None] = lambda combatants: None
    may_interrupt: Callable[[C], bool] = lambda who: False
    # For an action that the GM lets go out of turn, the rules must see no order, and keep it.
    out_of_order: Callable[[C], C] = lambda who: who
    back_in_order: Callable[[C, C], C] = lambda who, was: who
    without_order: Callable[[S], S] = lambda settings: settings
