"""Scores made of lines. A total is always computed from its lines, so the two cannot disagree."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, TypeVar

from tableref.core.combatant import Combatant
from tableref.core.custom.figures import CustomFigure, figure_for
from tableref.core.keys import RollKind
from tableref.core.rules import LineKind, NamedRule, Rule, Rulebook, Ruling
from tableref.core.text import Text, Words

Subject = TypeVar("Subject")


@dataclass(slots=True, unsafe_hash=True)
class Line:
    """One modifier. A cap's value is what it takes off, which `Score.of` works out."""

    rule: Rule
    value: int
    label: Words | None = field(default=None, hash=False)
    cap: int | None = None
    overridden_by: Rule | None = None

    @property
    def counted(self) -> int:
        return 0 if self.overridden_by else self.value

    def is_of(self, rule: Rule) -> bool:
        """Whether it is that rule's line, or a table's figure for it."""
        return self.rule is rule or self.rule.replaces is rule


@dataclass(slots=True)
class Score:
    """A base and its modifiers, ready for one roll."""

    kind: RollKind
    who: str | None
    base: int
    label: Words | None
    lines: list[Line]
    total: int

    @classmethod
    def of(
        cls, kind: RollKind, who: str | None, base: int, label: Words | None, lines: Iterable[Line]
    ) -> "Score":
        """Add up the lines, then apply the caps."""
        ordered, caps, total = [], [], base
        for line in lines:
            if line.cap is None:
                ordered.append(line)
                total += line.counted
            else:
                caps.append((line, line.cap))
        for line, cap in caps:
            ordered.append(replace(line, value=min(0, cap - total)))
            total += ordered[-1].counted
        return cls(kind, who, base, label, ordered, total)

    def plus(self, *lines: Line) -> "Score":
        return Score.of(self.kind, self.who, self.base, self.label, [*self.lines, *lines])

    def without(self, rule: Rule) -> "Score":
        lines = [line for line in self.lines if not line.is_of(rule)]
        return Score.of(self.kind, self.who, self.base, self.label, lines)


Entry = NamedRule[Subject, int | None]

_CAP = LineKind.CAP
_GIVING_LINES: dict[Entry[Any], tuple[Rule, ...]] = {}


def gives_lines(entry: Entry[Any], *citing: Rule, is_cap: bool = False) -> None:
    """Declare that a named rule's value is a line, so that a table can give it another figure.
    Name the rules that the line cites, if it is not the entry's own."""
    entry.line_kind = LineKind.CAP if is_cap else LineKind.MODIFIER
    _GIVING_LINES[entry] = citing or (entry.rule,)


def declared_lines() -> Iterable[tuple[Rule, LineKind]]:
    """Those of every ruleset."""
    for entry, citing in _GIVING_LINES.items():
        for rule in (*citing, *(house for house, _ in entry.amendments)):
            yield rule, entry.line_kind or LineKind.MODIFIER


class Tally(Generic[Subject]):
    """The modifiers of one kind of roll. Each is a function that gives a value, or None."""

    def __init__(self) -> None:
        self._entries: list[Entry[Subject]] = []
        self._edition = object()
        """Its key among what a rulebook has worked out. It changes with the entries."""

    def line(self, rule: Rule) -> Callable[[Callable[[Subject], int | None]], Entry[Subject]]:
        """Declare a modifier. One that belongs to a switch counts only while that is on."""
        return lambda value: self._add(NamedRule(rule, value), is_cap=False)

    def cap(self, rule: Rule) -> Callable[[Callable[[Subject], int | None]], Entry[Subject]]:
        """Declare a limit on the final score."""
        return lambda value: self._add(NamedRule(rule, value), is_cap=True)

    def lines(self, book: Rulebook[Any], subject: Subject) -> list[Line]:
        """The lines that apply, with those that a house rule overrode."""
        lines = []
        if (in_force := book.worked_out.get(self._edition)) is None:
            in_force = book.worked_out[self._edition] = self._entries_of(book)
        for unchanged, entry in in_force:
            if unchanged and not (entry.hooks and entry.hooks_in_force(subject)):
                if (value := unchanged(subject)) is not None:
                    cap = value if entry.line_kind is _CAP else None
                    lines.append(Line(entry.rule, value, None, cap))
            else:
                lines += _changeable_lines(entry, book, subject)
        return with_figures(book.figures, lines) if book.figures and lines else lines

    def _entries_of(self, book: Rulebook[Any]) -> list[tuple[Any, Entry[Subject]]]:
        """One that a house rule or custom rows may change comes without its function."""
        return [
            (None if _may_change(entry, book) else entry.by_the_book, entry)
            for entry in self._entries
            if book.has(entry.rule)
        ]

    def _add(self, entry: Entry[Subject], *, is_cap: bool) -> Entry[Subject]:
        self._entries.append(entry)
        self._edition = object()
        gives_lines(entry, is_cap=is_cap)
        return entry


