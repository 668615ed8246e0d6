"""A store that answers but takes no writes: /readyz says so, and the service recovers unaided."""

import asyncio
import os
import ssl
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from httpx2 import Client

from tableref.api.services import Services
from tableref.settings import Settings
from tests.encounters.table import PATIENT, WALL, chip
from tests.support.encounters import RestSeat, events, refused
from tests.support.redis import redis_server, wait_until
from tests.support.server import forked, free_port, serving

PASSWORD = "never-log-this"
USER = ("--user", "referee", "on", f">{PASSWORD}", "~tableref:*", "resetchannels")
USER += ("+@all", "-@dangerous", "+info")


@contextmanager
def behind_a_sentinel(log):
    """A worker that finds its Redis through a sentinel, as a user who has no channels."""
    options = *USER, "--maxmemory-policy", "volatile-lru", "--repl-diskless-sync-delay", "0"
    with ExitStack() as stack:
        redis, spare = (stack.enter_context(redis_server(*options)) for _ in "12")
        sentinel = stack.enter_context(redis_server("--sentinel"))
        sentinel.client.sentinel_monitor("Games", "127.0.0.1", redis.port, 1)
        settings = {
            "TABLEREF_REDIS_URL": f"redis://referee:{PASSWORD}@primary/0",
            "TABLEREF_REDIS_SENTINELS": f"redis://127.0.0.1:{free_port()},{sentinel.url}",
            "TABLEREF_REDIS_SENTINEL_NAME": "Games",
            "TABLEREF_STORE_TIMEOUT": "20",
        }
        process = stack.enter_context(forked(log=log, **settings))
        process.client = stack.enter_context(Client(base_url=process.url, timeout=PATIENT))
        process.redis, process.spare, process.sentinel, process.log = redis, spare, sentinel, log
        wait_until(lambda: "maxmemory-policy" in log.read_text())
        redis.client.config_set("maxmemory-policy", "noeviction")
        yield process
    assert PASSWORD not in log.read_text()


@pytest.fixture(scope="module")
def worker(tmp_path_factory):
    with behind_a_sentinel(tmp_path_factory.mktemp("log") / "log") as process:
        yield process


@pytest.fixture
def doomed(tmp_path):
    """One whose Redis a test may kill, since tests run in any order."""
    with behind_a_sentinel(tmp_path / "log") as process:
        yield process


@pytest.fixture
def gm(worker):
    return RestSeat.create(worker.client, "gurps", [WALL])


def assert_degraded(gm, detail="store"):
    ready = gm.client.get("/readyz")
    assert (ready.status_code, ready.json()["status"]) == (503, "degraded")
    version = gm.show()["version"]
    with refused("STORE_UNAVAILABLE") as problem:
        gm.act("damage", **chip())
    assert detail in problem["detail"]
    assert gm.show()["version"] == version


def assert_well(gm):
    version = gm.show()["version"]
    assert gm.act("damage", **chip())["version"] == version + 1
    assert gm.client.get("/readyz").json()["status"] == "ok"


def test_an_eviction_policy_is_warned_of(worker):
    assert "volatile-lru, and will drop encounters" in worker.log.read_text()


def test_with_no_channels_writes_succeed_and_streams_follow(gm):
    with gm.client.stream("GET", f"/v1/encounters/{gm.id}/events?token={gm.token}") as stream:
        assert_well(gm)
        assert next(events(stream.iter_lines()))["data"]["version"] == 2
    gm.delete()


@pytest.mark.parametrize("command", ["hset", "zadd", "pexpireat"])
def test_a_user_who_lacks_a_command_writes_nothing(gm, worker, command):
    worker.redis.client.execute_command("ACL", "SETUSER", "referee", f"-{command}")
    try:
        assert_degraded(gm)
    finally:
        worker.redis.client.execute_command("ACL", "SETUSER", "referee", "+@all")
    assert f"may not run {command.upper()}" in worker.log.read_text()
    assert_well(gm)
    assert [entry["version"] for entry in gm.whole_log()] == [1, 2]


def test_a_full_redis_is_reported_and_still_revokes_and_deletes(gm, worker):
    player, other = gm.seat("wall"), RestSeat.create(gm.client, "gurps")
    worker.redis.client.config_set("maxmemory", 1)
    try:
        assert_degraded(gm, "store is full")
        gm.remove_player(player.player)
        other.delete()
    finally:
        worker.redis.client.config_set("maxmemory", 0)
    with refused("UNAUTHORIZED"):
        player.show()
    assert "maxmemory'" in worker.log.read_text()
    assert_well(gm)


def test_an_import_that_fails_midway_leaves_nothing(gm, worker):
    gm.act("damage", **chip())
    file, redis = gm.export(), worker.redis.client
    before = set(redis.keys()), set(redis.hkeys("tableref:encounter:{room}:bookings"))
    redis.execute_command("ACL", "SETUSER", "referee", "-rename")  # Needed after the log is in.
    try:
        with refused("STORE_UNAVAILABLE"):
            gm.imported(file)
    finally:
        redis.execute_command("ACL", "SETUSER", "referee", "+@all")
    assert set(redis.keys()) == before[0]
    wait_until(lambda: set(redis.hkeys("tableref:encounter:{room}:bookings")) == before[1])


