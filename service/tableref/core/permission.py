"""Options that the book forbids and a house rule allows."""

from dataclasses import replace
from typing import Any

from tableref.core.errors import Illegal
from tableref.core.play import Bar
from tableref.core.rules import NamedRule, Rulebook, Subject
from tableref.core.text import Words


def bar_to(
    allowed: NamedRule[Subject, bool], book: Rulebook[Any], subject: Subject, why: Words
) -> Bar | None:
    """What forbids something, if anything does.

    That is the switch that would allow it were it on, or else the rule that had the last word. So
    a refusal can name a house rule that the book's code knows nothing of.
    """
    ruling = allowed.ruling(book, subject)
    if ruling.value:
        return None
    for switch, _ in allowed.amendments:
        if not book.has(switch) and allowed(replace(book, on=book.on | {switch.id}), subject):
            return Bar(switch, why)
    return Bar(ruling.rule, why)


def require_allowed(
    allowed: NamedRule[Subject, bool],
    book: Rulebook[Any],
    subject: Subject,
    why: Words,
    field: str = "action",
    accepted: Words | None = None,
) -> None:
    if bar := bar_to(allowed, book, subject, why):
        raise Illegal(bar.rule, bar.why, field, accepted)