def _may_change(entry: Entry[Any], book: Rulebook[Any]) -> bool:
    amended = any(book.has(rule) for rule, _ in entry.amendments)
    return amended or any(id in book.custom_tables for id in entry.tables)


def _changeable_lines(entry: Entry[Subject], book: Rulebook[Any], subject: Subject) -> list[Line]:
    """As `amended_lines`, but quick for what is usual: that nothing changes the value after all."""
    custom = entry.custom_rows(book, subject) if entry.custom_rows and book.custom_tables else None
    value = custom.value if custom else entry.by_the_book(subject)
    later = (entry.amendments or entry.hooks) and entry.changed_from(value, book, subject)
    if value is None and not later:
        return []
    rule, is_cap = custom.rule if custom else entry.rule, entry.line_kind is _CAP
    if book.figures and (later or entry.rule in book.figures):
        return amended_lines(entry, book, subject, is_cap=is_cap)
    if later or value is None:
        return _lines_of([Ruling(rule, value), *(later or ())], is_cap=is_cap)
    return [Line(rule, value, None, value if is_cap else None)]


def with_figures(
    figures: Mapping[Rule, Sequence[CustomFigure]], lines: Iterable[Line]
) -> list[Line]:
    """Puts a table's figures on the lines that do not have them yet."""
    changed = []
    for line in lines:
        changed.append(line)
        if line.rule in figures and not line.overridden_by:
            is_cap = line.cap is not None
            old = line.value if line.cap is None else line.cap
            if figure := figure_for(figures[line.rule], old, is_cap=is_cap):
                changed[-1] = replace(line, overridden_by=figure.rule)
                if (value := figure.in_place_of(old, is_cap=is_cap)) is not None:
                    changed.append(Line(figure.rule, value, None, value if is_cap else None))
    return changed


def amended_lines(
    entry: Entry[Subject], book: Rulebook[Any], subject: Subject, *, is_cap: bool = False
) -> list[Line]:
    """One rule's line, after any that it overrides. An effect changes a line and adds its own
    name to the label, but the line is still the rule's."""
    return _lines_of(entry.rulings(book, subject), is_cap=is_cap)


def _lines_of(rulings: list[Ruling[int | None]], *, is_cap: bool) -> list[Line]:
    lines: list[Line] = []
    own = rulings[0].rule
    for ruling in rulings:
        rule, label = ruling.rule, None
        if ruling.borne:
            lines = [line for line in lines if line.overridden_by]
            rule, label = own, _WITH_EFFECT(rule=own.title, effect=rule.title)
        else:
            own = rule
            if lines and not lines[-1].overridden_by:
                lines[-1].overridden_by = rule
        if ruling.value is not None:
            lines.append(Line(rule, ruling.value, label, ruling.value if is_cap else None))
    return lines


class Figure(NamedTuple):
    """What a `NamedModifier` comes to by the book, and for whom."""

    who: Any
    value: int | None


class NamedModifier(NamedRule[Figure, int | None]):
    """One modifier outside any `Tally`. Its rule works the value out where it is used, and the
    name lets a house rule or an effect change it."""

    def __init__(self, rule: Rule, label: Text | None = None, *, shows_zero: bool = False) -> None:
        def figure(given: Figure) -> int | None:
            return given.value if given.value or shows_zero else None

        super().__init__(rule, figure)
        self.label = label
        self._shows_zero = shows_zero
        gives_lines(self)

    def lines(
        self,
        book: Rulebook[Any],
        who: Combatant | None,
        value: int | None,
        label: Words | None = None,
        rule: Rule | None = None,
    ) -> list[Line]:
        """Its line, if it has one. `rule` is what that cites, where a house rule brought it in."""
        figured = book.figures and (rule or self.rule) in book.figures
        if not (self.amendments or self.hooks or figured):
            if value is None or not (value or self._shows_zero):
                return []
            return [Line(rule or self.rule, value, label or self.label)]
        lines = _lines_of(self.rulings(book, Figure(who, value), rule), is_cap=False)
        if lines and lines[0].rule is self.rule:
            lines[0].rule, lines[0].label = rule or self.rule, lines[0].label or label or self.label
        return lines


def cited(rule: Rule) -> Line:
    """A line that adds nothing, to show which rule allows the roll."""
    return Line(rule, 0)


def total(lines: Iterable[Line]) -> int:
    """The sum of some lines that hold no cap."""
    return sum(line.counted for line in lines)


_WITH_EFFECT = Text("{rule} ({effect})", "{rule} ({effect})")
