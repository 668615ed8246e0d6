"""Reads and changes stored encounters. Any number of processes may do so at once."""

import asyncio
import random
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from cachetools import LRUCache

from tableref.core.errors import Code, Refusal
from tableref.core.events import Json
from tableref.core.text import Text
from tableref.encounters import log
from tableref.encounters.access import Ticket, Viewer, identify
from tableref.encounters.history import History
from tableref.encounters.limits import require_room_for_state, require_room_in_log
from tableref.encounters.log import Change, EntryType
from tableref.encounters.state import Part, State, format_of, stored_part
from tableref.encounters.stores.base import Commit, Mark, Missing, Snapshot, Store, Unavailable
from tableref.settings import Settings

MOST_ATTEMPTS = 200
_CACHED_BYTES = 2 * 1024 * 1024
"""Of JSON text. The objects made from it take about ten times as much."""
_MOST_CACHED = 128
_DAY = 86_400_000


@dataclass(frozen=True, slots=True)
class Seen:
    """An encounter, and who is looking at it."""

    state: State
    viewer: Viewer


@dataclass(frozen=True, slots=True)
class Written(Seen):
    """A version that a call made, with its log entry."""

    entry: Json


Command = Callable[[State, Viewer], Change | Awaitable[Change]]


@dataclass(slots=True)
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0
    faults: int = 0


@dataclass(slots=True)
class _Cached:
    state: State
    contested: bool
    """Another process made the last change that was seen, so this is likely out of date."""


