"""Callers of a real worker that misbehave as no HTTP client would: they stall, and do not read."""

import json
import os
import re
import signal
import socket
import time
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from websockets.frames import Frame, Opcode

from tests.support.server import client_from

PATIENT = 120
_ADDRESSES = (f"127.0.{n // 200 + 1}.{n % 200 + 1}" for n in count())
_UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Protocol": "graphql-transport-ws",
}


class Caller(ExitStack):
    """A client with a loopback address of its own. `http` behaves well."""

    def __init__(self, worker):
        super().__init__()
        self.address, self._port = next(_ADDRESSES), int(worker.url.rpartition(":")[2])
        self.http = self.enter_context(client_from(self.address, worker.url))

    def send(self, data=b""):
        """On a new connection, which the worker may close before it has taken everything."""
        connection = self.enter_context(socket.socket())
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.settimeout(PATIENT)
        connection.bind((self.address, 0))
        connection.connect(("127.0.0.1", self._port))
        with suppress(ConnectionError):
            connection.sendall(data)
        return connection

    def websocket(self, *queries, **variables):
        connection = self.send(request("/graphql", **_UPGRADE))
        with suppress(ConnectionError):
            if b" 101 " in read_until(connection, b"\r\n\r\n"):
                messages = [{"type": "connection_init"}]
                for id, query in enumerate(queries):
                    payload = {"query": query, "variables": variables}
                    messages.append({"type": "subscribe", "id": str(id), "payload": payload})
                connection.sendall(b"".join(map(frame, messages)))
        return connection


def frame(message):
    return Frame(Opcode.TEXT, json.dumps(message).encode()).serialize(mask=True)


def request(path, body=None, *, token=None, length=None, **headers):
    data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
    headers = {"Host": "localhost", **headers}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    if data is not None:
        headers |= {"Content-Type": "application/json", "Content-Length": length or len(data)}
    lines = [f"{'GET' if data is None else 'POST'} {path} HTTP/1.1"]
    lines += [f"{name}: {value}" for name, value in headers.items()]
    return "\r\n".join([*lines, "", ""]).encode() + (data or b"")


def read_until(connection, wanted=None):
    """Or until the worker closes it."""
    data = b""
    with suppress(ConnectionError):
        while not (wanted and wanted in data) and (more := connection.recv(65536)):
            data += more
    return data


def status_of(connection):
    return int(read_until(connection, b"\r\n")[9:12])


def is_closed(connection):
    """By the worker, whatever is still unread. The first byte is Linux's state of the socket."""
    return connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 1) != b"\x01"


def eventually(holds):
    deadline = time.monotonic() + PATIENT
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def stopped(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def peak_megabytes(worker):
    return megabytes(worker, "VmHWM")


def megabytes(worker, measure="VmRSS"):
    return int(re.search(rf"{measure}:\s*(\d+)", _proc(worker, "status").read_text())[1]) // 1024


def forget_peak(worker):
    _proc(worker, "clear_refs").write_text("5")


def processor_seconds(worker):
    fields = _proc(worker, "stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def until_idle(worker):
    """Until it has done all that it will do unasked."""

    def is_idle():
        before = processor_seconds(worker)
        time.sleep(0.2)
        states = (task.read_text() for task in _proc(worker, "task").glob("*/stat"))
        return processor_seconds(worker) - before < 0.025 and not any(") R " in s for s in states)

    eventually(is_idle)


def open_files(worker):
    return len(list(_proc(worker, "fd").iterdir()))


def _proc(worker, name):
    return Path(f"/proc/{worker.pid}/{name}")
