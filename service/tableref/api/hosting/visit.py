"""What is known of one request as it passes through: whose it is, what it paid, how it ended."""

import asyncio
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from starlette.types import Scope

from tableref.api.hosting.connections import Connection, Connections, ServerAddress
from tableref.api.hosting.fair_queue import FairQueue, busy, gone
from tableref.api.hosting.metering import UNIT_SECONDS, Overtime
from tableref.api.hosting.rate_limit import RateLimit, Verdict
from tableref.api.hosting.thread_pools import ThreadPool
from tableref.core.errors import Code, Refusal
from tableref.core.text import Text

SCOPE_KEY = "tableref.visit"
LARGE_BYTES = 32 * 1024
LONGEST_WAIT = 30
"""Seconds, for a turn at large requests or at large encounters."""
_STREAM_BYTES = 48 * 1024
_ALL_STREAMS_BYTES = 96 * 1024 * 1024
_HUGE_BYTES = 16 * 1024 * 1024
_MOST_LITTER_BYTES = 2 * 1024 * 1024


@dataclass(slots=True)
class Shares:
    """What the requests of a process compete for."""

    rate_limit: RateLimit | None
    heavy: ThreadPool
    """Odds, character files, exports and large rulings."""
    queries: ThreadPool
    """New GraphQL queries and large answers, which should not wait behind odds."""
    imports: ThreadPool
    """Encounter files. Checking a long log can take a minute, which nothing else must wait for."""
    large_requests: FairQueue = field(default_factory=lambda: FairQueue(4, each=2))
    """Their objects take many times the memory of their text, so they wait as text."""
    large_reads: FairQueue = field(default_factory=lambda: FairQueue(3, each=1, for_readers=True))
    """The same for encounters and logs that may be large. It is entered after `large_requests`."""
    overtime: Overtime = field(default_factory=Overtime)
    slow_rulings: dict[str, float] = field(default_factory=dict)
    """Until when each client's rulings are kept off the event loop."""
    unseen: Connections = field(default_factory=Connections)
    """For requests whose server does not show their connections."""
    litter: int = 0
    """Bytes in the bodies of large requests that have failed since the last collection."""

    @classmethod
    def of(cls, rate_limit: RateLimit | None, queue: int) -> "Shares":
        return cls(rate_limit, ThreadPool(queue), ThreadPool(queue), ThreadPool(queue, threads=1))


