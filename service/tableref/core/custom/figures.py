"""A table's own figures for the lines of book and house rules."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tableref.core.rules import Rule


class CustomFigure(NamedTuple):
    """What one custom rule makes of another rule's lines."""

    rule: "Rule"
    value: int
    was: int | None
    """It is only for the lines that come to this."""
    for_caps: bool

    def in_place_of(self, old: int, *, is_cap: bool) -> int | None:
        """A dropped modifier still shows, at 0. A dropped cap is none."""
        if is_cap and not self.value:
            return None
        if not hasattr(old, "__dict__"):
            return self.value
        # The old number is marked as telling of someone's statistics, and so is this one.
        marked = type(old)(self.value)
        vars(marked).update(vars(old))
        return marked


def figure_for(
    figures: Sequence[CustomFigure], old: int | None, *, is_cap: bool
) -> CustomFigure | None:
    for figure in figures if old is not None else ():
        if figure.was in (None, old) and (figure.for_caps or not is_cap):
            return figure
    return None
