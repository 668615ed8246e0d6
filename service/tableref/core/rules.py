"""Rules by name, the house rules that amend them, and the rulebook that says which are on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tableref.core.custom.figures import CustomFigure, figure_for
from tableref.core.hooks import Hookable
from tableref.core.model import Choice, Model
from tableref.core.text import Text

if TYPE_CHECKING:
    from tableref.core.custom.book import CustomBook
    from tableref.core.effects import EffectRegister

S = TypeVar("S", bound=Model)
Subject = TypeVar("Subject")
Value = TypeVar("Value")


class Origin(Choice):
    """Where a rule or number comes from: the book, a house rule, a default of ours where the
    book is silent, or the GM, who gave it in this request."""

    BOOK = auto()
    HOUSE = auto()
    ASSUMED = auto()
    GM = auto()


class Preset(Choice):
    """A starting point for the switches: every house rule on, or every one off."""

    HOUSE = auto()
    """ru: Домашние"""
    BOOK = auto()
    """ru: По книге"""


@dataclass(frozen=True, slots=True)
class Example:
    """A request that runs as it is."""

    kind: str
    request: Mapping[str, Any]


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    """An entry of the rule catalogue. Its id is public."""

    id: str
    title: Text
    origin: Origin
    page: str | None = None
    verified: bool = True
    switch: bool = False
    setting: str | None = None
    example: Example | None = None
    replaces: "Rule | None" = None
    """For a custom rule, the one whose lines it gives another figure."""


class LineKind(Enum):
    MODIFIER = auto()
    CAP = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Rulebook(Generic[S]):
    """The switches and settings in force."""

    preset: Preset
    on: frozenset[str]
    settings: S
    replaced: frozenset[str]
    fingerprint: str
    effects: "EffectRegister"
    custom_tables: Mapping[str, Any] = field(default_factory=dict)
    """By a table's id, what it made of the rows that a custom rule gave it."""
    figures: Mapping[Rule, Sequence[CustomFigure]] = field(default_factory=dict)
    custom: "CustomBook | None" = None
    custom_ids: tuple[str, ...] = ()
    worked_out: dict[object, Any] = field(default_factory=dict, init=False)
    """What others derive from it. Kept here, it goes when the rulebook does."""

    def has(self, rule: Rule) -> bool:
        return not rule.switch or rule.id in self.on

    def origin(self, rule: Rule) -> Origin:
        """A default that the request replaced is no longer ours."""
        return Origin.GM if rule.setting in self.replaced else rule.origin

    def figure(self, rule: Rule, value: int, *, is_cap: bool = False) -> "Ruling[int | None]":
        """For a table that shows a line's value: that, or the figure in its place."""
        if figure := figure_for(self.figures.get(rule, ()), value, is_cap=is_cap):
            return Ruling(figure.rule, figure.in_place_of(value, is_cap=is_cap))
        return Ruling(rule, value)


@dataclass(slots=True)
class Ruling(Generic[Value]):
    """A value, and the rule that had the last word on it."""

    rule: Rule
    value: Value
    borne: bool = False
    """Whether that rule is an effect's."""


