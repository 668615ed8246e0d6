"""A ruleset: the register of its rules, actions and tables."""

from bisect import insort
from collections.abc import Callable, Hashable, Mapping, MutableMapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from hashlib import blake2b
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field, create_model

from tableref.core.action import Action, ActionKind, Timing
from tableref.core.custom.book import with_custom_rules
from tableref.core.custom.cache import BoundedCache
from tableref.core.custom.cells import ShowsLine, showing_figures
from tableref.core.custom.conditions import Conditions
from tableref.core.custom.rules import When, custom_field
from tableref.core.effects import OWN_EFFECT, Adds, EffectKind, EffectRegister, Source
from tableref.core.errors import Code, Invalid, Unknown
from tableref.core.keys import Question, Rolls
from tableref.core.moments import EFFECTS_TIMER
from tableref.core.play import C, S
from tableref.core.record import Secret, derived
from tableref.core.request import Rules
from tableref.core.resolution import Event
from tableref.core.review import Review
from tableref.core.rules import Example, LineKind, Origin, Preset, Rule, Rulebook
from tableref.core.schemas import DESCRIBED_ONLY
from tableref.core.script import GM_MODIFIER
from tableref.core.tables import Table
from tableref.core.tags import Tag
from tableref.core.tally import declared_lines
from tableref.core.text import Text, Words
from tableref.core.timers import Timer
from tableref.core.turn_order import TurnOrder

A = TypeVar("A", bound=Action)
T = TypeVar("T")


