"""Points in the rules at which other rules and effects act, with rolls of their own."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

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


class Occasion(Generic[Subject]):
    """Unlike a moment it has a subject, and only the actions that list its `rolls` get them."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.rolls: list[Rolls] = []
        self._steps: list[_Step] = []
        self._for_everyone: list[_Step] = []
        self._kinds: set[EffectKind] = set()

    def then(self, *, priority: int, rolls: Sequence[Rolls] = ()) -> Callable[[Act], Act]:
        """Declare a rule for everyone: a function of the play and the subject."""
        return lambda act: self._add(act, _Step(priority, act, None), rolls)

    def then_for(
        self, kind: "EffectKind", *, priority: int, rolls: Sequence[Rolls] = ()
    ) -> Callable[[Act], Act]:
        """Declare what an effect does, if the subject's `who` bears it: a function of the play,
        the subject and the level."""
        return lambda act: self._add(act, _Step(priority, act, kind), rolls)

    def __call__(self, play: Any, subject: Subject) -> None:
        who = usual_bearer(subject) if self._kinds else None
        concerned = who and (borne := who.borne) and not self._kinds.isdisjoint(borne.levels)
        for _, act, kind in self._steps if concerned else self._for_everyone:
            if kind is None:
                act(play, subject)
            elif who and (level := kind.level(who)):
                act(play, subject, level)

    def _add(self, act: Act, step: _Step, rolls: Sequence[Rolls]) -> Act:
        if any(other.priority == step.priority for other in self._steps):
            raise TypeError(f"Two rules act after {self.name} at priority {step.priority}.")
        self._steps.append(step)
        self._steps.sort(key=lambda step: step.priority)
        self._for_everyone = [one for one in self._steps if one.kind is None]
        self._kinds = {one.kind for one in self._steps if one.kind}
        self.rolls += rolls
        return act
