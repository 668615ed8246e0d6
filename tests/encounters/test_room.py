"""Nobody can fill the store: real workers on SQLite and on Redis, and callers at many addresses."""

import json
import sqlite3
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

import pytest

from tableref.cli import main
from tableref.encounters.stores.sqlite import FILE_NAME
from tests.encounters.table import ANN, BOB, PATIENT, WALL, chip
from tests.support.encounters import GraphQLSeat, RestSeat, refused
from tests.support.redis import redis_cluster, redis_server, wait_until
from tests.support.referees import Refused
from tests.support.server import client_from, forked

MB = 1024 * 1024
SKILLS = [{"name": f"{n:0200}", "level": 10} for n in range(1000)]
LARGE = [WALL, {"id": "sage", "skills": SKILLS}]
"""About 300 kB."""
CHECK = {"action": {"actor": "ann", "skill": 10}}


@pytest.fixture(scope="module", params=["sqlite", "redis"])
def worker(request, tmp_path_factory):
    """Its store holds about 8 MB: by a setting on SQLite, and by maxmemory alone on Redis."""
    with ExitStack() as stack:
        folder = tmp_path_factory.mktemp("store")
        settings = {"DATA_DIR": folder, "STORE_TIMEOUT": PATIENT, "MAX_LOG_ENTRIES": 100}
        if redis := request.param == "redis" and stack.enter_context(
            redis_server("--maxmemory", "9mb")
        ):
            settings["REDIS_URL"] = redis.url
        else:
            settings["MAX_STORE_SIZE"] = "8MiB"
        settings = {f"TABLEREF_{name}": str(value) for name, value in settings.items()}
        process = stack.enter_context(forked(TABLEREF_RATE_LIMIT="6000/hour", **settings))
        process.settings, process.redis, process.folder = settings, redis, folder
        process.addresses = (f"127.0.1.{n}" for n in count(1))
        yield process


@pytest.fixture
def operator(worker, monkeypatch, capfd):
    """Runs `tableref store`, and gives its JSON."""
    for name, value in worker.settings.items():
        monkeypatch.setenv(name, value)

    def run(*arguments):
        capfd.readouterr()
        assert main(["store", *arguments, "--json"]) == 0
        return json.loads(capfd.readouterr().out)

    return run


@pytest.fixture
def caller(worker, operator):
    """Gives a client at a new address. The store is emptied afterwards."""
    with ExitStack() as stack:

        def new():
            address = next(worker.addresses)
            client = stack.enter_context(client_from(address, worker.url))
            client.address = address
            return client

        yield new
    operator("purge", "--all", "--remains", "--yes")


def until_refused(call):
    """What the calls gave, and the problem that ended them."""
    made = []
    for _ in range(500):
        try:
            made.append(call())
        except Refused as error:
            return made, error.problem
    raise AssertionError("It was never refused")


def fill(client):
    return until_refused(lambda: RestSeat.create(client, "gurps", LARGE))


def test_one_client_fills_only_its_own_part_and_plays_on(caller, operator):
    greedy = caller()
    made, problem = fill(greedy)
    assert (problem["code"], problem["status"]) == ("LIMIT_REACHED", 409)
    assert "this address or API key" in problem["detail"]
    assert MB < operator("measure")["bytes"] < 2 * MB
    assert made[0].act("damage", **chip())["version"] == 2
    assert RestSeat.create(caller(), "gurps", LARGE).show()["version"] == 1
    made[1].delete()
    assert RestSeat.create(greedy, "gurps", LARGE).show()["version"] == 1


def test_growing_an_encounter_counts_too(caller, operator):
    gm, ids = RestSeat.create(caller(), "gurps", [WALL]), count()
    _, problem = until_refused(lambda: gm.add(combatant={"id": str(next(ids)), "skills": SKILLS}))
    assert "their part of the store" in problem["detail"]
    found = operator("measure")
    assert MB < found["bytes"] <= found["bookedBytes"] <= found["mostClientBytes"]


def test_creations_at_once_do_not_pass_the_limit(caller, operator):
    greedy = caller()
    with ThreadPoolExecutor(8) as callers:
        list(callers.map(fill, [greedy] * 8))
    found = operator("measure")
    assert MB < found["bytes"] <= 0.75 * found["mostClientBytes"]