class Ruleset(Generic[C, S]):
    """Modules declare what they hold here when they are imported. A repeated id is an error."""

    def __init__(
        self, id: str, combatant: type[C], settings: type[S], when: type[When] = When
    ) -> None:
        self.id = id
        self.combatant = combatant
        self.settings = settings
        self.rules: dict[str, Rule] = {rule.id: rule for rule in (GM_MODIFIER, OWN_EFFECT)}
        self.actions: dict[str, ActionKind] = {}
        self.tables: dict[str, Table] = {}
        self.turn_order: TurnOrder[C, S] = TurnOrder()
        self.terms: dict[str, Text] = {}
        """Words for ids that answers hold and no enum lists, such as the results of rolls."""
        self.reviews: list[Review] = []
        self.effects = combatant.known_effects = EffectRegister(lambda: self.roll_names)
        self.timer(EFFECTS_TIMER)
        self.when = when
        """The conditions that a custom modifier can have."""
        self.conditions: type[Conditions] = Conditions
        self.cited: list[Rule] = []
        """Rules whose lines no named rule or effect declares, such as those of `tally.cited`."""
        self.shown_lines: dict[str, Sequence[ShowsLine]] = {}
        self._plain_books = lru_cache(maxsize=256)(self._compile)
        self._custom_books = BoundedCache[Hashable, Rulebook[S]]()

    def rulebook(self, rules: Rules | None, prefix: str = "rules.") -> Rulebook[S]:
        """The rulebook for a choice of rules. `prefix` begins the field paths of its errors."""
        if rules is None or not rules.custom:
            return self._plain_books(rules, prefix)
        # Settings are slow to hash, and seldom given.
        settings = rules.settings.model_dump_json() if "settings" in rules.model_fields_set else ""
        key = rules.preset, rules.on, rules.off, settings, rules.custom.digest
        if (book := self._custom_books.get(key)) is None:
            book = with_custom_rules(self, self._compile(rules, prefix), rules.custom, prefix)
            self._custom_books.put(key, book, rules.custom.memory + len(settings))
        return book

    @property
    def whose_turn(self) -> Callable[[Sequence[C]], str | None]:
        return self.turn_order.whose_turn

    @whose_turn.setter
    def whose_turn(self, tell: Callable[[Sequence[C]], str | None]) -> None:
        self.turn_order = replace(self.turn_order, whose_turn=tell)

    def rule(self, id: str, title: Text, page: str | None = None, *, verified: bool = True) -> Rule:
        """A rule of the book. It is not `verified` if its numbers were only recalled."""
        return self._add(Rule(id, title, Origin.BOOK, page, verified))

    def assumed(self, id: str, title: Text, *, setting: str | None = None) -> Rule:
        """A reading or default of ours, and the field of the settings that replaces it."""
        if setting and setting not in self.settings.model_fields:
            raise TypeError(f"{id} names the setting {setting}, which does not exist")
        return self._add(Rule(id, title, Origin.ASSUMED, verified=False, setting=setting))

    def house(self, id: str, title: Text, example: Example, *, switch: bool = True) -> Rule:
        """A house rule, with a request whose result it changes."""
        return self._add(Rule(id, title, Origin.HOUSE, switch=switch, example=example))

    def effect(self, id: str, rule: Rule, *adds: Adds, **details: Any) -> EffectKind:
        """Something that a combatant can bear by its id. `EffectKind` has the details."""
        kind = _register(
            self.effects.kinds, id, EffectKind(self.effects, id, rule, adds, **details)
        )
        if kind.kept_in:
            self.effects.add_source(Source(kind.kept_in, lambda left: [(kind, 1)]))
        return kind

    def tag(self, name: str, title: Words, *, asked_for: bool = False) -> str:
        return _register(self.effects.tags, name, Tag(name, title, asked_for)).name

    def timer(self, timer: Timer) -> None:
        """They run down in the order of their fields' names."""
        insort(self.effects.timers, timer, key=lambda timer: timer.field)

    def action(
        self,
        id: str,
        title: Text,
        *,
        timing: Timing,
        example: Mapping[str, Any],
        rolls: Sequence[Rolls] = (),
        questions: Sequence[Question | Sequence[Question]] = (),
    ) -> Callable[[type[A]], type[A]]:
        """Declare an action, with every roll that it may make and question that it may ask."""

        def declare(action: type[A]) -> type[A]:
            kind = ActionKind(self, id, title, action, timing, example, rolls, questions)
            _register(self.actions, id, kind)
            action.__public_name__ = kind.name
            return action

        return declare

    def table(self, table: Table) -> Table:
        return _register(self.tables, table.id, showing_figures(table, self.shown_lines))

    def find_action(self, id: str) -> ActionKind:
        if id not in self.actions:
            raise Unknown(_ACTION, id, sorted(self.actions), "kind", Code.NOT_FOUND)
        return self.actions[id]

    def find_table(self, id: str) -> Table:
        if id not in self.tables:
            raise Unknown(_TABLE, id, sorted(self.tables), "id", Code.NOT_FOUND)
        return self.tables[id]

    def line_kinds(self) -> dict[Rule, set[LineKind]]:
        """The rules that give lines, and so can be given another figure."""
        added = [
            adds.rule or kind.rule for kind in self.effects.kinds.values() for adds in kind.adds
        ]
        kinds = {rule: {LineKind.MODIFIER} for rule in (*added, *self.cited)}
        for rule, kind in declared_lines():
            if self.rules.get(rule.id) is rule and rule.origin is not Origin.GM:
                kinds.setdefault(rule, set()).add(kind)
        return kinds

    @cached_property
    def roll_titles(self) -> dict[str, Text]:
        """By their names."""
        actions = self.actions.values()
        return {name: roll.label for kind in actions for name, roll in kind.rolls.items()}

    @cached_property
    def roll_names(self) -> frozenset[str]:
        return frozenset(self.roll_titles)

    @cached_property
    def rules_model(self) -> type[Rules]:
        return create_model(
            f"{self.id.capitalize()}Rules",
            __base__=Rules,
            __doc__=Rules.__doc__,
            __module__=__name__,
            settings=(self.settings, Field(default_factory=cache(self.settings))),
            custom=(self.custom_field, ()),
        )

    @cached_property
    def custom_field(self) -> Any:
        return custom_field(self.id, self.when)

    @cached_property
    def event(self) -> type[Event]:
        combatant: Any = self.combatant
        # It holds only some fields of a combatant, already as JSON.
        part = Secret[Annotated[combatant, DESCRIBED_ONLY]]
        types = {"before": part, "after": part}
        return derived(f"{self.id.capitalize()}Event", Event, types)

    def _add(self, rule: Rule) -> Rule:
        return _register(self.rules, rule.id, rule)

    def _compile(self, rules: Rules | None, prefix: str) -> Rulebook[S]:
        rules = rules or self.rules_model()
        switches = sorted(rule.id for rule in self.rules.values() if rule.switch)
        for side, ids in (("on", rules.on), ("off", rules.off)):
            for place, id in enumerate(ids):
                field = f"{prefix}{side}[{place}]"
                if id not in self.rules:
                    raise Unknown(_SWITCH, id, switches, field)
                if side == "off" and id not in switches:
                    raise Invalid(_NO_SWITCH(id=id), field, _A_SWITCH)
                if side == "off" and id in rules.on:
                    raise Invalid(_BOTH(id=id), field, _ONE_LIST)
        on = {id for id in switches if rules.preset is Preset.HOUSE or id in rules.on}
        on -= set(rules.off)
        defaults = self.settings()
        replaced = {name for name, value in rules.settings if value != getattr(defaults, name)}
        identity = f"{self.id} {sorted(on)} {rules.settings.model_dump_json()}"
        fingerprint = blake2b(identity.encode(), digest_size=8).hexdigest()
        return Rulebook(
            rules.preset,
            frozenset(on),
            rules.settings,
            frozenset(replaced),
            fingerprint,
            self.effects,
        )


def _register(register: MutableMapping[str, T], id: str, entry: T) -> T:
    if id in register:
        raise TypeError(f"{id} is declared twice")
    register[id] = entry
    return entry


_ACTION = Text("action", "действие")
_TABLE = Text("table", "таблица")
_SWITCH = Text("house rule", "домашнее правило")
_NO_SWITCH = Text("{id} is always on.", "Правило {id} действует всегда.")
_A_SWITCH = Text("the id of a rule that is a switch", "идентификатор отключаемого правила")
_BOTH = Text("{id} is switched both on and off.", "Правило {id} и включено, и выключено.")
_ONE_LIST = Text("each id in only one of the lists", "каждое правило только в одном из списков")
