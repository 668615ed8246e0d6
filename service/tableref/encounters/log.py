"""Log entries. Each holds the parts that it changed, so the log rebuilds any version with no
rule run."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import auto
from functools import lru_cache
from typing import Any

from tableref.core.events import Json
from tableref.core.model import Choice
from tableref.core.ruleset import Ruleset
from tableref.encounters import inflating
from tableref.encounters.additions import Additions
from tableref.encounters.state import Part, Parts, State, dumps, format_of
from tableref.encounters.stored import COMBATANT, converted_entry

_MOST_SHRINKAGE = 8


class EntryType(Choice):
    """What made a version of an encounter. `ACTION` is a declaration and `ANSWER` the reply to
    its prompt; either may leave the action resolved or awaiting."""

    CREATED = auto()
    ACTION = auto()
    ANSWER = auto()
    CANCELED = auto()
    UNDONE = auto()
    CONFIGURED = auto()
    COMBATANT_ADDED = auto()
    COMBATANT_EDITED = auto()
    COMBATANT_REMOVED = auto()
    PLAYER_ADDED = auto()
    PLAYER_EDITED = auto()
    PLAYER_REMOVED = auto()


@dataclass(frozen=True, slots=True)
class Change:
    """What a command does to an encounter."""

    type: EntryType
    parts: Parts
    details: Json = field(default_factory=dict)
    """More fields for its log entry."""
    undoable: bool = False
    involved: Iterable[str] = ()
    """The combatants that it may tell of, apart from those that it changes."""


def entry_for(change: Change, parts: Parts, old: State, new: State, by: str | None) -> Json:
    changes = {
        name: _difference(old.parts.get(name), part)
        for name, part in parts.items()
        if name != "secrets"
    }
    involved = {*map(str, change.involved), *changed_combatants(changes)}
    return {
        "format": format_of(new.ruleset, parts),
        "version": new.version,
        "type": change.type.value,
        "by": by,
        "turn": new.turn,
        "changes": changes,
        "names": {id: new.members[id]["name"] for id in involved if id in new.members},
        # Who was hidden then, with the players from whom they were not.
        "hidden": {
            id: [player["id"] for player in new.players_of(id)]
            for id in new.hidden
            if id in involved
        },
        **change.details,
    }


def changed_combatants(changes: Mapping[str, Any]) -> list[str]:
    return [name.removeprefix(COMBATANT) for name in changes if name.startswith(COMBATANT)]


def _difference(old: Part | None, new: Part | None) -> Json:
    """The whole part afterwards, and the fields that differed before."""
    if old and new:
        return {
            "before": {key: was for key, was in old.items() if was != new.get(key)},
            "after": new,
        }
    return {"before": old, "after": new}


def before(entry: Json) -> dict[str, Json | None]:
    """The parts that an entry changed, as they were."""
    return {
        name: None if change["before"] is None else (change["after"] or {}) | change["before"]
        for name, change in entry["changes"].items()
    }


def pack(ruleset: Ruleset[Any, Any], entry: Json) -> tuple[bytes, int]:
    """An entry as it is stored, and its weight against the limit on a log."""
    text = dumps(converted_entry(Additions.compact, ruleset, entry))
    inflating.require_openable(text, inflating.MEMORY_BESIDE_A_FILE)
    packed = zlib.compress(text, 1)
    return packed, weight(packed, text)


def weight(packed: bytes, text: bytes) -> int:
    """A limit on this bounds both what is stored and the work of reading it all."""
    return max(len(packed), len(text) // _MOST_SHRINKAGE)


@inflating.forgetting
def unpack(ruleset: Ruleset[Any, Any], packed: bytes) -> tuple[Json, int]:
    """A stored entry, and the size of its text."""
    found = _unpack(ruleset, packed)
    if found[1] > inflating.SMALL_BYTES:
        _unpack.cache_clear()
    return found


# All of an encounter's followers read each new entry at once, and none of them changes it.
@lru_cache(maxsize=1)
def _unpack(ruleset: Ruleset[Any, Any], packed: bytes) -> tuple[Json, int]:
    text = inflating.inflated(packed)
    return parsed(ruleset, text), len(text)


def parsed(ruleset: Ruleset[Any, Any], text: bytes, memory: int = inflating.MOST_MEMORY) -> Json:
    entry, defaults = inflating.loads(text, memory), 0

    def counted(added: Additions, value: Any) -> Any:
        nonlocal defaults
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, list):
                counted(added, item)
            elif added and isinstance(item, dict):
                inflating.require_few_defaults(defaults := defaults + len(added.defaults))
                added.in_fields(counted, item)
        return value

    if len(text) > inflating.SMALL_BYTES:
        converted_entry(counted, ruleset, entry)
    return converted_entry(Additions.complete, ruleset, entry)