def test_a_demoted_primary_is_reported_and_a_failover_followed(doomed):
    gm = RestSeat.create(doomed.client, "gurps", [WALL])
    old, new, sentinel = doomed.redis.client, doomed.spare.client, doomed.sentinel.client
    old.replicaof("127.0.0.1", free_port())
    assert_degraded(gm)
    assert "is a replica now" in doomed.log.read_text()
    old.replicaof("NO", "ONE")
    assert_well(gm)
    new.replicaof("127.0.0.1", doomed.redis.port)
    wait_until(lambda: new.info()["master_link_status"] == "up")
    sentinel.sentinel_reset("Games")  # Or it would take 10 seconds to see the replica.
    wait_until(lambda: sentinel.sentinel_failover("Games"))
    wait_until(lambda: sentinel.sentinel_master("Games")["port"] == doomed.spare.port)
    doomed.redis.kill()
    wait_until(lambda: gm.client.get("/readyz").is_success)
    assert gm.show()["version"] == 2
    assert_well(gm)


def test_a_name_that_has_moved_to_a_new_primary_is_followed(service, tmp_path):
    def listening(name):
        return redis_server("--unixsocket", str(tmp_path / name))

    with listening("old") as old, listening("new") as new:
        (name := tmp_path / "primary").symlink_to("old")
        client = service(redis_url=f"unix://{name}")
        RestSeat.create(client, "gurps")
        old.client.replicaof("127.0.0.1", new.port)
        name.unlink()
        name.symlink_to("new")
        assert client.get("/readyz").is_success
        assert new.client.keys(f"*{RestSeat.create(client, 'gurps').id}*")


def test_many_tls_connections_share_one_context(tmp_path, monkeypatch):
    key, certificate, port = tmp_path / "key", tmp_path / "certificate", free_port()
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=redis -addext"
    files = ["subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *files], check=True, capture_output=True)
    built, build = [], ssl.create_default_context
    monkeypatch.setattr(ssl, "create_default_context", lambda: built.append(1) or build())
    options = {"port": port, "key-file": key, "cert-file": certificate, "auth-clients": "no"}

    async def crowd():
        url = f"rediss://127.0.0.1:{port}?ssl_ca_certs={certificate}"
        services = Services(Settings(redis_url=url, store_timeout=PATIENT))
        async with services.running():
            await asyncio.gather(*(services.encounters.store.check() for _ in range(30)))

    with redis_server(*(str(w) for n, v in options.items() for w in (f"--tls-{n}", v))) as redis:
        asyncio.run(crowd())
        assert redis.client.info()["total_connections_received"] > 20
    assert len(built) == 1


@pytest.fixture(scope="module")
def on_disk(tmp_path_factory):
    """A worker whose data folder is a disk of 12 MB, which only it has mounted, read-only."""
    folder, alone = tmp_path_factory.mktemp("disk"), ["unshare", "--map-root-user", "--mount"]
    mount = ["sh", "-c", 'mount -t tmpfs -o size=12m,ro disk "$0" && exec "$@"', str(folder)]
    if subprocess.run([*alone, *mount, "true"], capture_output=True).returncode:
        pytest.skip("The kernel lets this user make no mount namespace")
    settings = {"TABLEREF_DATA_DIR": str(folder), "TABLEREF_STORE_TIMEOUT": str(PATIENT)}
    with (
        serving(quiet=True, under=[*alone, *mount], **settings) as process,
        Client(base_url=process.url, timeout=PATIENT) as process.client,
    ):
        inside = [
            "nsenter",
            f"--target={process.pid}",
            "--user",
            "--mount",
            "--preserve-credentials",
        ]
        process.run = lambda script: subprocess.run(
            [*inside, "sh", "-ec", script, folder], check=True
        )
        assert process.client.get("/readyz").status_code == 503
        process.run('mount -o remount,rw "$0"')
        yield process


def test_a_full_disk_is_reported_and_still_revokes_and_deletes(on_disk):
    gm, other = (RestSeat.create(on_disk.client, "gurps", [WALL]) for _ in "12")
    player = gm.seat("wall")
    on_disk.run('cat /dev/zero > "$0/filler" 2> /dev/null || true')
    with refused("STORE_UNAVAILABLE"):
        [gm.act("damage", **chip()) for _ in range(100)]
    assert_degraded(gm, "store is full")
    gm.remove_player(player.player)
    other.delete()
    for seat, code in ((player, "UNAUTHORIZED"), (other, "NOT_FOUND")):
        with refused(code):
            seat.show()
    assert_degraded(gm, "store is full")
    on_disk.run('rm "$0/filler"')
    assert_well(gm)


def test_a_disk_that_comes_back_read_only_and_is_then_remounted_is_used_again(on_disk, tmp_path):
    gm = RestSeat.create(on_disk.client, "gurps", [WALL])
    on_disk.run(f'cp "$0"/* {tmp_path}; umount --lazy "$0"')
    assert gm.client.get("/readyz").status_code == 503
    on_disk.run(f'mount -t tmpfs -o size=12m disk "$0"; cp {tmp_path}/* "$0"')
    on_disk.run('mount -o remount,ro "$0"')
    assert_degraded(gm)
    on_disk.run('mount -o remount,rw "$0"')
    assert_well(gm)


def test_the_images_health_check_follows_the_port(on_disk):
    script = Path(__file__).parents[2] / "deploy/healthcheck.py"
    for pid, status in ((on_disk.pid, 0), (os.getpid(), 1)):
        assert subprocess.run([sys.executable, "-I", script, str(pid)]).returncode == status
