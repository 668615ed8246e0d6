"""Scores made of lines. A total is always computed from its lines, so the two cannot disagree."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Generic, TypeVar

from tableref.core.keys import RollKind
from tableref.core.rules import NamedRule, Rule, Rulebook
from tableref.core.text import Words

Subject = TypeVar("Subject")


@dataclass(slots=True)
class Line:
    """One modifier. A cap's value is what it takes off, which `Score.of` works out."""

    rule: Rule
    value: int
    label: Words | None = None
    cap: int | None = None
    overridden_by: Rule | None = None

    @property
    def counted(self) -> int:
        return 0 if self.overridden_by else self.value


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


Entry = NamedRule[Subject, int | None]


class Tally(Generic[Subject]):
    """The modifiers of one kind of roll. Each is a function that gives a value, or None."""

    def __init__(self) -> None:
        self._entries: list[tuple[Entry[Subject], bool]] = []
        self._in_force = lru_cache(maxsize=64)(self._entries_of)

    def line(self, rule: Rule) -> Callable[[Callable[[Subject], int | None]], Entry[Subject]]:
        """Declare a modifier. One that belongs to a switch counts only while that is on."""
        return lambda value: self._add(NamedRule(rule, value), is_cap=False)

    def cap(self, rule: Rule) -> Callable[[Callable[[Subject], int | None]], Entry[Subject]]:
        """Declare a limit on the final score."""
        return lambda value: self._add(NamedRule(rule, value), is_cap=True)

    def lines(self, book: Rulebook[Any], subject: Subject) -> list[Line]:
        """The lines that apply, with those that a house rule overrode."""
        lines = []
        for entry, is_cap in self._in_force(book):
            if entry.amendments:
                lines += amended_lines(entry, book, subject, is_cap=is_cap)
            elif (value := entry.by_the_book(subject)) is not None:
                lines.append(Line(entry.rule, value, None, value if is_cap else None))
        return lines

    def _entries_of(self, book: Rulebook[Any]) -> list[tuple[Entry[Subject], bool]]:
        return [(entry, is_cap) for entry, is_cap in self._entries if book.has(entry.rule)]

    def _add(self, entry: Entry[Subject], *, is_cap: bool) -> Entry[Subject]:
        self._entries.append((entry, is_cap))
        self._in_force.cache_clear()
        return entry


def amended_lines(
    entry: Entry[Subject], book: Rulebook[Any], subject: Subject, *, is_cap: bool = False
) -> list[Line]:
    """One rule's line, after any that it overrides."""
    lines: list[Line] = []
    for ruling in entry.rulings(book, subject):
        if lines and not lines[-1].overridden_by:
            lines[-1].overridden_by = ruling.rule
        if ruling.value is not None:
            lines.append(Line(ruling.rule, ruling.value, cap=ruling.value if is_cap else None))
    return lines


def total(lines: Iterable[Line]) -> int:
    """The sum of some lines that hold no cap."""
    return sum(line.counted for line in lines)
