"""A real `tableref serve` on a free loopback port."""

import multiprocessing
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

import httpx2

_HELD = []
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.support.preload"])


def free_port():
    """It stays bound, so the kernel gives it to nobody else, even while its server is down. A
    server can still listen on it, since all set SO_REUSEADDR."""
    _HELD.append(holder := socket.socket())
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return holder.getsockname()[1]


def serving(*arguments, quiet=False, wait_for="/readyz", under=(), **environment):
    """Gives a new process, with its address as `url`. `under` is a command that becomes it, such as
    prlimit. Other keywords are environment variables."""

    def start(command, env):
        output = subprocess.DEVNULL if quiet else None
        command = [*under, sys.executable, "-m", "tableref", *command, *arguments]
        return subprocess.Popen(command, env=env, stdout=output, stderr=output)

    return _running(start, wait_for, environment)


def forked(log=None, **environment):
    """The same in a tenth of the time, forked from a process that has built the schemas. It is not
    for tests of start-up or of memory. `log` is the path of a file."""
    return _running(lambda command, env: _Fork(command, env, log), "/readyz", environment)


def client_from(address, url):
    """A caller with a loopback address of its own."""
    # Nothing here speaks TLS, and loading the certificates takes 30 ms.
    transport = httpx2.HTTPTransport(local_address=address, verify=False)
    return httpx2.Client(base_url=url, transport=transport, timeout=300)


@contextmanager
def _running(start, wait_for, environment):
    port = free_port()
    with tempfile.TemporaryDirectory() as data:
        env = {**os.environ, "TABLEREF_DATA_DIR": data, **environment}
        process = start(["serve", "--port", str(port)], env)
        process.url = f"http://127.0.0.1:{port}"
        try:
            if wait_for:
                _wait_for(process, wait_for)
            yield process
        finally:
            process.terminate()
            process.wait(120)


def _wait_for(process, path):
    deadline = time.monotonic() + 300
    with client_from("127.0.0.1", process.url) as client:
        while process.poll() is None and time.monotonic() < deadline:
            try:
                client.get(path)
                return
            except httpx2.TransportError:
                time.sleep(0.05)
    raise RuntimeError("The service did not start")


class _Fork:
    """As much of a `subprocess.Popen` as the tests use."""

    def __init__(self, command, env, log):
        self._process = _FORKS.Process(target=_serve, args=(command, env, log), daemon=True)
        self._process.start()
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("tableref serve", timeout)
        return self.poll()


def _serve(command, env, log):
    from tableref.cli import main

    os.environ.clear()
    os.environ.update(env)
    if log:
        os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND), 2)
    sys.exit(main(command))