class Repository:
    """The states that it caches are only guesses: the store checks each before it counts."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.history = History(store)
        self.settings = settings
        self._cache: LRUCache[str, _Cached] = LRUCache(_CACHED_BYTES, getsizeof=_weight)
        self._queues: dict[str, _Queue] = {}

    async def read(self, ticket: Ticket) -> Seen:
        state, _ = await self._load(ticket.id, None)
        return Seen(state, identify(state, ticket))

    async def create(self, empty: State, change: Change) -> State:
        state, _, commit = self._prepared(empty, change, None)
        await self._insert(state, [commit.entry])
        return state

    async def adopt(self, state: State, entries: Sequence[bytes], weight: int) -> State:
        """Store an encounter that comes with its log."""
        mark = Mark(len(entries), secrets.token_hex(8))
        state = state.but({"head": self._head(state, _now(), weight)}, mark)
        await self._insert(state, entries)
        return state

    async def write(
        self,
        ticket: Ticket,
        command: Command,
        expected: int | None,
        fingerprint: str,
    ) -> Written:
        """Run a command on the newest version, and again if another process gets in first."""
        async with self._in_turn(ticket.id):
            cached = self._cache.get(ticket.id)
            guessed = cached is not None and not cached.contested
            state, receipt = (
                (cached.state, None)
                if cached and guessed
                else await self._load(ticket.id, ticket.key)
            )
            for attempt in range(MOST_ATTEMPTS):
                try:
                    viewer = identify(state, ticket)
                    if receipt:
                        return await self._replayed(state, viewer, receipt, fingerprint)
                    require_version(state, expected)
                    change = command(state, viewer)
                    if not isinstance(change, Change):
                        change = await change
                    new, entry, commit = self._prepared(
                        state, change, viewer.id, ticket.key, fingerprint
                    )
                except Refusal as refusal:
                    if not guessed or isinstance(refusal, Unavailable):
                        raise
                    state, receipt = await self._load(ticket.id, ticket.key)
                else:
                    found = await self.store.commit(ticket.id, commit)
                    if found is None:
                        self._remember(new)
                        return Written(new, identify(new, ticket), entry)
                    state, receipt = self._opened(ticket.id, found, state), found.receipt
                    if attempt > 2:  # Falls out of step with the process that keeps winning.
                        await asyncio.sleep(random.uniform(0, 0.005))
                        state, receipt = await self._load(ticket.id, ticket.key)
                guessed = False
        busy = Refusal(Code.BUSY, _CONTESTED)
        busy.retry_after = 1
        raise busy

    async def delete(self, state: State) -> None:
        await self.store.delete(state.id)
        self._cache.pop(state.id, None)

    def _prepared(
        self,
        old: State,
        change: Change,
        by: str | None,
        key: str | None = None,
        fingerprint: str = "",
    ) -> tuple[State, Json, Commit]:
        mark, now = Mark(old.version + 1, secrets.token_hex(8)), _now()
        parts = dict(change.parts)
        if change.undoable:
            parts["undo"] = Part({"version": mark.version})
        new = old.but(parts, mark)
        entry = log.entry_for(change, parts, old, new, by)
        entry |= {"at": now, "expires": self._expiry(now)}
        packed, weight = log.pack(new.ruleset, entry)
        weight += old.parts["head"]["weight"] if old.version else 0
        if change.type is not EntryType.PLAYER_REMOVED:  # A token can always be revoked.
            require_room_in_log(mark.version, weight, self.settings.max_log_entries)
            if new.size > old.size:
                require_room_for_state(new.size)
        parts["head"] = head = self._head(new, now, weight)
        commit = Commit(
            onto=old.mark,
            stamp=mark.stamp,
            parts={
                name: stored_part(new.ruleset, name, part) if part else None
                for name, part in parts.items()
            },
            entry=packed,
            expires=head["expires"],
            key=key,
            receipt=f"{mark.version} {fingerprint}",
        )
        return new.but({"head": head}), entry, commit

    def _head(self, state: State, now: int, weight: int) -> Part:
        head = {"format": format_of(state.ruleset, state.parts), "ruleset": state.ruleset.id}
        return Part(head | {"at": now, "expires": self._expiry(now), "weight": weight})

    def _expiry(self, now: int) -> int:
        return now + round(self.settings.encounter_idle_days * _DAY)

    async def _insert(self, state: State, entries: Sequence[bytes]) -> None:
        parts = {name: stored_part(state.ruleset, name, part) for name, part in state.parts.items()}
        expires = state.parts["head"]["expires"]
        await self.store.create(state.id, state.mark.stamp, parts, entries, expires)
        self._remember(state)

    async def _replayed(
        self, state: State, viewer: Viewer, receipt: str, fingerprint: str
    ) -> Written:
        """The first answer is made again from the log, so none has to be stored."""
        written, first = receipt.split(" ")
        if first != fingerprint:
            raise Refusal(Code.IDEMPOTENCY_KEY_REUSED, _KEY_REUSED, accepted=_NEW_KEY)
        version = int(written)
        entry = await self.history.entry(state, version)
        parts = await self.history.parts_at(state, version)
        parts["head"] = Part(state.parts["head"] | {"expires": entry["expires"]})
        then = state.but(parts, Mark(version, ""))
        if since := viewer.hidden_in(state).intersection(then.order).difference(then.hidden):
            roster = then.parts["roster"] | {"hidden": [*then.hidden, *sorted(since)]}
            then = then.but({"roster": Part(roster)})
        return Written(then, viewer, entry)

    async def _load(self, id: str, key: str | None) -> tuple[State, str | None]:
        known = cached.state if (cached := self._cache.get(id)) else None
        try:
            found = await self.store.load(id, known.mark if known else None, key)
        except Missing:
            self._cache.pop(id, None)
            raise
        return self._opened(id, found, known), found.receipt

    def _opened(self, id: str, found: Snapshot, known: State | None) -> State:
        state = State.opened(id, found, known)
        cached = self._cache.get(id)
        if cached is None or cached.state is known or cached.state.version < state.version:
            self._remember(state, contested=known is not None and state is not known)
        return state

    def _remember(self, state: State, *, contested: bool | None = None) -> None:
        old = self._cache.pop(state.id, None)
        if contested is None:
            contested = old is not None and old.contested
        self._cache[state.id] = _Cached(state, contested)

    @asynccontextmanager
    async def _in_turn(self, id: str) -> AsyncIterator[None]:
        """The writers of one process take turns, and all give up when the store fails one."""
        queue = self._queues.setdefault(id, _Queue())
        faults = queue.faults
        queue.length += 1
        try:
            async with queue.lock:
                if queue.faults != faults:
                    raise Unavailable
                try:
                    yield
                except Unavailable:
                    queue.faults += 1
                    raise
        finally:
            queue.length -= 1
            if not queue.length:
                del self._queues[id]


def _weight(cached: _Cached) -> int:
    """An even share at least, to bound the entries. The very largest state fits by itself."""
    return min(max(cached.state.size, _CACHED_BYTES // _MOST_CACHED), _CACHED_BYTES)


def require_version(state: State, expected: int | None) -> None:
    if expected is not None and expected != state.version:
        raise Refusal(
            Code.STALE_VERSION,
            _STALE(expected=expected, version=state.version),
            field="expectedVersion",
            accepted=str(state.version),
        )


def _now() -> int:
    return time.time_ns() // 1_000_000


_STALE = Text(
    "The encounter is at version {version}, not {expected}.",
    "Версия сцены — {version}, а не {expected}.",
)
_CONTESTED = Text(
    "Too many changes are being made to this encounter at once.",
    "В эту сцену одновременно вносится слишком много изменений.",
)
_KEY_REUSED = Text(
    "This idempotency key was used for a different request.",
    "Этот ключ идемпотентности уже использован для другого запроса.",
)
_NEW_KEY = Text("a new key for each new request", "новый ключ для каждого нового запроса")
