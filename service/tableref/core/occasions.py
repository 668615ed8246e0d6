"""Points in the rules at which other rules and effects act, with rolls of their own."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from tableref.core.combatant import Combatant
from tableref.core.hooks import usual_bearer
from tableref.core.keys import Rolls

if TYPE_CHECKING:
    from tableref.core.effects import EffectKind

Subject = TypeVar("Subject")
Act = TypeVar("Act", bound=Callable[..., None])


class _Step(NamedTuple):
    priority: int
    act: Callable[..., None]
    kind: "EffectKind | None"
    bearer: Callable[[Any], Combatant | None]


class Occasion(Generic[Subject]):
    """Unlike a moment it has a subject, and only the actions that list its `rolls` get them."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.rolls: list[Rolls] = []
        self._steps: list[_Step] = []
        self._for_everyone: list[_Step] = []
        self._bearers: set[Callable[[Any], Combatant | None]] = set()

    def then(self, *, priority: int, rolls: Sequence[Rolls] = ()) -> Callable[[Act], Act]:
        """Declare a rule for everyone: a function of the play and the subject."""
        return lambda act: self._add(act, _Step(priority, act, None, usual_bearer), rolls)

    def then_for(
        self,
        kind: "EffectKind",
        *,
        priority: int,
        rolls: Sequence[Rolls] = (),
        of: Callable[[Subject], Combatant | None] = usual_bearer,
    ) -> Callable[[Act], Act]:
        """Declare what an effect does: a function of the play, the subject and the level."""
        return lambda act: self._add(act, _Step(priority, act, kind, of), rolls)

    def __call__(self, play: Any, subject: Subject) -> None:
        steps = self._for_everyone
        for bearer in self._bearers:
            if (who := bearer(subject)) and who.borne:
                steps = self._steps
        for _, act, kind, bearer in steps:
            if kind is None:
                act(play, subject)
            elif (who := bearer(subject)) and (level := kind.level(who)):
                act(play, subject, level)

    def _add(self, act: Act, step: _Step, rolls: Sequence[Rolls]) -> Act:
        if any(other.priority == step.priority for other in self._steps):
            raise TypeError(f"Two rules act after {self.name} at priority {step.priority}.")
        self._steps.append(step)
        self._steps.sort(key=lambda step: step.priority)
        self._for_everyone = [one for one in self._steps if one.kind is None]
        if step.kind:
            self._bearers.add(step.bearer)
        self.rolls += rolls
        return act
