"""A worker's open connections, and the memory that each client's take. When either runs short,
the client with the most gives way."""

import gc
from collections import Counter
from collections.abc import Callable, Iterable
from heapq import nsmallest
from time import monotonic

_MEGABYTE = 1024 * 1024

MOST_BYTES = 112 * _MEGABYTE
MOST_BYTES_FOR_ONE = 100 * _MEGABYTE
"""The largest file fits, and leaves the others room to play."""
MOST_UNREAD = 32 * _MEGABYTE
_UNREAD_ON_ONE = 4 * _MEGABYTE
"""No connection counts for more, so that one long download holds nothing else up."""
_SILENT_SECONDS = 5
_SMALL_HEAD = 8 * 1024


class Connection:
    """This one has no socket, as under a server that is not `tableref serve`."""

    is_stream = False

    def __init__(self, among: "Connections", client: str) -> None:
        self.among = among
        self.client = client
        self.gone = False
        self.when_gone: set[Callable[[], None]] = set()
        self.heard = monotonic()
        """When the caller last sent or read anything that was waited for."""
        self.requests = self.answers = 0
        """Bytes that the application holds."""
        self.unparsed = self.unsent = 0
        """Bytes that the server holds."""
        self.size = self._unread = 0
        self._dropped = False

    @property
    def is_idle(self) -> bool:
        return False

    @property
    def awaits_caller(self) -> bool:
        """Whether it is the caller who must send or read something next."""
        return False

    def belongs_to(self, client: str) -> None:
        """Until a request shows a key or a forwarded address, it is its address's."""
        if client != self.client:
            is_open = self.among.remove(self)
            self._count(0, 0)
            self.client = client
            if is_open:
                self.among.add(self)
            self.recount()

    def recount(self) -> None:
        unread = 0 if self._dropped else self.answers + self.unsent
        size = 0 if self._dropped else unread + self.requests + self.unparsed
        self._count(size, min(unread, _UNREAD_ON_ONE))

    def drop(self) -> None:
        """Close it at once. What it holds is freed within a turn or two of the event loop."""
        self._dropped = True
        self.lost()

    def lost(self) -> None:
        self.gone, self.unparsed, self.unsent = True, 0, 0
        self.recount()
        self.among.remove(self)
        while self.when_gone:
            self.when_gone.pop()()

    def _count(self, size: int, unread: int) -> None:
        self.among.size += size - self.size
        self.among.freed += max(self.size - size, 0)
        tally(self.among.sizes, self.client, size - self.size)
        tally(self.among.unread, self.client, unread - self._unread)
        self.size, self._unread = size, unread


class Connections:
    def __init__(self) -> None:
        self.open: dict[str, set[Connection]] = {}
        self.count = 0
        self.size = 0
        self.freed = 0
        self.sizes: Counter[str] = Counter()
        self.unread: Counter[str] = Counter()

    def add(self, connection: Connection) -> None:
        self.open.setdefault(connection.client, set()).add(connection)
        self.count += 1

    def remove(self, connection: Connection) -> bool:
        own = self.open.get(connection.client)
        if not own or connection not in own:
            return False
        own.remove(connection)
        self.count -= 1
        if not own:
            del self.open[connection.client]
        return True

    def is_reading(self, client: str) -> bool:
        """Whether a client reads its answers well enough to be given another large one."""
        return self.unread[client] < MOST_UNREAD

    def free_garbage(self) -> None:
        gc.collect()

    def close_some(self, but: Connection) -> None:
        """Those that will be missed least, of the client with the most. A hundredth go at once,
        so that a flood of connections does not cost a search for each."""
        most = max((own for own in self.open.values() if own != {but}), key=len)
        for one in nsmallest(len(most) // 100 + 1, most - {but}, key=_worth):
            one.drop()

    def make_room(self, asker: Connection, *, may_refuse: bool) -> bool:
        """Close connections until memory is within its bounds, and say whether it is. What can
        still be refused is not given room at the cost of a client who holds less."""
        client = asker.client
        while (own := self.sizes[client] > MOST_BYTES_FOR_ONE) or self.size > MOST_BYTES:
            least = self.sizes[client] + 1 if may_refuse else 0
            clients = [client] if own else [name for name, _ in self.sizes.most_common()]
            victims = self._largest(clients, asker, _has_stalled) or self._largest(
                (name for name in clients if self.sizes[name] >= least), asker, _frees_memory
            )
            if not victims:
                return False
            enough = self.size - _MEGABYTE
            while victims and self.size > enough:
                victims.pop().drop()
        return True

    def _largest(
        self, clients: Iterable[str], but: Connection, fits: Callable[[Connection], bool]
    ) -> list[Connection]:
        """Those of the first client who has any that fit, the largest and longest silent last."""
        for client in clients:
            if found := [one for one in self.open.get(client, ()) if one is not but and fits(one)]:
                return sorted(found, key=lambda one: (one.size.bit_length(), -one.heard))
        return []


def _worth(one: Connection) -> tuple[bool, float]:
    return not one.is_idle, one.heard


def _has_stalled(one: Connection) -> bool:
    return one.size > _MEGABYTE and one.awaits_caller and one.heard < monotonic() - _SILENT_SECONDS


def _frees_memory(one: Connection) -> bool:
    """Closing it would not, if a thread is at work on its request."""
    return one.size > 0 and (one.awaits_caller or one.is_stream or one.unparsed > _SMALL_HEAD)


def tally(counts: Counter[str], name: str, change: int) -> None:
    """A count that reaches zero takes no room."""
    if change:
        counts[name] += change
        if not counts[name]:
            del counts[name]


class ServerAddress(tuple[str, int | None]):
    """A scope's `server`. It leads the application to the connection at no cost to a request."""

    connection: Connection
