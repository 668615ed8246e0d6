"""Luck: a roll is thrown three times, and the throw that suits one combatant counts."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tableref.core.dice import Dice
from tableref.core.rules import Rule
from tableref.core.text import Text

if TYPE_CHECKING:
    from tableref.core.keys import RollKind
    from tableref.core.tally import Score

THROWS = 3

Faces = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class LuckRules:
    """What a ruleset that has luck says about it."""

    rule: Rule
    require: Callable[[Any, Any, "RollKind", str], None]
    """Refuses, before any dice fall. It is given the action, the combatant, and the field."""
    wants_low: Callable[["Score", str], bool | None]
    """For this roll and this combatant's id. None if their luck has no say in it."""
    spend: Callable[[Any, str], None]
    """It is given the play and the id."""


@dataclass(frozen=True, slots=True)
class LuckyRoll:
    rules: LuckRules
    who: str
    low: bool
    given: Sequence[Faces]
    """The first throws, as far as the request gave them."""

    def kept(self, throws: Sequence[Faces]) -> Faces:
        return (min if self.low else max)(throws, key=sum)

    def ways(self, dice: Dice) -> list[tuple[int, int]]:
        """Each total that may be kept, in rising order, with the number of ways to it."""
        pick = min if self.low else max
        throws = [[(dice.total(faces), 1)] for faces in self.given]
        kept, *others = throws + [dice.ways()] * (THROWS - len(throws))
        for throw in others:
            ways: dict[int, int] = defaultdict(int)
            for so_far, ways_so_far in kept:
                for total, count in throw:
                    ways[pick(so_far, total)] += ways_so_far * count
            kept = sorted(ways.items())
        return kept


THROWN = Text(
    "Luck: the throws are {throws}, and {kept} counts.",
    "Удача: выпало {throws}; засчитывается {kept}.",
)
A_THROW = Text("{total} ({faces})", "{total} ({faces})")
