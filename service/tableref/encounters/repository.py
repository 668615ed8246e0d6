"""Reads and changes stored encounters. Any number of processes may do so at once."""

import asyncio
import random
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from cachetools import LRUCache

from tableref.core.errors import Code, Refusal
from tableref.core.events import Json
from tableref.core.text import Text
from tableref.encounters.access import Ticket, Viewer, identify
from tableref.encounters.history import History
from tableref.encounters.limits import (
    stored_size,
)
from tableref.encounters.log import Change, EntryType
from tableref.encounters.room import Need, Room
from tableref.encounters.state import Part, State, format_of, stored_part
from tableref.encounters.steps import NewlyMade, Step, expiry
from tableref.encounters.stores.base import Commit, Mark, Missing, Snapshot, Store, Unavailable
from tableref.settings import Settings

MOST_ATTEMPTS = 200
_CACHED_BYTES = 2 * 1024 * 1024
"""Of JSON text. The objects made from it take about ten times as much."""
_MOST_CACHED = 128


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
Pay = Callable[[int], Awaitable[None]]
"""Charges the caller for so many stored bytes, or refuses."""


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
        self.room = Room(store, settings)
        self._cache: LRUCache[str, _Cached] = LRUCache(_CACHED_BYTES, getsizeof=_weight)
        self._queues: dict[str, _Queue] = {}

    async def read(self, ticket: Ticket) -> Seen:
        state, _ = await self._load(ticket.id, None)
        return Seen(state, identify(state, ticket))

    def cached_size(self, id: str) -> int | None:
        cached = self._cache.get(id)
        return cached.state.size if cached else None

    async def find(self, id: str) -> State:
        """With no token asked for."""
        return (await self._load(id, None))[0]

    async def create(
        self, new: NewlyMade, client: str, pay: Pay, *, resendable: bool = False
    ) -> State | None:
        """None if its id is taken. Unless the call is `resendable`, nobody could find an encounter
        whose answer was lost, so that is deleted."""
        at, mark = new.at, Mark(len(new.entries), secrets.token_hex(8))
        id, expires = new.state.id, expiry(at, mark.version, self.settings)
        size = stored_size(new.state.size, mark.version, new.weight)
        await pay(size)
        booked = await self.room.book_new(id, client, size, expires)
        head = _head(new.state, at, expires, new.weight, booked) | new.state.parts.get("head", {})
        state = new.state.but({"head": Part(head)}, mark)
        parts = {name: stored_part(state.ruleset, name, part) for name, part in state.parts.items()}
        try:
            if not await self.store.create(id, mark.stamp, parts, new.entries, expires):
                return None
        except BaseException:
            self.room.clear_up(id, delete=not resendable)
            raise
        if resendable:
            self.room.confirm(id, client)
        self._remember(state)
        return state

    async def write(
        self,
        ticket: Ticket,
        command: Command,
        expected: int | None,
        fingerprint: str,
        pay: Pay,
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
            paid = False
            for attempt in range(MOST_ATTEMPTS):
                try:
                    viewer = identify(state, ticket)
                    if receipt:
                        return await self._replayed(state, viewer, receipt, fingerprint)
                    require_version(state, expected)
                    change = command(state, viewer)
                    if not isinstance(change, Change):
                        change = await change
                    step = Step.of(state, change, viewer.id, self.settings)
                    new, commit = await self._booked(state, step, ticket.key, fingerprint)
                    if not paid and not commit.urgent:
                        await pay(_size(new) - _size(state))
                        paid = True
                except Refusal as refusal:
                    if not guessed or isinstance(refusal, Unavailable):
                        raise
                    state, receipt = await self._load(ticket.id, ticket.key)
                else:
                    found = await self.store.commit(ticket.id, commit)
                    if found is None:
                        self._remember(new)
                        return Written(new, identify(new, ticket), step.entry)
                    state, receipt = self._opened(ticket.id, found, state), found.receipt
                    if attempt > 2:  # Falls out of step with the process that keeps winning.
                        await asyncio.sleep(random.uniform(0, 0.005))
                        state, receipt = await self._load(ticket.id, ticket.key)
                guessed = False
        busy = Refusal(Code.BUSY, _CONTESTED)
        busy.retry_after = 1
        raise busy

    async def delete(self, state: State) -> None:
        await self.room.delete(state.id)
        self._cache.pop(state.id, None)

    async def _booked(
        self, old: State, step: Step, key: str | None, fingerprint: str
    ) -> tuple[State, Commit]:
        new, entry = step.state, step.entry
        urgent = entry["type"] == EntryType.PLAYER_REMOVED
        booked = await self.room.book_step(
            new.id,
            old.parts["head"].get("booked"),
            _size(old),
            stored_size(new.size, new.version, step.weight),
            None if urgent else Need.PLAYER if entry["by"] else Need.GM,
        )
        head = _head(new, entry["at"], entry["expires"], step.weight, booked)
        parts = step.parts | {"head": Part(head | {"players": step.by_players})}
        commit = Commit(
            onto=old.mark,
            stamp=new.mark.stamp,
            parts={
                name: stored_part(new.ruleset, name, part) if part else None
                for name, part in parts.items()
            },
            entry=step.packed,
            expires=entry["expires"],
            key=key,
            receipt=f"{new.version} {fingerprint}",
            urgent=urgent,
        )
        return new.but({"head": parts["head"]}), commit

    async def as_written(self, state: State, version: int) -> tuple[State, Json]:
        """An earlier version, and its log entry."""
        parts = await self.history.parts_at(state, version)
        entry = await self.history.entry(state, version)
        parts["head"] = Part(state.parts["head"] | {"expires": entry["expires"]})
        [stamp] = await self.store.stamps(state.id, version - 1, version)
        return state.but(parts, Mark(version, stamp)), entry

    async def _replayed(
        self, state: State, viewer: Viewer, receipt: str, fingerprint: str
    ) -> Written:
        """The first answer is made again from the log, so none has to be stored."""
        written, first = receipt.split(" ")
        if first != fingerprint:
            raise key_reused()
        then, entry = await self.as_written(state, int(written))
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
    custom = cached.state.book.custom  # As objects, these take far more than ten times their text.
    size = cached.state.size + (custom.given.memory // 10 if custom else 0)
    return min(max(size, _CACHED_BYTES // _MOST_CACHED), _CACHED_BYTES)


def key_reused() -> Refusal:
    return Refusal(Code.IDEMPOTENCY_KEY_REUSED, _KEY_REUSED, accepted=_NEW_KEY)


def require_version(state: State, expected: int | None) -> None:
    if expected is not None and expected != state.version:
        raise Refusal(
            Code.STALE_VERSION,
            _STALE(expected=expected, version=state.version),
            field="expectedVersion",
            accepted=str(state.version),
        )


def _head(state: State, at: int, expires: int, weight: int, booked: int) -> Json:
    head = {"format": format_of(state.ruleset, state.parts), "ruleset": state.ruleset.id}
    return head | {"at": at, "expires": expires, "weight": weight, "booked": booked}


def _size(state: State) -> int:
    return stored_size(state.size, state.version, state.parts["head"]["weight"])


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
