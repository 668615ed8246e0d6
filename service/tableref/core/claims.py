"""What a player states in a field of an action, set beside what the encounter knows."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from tableref.core.combatant import Combatant
from tableref.core.given_by import GivenBy, GivenByMark
from tableref.core.text import Words

C = TypeVar("C", bound=Combatant)


@dataclass(frozen=True, slots=True)
class Claim(Generic[C]):
    """One field that a player has set to something other than its default."""

    value: Any
    part: Any
    """The action, or the object within it that has the field."""
    action: Any
    combatants: Mapping[str, C]
    settings: Any
    own: Container[str]
    """The ids of the player's combatants."""
    hidden: Container[str]
    """Of these a limit may read only what is in plain sight, as a refusal would tell the rest."""

    def __getitem__(self, id: str) -> C:
        return self.combatants[id]

    @property
    def actor(self) -> C:
        return self.combatants[self.action.actor]

    @property
    def target(self) -> C | None:
        """Whom the field is about: the `target` beside it or, in a list of targets, the `id`."""
        fields = vars(self.part)
        return self.combatants.get(fields.get("target") or fields.get("id") or "")


@dataclass(frozen=True, slots=True)
class Limit(GivenByMark):
    """Marks a field that a player may state only so far as it gains nothing on what is tracked.

    `objection` says why a value goes too far and what to do instead, or gives None. Give
    `GivenBy.MODIFIERS` where a player never has need of the field, so that forms leave it out, and
    `GivenBy.MODIFIERS_IF_A_LEVEL` for a skill whose name is to be checked.
    """

    given_by: GivenBy = field(default=GivenBy.MODIFIERS_IF_A_GAIN, kw_only=True)
    keeps_a_secret: bool = field(default=False, kw_only=True)
    """Any answer would tell of a hidden combatant, so it holds for odds too, and for any player."""
    objection: Callable[[Claim[Any]], Words | None]