@dataclass(slots=True)
class Visit:
    shares: Shares
    id: str
    client: str
    server: object = None
    """That of the scope."""
    size: int = 0
    """Of the body, as far as it has been read."""
    held: int = 0
    """Bytes that count against the client's memory until the visit ends."""
    credit: int = 0
    """Units that were charged ahead of the operations that will use them."""
    paid: int = 0
    """Units that no time has been set against yet."""
    seconds: float = 0.0
    """Processor time that has not been paid for yet."""
    is_metered: bool = False
    canceled: bool = False
    turns: tuple[FairQueue, ...] = ()
    verdict: Verdict | None = None
    operation: str | None = None
    code: Code | None = None
    """That of the first error."""
    counted: bool = False
    """Whether it reached an operation, and so is in the metrics."""
    _connection: Connection | None = None

    @property
    def is_large(self) -> bool:
        return self.size > LARGE_BYTES

    @property
    def connection(self) -> Connection:
        if self._connection is None:
            if isinstance(self.server, ServerAddress):
                self._connection = self.server.connection
                self._connection.belongs_to(self.client)
            else:
                self._connection = Connection(self.shares.unseen, self.client)
        return self._connection

    @property
    def abandoned(self) -> bool:
        """Whether nobody waits for the answer any more."""
        return self.canceled or self.connection.gone

    def require_caller(self) -> None:
        """Long work calls this now and then, from any thread."""
        if self.abandoned:
            raise gone()

    def hold(self, size: int) -> None:
        """Keep more bytes until the visit ends. Many large requests must not fill memory."""
        connection = self.connection
        self.held += size
        connection.requests += size
        connection.recount()
        if size <= 0 or self.held <= LARGE_BYTES:
            return
        if self.held - size <= _HUGE_BYTES < self.held:  # It must not come on top of garbage.
            connection.among.free_garbage()
        if not connection.among.make_room(connection, may_refuse=True):
            raise busy()

    def stay_open(self, most_streams: int) -> None:
        """Count what a stream takes by being open. However many the operator allows, they leave
        room for requests."""
        self.connection.is_stream = True
        self.hold(min(_STREAM_BYTES, _ALL_STREAMS_BYTES // most_streams))

    @contextmanager
    def sending(self, size: int) -> Iterator[None]:
        """Spans the wait for the caller to take an answer that is already made."""
        connection = self.connection
        connection.answers += size
        connection.recount()
        try:
            if connection.unsent and not connection.among.make_room(connection, may_refuse=False):
                connection.drop()
            yield
        finally:
            connection.answers -= size
            connection.recount()

    async def take_turn(self, queue: FairQueue) -> None:
        """It lasts until the answer is text."""
        if queue not in self.turns:
            try:
                async with asyncio.timeout(LONGEST_WAIT):
                    await queue.enter(self.client, self.connection)
            except TimeoutError:
                raise busy() from None
            self.turns += (queue,)

    def end_turn(self, only: FairQueue | None = None) -> None:
        ended = [queue for queue in self.turns if only in (None, queue)]
        self.turns = tuple(queue for queue in self.turns if queue not in ended)
        for queue in ended:
            queue.leave(self.client)

    def release(self) -> None:
        """An error and its traceback refer to each other, and keep the body until the collector
        runs. That counts objects and not bytes, so it would let hundreds of large ones pile up."""
        shares, held, self.held = self.shares, self.held, 0
        self.end_turn()
        self.connection.requests -= held
        self.connection.recount()
        if self.code and held > LARGE_BYTES:
            shares.litter += held
            if shares.litter > _MOST_LITTER_BYTES:
                shares.litter = 0
                gc.collect()

    async def settle(self) -> None:
        """Pay for the time that the prices did not cover, even if that overdraws the quota."""
        over, self.seconds, self.paid = self.seconds - self.paid * UNIT_SECONDS, 0.0, 0
        limit = self.shares.rate_limit
        if limit and over > 0 and (units := self.shares.overtime.units(self.client, over)):
            self.verdict = await limit.charge(self.client, units, owed=True)

    def price(self, cost: int) -> int:
        """No one operation costs more than the whole quota, or it could never run."""
        limit = self.shares.rate_limit
        return min(cost, limit.rate.quota) if limit else 0

    async def prepay(self, cost: int) -> None:
        """Have at least `cost` in credit, or be refused."""
        limit = self.shares.rate_limit
        if limit is None or cost <= self.credit:
            return
        self.verdict = await limit.charge(self.client, cost - self.credit)
        if not self.verdict.allowed:
            quota, seconds = limit.rate
            words = _NEVER(cost=cost) if cost > quota else _SPENT(seconds=self.verdict.seconds)
            refusal = Refusal(Code.RATE_LIMITED, words, accepted=_QUOTA(quota=quota, span=seconds))
            refusal.retry_after = self.verdict.seconds
            raise refusal
        self.paid += cost - self.credit
        self.credit = cost


def visit_of(scope: Scope) -> Visit:
    """An operation that is mounted without the gate has no rate limit."""
    visit: Visit = scope.get(SCOPE_KEY) or Visit(_UNGATED, "", "")
    return visit


_UNGATED = Shares.of(None, 64)

_SPENT = Text(
    "The rate limit is used up. Try again in {seconds} s.",
    "Лимит запросов исчерпан. Повторите через {seconds} с.",
)
_NEVER = Text(
    "This query costs {cost}, which is more than the whole rate limit. Split it up.",
    "Стоимость запроса ({cost}) больше всего лимита. Разбейте его на части.",
)
_QUOTA = Text(
    "work that costs {quota} in {span} s", "запросы общей стоимостью до {quota} за {span} с"
)