class NamedRule(Hookable[Subject, Value]):
    """A book rule that effects and house rules can change without the book's code knowing of them.
    House rules have the last word."""

    def __init__(self, rule: Rule, by_the_book: Callable[[Subject], Value]) -> None:
        super().__init__(by_the_book)
        self.rule = rule
        self.amendments: list[tuple[Rule, Callable[[Subject, Value], Value]]] = []
        self.custom_rows: Callable[[Rulebook[Any], Subject], Ruling[Value] | None] | None = None
        """What a custom rule's rows put in place of the book's value, if it reads a table."""
        self.tables: tuple[str, ...] = ()
        """The ids of those that it reads."""
        self.line_kind: LineKind | None = None
        """Set if its value is a line, for which a custom rule can give another figure."""

    def __call__(self, book: Rulebook[Any], subject: Subject) -> Value:
        if book.custom and (self.custom_rows or self.line_kind):
            return self.rulings(book, subject)[-1].value
        value = self.for_bearer(subject) if self.hooks else self.by_the_book(subject)
        for rule, amend in self.amendments:
            if book.has(rule):
                value = amend(subject, value)
        return value

    def ruling(self, book: Rulebook[Any], subject: Subject) -> Ruling[Value]:
        if book.custom and (self.custom_rows or self.line_kind):
            return self.rulings(book, subject)[-1]
        value = self.by_the_book(subject)
        later = (self.amendments or self.hooks) and self.changed_from(value, book, subject)
        return later[-1] if later else Ruling(self.rule, value)

    def rulings(
        self, book: Rulebook[Any], subject: Subject, cited: Rule | None = None
    ) -> list[Ruling[Value]]:
        """The book's value, then that of each effect, amendment and figure that changed it.
        `cited` is what its line cites, if not its own rule."""
        custom = (
            self.custom_rows(book, subject) if self.custom_rows and book.custom_tables else None
        )
        first = custom or Ruling(self.rule, self.by_the_book(subject))
        rulings = [first, *self.changed_from(first.value, book, subject)]
        if not (book.figures and self.line_kind):
            return rulings
        # A figure for the book's line passes over what a house rule would make of it.
        of_the_book = [one for one in rulings if one is first or one.borne]
        if figure := self._figure(book, cited or self.rule, of_the_book[-1].value):
            return [*of_the_book, figure]
        last = rulings[-1]
        if last is not of_the_book[-1] and (figure := self._figure(book, last.rule, last.value)):
            rulings.append(figure)
        return rulings

    def before_effects(self, book: Rulebook[Any], subject: Subject) -> Value:
        """The book's value or the table's figure for it, for a rule that works from that."""
        value = self.by_the_book(subject)
        figure = self._figure(book, self.rule, value) if book.figures else None
        return figure.value if figure else value

    def _figure(self, book: Rulebook[Any], rule: Rule, value: Any) -> Ruling[Any] | None:
        if value is None or rule not in book.figures:
            return None
        figure = book.figure(rule, value, is_cap=self.line_kind is LineKind.CAP)
        return None if figure.rule is rule else figure

    def changed_from(
        self, value: Value, book: Rulebook[Any], subject: Subject
    ) -> list[Ruling[Value]]:
        """What each effect and amendment that changes the book's `value` makes of it."""
        rulings = []
        for hook, level in self.hooks_in_force(subject) if self.hooks else ():
            was, value = value, hook.run(subject, level, value)
            if value != was:
                rulings.append(Ruling(hook.kind.rule, value, borne=True))
        for rule, amended in self.amendments:
            if rule.id in book.on or not rule.switch:
                was, value = value, amended(subject, value)
                if value != was:
                    rulings.append(Ruling(rule, value))
        return rulings

    def amended(
        self, rule: Rule, *, after: Rule | None = None
    ) -> Callable[[Callable[[Subject, Value], Value]], Callable[[Subject, Value], Value]]:
        """Declare an amendment: a function of the subject and the value so far.

        A second amendment must name the one that it comes `after`, so that their order is chosen.
        """
        last = self.amendments[-1][0] if self.amendments else None
        if after is not last:
            found = last and last.id
            raise TypeError(f"{rule.id} amends {self.rule.id}, and must come after {found}")

        def declare(amend: Callable[[Subject, Value], Value]) -> Callable[[Subject, Value], Value]:
            self.amendments.append((rule, amend))
            return amend

        return declare


def named(rule: Rule) -> Callable[[Callable[[Subject], Value]], NamedRule[Subject, Value]]:
    """Make a function of one subject into a rule that can be amended or hooked into."""
    return lambda by_the_book: NamedRule(rule, by_the_book)
