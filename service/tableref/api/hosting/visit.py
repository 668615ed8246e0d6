"""What is known of one request as it passes through: whose it is, what it paid, how it ended."""

import gc
from dataclasses import dataclass

from starlette.types import Scope

from tableref.api.hosting.rate_limit import RateLimit, Verdict
from tableref.api.hosting.thread_pools import ThreadPool, busy
from tableref.core.errors import Code, Refusal
from tableref.core.text import Text

SCOPE_KEY = "tableref.visit"
LARGE_BYTES = 32 * 1024
MOST_HELD_BYTES = 128 * 1024 * 1024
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
    held: int = 0
    """Bytes in the bodies of the requests under way."""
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
    size: int = 0
    """Of the body, as far as it has been read."""
    credit: int = 0
    """Units that were charged ahead of the operations that will use them."""
    verdict: Verdict | None = None
    operation: str | None = None
    code: Code | None = None
    """That of the first error."""
    counted: bool = False
    """Whether it reached an operation, and so is in the metrics."""

    @property
    def is_large(self) -> bool:
        return self.size > LARGE_BYTES

    def hold(self, size: int) -> None:
        """Take in more of the body. Files may be large, so many at once must not fill memory."""
        self.size += size
        self.shares.held += size
        if self.shares.held > MOST_HELD_BYTES and self.is_large:
            raise busy()

    def release(self) -> None:
        """An error and its traceback refer to each other, and keep the body until the collector
        runs. That counts objects and not bytes, so it would let hundreds of large ones pile up."""
        shares = self.shares
        shares.held -= self.size
        if self.code and self.is_large:
            shares.litter += self.size
            if shares.litter > _MOST_LITTER_BYTES:
                shares.litter = 0
                gc.collect()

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
