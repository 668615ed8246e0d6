"""What a roll is made with and at, for the conditions of a table's own modifiers."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from tableref.core.rules import Rulebook


class Situation(NamedTuple):
    skill: str | None = None
    """That of the weapon, if the roll does not answer to it."""
    locations: tuple[str, ...] = ()
    """The id and the kind of the part that is aimed at or struck."""
    distance: Fraction | None = None
    """In the ruleset's usual unit."""


NO_SITUATION = Situation()
Reader = TypeVar("Reader", bound=Callable[[Any], Situation])
_READERS: dict[type, Callable[[Any], Situation]] = {Situation: lambda about: about}


def situation_of(about: object) -> Situation:
    """Rules pass on a subject that they have anyway, such as a shot. A ruleset declares how to
    read each, and none is read unless a custom rule asks."""
    return _READERS[type(about)](about)


def reads(*subjects: type) -> Callable[[Reader], Reader]:
    def declare(reader: Reader) -> Reader:
        _READERS.update(dict.fromkeys(subjects, reader))
        return reader

    return declare


def kept_situation(book: Rulebook[Any], about: object) -> Situation:
    """For a damage roll that comes later. Odds tell hits apart by it, so it is empty unless a
    custom rule needs it."""
    if book.custom and book.custom.damage_asks:
        skill, _, distance = situation_of(about)
        return Situation(skill, (), distance)
    return NO_SITUATION
