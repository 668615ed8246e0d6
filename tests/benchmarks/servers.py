"""Starting the peers, on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.workload import typical_reply
from tests.support.server import free_port

HERE = Path(__file__).parent
APOLLO = ["@apollo/server@5", "graphql@16"]


@contextmanager
def peer(factory):
    port = free_port()
    command = [sys.executable, "-m", "uvicorn", f"tests.benchmarks.peers:{factory}", "--factory"]
    command += ["--port", str(port), "--no-access-log", "--log-level", "warning"]
    with tempfile.TemporaryDirectory() as data:
        settings = {"TABLEREF_RATE_LIMIT": "off", "TABLEREF_DATA_DIR": data}
        with _listening(command, port, HERE.parents[1], settings) as url:
            yield url


@contextmanager
def apollo():
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, *APOLLO], check=True)
        shutil.copy(HERE / "apollo.mjs", folder)
        Path(folder, "reply.json").write_text(json.dumps(typical_reply()))
        schema = HERE.parents[1] / "schema" / "schema.graphql"
        command = ["node", "apollo.mjs", str(schema), "reply.json", str(port)]
        with _listening(command, port, folder, {"NODE_ENV": "production"}) as url:
            yield url


@contextmanager
def _listening(command, port, folder, environment):
    process = subprocess.Popen(command, cwd=folder, env=os.environ | environment)
    try:
        for _ in range(1200):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0 or process.poll() is not None:
                    break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        process.wait()
