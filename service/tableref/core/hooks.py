"""Hooks: code by which an effect changes a rule, for its bearer alone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tableref.core.combatant import Combatant

if TYPE_CHECKING:
    from tableref.core.effects import EffectKind

Subject = TypeVar("Subject")
Value = TypeVar("Value")

Change = Callable[[Subject, int, Value], Value]


def usual_bearer(subject: Any) -> Combatant | None:
    return subject if isinstance(subject, Combatant) else subject.who


@dataclass(frozen=True, slots=True)
class Hook:
    kind: "EffectKind"
    priority: int
    run: Callable[..., Any]
    bearer: Callable[[Any], Combatant | None] = usual_bearer


def add_hook(hooks: list[Hook], hook: Hook, where: str) -> None:
    """Lower priorities run first. A tie is an error, so that no order is left to chance."""
    for other in hooks:
        if other.priority == hook.priority:
            raise TypeError(
                f"{hook.kind.id} and {other.kind.id} both hook into {where} at priority"
                f" {hook.priority}. Give one of them another."
            )
    hooks.append(hook)
    hooks.sort(key=lambda hook: hook.priority)


class Hookable(Generic[Subject, Value]):
    """A function of one subject, whose value effects can change."""

    def __init__(self, by_the_book: Callable[[Subject], Value]) -> None:
        self.by_the_book = by_the_book
        self.hooks: list[Hook] = []

    def changed_by(
        self,
        kind: "EffectKind",
        *,
        priority: int = 0,
        of: Callable[[Subject], Combatant | None] = usual_bearer,
    ) -> Callable[[Change[Subject, Value]], Change[Any, Value]]:
        """Declare a hook: a function of the subject, the level and the value so far.

        `of` finds the bearer, if that is neither the subject nor its `who`.
        """

        def declare(change: Change[Subject, Value]) -> Change[Any, Value]:
            add_hook(self.hooks, Hook(kind, priority, change, of), self.by_the_book.__name__)
            return change

        return declare

    def for_bearer(self, subject: Subject) -> Value:
        value = self.by_the_book(subject)
        for hook in self.hooks:
            if (who := hook.bearer(subject)) and (level := hook.kind.level(who)):
                value = hook.run(subject, level, value)
        return value

    def is_hooked_for(self, who: Combatant) -> bool:
        return any(hook.kind.level(who) for hook in self.hooks)


class Quality(Hookable[Subject, Value]):
    """Something about a combatant, such as whether they see, that effects alone can change.
    Unlike a named rule it needs no rulebook."""

    def __call__(self, subject: Subject) -> Value:
        return self.for_bearer(subject)


def quality(usual: Callable[[Subject], Value]) -> Quality[Subject, Value]:
    return Quality(usual)
