"""What a hit's riders did."""

from tableref.core.record import Outcome, record


@record
class RiderResult(Outcome):
    """What came of an affliction, poison or binding."""

    took_hold: bool
    """Whether it took effect."""
