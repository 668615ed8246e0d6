"""Modifiers that only the bearer of some trait or effect can get."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tableref.core.effects import EffectKind
from tableref.core.tally import Line, Tally
from tableref.rulesets.gurps.ruleset import Rulebook

if TYPE_CHECKING:
    from tableref.rulesets.gurps.basics.skills import Attempt

Subject = TypeVar("Subject")
Modifier = Callable[[Subject, int], int | None]


class BorneTally(Generic[Subject]):
    """A tally that is passed over if its subject's `who` bears none of its effects."""

    def __init__(self) -> None:
        self._tally = Tally[Any]()
        self._kinds: set[EffectKind] = set()

    def line(self, kind: EffectKind) -> Callable[[Modifier[Subject]], Modifier[Any]]:
        """Declare an effect's modifier: a function of the subject and the level."""
        self._kinds.add(kind)

        def declare(modifier: Modifier[Subject]) -> Modifier[Any]:
            @self._tally.line(kind.rule)
            def if_borne(subject: Any) -> int | None:
                level = kind.level(subject.who)
                return modifier(subject, level) or None if level else None

            return modifier

        return declare

    def lines(self, book: Rulebook, subject: Any) -> list[Line]:
        borne = subject.who.borne
        if borne is None or self._kinds.isdisjoint(borne.levels):
            return []
        return self._tally.lines(book, subject)


ATTEMPT_TRAITS: "BorneTally[Attempt]" = BorneTally()
"""For any use of a skill or an attribute."""