def test_many_clients_stop_new_encounters_but_not_one_in_play(caller, worker):
    gm = RestSeat.create(caller(), "gurps", [WALL])
    problems = [fill(caller())[1] for _ in range(7)]
    assert "no room for a new encounter" in problems[-1]["detail"]
    last = caller()
    until_refused(lambda: RestSeat.create(last, "gurps", [WALL]))
    ready = gm.client.get("/readyz")
    assert (ready.status_code, ready.json()["takesNewEncounters"]) == (200, False)
    gm.add(combatant=LARGE[1])
    assert [gm.act("damage", **chip()) for _ in range(40)][-1]["version"] == 42


def test_a_call_is_charged_for_the_bytes_that_it_stores(caller):
    def cost(combatants):
        answer = caller().post(
            "/v1/encounters", json={"ruleset": "gurps", "combatants": combatants}
        )
        return 6000 - int(answer.headers["ratelimit"].split(";")[1].removeprefix("r="))

    assert cost([WALL]) == 5
    assert cost(LARGE) >= 5 + 3  # The names alone are three times 64 kB.


def test_an_encounter_lasts_a_week_until_its_first_change(caller):
    def days(answer):
        return round(
            (datetime.fromisoformat(answer["expiresAt"]) - datetime.now(UTC)) / timedelta(1)
        )

    gm = RestSeat.create(caller(), "gurps", [WALL])
    assert (days(gm.created), days(gm.imported(gm.export()).created)) == (7, 7)
    assert (days(gm.add_player()), days(gm.imported(gm.export()).created)) == (30, 30)


def test_a_players_checks_leave_room_for_the_gm_and_the_other_players(caller):
    gm = RestSeat.create(caller(), "gurps", [ANN, BOB, WALL])
    ann, bob = gm.seat("ann"), gm.seat("bob")
    made, problem = until_refused(lambda: ann.act("check", **CHECK))
    assert (problem["code"], 40 < len(made) < 50) == ("LIMIT_REACHED", True)
    made, _ = until_refused(lambda: bob.act("check", action={"actor": "bob", "skill": 10}))
    assert len(made) > 15
    assert gm.act("damage", **chip()).who("wall")["currentHp"] == WALL["hp"] - 1
    assert gm.undo().who("wall")["currentHp"] == WALL["hp"]


def test_the_operator_lists_measures_and_purges(caller, operator, capfd):
    one, two = caller(), caller()
    large, played = RestSeat.create(one, "gurps", LARGE), RestSeat.create(two, "gurps", [WALL])
    played.act("damage", **chip())

    def ids(*arguments):
        return [found["id"] for found in operator(*arguments)]

    assert ids("list") == [large.id, played.id]
    assert ids("list", "--unplayed") == ids("list", "--over-mb", "0.2") == [large.id]
    assert ids("list", "--idle-days", "1") == []
    assert [found["client"] for found in operator("measure")["clients"]] == [
        one.address,
        two.address,
    ]
    assert (main(["store", "list"]), main(["store", "measure"])) == (0, 0)
    assert capfd.readouterr().out.count(one.address) == 2
    assert (main(["store", "purge", "--yes"]), main(["store", "purge", "gurps-0"])) == (2, 1)
    assert ids("purge", "--client", one.address) == [large.id]
    assert large.show()["version"] == 1
    assert ids("purge", "--client", one.address, "--yes") == [large.id]
    with refused("NOT_FOUND"):
        large.act("damage", **chip())
    assert ids("purge", played.id, "--yes") == [played.id]
    assert operator("measure")["bookedBytes"] == 0


def keyed(client, key, path="", body=None):
    body = body or {"ruleset": "gurps", "combatants": [WALL]}
    return client.post(f"/v1/encounters{path}", json=body, headers={"Idempotency-Key": key})


