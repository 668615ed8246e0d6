"""Real Redis servers on free loopback ports, which a test may stop, hang and start again."""

import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.support.server import free_port

SLOTS = 16_384


class RedisServer:
    def __init__(self, folder, options):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = Redis("127.0.0.1", self.port, retry=Retry(NoBackoff(), 0), socket_timeout=60)
        self._command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port)]
        self._command += ["--dir", folder, "--save", "", *options]

        if "--sentinel" in options:  # It needs a file to keep its state in.
            (file := Path(folder, "sentinel.conf")).touch()
            self._command = ["redis-server", str(file), *self._command[1:7], *options]

    def start(self):
        """Start it, or start it again with the same port and files."""
        self._process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        wait_until(self.client.ping, "redis-server did not start")

    def kill(self):
        self._process.kill()
        self._process.wait()

    @contextmanager
    def hung(self):
        """It keeps its connections and takes new ones, but answers nothing."""
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)


@contextmanager
def redis_server(*options):
    """Gives a running server. `options` are those of redis-server: `"--appendonly", "yes"`."""
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed")
    with tempfile.TemporaryDirectory() as folder:
        server = RedisServer(folder, options)
        try:
            server.start()
            yield server
        finally:
            server.kill()
            server.client.close()


@contextmanager
def redis_cluster(size=3):
    """Gives the servers of a cluster, each with its share of the slots."""
    with ExitStack() as stack:
        buses = [str(free_port()) for _ in range(size)]
        nodes = [
            stack.enter_context(redis_server("--cluster-enabled", "yes", "--cluster-port", bus))
            for bus in buses
        ]
        for place, node in enumerate(nodes):
            first, last = SLOTS * place // size, SLOTS * (place + 1) // size - 1
            node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", first, last)
            node.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", place + 1)
        for node in nodes[1:]:
            node.client.execute_command("CLUSTER", "MEET", "127.0.0.1", nodes[0].port, buses[0])
        wait_until(lambda: all(map(_in_cluster, nodes)), "The cluster did not form")
        yield nodes


def _in_cluster(node):
    return node.client.cluster("INFO")["cluster_state"] == "ok"


def wait_until(ready, failure="It never happened"):
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        try:
            if ready():
                return
        except RedisError:
            pass
        time.sleep(0.05)
    raise RuntimeError(failure)
