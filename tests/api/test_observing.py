"""Logs, request ids and metrics."""

import json
import logging

import pytest

from tableref.api.hosting.logs import JsonLines
from tests.support.hosting import CHECK, ROLL, ask, checks, metric, over, service, socket


def test_each_request_is_logged_with_its_id_and_no_secret(capsys, caplog):
    caplog.set_level(logging.INFO, "tableref")
    secrets = {"Authorization": "Bearer secret-1", "X-API-Key": "secret-2"}
    with service(api_keys="secret-2") as client:
        ruling = client.post(CHECK, json=ROLL | {"dice": {"seed": "secret-3"}}, headers=secrets)
        client.get("/v1/gurps/tables/secret-4?token=secret-5", headers={"X-Request-Id": "mine-1"})
        client.get("/secret-6", headers={"X-Request-Id": "not an id"})
        client.get("/healthz")
    log = capsys.readouterr().err
    first, second, third = map(json.loads, log.splitlines())
    assert "secret" not in log
    assert first["requestId"] == ruling.headers["X-Request-Id"]
    assert (first["operation"], first["status"], first["code"]) == ("gurpsCheck", 200, None)
    assert (second["requestId"], second["route"]) == ("mine-1", "/v1/gurps/tables/{id}")
    assert (third["code"], len(third["requestId"])) == ("NOT_FOUND", 16)


def test_a_higher_level_leaves_requests_out(capsys, caplog):
    caplog.set_level(logging.WARNING, "tableref")
    with service() as client:
        client.post(CHECK, json=ROLL)
    assert capsys.readouterr().err == ""


def _over_socket(client):
    with socket(client, headers={"X-Request-Id": "mine"}) as opened:
        return json.dumps(over(opened, checks(1)))


@pytest.mark.parametrize(
    "call",
    [
        lambda client: client.post(CHECK, json=ROLL).text,
        lambda client: ask(client, checks(1)).text,
        _over_socket,
    ],
    ids=["rest", "graphql", "socket"],
)
def test_a_bug_is_masked_and_logged_under_the_id_of_its_request(monkeypatch, caplog, call):
    def fail(*_):
        raise RuntimeError("the cause")

    monkeypatch.setattr("tableref.api.operations.actions.play_request", fail)
    caplog.handler.setFormatter(JsonLines())
    with service() as client, caplog.at_level(logging.ERROR):
        client.headers["X-Request-Id"] = "mine"
        answer = call(client)
    assert "INTERNAL_ERROR" in answer
    assert "the cause" not in answer
    entry = json.loads(caplog.text)
    assert entry["requestId"] == "mine"
    assert entry["error"].endswith("RuntimeError: the cause")


def test_calls_are_counted_by_operation_and_outcome_over_both_transports(client):
    def counts():
        text = client.get("/metrics").text
        calls = [
            metric(text, "tableref_operations_total", operation="gurpsCheck", outcome=outcome)
            for outcome in ("OK", "ILLEGAL_ACTION", "MALFORMED_REQUEST")
        ]
        return [*calls, metric(text, "tableref_operation_seconds_count", operation="gurpsCheck")]

    before = counts()
    client.post(CHECK, json=ROLL)
    ask(client, checks(2))
    client.post(CHECK, json={"action": {"skill": 2}})
    client.post(CHECK, content=b"{")
    assert [now - then for now, then in zip(counts(), before, strict=True)] == [3, 1, 1, 4]


def test_nothing_that_a_caller_sends_becomes_a_label(client):
    client.get("/made-up")
    client.get("/v1/gurps/tables/made-up")
    ask(client, "query madeUp { madeUp }")
    assert "made" not in client.get("/metrics").text.replace("Charges made", "")


def test_a_route_that_rulesets_share_is_not_logged_as_either(capsys, caplog):
    caplog.set_level(logging.INFO, "tableref")
    with service() as client:
        client.post("/v1/encounters", content=b"{")
    assert json.loads(capsys.readouterr().err)["operation"] == "createEncounter"
