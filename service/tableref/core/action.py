"""An action is declared once. Its routes, schemas and catalogue entry are made from that."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import auto
from functools import cache, cached_property
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, get_args, get_type_hints

from pydantic import AfterValidator, create_model

from tableref.core.docstrings import english
from tableref.core.keys import Question, RollKind, Rolls
from tableref.core.model import MOST_COMBATANTS, Choice, Model, Reference, at_most, camel
from tableref.core.odds import OddsShape
from tableref.core.play import Play
from tableref.core.record import Outcome, derived
from tableref.core.request import Request
from tableref.core.resolution import Event, Resolution
from tableref.core.text import Text, Words

if TYPE_CHECKING:
    from tableref.core.ruleset import Ruleset


class Action(Model):
    """Something that a caller can declare. Whoever does it, if anyone, is its field `actor`."""

    __public_name__: ClassVar[str]
    any_own_level: ClassVar[bool] = False
    """Whether a player may state their own level, as it decides nothing about anyone else."""

    @classmethod
    def require(cls, play: Play[Any, Any], actor: Any) -> None:
        """Raise `Illegal` if the actor can take no action of this kind now, whatever its fields."""

    def resolve(self, play: Play[Any, Any]) -> Outcome:
        raise NotImplementedError

    def summary(self, play: Play[Any, Any], outcome: Any) -> Words:
        """One sentence for a chat log."""
        raise NotImplementedError

    def left_as_it_was(self, play: Play[Any, Any]) -> dict[str, object]:
        """If the action is `CutShort`, the fields of its outcome that are not false, 0 or empty."""
        return {}


class Timing(Choice):
    """When an action may be taken where turns are kept: on the actor's turn, at any time, or at
    any time but only by the GM."""

    OWN_TURN = auto()
    ANY_TIME = auto()
    GM_ONLY = auto()


@dataclass(frozen=True, eq=False)
class ActionKind:
    """One action of one ruleset, with the types that its calls take and give."""

    ruleset: "Ruleset[Any, Any]"
    id: str
    title: Text
    action: type[Action]
    timing: Timing
    example: Mapping[str, Any]
    listed_rolls: Sequence[Rolls]
    listed_questions: Sequence[Question | Sequence[Question]]

    @cached_property
    def name(self) -> str:
        """As its types begin: `GurpsShoot`."""
        return "".join(word.capitalize() for word in (self.ruleset.id, *self.id.split("-")))

    @property
    def description(self) -> str:
        return english(self.action.__doc__)

    @cached_property
    def rolls(self) -> dict[str, RollKind]:
        return _by_name([*self.listed_rolls, self.ruleset.effects.rolls])

    @cached_property
    def questions(self) -> dict[str, Question]:
        return _by_name(self.listed_questions)

    @cached_property
    def outcome(self) -> type[Outcome]:
        outcome: type[Outcome] = get_type_hints(self.action.resolve)["return"]
        return outcome

    @cached_property
    def request(self) -> type[Request]:
        combatant: Any = self.ruleset.combatant
        rules: Any = self.ruleset.rules_model
        return create_model(
            f"{self.name}Request",
            __base__=Request,
            __doc__=f"A request for the action `{self.id}`.",
            __module__=__name__,
            action=self.action,
            combatants=(Annotated[tuple[combatant, ...], at_most(MOST_COMBATANTS)], ()),
            rules=(rules | None, None),
        )

    @property
    def event(self) -> type[Event]:
        return self.ruleset.event

    @cached_property
    def resolution(self) -> type[Resolution]:
        event: Any = self.event
        combatant: Any = self.ruleset.combatant
        types = {
            "outcome": self.outcome | None,
            "events": list[event],
            "combatants": list[combatant],
        }
        return derived(f"{self.name}Resolution", Resolution, types)

    @cached_property
    def odds(self) -> OddsShape:
        return OddsShape(self.name, self.outcome)


def references(model: Model, path: str) -> list[tuple[str, str]]:
    """Every combatant's id in an action, with the path of its field."""
    found: list[tuple[str, str]] = []
    for name in _referring(type(model)):
        if value := model.__dict__[name]:
            found += _references_in(value, f"{path}.{camel(name)}")
    return found


@cache
def _referring(model: type[Model]) -> list[str]:
    """The fields that can hold a combatant's id."""
    fields = model.model_fields.items()
    return [name for name, field in fields if _refers(field.annotation, *field.metadata)]


def _refers(*kinds: object) -> bool:
    return any(
        (isinstance(kind, AfterValidator) and kind.func is Reference)
        or (isinstance(kind, type(Model)) and bool(_referring(kind)))
        or _refers(*get_args(kind))
        for kind in kinds
    )


def _references_in(value: object, path: str) -> list[tuple[str, str]]:
    if isinstance(value, Reference):
        return [(value, path)]
    if isinstance(value, tuple):
        return [
            pair for n, item in enumerate(value) for pair in _references_in(item, f"{path}[{n}]")
        ]
    return references(value, path) if isinstance(value, Model) else []


def _by_name(listed: Sequence[Any]) -> dict[str, Any]:
    by_name: dict[str, Any] = {}
    for kind in _flattened(listed):
        first = by_name.setdefault(kind.name, kind)
        if first is not kind and not _are_one_key(first, kind):
            raise TypeError(f'Two different keys are named "{kind.name}"')
    return by_name


def _are_one_key(first: RollKind | Question, second: RollKind | Question) -> bool:
    """An action that can both shoot and strike lists two rolls named `attack`."""
    if not isinstance(first, RollKind) or not isinstance(second, RollKind):
        return False
    return (first.under, first.shared) == (second.under, second.shared)


def _flattened(listed: Sequence[Any]) -> Iterator[RollKind | Question]:
    for entry in listed:
        yield from _flattened(entry) if isinstance(entry, list | tuple) else [entry]
