"""A sentence with "?" for each number that tells of a hidden combatant, or that does not say whom
it tells of."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tableref.core.changes import Confidential
from tableref.core.text import UNTOLD, Phrase, Text

_NUMBER = r"((?<!\w)[-+−]?\d+(?:[-+−.,/dx\d]*\d|d\b)?)"
"""With its sign, its decimals, or the rest of its dice."""

Mask = Callable[[str], str]


@dataclass(frozen=True, slots=True)
class Veil:
    hidden: Collection[str]
    """Their ids and their names."""
    roles: Mapping[str, str]
    """The action's fields that name a combatant, such as `target`."""
    mask: Mask

    def hides(self, step: Phrase, who: str | None) -> bool:
        """Whether a step tells of someone hidden by being there. One that says nothing of whom it
        tells may."""
        marks = step.text.marks
        if who is None and not marks:
            return True
        return self._is_hidden(marks.get("", ()), step)

    def over(self, value: Any) -> Any:
        if isinstance(value, Confidential):
            return self.over(value.otherwise)
        if isinstance(value, Phrase):
            blanks = {name: self._blank(name, value) for name in value.blanks}
            return Phrase(value.text, blanks)
        if isinstance(value, list | tuple):
            return [self.over(item) for item in value]
        if isinstance(value, str):
            return self.mask(value)
        return value if isinstance(value, Text) else UNTOLD

    def _blank(self, name: str, phrase: Phrase) -> object:
        value, marks = phrase.blanks[name], phrase.text.marks
        if name not in marks:
            return self.over(value)
        return UNTOLD if self._is_hidden(marks[name], phrase) else value

    def _is_hidden(self, roles: Iterable[str], phrase: Phrase) -> bool:
        """A role that nobody fills could be anyone's."""
        who: list[object] = []
        for role in roles:
            named = phrase.blanks.get(role) or self.roles.get(role)
            who += named if isinstance(named, list) else [named]
        return any(not isinstance(one, str) or one in self.hidden for one in who)


def has_marks(value: object) -> bool:
    if isinstance(value, Phrase):
        return bool(value.text.marks) or any(map(has_marks, value.blanks.values()))
    return isinstance(value, list | tuple) and any(map(has_marks, value))


def masking(names: Iterable[str]) -> Mask:
    """Catches a number that reached a text already written out. Names keep their digits."""
    return _masking(frozenset(name for name in names if re.search(r"\d", name)))


@lru_cache(maxsize=1)
def _masking(names: frozenset[str]) -> Mask:
    kept = sorted(names, key=len, reverse=True)
    pattern = re.compile("|".join([*(rf"{re.escape(n)}(?!\d)" for n in kept), _NUMBER]))
    return lambda text: pattern.sub(lambda found: "?" if found[1] else found[0], text)
