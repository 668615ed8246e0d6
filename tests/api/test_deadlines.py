"""A real worker on Redis, with little patience: callers who stall, and a store that goes back."""

import json
import time
from contextlib import contextmanager, suppress

import pytest
from websockets.sync.client import connect

from tests.encounters.table import WALL, chip
from tests.support.callers import (
    PATIENT,
    Caller,
    is_closed,
    read_until,
    request,
    status_of,
)
from tests.support.encounters import RestSeat, events
from tests.support.hosting import CHECK, ROLL
from tests.support.redis import redis_server
from tests.support.server import forked

STALL = 2
BODY = json.dumps(ROLL).encode()


@pytest.fixture(scope="module")
def redis():
    with redis_server() as server:
        yield server


@pytest.fixture(scope="module")
def worker(redis):
    settings = {"REDIS_URL": redis.url, "STALL_SECONDS": STALL}
    with forked(**{f"TABLEREF_{n}": str(v) for n, v in settings.items()}) as process:
        yield process


@pytest.fixture
def caller(worker):
    with Caller(worker) as caller:
        yield caller


def test_those_who_stall_are_cut_off_and_those_who_are_only_slow_get_through(caller):
    gm = RestSeat.create(caller.http, "gurps", [WALL])
    whole = caller.http.get("/openapi.json").content
    quiet = caller.send(request(f"/v1/encounters/{gm.id}/events", token=gm.token))
    kept_alive = caller.send(request("/healthz"))
    silent, unread = caller.send(), caller.send(request("/openapi.json"))
    half_head, half_body = caller.send(b"GET / HT"), caller.send(request(CHECK, b"{", length=99))
    trickle = caller.send(request(CHECK, b"", length=100_000))
    slow_up = caller.send(request(CHECK, b"", length=100_000))
    slow_down = caller.send(request("/openapi.json", Connection="close"))
    sent, read = 0, b""
    while not all(map(is_closed, (silent, half_head, half_body, trickle))) or sent < 50_000:
        assert sent < 90_000
        with suppress(ConnectionError):
            trickle.send(b" ")
        sent += slow_up.send(b" " * 500)
        read += slow_down.recv(4096) + slow_down.recv(4096)
        time.sleep(0.05)
    slow_up.sendall(BODY.ljust(100_000 - sent))
    assert status_of(slow_up) == 200
    assert (read + read_until(slow_down)).endswith(whole)
    assert [status_of(half_head), status_of(half_body)] == [408, 408]
    assert len(read_until(unread)) < len(whole)
    gm.act("damage", **chip())
    assert b"id: 2" in read_until(quiet, b"id: 2")
    assert not is_closed(kept_alive)


@contextmanager
def lost_afterwards(redis, gm):
    """What is played within this is lost, as when Redis comes back from an older copy."""
    keys = redis.client.keys(f"*{gm.id}*")
    older = {key: redis.client.dump(key) for key in keys}
    yield
    with redis.client.pipeline() as restoring:
        for key, dump in older.items():
            restoring.restore(key, 0, dump, replace=True)
        restoring.execute()


@contextmanager
def over_events(gm, after, stamp):
    """Gives a function that waits for the next entry or problem."""
    query = {"token": gm.token, "after": after} | ({"stamp": stamp} if stamp else {})
    with gm.client.stream("GET", f"/v1/encounters/{gm.id}/events", params=query) as response:
        stream = events(response.iter_lines())
        yield lambda: next(stream)["data"] if response.is_success else json.loads(response.read())


@contextmanager
def over_graphql(gm, after, stamp):
    url = str(gm.client.base_url).replace("http", "ws").rstrip("/") + "/graphql"
    given = f'id: "{gm.id}", after: {after}, stamp: {json.dumps(stamp)}'
    query = f"subscription {{ entry: gurpsEncounterEvents({given}) {{ version stamp }} }}"
    with connect(url, subprotocols=["graphql-transport-ws"], proxy=None) as socket:
        socket.send(json.dumps({"type": "connection_init", "payload": {"token": gm.token}}))
        socket.recv(PATIENT)
        socket.send(json.dumps({"type": "subscribe", "id": "1", "payload": {"query": query}}))

        def heard():
            payload = json.loads(socket.recv(PATIENT))["payload"]
            errors = payload if isinstance(payload, list) else payload.get("errors")
            return errors[0]["extensions"] if errors else payload["data"]["entry"]

        yield heard


def why(problem):
    return problem.get("code"), problem.get("field")


@pytest.mark.parametrize("following", [over_events, over_graphql])
@pytest.mark.parametrize("played_since", [0, 2, 3])
def test_a_resumed_stream_is_told_of_a_lost_history(redis, caller, following, played_since):
    gm = RestSeat.create(caller.http, "gurps", [WALL])
    first = gm.show()["stamp"]
    with lost_afterwards(redis, gm):
        for _ in range(2):
            gm.act("damage", **chip())
        seen = gm.show()
    for _ in range(played_since):
        gm.configure(name="Another history")
    with following(gm, 3, seen["stamp"]) as heard:
        assert why(heard()) == ("CONFLICT", "after")
    if played_since:
        with following(gm, 1, first) as heard:
            assert heard()["version"] == 2
    else:
        with following(gm, 3, None) as heard:
            assert why(heard()) == ("INVALID_VALUE", "after")


@pytest.mark.parametrize("following", [over_events, over_graphql])
def test_so_is_one_that_stayed_open_and_gave_no_stamp(redis, caller, following):
    gm = RestSeat.create(caller.http, "gurps", [WALL])
    with following(gm, 1, None) as heard:
        with lost_afterwards(redis, gm):
            gm.act("damage", **chip())
            assert heard()["stamp"] == gm.show()["stamp"]
        gm.configure(name="Another history")
        assert why(heard()) == ("CONFLICT", "after")


def test_an_event_source_that_gave_a_stamp_resumes_with_the_newest(redis, caller):
    gm = RestSeat.create(caller.http, "gurps", [WALL])
    url = f"/v1/encounters/{gm.id}/events?token={gm.token}&after=1&stamp={gm.show()['stamp']}"

    def first_event(last=None):
        headers = {"Last-Event-ID": last["id"]} if last else {}
        with caller.http.stream("GET", url, headers=headers) as response:
            return next(events(response.iter_lines()))

    gm.act("damage", **chip())
    with lost_afterwards(redis, gm):
        gm.act("damage", **chip())
        third = first_event(first_event())
    assert third["id"] == f"3-{third['data']['stamp']}"
    gm.configure(name="Another history")
    end = first_event(third)
    assert (end["event"], end["data"]["code"]) == ("end", "CONFLICT")
