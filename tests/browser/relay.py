"""A loopback relay to the test's own service, whose connections can be cut."""

import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


class Relay(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, service):
        super().__init__(("127.0.0.1", 0), _Link)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.service = ("127.0.0.1", urlsplit(service).port)
        self.callers, self.up = [], True
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def cut(self):
        """Drops every connection, and each new one until `mend`."""
        self.up = False
        for caller in self.callers:
            _hang_up(caller)

    def mend(self):
        self.up = True

    def __exit__(self, *_):
        self.cut()
        self.shutdown()
        self.server_close()


class _Link(BaseRequestHandler):
    def handle(self):
        self.server.callers.append(self.request)
        if self.server.up:
            with socket.create_connection(self.server.service) as service:
                threading.Thread(target=_copy, args=(service, self.request), daemon=True).start()
                _copy(self.request, service)


def _copy(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    _hang_up(sink)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
