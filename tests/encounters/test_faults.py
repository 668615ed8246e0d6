"""A store that is down, hung, full or forgetful."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Event, Thread

import pytest

from tableref.settings import Settings
from tests.encounters.table import WALL, chip
from tests.support.encounters import GraphQLSeat, RestSeat, refused
from tests.support.redis import redis_server, wait_until
from tests.support.referees import Refused

DURABLE = ("--appendonly", "yes", "--appendfsync", "always")


def eventually(call):
    """With a short timeout, a busy machine looks like a hung store."""
    for _ in range(200):
        try:
            return call()
        except Refused as error:
            if error.problem["code"] != "STORE_UNAVAILABLE":
                raise
    raise AssertionError("The store never came back")


@contextmanager
def down(redis):
    redis.kill()
    yield
    redis.start()


def test_the_default_timeout_leaves_room_for_an_answer_within_two_seconds(monkeypatch):
    monkeypatch.delenv("TABLEREF_STORE_TIMEOUT")
    assert Settings().store_timeout < 2


@pytest.mark.parametrize("fault", [down, lambda redis: redis.hung()], ids=["down", "hung"])
def test_without_redis_encounters_get_503_and_the_rest_goes_on_until_it_is_back(service, fault):
    with redis_server(*DURABLE) as redis:
        client = service(redis_url=redis.url, store_timeout=0.3)
        gm = eventually(lambda: RestSeat.create(client, "gurps", [WALL]))
        with fault(redis):
            for call in (
                gm.show,
                GraphQLSeat(client, gm.id, gm.token).show,
                lambda: gm.act("damage", key="k", **chip()),
                lambda: RestSeat.create(client, "tempo"),
            ):
                with refused("STORE_UNAVAILABLE", status=503):
                    call()
            ready = client.get("/readyz")
            assert (ready.status_code, ready.json()["status"]) == (503, "degraded")
            assert client.get("/healthz").status_code == 200
            assert client.post("/v1/gurps/actions/check", json={"action": {"skill": 9}}).is_success
        assert eventually(lambda: gm.act("damage", key="k", **chip()))["version"] == 2
        assert eventually(gm.show)["version"] == 2
        assert any(client.get("/readyz").is_success for _ in range(200))


def test_writers_queued_behind_a_hung_call_fail_with_it(service):
    with redis_server() as redis:
        gm = eventually(
            lambda: RestSeat.create(service(redis_url=redis.url, store_timeout=2), "gurps", [WALL])
        )
        connected = redis.client.info()["total_connections_received"]

        def write(_):
            with refused("STORE_UNAVAILABLE"):
                gm.act("damage", **chip())

        with redis.hung(), ThreadPoolExecutor(16) as writers:
            list(writers.map(write, range(16)))
        # Each that waited out a timeout of its own would have opened a connection.
        assert redis.client.info()["total_connections_received"] - connected < 12


@contextmanager
def relay(port, drop):
    """Passes traffic to a local port. When `drop` is set, one reply is cut off."""

    def pump(source, target, replies):
        with suppress(OSError), source, target:
            while data := source.recv(65_536):
                if replies and drop.is_set():
                    drop.clear()
                    break
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)

    def accept():
        with suppress(OSError):
            while near := listener.accept()[0]:
                far = socket.create_connection(("127.0.0.1", port))
                for ends in ((near, far, False), (far, near, True)):
                    Thread(target=pump, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=accept, daemon=True).start()
        yield listener.getsockname()[1]
        listener.shutdown(socket.SHUT_RDWR)


def is_idle(redis):
    before = redis.client.info()["total_commands_processed"]
    time.sleep(0.3)
    return redis.client.info()["total_commands_processed"] == before + 1


def test_a_write_whose_reply_from_redis_is_lost_is_made_once(service, shared_redis):
    drop = Event()
    with relay(shared_redis.port, drop) as port:
        gm = RestSeat.create(service(redis_url=f"redis://127.0.0.1:{port}"), "gurps", [WALL])
        gm.act("damage", **chip())
        wait_until(lambda: is_idle(shared_redis))  # Or the reply may be one to background work.
        drop.set()
        with refused("STORE_UNAVAILABLE"):
            gm.act("damage", key="k", **chip())
        assert gm.but(service(redis_url=shared_redis.url)).show()["version"] == 3
        assert gm.act("damage", key="k", **chip())["version"] == gm.show()["version"] == 3


def test_a_full_redis_refuses_a_write_whole_and_can_still_be_read_and_cleared(service):
    with redis_server() as redis:
        gm = RestSeat.create(service(redis_url=redis.url), "gurps", [WALL])
        redis.client.config_set("maxmemory", 1)
        with refused("STORE_UNAVAILABLE"):
            gm.act("damage", **chip())
        assert (gm.show()["version"], len(gm.whole_log())) == (1, 1)
        gm.delete()
        assert redis.client.keys() == []


def test_a_service_forgets_changes_that_redis_has_lost(service):
    with redis_server() as redis:
        gm = RestSeat.create(service(redis_url=redis.url), "gurps", [WALL])
        redis.client.save()
        gm.edit("wall", combatant={"name": "Lost"})
        with down(redis):
            pass
        gm.but(service(redis_url=redis.url)).edit("wall", combatant={"name": "Kept"})
        assert gm.act("damage", **chip()).who("wall")["name"] == "Kept"


def test_a_data_folder_that_cannot_be_made_stops_only_encounters(service, tmp_path):
    (tmp_path / "file").touch()
    client = service(data_dir=tmp_path / "file" / "data")
    with refused("STORE_UNAVAILABLE"):
        RestSeat.create(client, "gurps")
    assert client.get("/readyz").json()["store"] == "sqlite"
    assert client.post("/v1/gurps/actions/check", json={"action": {"skill": 9}}).is_success


def test_only_hashes_of_tokens_are_stored(service, tmp_path):
    gm = RestSeat.create(service(), "gurps", [WALL])
    token = gm.add_player(key="k")["token"]
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir()).decode("latin-1")
    assert gm.id in stored
    for text in (stored, str(gm.export()), str(gm.whole_log())):
        assert gm.token not in text
        assert token not in text
