"""A worker that is still building its schemas. Each step is held until the test lets it go."""

import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from pydantic import BaseModel
from starlette.testclient import TestClient

from tableref.api import start_up
from tableref.app import create_app
from tableref.settings import Settings
from tests.support.server import serving

CHECK = {"action": {"skill": 12}, "dice": {"rolls": [{"key": "check", "faces": [3, 3, 3]}]}}
QUERY = {"query": "{ gurpsCheck(request: {action: {skill: 12}}) { status } }"}


@pytest.fixture
def steps(monkeypatch):
    held = {name: threading.Event() for name in ("_schemas", "_graphql", "last")}
    for name in ("_schemas", "_graphql"):
        step = getattr(start_up, name)
        monkeypatch.setattr(
            start_up, name, lambda name=name, step=step: held[name].wait() and step()
        )
    yield held
    for event in held.values():
        event.set()


def test_each_call_waits_only_for_what_it_needs_and_ready_comes_last(steps):
    app = create_app(Settings(), once_warm=steps["last"].wait)
    with TestClient(app) as client, ThreadPoolExecutor() as pool:
        table = pool.submit(client.get, "/v1/gurps/tables/speed-range")
        query = pool.submit(client.post, "/graphql", json=QUERY)
        probes = [pool.submit(client.get, path) for path in ("/startupz", "/readyz")]
        try:
            assert client.get("/healthz").status_code == 200
            assert (
                client.post("/v1/gurps/actions/check", json=CHECK).json()["outcome"]["margin"] == 3
            )
            assert client.post("/v1/gurps/actions/check", json={}).json()["code"] == "MISSING_FIELD"
            assert not table.done()
            steps["_schemas"].set()
            assert table.result().status_code == 200
            assert not query.done()
            steps["_graphql"].set()
            assert query.result().json() == {"data": {"gurpsCheck": {"status": "RESOLVED"}}}
            assert not any(probe.done() for probe in probes)
        finally:
            for event in steps.values():
                event.set()
        assert [probe.result().status_code for probe in probes] == [200, 200]


def test_a_real_worker_answers_every_kind_of_call_that_comes_as_its_port_opens():
    encounter = {"ruleset": "gurps", "combatants": [{"id": "ann"}]}
    calls = [
        ("POST", "/v1/gurps/actions/check", CHECK, 200),
        ("POST", "/v1/gurps/actions/check/odds", CHECK, 200),
        ("POST", "/v1/tempo/actions/check", {"action": {"skil": 1}}, 400),
        ("POST", "/v1/encounters", encounter, 201),
        ("POST", "/graphql", QUERY, 200),
        ("GET", "/v1/gurps/rules", None, 200),
        ("GET", "/openapi.json", None, 200),
    ]
    with (
        serving(quiet=True, wait_for="/healthz") as service,
        ThreadPoolExecutor(len(calls)) as pool,
    ):
        sent = [
            pool.submit(httpx2.request, method, service.url + path, json=body, timeout=120)
            for method, path, body, _ in calls
        ]
        assert [call.result().status_code for call in sent] == [call[-1] for call in calls]


def test_no_model_needs_the_attribute_hook_that_a_worker_removes():
    def family(model):
        return [model, *(one for child in model.__subclasses__() for one in family(child))]

    ours = [model for model in family(BaseModel) if model.__module__.startswith("tableref.")]
    assert len(ours) > 100
    assert [
        m for m in ours if m.__private_attributes__ or m.model_config.get("extra") == "allow"
    ] == []
