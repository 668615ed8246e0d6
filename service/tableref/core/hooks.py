"""Hooks: code by which an effect changes a rule, for its bearer alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tableref.core.combatant import Combatant

if TYPE_CHECKING:
    from tableref.core.effects import EffectKind

Subject = TypeVar("Subject")
Value = TypeVar("Value")

Change = Callable[[Subject, int, Value], Value]


usual_bearer: Callable[[Any], Combatant | None] = attrgetter("who")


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


@dataclass(slots=True, eq=False)
class _Hooks:
    """Those of one rule that look to the same bearer."""

    hooks: list[Hook]


class Hookable(Generic[Subject, Value]):
    """A function of one subject, whose value effects can change."""

    def __init__(self, by_the_book: Callable[[Subject], Value]) -> None:
        self.by_the_book = by_the_book
        self.hooks: list[Hook] = []
        self._by_bearer: list[tuple[Callable[[Subject], Combatant | None], _Hooks]] = []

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
            bearers = dict.fromkeys(hook.bearer for hook in self.hooks)
            self._by_bearer = [
                (one, _Hooks([hook for hook in self.hooks if hook.bearer is one]))
                for one in bearers
            ]
            return change

        return declare

    def hooks_in_force(self, subject: Subject) -> Sequence[tuple[Hook, int]]:
        """With their levels. The cost does not grow with the hooks that nobody here bears."""
        found: Sequence[tuple[Hook, int]] = ()
        for bearer, group in self._by_bearer:
            if (who := bearer(subject)) is not None and (borne := who.borne) is not None:
                if group not in borne.hooks:
                    borne.hooks[group] = borne.in_force(group.hooks)
                if more := borne.hooks[group]:
                    found = sorted((*found, *more), key=_priority) if found else more
        return found

    def for_bearer(self, subject: Subject) -> Value:
        value = self.by_the_book(subject)
        for hook, level in self.hooks_in_force(subject):
            value = hook.run(subject, level, value)
        return value

    def is_hooked_for(self, who: Combatant) -> bool:
        borne = who.borne
        return borne is not None and bool(borne.in_force(self.hooks))


def _priority(in_force: tuple[Hook, int]) -> int:
    return in_force[0].priority


class Quality(Hookable[Subject, Value]):
    """Something about a combatant, such as whether they see, that effects alone can change.
    Unlike a named rule it needs no rulebook."""

    __call__ = Hookable.for_bearer


def quality(usual: Callable[[Subject], Value]) -> Quality[Subject, Value]:
    return Quality(usual)
