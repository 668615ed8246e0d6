"""A real `tableref serve` on a free loopback port."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

import httpx2


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


@contextmanager
def serving(*arguments, quiet=False, wait_for="/readyz", under=(), log=None, **environment):
    """Gives the process, with its address as `url`. `under` is a command that becomes it, such as
    prlimit, and `log` a file. Other keywords are environment variables."""
    port = free_port()
    with tempfile.TemporaryDirectory() as data:
        process = subprocess.Popen(
            [*under, sys.executable, "-m", "tableref", "serve", "--port", str(port), *arguments],
            env={**os.environ, "TABLEREF_DATA_DIR": data, **environment},
            stdout=subprocess.DEVNULL if quiet else None,
            stderr=log or (subprocess.DEVNULL if quiet else None),
        )
        process.url = f"http://127.0.0.1:{port}"
        try:
            if wait_for:
                _wait_for(process, wait_for)
            yield process
        finally:
            process.terminate()
            process.wait(60)


def client_from(address, url):
    """A caller with a loopback address of its own."""
    transport = httpx2.HTTPTransport(local_address=address)
    return httpx2.Client(base_url=url, transport=transport, timeout=300)


def _wait_for(process, path):
    deadline = time.monotonic() + 180
    while process.poll() is None and time.monotonic() < deadline:
        try:
            httpx2.get(f"{process.url}{path}", timeout=30)
            return
        except httpx2.TransportError:
            time.sleep(0.02)
    raise RuntimeError("The service did not start")
