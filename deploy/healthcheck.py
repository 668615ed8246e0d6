"""The image's health check. It reads the address from the command line of `tableref serve`."""

import sys
from argparse import ArgumentParser
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path

LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def serve_arguments(processes: list[Path]) -> list[str]:
    """It is not always the first process: an init or a shell may have started it."""
    for process in processes:
        with suppress(OSError):
            words = (process / "cmdline").read_text(errors="replace").split("\0")
            for place, word in enumerate(words[:-1]):
                if Path(word).name == "tableref" and words[place + 1] == "serve":
                    return words[place + 2 :]
    sys.exit("tableref serve is not running.")


def main(pids: list[str]) -> int:
    """Without `pids`, it looks through all the container's processes."""
    processes = [Path("/proc", pid) for pid in pids] or list(Path("/proc").glob("[0-9]*"))
    parser = ArgumentParser()
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    given, _ = parser.parse_known_args(serve_arguments(processes))
    connection = HTTPConnection(LOOPBACK.get(given.host, given.host), given.port, timeout=4)
    connection.request("GET", "/startupz")
    return int(connection.getresponse().status != 200)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
