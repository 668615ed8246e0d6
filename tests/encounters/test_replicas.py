"""Real processes, racing and crashing."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from threading import Event

import pytest
from httpx2 import Client, TransportError

from tableref.core.events import patched
from tests.encounters.table import ANN, BOB, PATIENT, WALL, chip, shot
from tests.support.encounters import RestSeat
from tests.support.redis import redis_server
from tests.support.referees import Refused
from tests.support.server import forked


def lost_hp(gm):
    return WALL["hp"] - gm.show().who("wall")["currentHp"]


def test_two_replicas_and_16_writers_lose_and_double_none_of_1000_actions(replicas):
    gm = RestSeat.create(replicas[0], "gurps", [WALL])

    def write(n):
        return gm.but(replicas[n % 2]).act("damage", key=f"{n}" if n % 3 else None, **chip())

    with ThreadPoolExecutor(16) as writers:
        rulings = list(writers.map(write, range(1000)))
    assert sorted(ruling["version"] for ruling in rulings) == list(range(2, 1002))
    assert all(r.who("wall")["currentHp"] == WALL["hp"] + 1 - r["version"] for r in rulings)
    assert [lost_hp(gm.but(client)) for client in replicas] == [1000, 1000]


def test_one_key_sent_to_both_replicas_at_once_counts_once(replicas):
    gm = RestSeat.create(replicas[0], "gurps", [WALL])
    with ThreadPoolExecutor(8) as writers:
        answers = list(
            writers.map(lambda c: gm.but(c).act("damage", key="k", **chip()), replicas * 4)
        )
    assert answers == answers[:1] * 8
    assert lost_hp(gm) == 1


def test_a_key_resent_after_its_reply_was_dropped_gives_the_first_answer(replicas):
    gm = RestSeat.create(replicas[0], "gurps", [WALL])
    body = json.dumps({"action": {"target": "wall", "damage": "20d cr"}})
    with socket.create_connection(("127.0.0.1", replicas[0].base_url.port), PATIENT) as connection:
        connection.sendall(
            f"POST /v1/encounters/{gm.id}/actions/damage HTTP/1.1\r\nHost: test\r\n"
            f"Authorization: Bearer {gm.token}\r\nIdempotency-Key: lost\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        assert connection.recv(1) == b"H"  # The rest is never read.
    again = gm.but(replicas[1]).act("damage", key="lost", **json.loads(body))
    assert (again["version"], again["rolls"]) == (2, gm.whole_log()[-1]["rolls"])
    assert lost_hp(gm) == again.outcome["injury"]


def test_state_rebuilt_from_the_log_equals_the_head(replicas):
    gm = RestSeat.create(replicas[0], "gurps", [ANN, BOB, WALL], prompts="ASK")
    other = gm.but(replicas[1])
    for turn in range(6):
        gm.act("shoot", **shot("ann", "wall", attack=10))
        other.answer("defense", option="DODGE_AND_DROP" if turn == 0 else "NONE")
        gm.add(combatant={"id": f"extra{turn}"})
        other.edit("bob", combatant={"st": 11 + turn})
        gm.remove(f"extra{turn}" if turn % 2 else "bob")
        if turn % 2 == 0:
            other.undo(toVersion=2 * turn + 1 if turn == 2 else None)
    by_id, order = {}, []
    for entry in gm.whole_log():
        for event in entry["events"]:
            by_id[event["who"]] = patched(by_id[event["who"]], event["before"], event["after"])
        if entry["events"]:
            assert all(by_id[who["id"]] == who for who in entry["combatants"])
        by_id |= {who["id"]: who for who in entry["combatants"]}
        by_id = {id: who for id, who in by_id.items() if id not in entry["removed"]}
        order = order if entry["order"] is None else entry["order"]
    assert sorted(by_id) == sorted(order)
    assert [by_id[id] for id in order] == gm.show().combatants == other.show().combatants


def acknowledged_until(crash, gm):
    """Four writers go on until they fail. Gives every key, with its answer if it had one."""
    answers, keys, busy = {}, count(), Event()

    def write():
        with suppress(Refused, TransportError):
            while True:
                answers[key := str(next(keys))] = None
                answers[key] = gm.act("damage", key=key, **chip())
                if len(answers) > 40:
                    busy.set()

    with ThreadPoolExecutor(4) as writers:
        for _ in range(4):
            writers.submit(write)
        was_busy = busy.wait(PATIENT)
        crash()
    assert was_busy
    return answers


def assert_none_lost_or_doubled(answers, gm):
    assert lost_hp(gm) >= sum(answer is not None for answer in answers.values())
    for key, first in answers.items():
        again = gm.act("damage", key=key, **chip())
        assert first in (None, again)
    assert lost_hp(gm) == len(answers)


@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_killing_the_service_loses_no_acknowledged_action(store, request, service, tmp_path):
    url = request.getfixturevalue("shared_redis").url if store == "redis" else None
    environment = {"TABLEREF_DATA_DIR": str(tmp_path), "TABLEREF_STORE_TIMEOUT": str(PATIENT)}
    with (
        forked(**environment, TABLEREF_REDIS_URL=url or "") as process,
        Client(base_url=process.url, timeout=PATIENT) as client,
    ):
        gm = RestSeat.create(client, "gurps", [WALL])
        answers = acknowledged_until(process.kill, gm)
    assert_none_lost_or_doubled(answers, gm.but(service(redis_url=url)))


def test_killing_redis_with_every_write_synced_loses_no_acknowledged_action(service):
    with redis_server("--appendonly", "yes", "--appendfsync", "always") as redis:
        gm = RestSeat.create(service(redis_url=redis.url), "gurps", [WALL])
        answers = acknowledged_until(redis.kill, gm)
        redis.start()
        assert_none_lost_or_doubled(answers, gm)
