"""What a hit's riders did."""

from enum import auto

from tableref.core.model import Choice
from tableref.core.record import Outcome, Theirs, record


class RiderFate(Choice):
    """It took effect; it will act after its delay; it was resisted; it did not get in; its victim
    is immune; or it is only text, for the GM to apply."""

    TOOK_HOLD = auto()
    """ru: Подействовало"""
    DELAYED = auto()
    """ru: Подействует позже"""
    RESISTED = auto()
    """ru: Сопротивление удалось"""
    STOPPED = auto()
    """ru: Не проникло"""
    IMMUNE = auto()
    """ru: Иммунитет"""
    LEFT_TO_GM = auto()
    """ru: Решает ведущий"""


@record
class RiderResult(Outcome):
    """What came of an affliction, poison or binding."""

    name: str | None
    """The rider's name, if it has one."""
    fate: RiderFate
    """How it went."""
    took_hold: bool
    """Whether it took effect, or is in the body and will act after its delay."""
    failed_by: int = 0
    """By how much the roll to resist it failed."""
    failed_badly: bool = False
    """Whether that was by 5 or more, or a critical failure."""
    injury: Theirs[int] = 0
    """The HP that it cost at once, or FP for fatigue damage."""
    later_modifier: Theirs[int] = 0
    """What DR, range or the depth of the wound will add to the roll after its delay."""
