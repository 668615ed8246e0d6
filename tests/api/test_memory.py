"""What a worker keeps of its callers' requests is bounded."""

import gc
import tracemalloc
from contextlib import contextmanager

import pytest

from tests.support.hosting import CHECK, ask, service

MEGABYTE = 1024 * 1024
QUERY = "query($r: GurpsCheckRequest!) { gurpsCheck(request: $r) { summary } }"
TOO_LONG = {"action": {"skill": "x" * 500_000}}


@contextmanager
def watching_memory():
    """Gives a function for the bytes kept so far. The collector runs only when it is told to."""
    gc.disable()
    tracemalloc.start()
    try:
        yield lambda: tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
        gc.enable()


@pytest.mark.parametrize("transport", ["rest", "graphql"])
def test_refused_bodies_do_not_pile_up(transport):
    with service() as client, watching_memory() as kept:
        for _ in range(30):
            if transport == "rest":
                assert client.post(CHECK, json=TOO_LONG).status_code == 400
            else:
                assert "errors" in ask(client, QUERY, r=TOO_LONG).json()
        assert kept() < 12 * MEGABYTE


def test_old_encounters_leave_the_cache_and_still_open():
    start = {"ruleset": "gurps", "combatants": [{"id": f"guard-{n}"} for n in range(100)]}
    with service() as client:
        first = client.post("/v1/encounters", json=start).json()
        with watching_memory() as kept:
            for _ in range(50):
                assert client.post("/v1/encounters", json=start).status_code == 201
            gc.collect()
            assert kept() < 30 * MEGABYTE
        token = {"Authorization": f"Bearer {first['gmToken']}"}
        shown = client.get(f"/v1/encounters/{first['id']}", headers=token).json()
    assert shown["combatants"] == first["combatants"]
