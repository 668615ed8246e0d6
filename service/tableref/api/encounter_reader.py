"""Reads encounters for a caller. An open one takes ten times the memory of its text, so a client
opens those that may be large one at a time, and none while it leaves its answers unread."""

import asyncio
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from tableref.api.caller import Caller
from tableref.core.errors import Code, Refusal
from tableref.core.text import Text
from tableref.encounters.access import Ticket
from tableref.encounters.limits import MEGABYTE
from tableref.encounters.repository import Seen
from tableref.encounters.stores.base import Unavailable

MOST_OPENED = 16 * MEGABYTE
_LARGE_STATE = 256 * 1024
_LARGE_WEIGHT = _LARGE_STATE // 8
_OVERDRAWN_SECONDS = 1


class EncounterReader:
    def __init__(self, caller: Caller) -> None:
        self._caller, self._visit = caller, caller.visit
        self._turns = caller.visit.shares.large_reads

    @property
    def client(self) -> str:
        return self._visit.client

    async def read(self, ticket: Ticket) -> Seen:
        had_turn = self._turns in self._visit.turns
        await self.before_state(ticket.id)
        with self.giving_up_together():
            seen = await self._caller.services.encounters.read(ticket)
        self._caller.opened += seen.state.size
        if seen.state.size <= _LARGE_STATE and not had_turn and self._visit.turns:
            self._visit.end_turn(self._turns)
        return seen

    async def before_state(self, id: str) -> None:
        if self._caller.opened > MOST_OPENED:
            raise Refusal(Code.TOO_COMPLEX, _OPENED_ENOUGH, accepted=_OWN_QUERY)
        size = self._caller.services.encounters.cached_size(id)
        if size is None or size > _LARGE_STATE:
            await self._visit.take_turn(self._turns)

    async def before_log(self, weight: int) -> None:
        if weight > _LARGE_WEIGHT:
            await self._visit.take_turn(self._turns)

    @contextmanager
    def giving_up_together(self) -> Iterator[None]:
        """Those in line would each wait for a store that hangs."""
        try:
            yield
        except Unavailable:
            self._turns.turn_away(self.client, Unavailable)
            raise

    async def done(self) -> None:
        """A stream is not cut for the work that it takes. Past the quota it slows down."""
        visit, self._caller.opened = self._visit, 0
        visit.end_turn()
        before = visit.verdict
        await visit.settle()
        if visit.verdict and visit.verdict is not before and not visit.verdict.remaining:
            await asyncio.sleep(_OVERDRAWN_SECONDS)

    def sending(self, size: int) -> AbstractContextManager[None]:
        return self._visit.sending(size)


_OPENED_ENOUGH = Text(
    "This query has read over 16 MB of encounters already.",
    "Этот запрос уже прочитал больше 16 МБ сцен.",
)
_OWN_QUERY = Text("this field in a query of its own", "это поле отдельным запросом")
