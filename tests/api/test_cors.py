"""Browsers on other origins can call the service, and read its errors."""

import pytest
from starlette.testclient import TestClient

from tableref.app import create_app
from tableref.settings import Settings

FOUNDRY = {"Origin": "http://localhost:30000"}
ALLOWED = "access-control-allow-origin"


@pytest.mark.parametrize("path", ["/graphql", "/v1/gurps/actions/shoot"])
def test_a_preflight_passes(client, path):
    asks = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization",
    }
    response = client.options(path, headers=FOUNDRY | asks)
    assert (response.status_code, response.headers[ALLOWED]) == (200, "*")


@pytest.mark.parametrize("path", ["/graphql", "/v1/gurps/actions/shoot", "/nowhere"])
def test_an_error_can_be_read(client, path):
    response = client.post(path, headers=FOUNDRY, content=b"{")
    assert (response.is_client_error, response.headers[ALLOWED]) == (True, "*")


def test_a_bug_is_masked_and_can_be_read(monkeypatch):
    def fail(*_):
        raise RuntimeError("a secret")

    monkeypatch.setattr("tableref.api.operations.actions.play_request", fail)
    query = "{ gurpsCheck(request: {action: {skill: 9}}) { summary } }"
    with TestClient(create_app(Settings()), raise_server_exceptions=False) as client:
        rest = client.post(
            "/v1/gurps/actions/check", json={"action": {"skill": 9}}, headers=FOUNDRY
        )
        graphql = client.post("/graphql", json={"query": query})
    assert (rest.status_code, rest.headers[ALLOWED]) == (500, "*")
    assert graphql.json()["errors"][0]["extensions"]["code"] == "INTERNAL_ERROR"
    assert "secret" not in rest.text + graphql.text


def test_the_origins_are_a_setting(monkeypatch):
    monkeypatch.setenv("TABLEREF_CORS_ORIGINS", "https://a.example, https://b.example")
    with TestClient(create_app()) as client:
        assert ALLOWED not in client.get("/healthz", headers=FOUNDRY).headers
        assert ALLOWED in client.get("/healthz", headers={"Origin": "https://b.example"}).headers


@pytest.mark.parametrize(
    "path", ["/v1/gurps/tables/size", "/v1/tempo/actions", "/openapi.json", "/client.js", "/"]
)
def test_a_cache_keeps_a_browsers_answer_apart_from_others(client, path):
    assert "Origin" in client.get(path).headers["vary"].split(", ")


def test_an_origin_may_be_set_with_its_default_port():
    given = Settings(
        cors_origins="https://a.example:443, http://b.example:80, http://c.example:443"
    )
    assert given.cors_origins == ("https://a.example", "http://b.example", "http://c.example:443")
