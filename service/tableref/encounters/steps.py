"""A change or a new encounter, made ready for the store and held to an encounter's own limits."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from tableref.core.events import Json
from tableref.encounters import log
from tableref.encounters.limits import (
    require_players_part,
    require_room_for_state,
    require_room_in_log,
)
from tableref.encounters.log import Change, EntryType
from tableref.encounters.room import DAY
from tableref.encounters.state import Part, State
from tableref.encounters.stores.base import Mark, now
from tableref.settings import Settings


@dataclass(frozen=True, slots=True)
class NewlyMade:
    """A new encounter, not yet stored."""

    state: State
    entries: Sequence[bytes]
    weight: int
    at: int

    @classmethod
    def of(cls, empty: State, change: Change, settings: Settings) -> "NewlyMade":
        step = Step.of(empty, change, None, settings)
        return cls(step.state, [step.packed], step.weight, step.entry["at"])


@dataclass(frozen=True, slots=True)
class Step:
    """A change that is within an encounter's own limits."""

    state: State
    parts: dict[str, Part | None]
    entry: Json
    packed: bytes
    weight: int
    """Of the whole log."""
    by_players: Json
    """The entries and the weight that each player has added to the log."""

    @classmethod
    def of(cls, old: State, change: Change, by: str | None, settings: Settings) -> "Step":
        mark, at = Mark(old.version + 1, secrets.token_hex(8)), now()
        parts = dict(change.parts)
        if change.undoable:
            parts["undo"] = Part({"version": mark.version})
        new = old.but(parts, mark)
        revokes = change.type is EntryType.PLAYER_REMOVED  # A token can always be revoked.
        if new.size > old.size and not revokes:
            require_room_for_state(new.size)
        entry = log.entry_for(change, parts, old, new, by)
        entry |= {"at": at, "expires": expiry(at, mark.version, settings)}
        packed, added = log.pack(new.ruleset, entry)
        head: Json = old.parts["head"] if old.version else {"weight": 0}
        weight, by_players = head["weight"] + added, head.get("players", {})
        if revokes:
            by_players = {id: own for id, own in by_players.items() if id != entry["player"]["id"]}
        else:
            require_room_in_log(mark.version, weight, settings.max_log_entries)
        if by:
            entries, own = by_players.get(by, (0, 0))
            require_players_part((entries, own), mark.version, weight, settings.max_log_entries)
            by_players = by_players | {by: [entries + 1, own + added]}
        return cls(new, parts, entry, packed, weight, by_players)


def expiry(at: int, version: int, settings: Settings) -> int:
    days = settings.encounter_idle_days
    return at + round(DAY * (days if version > 1 else min(days, settings.encounter_unplayed_days)))
