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


def test_a_query_does_not_keep_the_request_of_each_refused_field():
    crowd = [{"id": f"guard-{n}"} for n in range(200)]
    field = 'gurpsDamage(request: {combatants: $crowd, action: {target: "x", damage: "1 cr"}})'
    fields = " ".join(f"a{n}: {field} {{ summary }}" for n in range(40))
    with service() as client, watching_memory():
        answer = ask(client, f"query($crowd: [GurpsCombatantInput!]) {{ {fields} }}", crowd=crowd)
        peak = tracemalloc.get_traced_memory()[1]
    assert [error["extensions"]["code"] for error in answer.json()["errors"]] == [
        "UNKNOWN_NAME"
    ] * 40
    assert peak < 10 * MEGABYTE


def test_a_wrong_file_of_millions_of_values_is_refused_unread():
    with service() as client, watching_memory():
        response = client.post("/v1/encounters/import", content=b"[%s0]" % (b"[]," * 1_000_000))
        peak = tracemalloc.get_traced_memory()[1]
    assert response.json()["code"] == "UNREADABLE_FILE"
    assert peak < 20 * MEGABYTE


def test_a_query_takes_no_more_exports_once_its_answer_is_large(monkeypatch):
    monkeypatch.setattr("tableref.api.operations.encounter_calls._MOST_EXPORTED", 10)
    with service() as client:
        made = client.post("/v1/encounters", json={"ruleset": "gurps"}).json()
        field = f'exportEncounter(id: "{made["id"]}", token: "{made["gmToken"]}") {{ version }}'
        answer = ask(client, f"{{ a: {field} b: {field} }}").json()
    assert answer["data"] == {"a": {"version": 1}, "b": None}
    assert answer["errors"][0]["extensions"]["code"] == "TOO_COMPLEX"
