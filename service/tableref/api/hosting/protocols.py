"""uvicorn's protocols, with the limits that it lacks: on the size of a request's head, on how
slowly a caller may send or read, and on the connections and memory that callers may take.

One timer looks at all the connections, so a small request that arrives whole starts none.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import Any

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from tableref.api.hosting.clients import client_at
from tableref.api.hosting.connections import Connection, Connections, ServerAddress
from tableref.api.problem import Problem, problem
from tableref.core.errors import Code, Refusal
from tableref.core.schemas import adapter
from tableref.core.text import Text

MOST_HEAD_BYTES = 64 * 1024
MOST_HEADERS = 100
MOST_PIPELINED = 100
LEAST_BYTES_A_SECOND = 500

_SMALL_BYTES = 4096
_OBJECT_BYTES = 128
_REQUEST_BYTES = 4096
_MOST_DISCARDED_CHUNK = 2 * 1024 * 1024
_MOST_KERNEL_BYTES = 32 * 1024
_HIGH_WATER = 64 * 1024
_LOOK_SECONDS = 1
_TRIM_AFTER_BYTES = 16 * 1024 * 1024

_parse = HttpToolsProtocol.data_received


class Sockets(Connections):
    """Its limits are set when the worker starts."""

    most = 0
    stall_seconds = 0.0
    trim: Callable[[], object] | None = None
    """Gives freed memory back to the system. A large body cannot reuse that of many small ones."""
    _timer: asyncio.TimerHandle | None = None

    def admit(self, connection: "_Socket") -> None:
        self.add(connection)
        if self.count > self.most:
            self.close_some(but=connection)
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(_LOOK_SECONDS, self._look)

    def make_room(self, asker: Connection, *, may_refuse: bool) -> bool:
        self._trim_if_due()
        return super().make_room(asker, may_refuse=may_refuse)

    def free_garbage(self) -> None:
        super().free_garbage()
        if self.trim:
            self.trim()

    def _trim_if_due(self) -> None:
        if self.freed > _TRIM_AFTER_BYTES and self.trim:
            self.freed = 0
            self.trim()

    def _look(self) -> None:
        self._trim_if_due()
        self._timer = asyncio.get_running_loop().call_later(_LOOK_SECONDS, self._look)
        connection: Any
        for connection in [one for own in self.open.values() for one in own]:
            if not connection.gone:
                connection.look()


SOCKETS = Sockets()


class _Socket(Connection):
    def __init__(self, protocol: "Http | WebSocket") -> None:
        super().__init__(SOCKETS, client_at({"client": protocol.client}))
        self.protocol = protocol
        self.transport = protocol.transport
        self.moved = 0
        """Bytes since the last look."""
        self._buffered = 0
        self._patience = SOCKETS.stall_seconds

    @property
    def is_idle(self) -> bool:
        return self.protocol.is_idle() and not self.transport.get_write_buffer_size()

    @property
    def awaits_caller(self) -> bool:
        return bool(self.transport.get_write_buffer_size()) or self.protocol.awaits_request()

    def drop(self) -> None:
        self.transport.abort()
        super().drop()

    def lost(self) -> None:
        super().lost()
        vars(self).pop("protocol", None)  # Or each keeps the other until the collector runs.

    def holds_unparsed(self, size: int) -> None:
        if size != self.unparsed and not self.gone:
            grew, self.unparsed = size > self.unparsed, size
            self.recount()
            if grew:
                self.among.make_room(self, may_refuse=False)

    def blocked(self) -> None:
        """The transport keeps the whole of an answer until the last of it is sent."""
        self._buffered = self.transport.get_write_buffer_size()
        if self._buffered > self.unsent and not self.gone:
            if not self.unsent:
                self.heard = monotonic()
            self.unsent = self._buffered
            self.recount()
            self.among.make_room(self, may_refuse=False)

    def drained(self) -> None:
        self.moved += self._buffered
        self.unsent = self._buffered = 0
        self.recount()

    def look(self) -> None:
        """Waiting uses patience up, and bytes earn it back. Time is counted in looks, so none is
        held against a caller while the worker itself is held up."""
        buffered = self.transport.get_write_buffer_size()
        moved, self.moved = self.moved + max(self._buffered - buffered, 0), 0
        self._buffered = buffered
        if moved:
            self.heard = monotonic()
        if self.unparsed:
            self.holds_unparsed(self.protocol.unparsed())
        if not self.awaits_caller:
            self._patience = SOCKETS.stall_seconds
            return
        earned = self._patience + moved / LEAST_BYTES_A_SECOND - _LOOK_SECONDS
        self._patience = min(earned, SOCKETS.stall_seconds)
        if self._patience < 0:
            if buffered or self.transport.is_closing():
                self.drop()
            else:
                self.protocol.time_out()

    def address(self) -> ServerAddress:
        address = ServerAddress(self.protocol.server or ("", None))
        address.connection = self
        return address


class Http(HttpToolsProtocol):
    _head = 0
    """Bytes of an unfinished head, or of a chunked body's trailers."""
    _chunked: object = None
    """The scope of the last request whose body came in chunks."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        transport.set_write_buffer_limits(_HIGH_WATER, 0)
        # Otherwise the kernel takes megabytes for each caller, and hides a slow one's progress.
        with suppress(AttributeError, OSError):
            transport.get_extra_info("socket").setsockopt(
                socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _MOST_KERNEL_BYTES
            )
        self._socket = _Socket(self)
        self.server = self._socket.address()
        SOCKETS.admit(self._socket)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._forget()
        self._socket.lost()

    def data_received(self, data: bytes) -> None:
        if self._head or len(data) > _SMALL_BYTES:
            self._receive_much(data)
            return
        _parse(self, data)
        cycle = self.cycle
        if (
            cycle is None
            or cycle.more_body
            or cycle.scope is not self.scope
            or self.pipeline
            or len(self.headers) > MOST_HEADERS
        ):
            self._account(len(data))

    def on_chunk_header(self) -> None:
        self._chunked, self._head = self.scope, 0

    def handle_websocket_upgrade(self) -> None:
        self._socket.lost()
        super().handle_websocket_upgrade()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._socket.blocked()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._socket.drained()

    def is_idle(self) -> bool:
        return self.cycle is None or self.cycle.response_complete

    def awaits_request(self) -> bool:
        if self.is_idle():
            return self.timeout_keep_alive_task is None
        return self.cycle.more_body and not self.flow.read_paused

    def unparsed(self) -> int:
        if self.is_idle() and not self._head:
            return 0
        waiting = [cycle.scope["headers"] for cycle, _ in self.pipeline]
        size = self._head + len(getattr(self, "url", b"")) + len(waiting) * _REQUEST_BYTES
        for headers in (self.headers or (), *waiting):
            size += sum(len(name) + len(value) + _OBJECT_BYTES for name, value in headers)
        return size

    def time_out(self) -> None:
        if self._in_head() or (self.cycle and not self.cycle.response_started):
            accepted = _FASTER(rate=LEAST_BYTES_A_SECOND, seconds=round(SOCKETS.stall_seconds))
            self._refuse(408, Refusal(Code.MALFORMED_REQUEST, _TOO_SLOW, accepted=accepted))
        else:
            self._socket.drop()

    def _in_head(self) -> bool:
        return self.scope is not None and (self.cycle is None or self.cycle.scope is not self.scope)

    def _receive_much(self, data: bytes) -> None:
        """In pieces, so that a head is refused before it is whole and its request begins."""
        while data and not self._socket.gone and not self.transport.is_closing():
            cycle = self.cycle
            in_body = cycle and cycle.more_body and cycle.scope is self.scope
            most = len(data) if in_body else MOST_HEAD_BYTES - self._head
            piece, data = data[:most], data[most:]
            had = len(cycle.body) if cycle else 0
            _parse(self, piece)
            if in_body and self.scope is not cycle.scope:  # Most of it was not the next head.
                self._account(min(len(piece), _SMALL_BYTES))
            else:
                self._account(len(piece), len(cycle.body) - had if in_body else 0)

    def _account(self, size: int, of_body: int = 0) -> None:
        if self._socket.gone:
            return
        cycle, most = self.cycle, MOST_HEAD_BYTES
        self._socket.moved += size
        if self._in_head():
            self._head += size
        elif cycle and cycle.more_body and self._chunked is self.scope:
            self._head = 0 if of_body else self._head + size
            most = _MOST_DISCARDED_CHUNK
        else:
            self._head = 0
            if cycle and not cycle.more_body and not self.pipeline:
                self.flow.resume_reading()  # Or it would not be seen that the caller has gone.
        if len(self.pipeline) > MOST_PIPELINED:
            self._forget()
            self._socket.drop()
        elif self._head >= most or len(self.headers or ()) > MOST_HEADERS:
            self._refuse(431, Refusal(Code.TOO_LARGE, _LONG_HEAD, accepted=_AT_MOST))
        else:
            self._socket.holds_unparsed(self.unparsed())

    def _refuse(self, status: int, refusal: Refusal) -> None:
        if self.is_idle() or not self.cycle.response_started:
            body = adapter(Problem).dump_json(replace(problem(refusal), status=status))
            self.transport.write(STATUS_LINE[status] + _REFUSED % (len(body), body))
        if self.cycle:
            # If its head was whole it is about to run, but with no token and no body.
            self.cycle.disconnected = True
            self.headers.clear()
        self._forget()
        self.transport.close()

    def _forget(self) -> None:
        """These are in cycles of references, and the collector does not count bytes."""
        self.pipeline.clear()
        self.url = b""
        if self._in_head():
            self.headers.clear()
        if self.cycle:
            self.cycle.body = bytearray()


class WebSocket(WebSocketsSansIOProtocol):
    _last_read = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._socket = _Socket(self)
        self.server = self._socket.address()
        SOCKETS.admit(self._socket)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.frames = []
        self.conn.reader.buffer.clear()
        self._socket.lost()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._last_read = len(data)
        self._socket.holds_unparsed(self.unparsed())
        if self._socket.unsent:  # Pings are answered whether or not the caller reads.
            self._socket.blocked()
            if self._socket.unsent > _HIGH_WATER and not self.read_paused:
                self.read_paused = True
                self.transport.pause_reading()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._socket.blocked()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._socket.drained()
        if self.read_paused and self.queue.empty():
            self.read_paused = False
            self.transport.resume_reading()

    def is_idle(self) -> bool:
        return False

    def awaits_request(self) -> bool:
        return False  # uvicorn's pings find a caller who has fallen silent.

    def unparsed(self) -> int:
        size = len(self.conn.reader.buffer) + (self.conn.current_size or 0)
        size += _OBJECT_BYTES * (len(self.frames) + 3 * self.queue.qsize())
        size += self._last_read if self.queue.qsize() else 0
        headers = getattr(self, "scope", {}).get("headers", ())
        return size + 3 * sum(len(value) for _, value in headers)

    def time_out(self) -> None:
        self._socket.drop()


_REFUSED = (
    b"content-type: application/problem+json\r\nconnection: close\r\ncontent-length: %d\r\n\r\n%b"
)
_LONG_HEAD = Text("The URL and headers are too long.", "Адрес и заголовки слишком длинны.")
_AT_MOST = Text(
    "at most {size} bytes and {count} headers", "не более {size} байт и {count} заголовков"
)(size=MOST_HEAD_BYTES, count=MOST_HEADERS)
_TOO_SLOW = Text("The request came too slowly.", "Запрос передавался слишком медленно.")
_FASTER = Text(
    "{rate} bytes a second, with no pause over {seconds} s",
    "от {rate} байт в секунду, с паузами не дольше {seconds} с",
)
