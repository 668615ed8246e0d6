"""Sends a seeded mix of good and bad requests to a service of its own, on loopback.

    python -m tests.soak [--requests 100000] [--redis]

Fails on any 5xx or masked error, on a worker over 300 MB, or on memory that is still growing.
It reads memory from /proc, so it needs Linux.
"""

import argparse
import re
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from tests.soak.traffic import Traffic
from tests.support.redis import redis_server
from tests.support.server import serving

MOST_MB = 300
MOST_GROWTH_MB = 5
ROUNDS = 10
CONNECTIONS = 4


def megabytes(pid, figure):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{figure}:\s+(\d+) kB", status)[1]) * 1024 / 1e6


def soak(server, requests):
    """Gives the resident memory after each round, and the callers with what they were told."""
    callers = [Traffic(server.url, seed) for seed in range(CONNECTIONS)]
    each = max(requests // (ROUNDS * CONNECTIONS), 1)
    memory, began = [], time.monotonic()
    print(f"At the start: {megabytes(server.pid, 'VmRSS'):.1f} MB")
    with ThreadPoolExecutor(CONNECTIONS) as pool:
        for round in range(1, ROUNDS + 1):
            list(pool.map(lambda caller: caller.send(each * round), callers))  # noqa: B023
            memory.append(megabytes(server.pid, "VmRSS"))
            sent = sum(caller.statuses.total() for caller in callers)
            print(f"{sent:>7} requests, {time.monotonic() - began:4.0f} s: {memory[-1]:.1f} MB")
    return memory, callers


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--requests", type=int, default=100_000)
    parser.add_argument("--redis", action="store_true", help="use Redis and not SQLite")
    options = parser.parse_args()
    settings = {"TABLEREF_RATE_LIMIT": "1000000000/minute", "TABLEREF_LOG_LEVEL": "warning"}
    with ExitStack() as stack:
        if options.redis:
            settings["TABLEREF_REDIS_URL"] = stack.enter_context(redis_server()).url
        server = stack.enter_context(serving(**settings))
        memory, callers = soak(server, options.requests)
        peak = megabytes(server.pid, "VmHWM")
    statuses = sum((caller.statuses for caller in callers), Counter())
    failures = [failure for caller in callers for failure in caller.failures]
    growth = memory[-1] - memory[ROUNDS // 2 - 1]
    print("Statuses:", dict(sorted(statuses.items())))
    print(f"Failures: {len(failures)}", *failures[:10], sep="\n")
    print(f"Peak: {peak:.1f} MB. Growth over the second half: {growth:+.1f} MB.")
    return 1 if failures or peak > MOST_MB or growth > MOST_GROWTH_MB else 0


sys.exit(main())