@pytest.mark.parametrize("path", ["", "/import"])
def test_a_resent_creation_gets_the_first_answer_and_a_stranger_does_not(caller, operator, path):
    client, key, body = caller(), str(uuid.uuid4()), None
    if path:
        source = RestSeat.create(client, "gurps", [WALL])
        source.add_player()
        body = source.export()
        source.delete()
    with ThreadPoolExecutor(4) as callers:
        sent = callers.map(lambda key: keyed(client, key, path, body), [key, f'"{key}"'] * 2)
        first, *others = [answer.json() for answer in sent]
    assert others == [first] * 3
    assert len(operator("list")) == 1
    RestSeat.opened(client, first).act("damage", **chip())
    assert keyed(client, key, path, body).json() == first
    other = keyed(client, key, body={"ruleset": "gurps", "name": "Another"}).json()
    assert other["code"] == "IDEMPOTENCY_KEY_REUSED"
    stranger = keyed(caller(), key, path, body).json()
    assert stranger["id"] != first["id"]
    with refused("UNAUTHORIZED"):
        RestSeat(client, first["id"], stranger["gmToken"]).show()


def test_a_short_key_gives_no_token_once_the_encounter_is_in_use(caller):
    client = caller()
    first = keyed(client, "1").json()
    assert keyed(client, '"1"').json() == first
    RestSeat.opened(client, first).add_player()
    assert keyed(client, "1").json()["code"] == "IDEMPOTENCY_KEY_REUSED"


def test_graphql_takes_the_key_as_an_argument_or_in_the_header(caller):
    client = caller()
    file = json.dumps(GraphQLSeat.create(client, "gurps", [WALL]).export())
    query = """mutation($file: String!, $key: String) {
        a: createGurpsEncounter { id gmToken }
        b: createGurpsEncounter { id gmToken }
        c: importGurpsEncounter(request: {file: $file}, idempotencyKey: $key) { id gmToken }
    }""".replace("createGurpsEncounter", "createGurpsEncounter(request: {})")

    def send(header, key):
        body = {"query": query, "variables": {"file": file, "key": key}}
        return client.post("/graphql", json=body, headers={"Idempotency-Key": header}).json()

    first = send("header", "argument")
    assert len({made["id"] for made in first["data"].values()}) == 3
    assert send('"header"', '"argument"') == first


def test_neither_the_key_nor_the_token_is_stored(caller, worker):
    key = str(uuid.uuid4())
    made = keyed(caller(), key).json()
    if redis := worker.redis:
        redis.client.config_set("rdbcompression", "no")
        stored = b"".join(
            name + (redis.client.dump(name) or b"") for name in redis.client.keys("*")
        )
    else:
        stored = b"".join(path.read_bytes() for path in worker.folder.iterdir())
    assert [text.encode() in stored for text in (made["id"], key, made["gmToken"])] == [1, 0, 0]


def test_a_cluster_shares_one_limit(service):
    with redis_cluster() as nodes:
        client = service(redis_url=nodes[0].url, redis_cluster=True, max_client_size=2 * MB)
        made, problem = fill(client)
        assert (len(made), problem["code"]) == (
            len(fill(service(max_client_size=2 * MB))[0]),
            "LIMIT_REACHED",
        )
        assert client.get("/readyz").is_success
        for node in nodes:
            node.client.config_set("maxmemory", 1)
            assert client.get("/readyz").status_code == 503
            node.client.config_set("maxmemory", 0)


@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_what_has_expired_gives_its_room_back(service, store):
    with redis_server() as redis:
        where = {"redis_url": redis.url if store == "redis" else None, "max_client_size": MB}
        brief = service(encounter_unplayed_days=0.01 / 86_400, **where)
        for _ in range(6):
            RestSeat.create(brief, "gurps", LARGE)
            time.sleep(0.02)
        assert fill(service(**where))[0]


def test_what_an_earlier_release_stored_is_counted_and_kept(service, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((Path(__file__).parent / "format-1/store.sql").read_text("utf-8"))
        query = "SELECT client, expires FROM bookings JOIN encounters USING (id) WHERE id = ?"
        old = RestSeat(service(max_store_size=4 * MB), "gurps-" + "1" * 32, "the GM's token")
        [[expires]] = db.execute("SELECT expires FROM encounters")
        fill(old.client)
        wait_until(lambda: db.execute(query, [old.id]).fetchall())
        assert db.execute(query, [old.id]).fetchall() == [("", expires)]
    assert old.answer("defense.bob", option="NONE")["version"] == 5
