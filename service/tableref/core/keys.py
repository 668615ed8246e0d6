"""Keys of rolls and prompts: a name, the combatant's id where several could roll, and a count."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from tableref.core.errors import Unknown
from tableref.core.rules import Rule
from tableref.core.text import Text


@dataclass(frozen=True, slots=True, eq=False)
class RollKind:
    """A roll that an action may make."""

    name: str
    label: Text
    rule: Rule
    under: bool = False
    """The dice are compared with the score. Otherwise the score is added to them."""
    shared: bool = False
    """Several combatants could make it, so its key says who did."""
    tags: tuple[str, ...] = ()
    """What every roll of the kind answers to, besides its name."""

    @property
    def counter(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True, eq=False)
class Question:
    """A choice that an action may put to a combatant."""

    name: str
    label: Text
    shared: bool = True

    @property
    def counter(self) -> str:
        """Apart from that of a roll with the same name."""
        return f"{self.name}?"


@dataclass(slots=True)
class Key:
    """One roll or prompt of a resolution."""

    name: str
    who: str | None
    count: int
    shared: bool
    first: bool
    """No earlier one had this name, whoever made it."""

    @property
    def stem(self) -> str:
        return f"{self.name}.{self.who}" if self.shared and self.who else self.name


@dataclass(frozen=True, slots=True)
class KeyPattern:
    """A key as a request gives it, perhaps without the combatant or the count."""

    name: str
    who: str | None
    count: int | None

    @classmethod
    def parse(
        cls,
        text: str,
        kinds: Mapping[str, RollKind] | Mapping[str, Question],
        ids: Collection[str],
        field: str,
    ) -> "KeyPattern":
        name, dot, rest = text.partition(".")
        if name not in kinds:
            raise Unknown(_KEY, text, kinds, field, if_none=_LEAVE_IT_OUT)
        shared = kinds[name].shared
        if not dot:
            return cls(name, None, None)
        # Ids may hold dots or be numbers, so a whole id is tried before a count is split off.
        if shared and rest in ids:
            return cls(name, rest, None)
        who, _, count = rest.rpartition(".")
        if re.fullmatch(r"[1-9][0-9]{0,3}", count) and (rest == count or (shared and who in ids)):
            return cls(name, who or None, int(count))
        stems = [f"{name}.{id}" for id in ids] if shared else []
        raise Unknown(_KEY, text, [name, *stems, f"{(stems or [name])[0]}.2"], field)

    def covers(self, key: Key) -> bool:
        """As a modifier's key: what is left out stands for all."""
        return self.who in (None, key.who) and self.count in (None, key.count)

    def picks(self, key: Key) -> bool:
        """As the key of given dice or an answer: what is left out stands for the first."""
        if self.who is None and self.count is None:
            return key.first
        return self.who in (None, key.who) and (self.count or 1) == key.count


_KEY = Text("key", "ключ")
_LEAVE_IT_OUT = Text(
    "leaving this out, as the action has no use for it",
    "убрать эту запись, так как действию она не нужна",
)


Rolls: TypeAlias = "RollKind | Sequence[Rolls]"
"""A list within a list stays live, so that a later module can add a roll to it."""
