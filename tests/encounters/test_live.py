"""Live updates, as Server-Sent Events and as a GraphQL subscription."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice

import pytest

from tableref.encounters.stores.sqlite import SqliteStore
from tests.encounters.table import ANN, ORC, SECRETS, WALL, blow, chip
from tests.support.encounters import RestSeat, events
from tests.support.redis import redis_server


@contextmanager
def following(seat, headers=None, **query):
    """As an EventSource does it, with the token in the query."""
    url, query = f"/v1/encounters/{seat.id}/events", {"token": seat.token, **query}
    with seat.client.stream("GET", url, params=query, headers=headers) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        yield events(response.iter_lines())


@contextmanager
def subscribed(seat, after, fields="version", opening=None):
    """Gives a function that waits for the next message."""
    with seat.client.websocket_connect("/graphql", ["graphql-transport-ws"]) as socket:
        socket.send_json({"type": "connection_init", "payload": opening or {"token": seat.token}})
        assert socket.receive_json()["type"] == "connection_ack"
        field = f'{seat.ruleset}EncounterEvents(id: "{seat.id}", after: {after})'
        query = f"subscription {{ entry: {field} {{ {fields} }} }}"
        socket.send_json({"type": "subscribe", "id": "1", "payload": {"query": query}})

        def heard():
            payload = socket.receive_json()["payload"]
            errors = payload if isinstance(payload, list) else payload.get("errors")
            return errors[0]["extensions"]["code"] if errors else payload["data"]["entry"]

        yield heard


def test_a_stream_that_hops_between_replicas_has_no_gap_and_no_repeat(replicas):
    gm = RestSeat.create(replicas[0], "gurps", [WALL])
    heard = []
    with ThreadPoolExecutor(4) as writers:
        writes = writers.map(lambda client: gm.but(client).act("damage", **chip()), replicas * 60)
        for hop in range(8):
            resumed = {"Last-Event-ID": heard[-1]["id"]} if heard else None
            with following(gm.but(replicas[hop % 2]), resumed, after=1) as stream:
                heard += islice(stream, 15)
        assert len(list(writes)) == 120
    assert [int(event["id"]) for event in heard] == list(range(2, 122))
    assert [event["data"] | {"stamp": None} for event in heard] == gm.whole_log()[1:]


def test_a_stream_begins_at_the_present_and_says_where_that_is(replicas):
    gm = RestSeat.create(replicas[0], "gurps", [WALL])
    gm.act("damage", **chip())
    headers = {"Authorization": f"Bearer {gm.token}", "Origin": "http://localhost:30000"}
    with replicas[1].stream("GET", f"/v1/encounters/{gm.id}/events", headers=headers) as response:
        assert response.headers["access-control-allow-origin"]
        lines = response.iter_lines()
        assert "id: 2" in list(islice(lines, 3))
        gm.undo()
        assert next(events(lines))["data"]["type"] == "UNDONE"
    ahead = replicas[1].get(f"/v1/encounters/{gm.id}/events?after=9", headers=headers).json()
    assert (ahead["status"], ahead["field"]) == (400, "after")


def test_a_players_stream_is_withheld_and_ends_with_their_token(replicas):
    gm = RestSeat.create(replicas[0], "gurps", [ANN, ORC], hidden=["orc"])
    ann = gm.seat("ann").but(replicas[1])
    with following(ann, after=0) as stream, following(gm) as gms:
        gm.act("damage", **blow(4300, "orc"))
        heard = [event["data"] | {"stamp": None} for event in islice(stream, 3)]
        assert heard == ann.whole_log()
        assert not any(
            secret in json.dumps(heard[2]["steps"] + heard[0]["combatants"]) for secret in SECRETS
        )
        gm.remove_player(ann.player)
        assert [(e["event"], e["data"]["code"]) for e in stream] == [("end", "UNAUTHORIZED")]
        gm.delete()
        assert list(gms)[-1]["data"]["code"] == "NOT_FOUND"


@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_a_subscription_follows_changes_made_through_another_service(store, request, service):
    url = request.getfixturevalue("shared_redis").url if store == "redis" else None
    gm = RestSeat.create(service(redis_url=url), "gurps", [ANN, ORC], hidden=["orc"])
    ann = gm.seat("ann").but(service(redis_url=url))
    fields = "version seed outcome { damage { injury majorWound } } combatants { id currentHp }"
    with subscribed(ann, 1, fields, {"Authorization": f"Bearer {ann.token}"}) as heard:
        assert heard()["version"] == 2
        gm.act("damage", **blow(4300, "orc"))
        assert heard() == {
            "version": 3,
            "seed": None,
            "outcome": {"damage": {"injury": None, "majorWound": False}},
            "combatants": [{"id": "orc", "currentHp": None}],
        }
        gm.remove_player(ann.player)
        assert heard() == "UNAUTHORIZED"


def test_a_subscription_outlasts_a_restart_of_redis(service):
    with redis_server("--appendonly", "yes", "--appendfsync", "always") as redis:
        gm = RestSeat.create(service(redis_url=redis.url), "gurps", [WALL])
        with subscribed(gm.but(service(redis_url=redis.url)), 0) as heard:
            assert heard() == {"version": 1}
            redis.kill()
            redis.start()
            gm.act("damage", **chip())
            assert heard() == {"version": 2}


def test_subscribers_are_limited_and_a_place_is_freed_when_one_leaves(service):
    client = service(max_encounter_subscribers=1, max_subscribers=2)
    one, two, three = (RestSeat.create(client, "tempo") for _ in range(3))
    with subscribed(one, 0) as first:
        assert first() == {"version": 1}
        problem = client.get(f"/v1/encounters/{one.id}/events?token={one.token}").json()
        assert (problem["status"], problem["code"]) == (409, "LIMIT_REACHED")
        with subscribed(two, 0) as second:
            assert second() == {"version": 1}
            with subscribed(three, 0) as third:
                assert third() == "BUSY"
        with subscribed(three, 0) as third:
            assert third() == {"version": 1}


def test_large_entries_come_in_short_pages_and_none_is_missed(rest, monkeypatch):
    monkeypatch.setattr("tableref.encounters.history.PAGE_BYTES", 1)
    gm = rest("gurps", [WALL])
    for _ in range(3):
        gm.act("damage", **chip())
    pages = [gm.log(after=after) for after in range(4)]
    assert [[entry["version"] for entry in page["entries"]] for page in pages] == [
        [1],
        [2],
        [3],
        [4],
    ]
    assert [page["next"] for page in pages] == [1, 2, 3, None]
    with subscribed(gm, 0) as heard:
        assert [heard()["version"] for _ in range(4)] == [1, 2, 3, 4]


def test_an_encounter_deleted_while_a_follower_reads_it_is_not_a_lost_history(service, monkeypatch):
    gm = RestSeat.create(service(), "gurps", [WALL])
    stamps = SqliteStore.stamps

    async def deleted_first(store, id, after, last):
        await store.delete(id)
        return await stamps(store, id, after, last)

    with subscribed(gm, 0) as heard:
        assert heard() == {"version": 1}
        monkeypatch.setattr(SqliteStore, "stamps", deleted_first)
        gm.act("damage", **chip())
        assert heard() == "NOT_FOUND"
