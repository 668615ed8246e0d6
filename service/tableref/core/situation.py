"""What a roll is made with and at, for the conditions of a table's own modifiers."""

from fractions import Fraction
from functools import singledispatch
from typing import Any, NamedTuple

from tableref.core.rules import Rulebook


class Situation(NamedTuple):
    skill: str | None = None
    """That of the weapon, if the roll does not answer to it."""
    locations: tuple[str, ...] = ()
    """The id and the kind of the part that is aimed at or struck."""
    distance: Fraction | None = None
    """In the ruleset's usual unit."""


NO_SITUATION = Situation()


@singledispatch
def situation_of(about: object) -> Situation:
    """Rules pass on a subject that they have anyway, such as a shot. A ruleset registers how to
    read each, and none is read unless a custom rule asks."""
    raise TypeError(f"No situation is registered for {type(about).__name__}")


@situation_of.register
def _as_it_is(about: Situation) -> Situation:
    return about


def kept_situation(book: Rulebook[Any], about: object) -> Situation:
    """For a damage roll that comes later. Odds tell hits apart by it, so it is empty unless a
    custom rule needs it."""
    if book.custom and book.custom.damage_asks:
        return situation_of(about)._replace(locations=())
    return NO_SITUATION
