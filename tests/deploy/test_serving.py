"""`tableref serve` as a real process: its settings, workers, logs and shutdown."""

import json
import signal
import socket
import subprocess

import httpx2
import pytest
from pydantic import TypeAdapter
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tableref.cli import main
from tableref.core.resolution import Roll
from tableref.settings import unknown_settings
from tests.support.callers import stopped
from tests.support.hosting import CHECK, ROLL, metric
from tests.support.redis import redis_server
from tests.support.server import forked, serving


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TABLEREF_RATE_LIMIT", "lots"),
        ("TABLEREF_RATE_LIMIT", "0/minute"),
        ("TABLEREF_API_KEYS", "a secret"),
        ("TABLEREF_REQUIRE_API_KEY", "true"),
        ("TABLEREF_TRUSTED_PROXIES", "my-proxy"),
        ("TABLEREF_CORS_ORIGINS", "table.example/path"),
        ("TABLEREF_LOG_LEVEL", "loud"),
        ("TABLEREF_ODDS_WORK", "-7"),
        ("TABLEREF_REDIS_URL", "http://user:secret@host"),
        ("TABLEREF_REDIS_URL", "redis://127.0.0.1:1/0?no_such_option=1"),
        ("TABLEREF_REDIS_CLUSTER", "true"),
    ],
)
def test_a_wrong_setting_stops_start_up_with_its_name_but_not_its_value(
    monkeypatch, capsys, name, value
):
    monkeypatch.setenv(name, value)
    assert main(["serve"]) == 2
    message = capsys.readouterr().err
    assert message.startswith(f"{name}: ")
    assert value not in message.replace("600/minute", "")


def test_a_misspelled_setting_is_told_the_nearest(monkeypatch):
    monkeypatch.setenv("TABLEREF_RATELIMIT", "off")
    (warning,) = unknown_settings()
    assert "TABLEREF_RATELIMIT" in warning
    assert "TABLEREF_RATE_LIMIT" in warning


def open_socket(server, query=""):
    url = f"{server.url.replace('http', 'ws')}/graphql{query}"
    return connect(url, subprotocols=["graphql-transport-ws"], open_timeout=60)


def test_a_server_logs_only_json_and_no_token_and_bounds_its_sockets_and_bodies(tmp_path):
    with forked(log=tmp_path / "log", TABLEREF_RATE_LIMIT="3/hour") as server:
        with open_socket(server, "?token=secret") as opened:
            opened.send(" " * 200_000)
            with pytest.raises(ConnectionClosed) as closed:
                opened.recv(60)
        assert closed.value.rcvd.code == 1009
        with begun_request(server, 10**9) as connection:
            connection.sendall(b"{")
            assert connection.recv(4096).startswith(b"HTTP/1.1 413")
        # uvicorn by itself would believe this header from loopback.
        forged = ({"X-Forwarded-For": f"203.0.113.{n}"} for n in (1, 2))
        answers = [
            httpx2.post(server.url + CHECK, json=ROLL, headers=h, timeout=60) for h in forged
        ]
        assert [answer.status_code for answer in answers] == [200, 429]
    log = (tmp_path / "log").read_text()
    assert "secret" not in log
    entries = [json.loads(line) for line in log.splitlines()]
    assert sorted(e["status"] for e in entries if "status" in e) == [101, 200, 413, 429]


def begun_request(server, length):
    """A connection on which the service is waiting for the body of a request."""
    connection = socket.create_connection(("127.0.0.1", httpx2.URL(server.url).port), 60)
    head = f"POST {CHECK} HTTP/1.1\r\nHost: here\r\nContent-Length: {length}\r\n"
    connection.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
    assert connection.recv(4096).startswith(b"HTTP/1.1 100")
    return connection


def new_encounter(client):
    body = {"ruleset": "gurps", "combatants": [{"id": "ann"}]}
    made = client.post("/v1/encounters", json=body).json()
    return f"/v1/encounters/{made['id']}", {"Authorization": f"Bearer {made['gmToken']}"}


def test_sigterm_ends_streams_and_finishes_the_request_under_way():
    body = json.dumps(ROLL).encode()
    with (
        forked(TABLEREF_SHUTDOWN_SECONDS="600") as server,
        httpx2.Client(base_url=server.url, timeout=60) as client,
        begun_request(server, len(body)) as connection,
    ):
        path, token = new_encounter(client)
        with client.stream("GET", f"{path}/events", headers=token) as stream:
            assert stream.status_code == 200
            server.terminate()
            stream.read()
        connection.sendall(body)
        assert connection.recv(4096).startswith(b"HTTP/1.1 200")
        assert server.wait(60) in (0, -signal.SIGTERM)


@pytest.fixture(params=["SQLite", "Redis"])
def store(request):
    if request.param == "SQLite":
        yield {}
        return
    with redis_server() as redis:
        yield {"TABLEREF_REDIS_URL": redis.url}


def test_workers_share_their_encounters_and_their_metrics(store):
    with (
        serving("--workers", "2", **store) as server,
        httpx2.Client(base_url=server.url, timeout=120, headers={"Connection": "close"}) as client,
    ):
        path, token = new_encounter(client)
        # The worker that is not stopped must take the call.
        for worker in workers_of(server):
            with stopped(worker):
                assert client.get(path, headers=token).status_code == 200
                assert client.post(CHECK, json=ROLL).status_code == 200
        text = client.get("/metrics").text
        assert metric(text, "tableref_operations_total", operation="gurpsCheck") == 2


def workers_of(server):
    listing = ["pgrep", "-P", str(server.pid), "-f", "spawn_main"]
    first, second = subprocess.run(listing, capture_output=True, check=True).stdout.split()
    return int(first), int(second)


def test_answers_share_the_serializers_of_their_parts(client):
    """If pydantic stopped reusing them, a worker would need tens of megabytes more."""
    assert "PrebuiltSerializer" in repr(TypeAdapter(list[Roll]).serializer)
