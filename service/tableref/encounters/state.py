"""An encounter at one version. It is made of named parts, so that a step writes only a few.

| Part | Holds | Logged | Undone |
|---|---|---|---|
| `head` | The format, the ruleset, the expiry, the bytes booked, the log's weights | | |
| `secrets` | The seed, and the hash of each token | | |
| `players` | Who has a token, and for which combatants | yes | |
| `pending` | The action that awaits an answer | yes | cleared |
| `table` | The name, the rules, and whether the GM is asked | yes | yes |
| `roster` | The combatants' order, and which are hidden | yes | yes |
| `undo` | The version that an undo would revert | yes | yes |
| `combatant:ID` | One combatant | yes | yes |
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import orjson

from tableref.core.combatant import Combatant
from tableref.core.errors import Code, Refusal, Unknown
from tableref.core.events import Json
from tableref.core.reading import read
from tableref.core.rules import Rulebook
from tableref.core.ruleset import Ruleset
from tableref.core.text import Text
from tableref.encounters.stored import COMBATANT, FORMAT, part_additions
from tableref.encounters.stores.base import Mark, Snapshot
from tableref.rulesets import RULESETS


class Newer(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.CONFLICT, _NEWER)


class Part(dict[str, Any]):
    """JSON that never changes, kept with its text and any model that it stands for."""

    __slots__ = ("format", "model", "text")

    def __init__(self, json: Json, model: Any = None) -> None:
        super().__init__(json)
        # A copy, since orjson's bytes keep their whole buffer: 64 kB for a combatant of 1.5 kB.
        self.text = memoryview(orjson.dumps(json)).tobytes()
        self.model = model
        self.format = 0  # Not yet worked out.


Parts = Mapping[str, Part | None]


def dumps(value: object) -> bytes:
    """JSON text, in which no part is encoded a second time."""
    return orjson.dumps(value, _written, orjson.OPT_PASSTHROUGH_SUBCLASS)


def _written(value: object) -> object:
    if isinstance(value, Part):
        return orjson.Fragment(value.text)
    if isinstance(value, str):
        return str(value)
    raise TypeError(type(value))


def combatant_part(combatant: Combatant) -> Part:
    return Part(combatant.model_dump(mode="json"), combatant)


def stored_part(ruleset: Ruleset[Any, Any], name: str, part: Part) -> bytes:
    return dumps(part_additions(ruleset, name).compact(part))


def format_of(ruleset: Ruleset[Any, Any], parts: Parts) -> int:
    """The oldest format that can hold some parts."""
    newest = 1
    for name, part in parts.items():
        if part:
            if not part.format:
                part.format = FORMAT if part_additions(ruleset, name).used_by(part) else 1
            newest = max(newest, part.format)
    return newest


def opened_parts(ruleset: Ruleset[Any, Any], found: Mapping[str, Any]) -> dict[str, Part | None]:
    try:
        return {
            name: opened_part(ruleset, name, json) if json else None for name, json in found.items()
        }
    except Refusal:  # It was valid when written. Its own words may quote a hidden combatant.
        raise Newer from None


def opened_part(ruleset: Ruleset[Any, Any], name: str, json: Json) -> Part:
    """A stored part. Fields that were added since it was written take their defaults."""
    if name.startswith(COMBATANT):
        return combatant_part(read(ruleset.combatant, json))
    if name == "table":
        rules = read(ruleset.rules_model, json["rules"])
        return Part(json | {"rules": rules.model_dump(mode="json")}, ruleset.rulebook(rules))
    return Part(part_additions(ruleset, name).complete(json))


def is_undone(name: str) -> bool:
    return name in ("table", "roster", "undo") or name.startswith(COMBATANT)


@dataclass(frozen=True, eq=False)
class State:
    id: str
    ruleset: Ruleset[Any, Any]
    mark: Mark
    parts: Mapping[str, Part]
    size: int = 0

    @classmethod
    def empty(cls, id: str, ruleset: Ruleset[Any, Any]) -> "State":
        return cls(id, ruleset, Mark(0, ""), {})

    @classmethod
    def opened(cls, id: str, snapshot: Snapshot, known: "State | None") -> "State":
        if known and snapshot.mark == known.mark:
            return known
        found = {name: body and orjson.loads(body) for name, body in snapshot.parts.items()}
        head: Any = found["head"]
        if head["format"] > FORMAT:
            raise Newer
        if known is None or snapshot.whole:
            known = cls.empty(id, RULESETS[head["ruleset"]])
        return known.but(opened_parts(known.ruleset, found), snapshot.mark)

    def but(self, changed: Parts, mark: Mark | None = None) -> "State":
        parts, size = dict(self.parts), self.size
        for name, part in changed.items():
            if old := parts.pop(name, None):
                size -= len(old.text)
            if part:
                parts[name] = part
                size += len(part.text)
        return State(self.id, self.ruleset, mark or self.mark, parts, size)

    @property
    def version(self) -> int:
        return self.mark.version

    @property
    def book(self) -> Rulebook[Any]:
        book: Rulebook[Any] = self.parts["table"].model
        return book

    @property
    def order(self) -> list[str]:
        return list(self.parts["roster"]["order"])

    @property
    def hidden(self) -> list[str]:
        return list(self.parts["roster"]["hidden"])

    @property
    def players(self) -> list[Json]:
        return list(self.parts["players"]["all"])

    @property
    def pending(self) -> Part | None:
        return self.parts.get("pending")

    @cached_property
    def members(self) -> dict[str, Part]:
        return {id: self.parts[COMBATANT + id] for id in self.order}

    @cached_property
    def combatants(self) -> list[Combatant]:
        return [part.model for part in self.members.values()]

    @cached_property
    def turn(self) -> str | None:
        return self.ruleset.whose_turn(self.combatants)

    def member(self, id: str, field: str, code: Code = Code.UNKNOWN_NAME) -> Part:
        if id not in self.members:
            raise Unknown(_COMBATANT, id, self.members, field, code)
        return self.members[id]

    def players_of(self, combatant: str) -> list[Json]:
        return [player for player in self.players if combatant in player["combatants"]]


_COMBATANT = Text("combatant", "участник")
_NEWER = Text(
    "This encounter was written by a newer version of the service, and needs that version to open."
    " Nothing in it has been changed.",
    "Эта сцена записана более новой версией сервиса и откроется только в ней. Сцена не изменена.",
)
