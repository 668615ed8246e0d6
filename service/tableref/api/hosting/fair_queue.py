"""A few places for which clients take turns, however many requests each of them has waiting."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass

from tableref.api.hosting.connections import Connection, tally
from tableref.core.errors import Code, Refusal
from tableref.core.text import Text

_ASK_AGAIN_SECONDS = 0.05


@dataclass(eq=False, slots=True)
class _Waiter:
    client: str
    connection: Connection
    refusable: bool
    told: asyncio.Future[Callable[[], Refusal] | None]


class FairQueue:
    def __init__(
        self,
        places: int,
        *,
        each: int | None = None,
        most_waiting: int | None = None,
        for_readers: bool = False,
    ) -> None:
        """One client may have `each` of the places. `for_readers` keeps them from a client who
        has much left unread."""
        self._free = places
        self._each = each or places
        self._most_waiting = most_waiting
        self._for_readers = for_readers
        self._taken: Counter[str] = Counter()
        self._lines: dict[str, deque[_Waiter]] = {}
        self._timer: asyncio.TimerHandle | None = None

    async def enter(self, client: str, connection: Connection, *, refusable: bool = True) -> None:
        """Wait for a place, and `leave` it afterwards. Refuses as BUSY."""
        if connection.gone:
            raise gone()
        if self._free and client not in self._lines and self._may_enter(client, connection):
            self._take(client)
            return
        if refusable:
            self._make_room(client)
        waiter = _Waiter(client, connection, refusable, asyncio.get_running_loop().create_future())
        self._lines.setdefault(client, deque()).append(waiter)

        def give_up() -> None:
            self._tell(waiter, gone)

        connection.when_gone.add(give_up)
        self._let_in()
        try:
            refusal = await asyncio.shield(waiter.told)
        except asyncio.CancelledError:
            give_up()
            if waiter.told.result() is None:
                self.leave(client)
            raise
        finally:
            connection.when_gone.discard(give_up)
        if refusal:
            raise refusal()

    def leave(self, client: str) -> None:
        self._free += 1
        tally(self._taken, client, -1)
        if client in self._lines:  # It has had its turn, and goes behind the others.
            self._lines[client] = self._lines.pop(client)
        self._let_in()

    def turn_away(self, client: str, refusal: Callable[[], Refusal]) -> None:
        for waiter in list(self._lines.get(client, ())):
            self._tell(waiter, refusal)

    def _may_enter(self, client: str, connection: Connection) -> bool:
        return self._taken[client] < self._each and (
            not self._for_readers or connection.among.is_reading(client)
        )

    def _take(self, client: str) -> None:
        self._free -= 1
        self._taken[client] += 1

    def _make_room(self, client: str) -> None:
        """A full queue takes a request in place of the last one of a client who has more."""
        if self._most_waiting is None or sum(map(len, self._lines.values())) < self._most_waiting:
            return
        longest = max(self._lines.values(), key=len, default=deque[_Waiter]())
        last = next((waiter for waiter in reversed(longest) if waiter.refusable), None)
        if last is None or len(longest) <= len(self._lines.get(client, ())) + 1:
            raise busy()
        self._tell(last, busy)

    def _let_in(self) -> None:
        while self._free and self._lines:
            firsts = (line[0] for line in self._lines.values())
            able = [one for one in firsts if self._may_enter(one.client, one.connection)]
            if not able:
                if self._for_readers and not self._timer:
                    loop = asyncio.get_running_loop()
                    self._timer = loop.call_later(_ASK_AGAIN_SECONDS, self._ask_again)
                return
            waiter = min(able, key=lambda one: self._taken[one.client])
            self._take(waiter.client)
            self._tell(waiter, None)

    def _ask_again(self) -> None:
        self._timer = None
        self._let_in()

    def _tell(self, waiter: _Waiter, refusal: Callable[[], Refusal] | None) -> None:
        if not waiter.told.done():
            waiter.told.set_result(refusal)
            line = self._lines[waiter.client]
            line.remove(waiter)
            if not line:
                del self._lines[waiter.client]


def busy() -> Refusal:
    refusal = Refusal(Code.BUSY, _FULL)
    refusal.retry_after = 1
    return refusal


def gone() -> Refusal:
    """It ends the work, and nobody reads it."""
    return Refusal(Code.BUSY, _GONE)


_FULL = Text(
    "Too many large or slow requests are under way. Try again shortly.",
    "Выполняется слишком много больших или долгих запросов. Повторите чуть позже.",
)
_GONE = Text("The caller has gone.", "Клиент отключился.")
