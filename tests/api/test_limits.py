"""Past a limit the refusal is clear, and below them all there is room for whatever is offered."""

import gc
import json
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from graphql import build_client_schema, get_introspection_query
from starlette.websockets import WebSocketDisconnect

from tableref.api.graphql import documents, execution, limits
from tableref.api.graphql.schema import build_schema
from tableref.api.hosting import connections, thread_pools
from tableref.api.operations import actions
from tests.support.graphql import whole_query
from tests.support.hosting import CHECK, FIELD, ROLL, ask, checks, error_of, over, service, socket

ODDS = "gurpsCheckOdds(request: {action: {skill: 12}}) { outcomes { fraction } }"
CROWD = """query($who: [GurpsCombatantInput!]) {
  gurpsCheck(request: {action: {skill: 12}, combatants: $who}) { combatants { id st dx iq ht } }
}"""


def within_check(selection):
    return "{" + FIELD.replace("status", selection) + "}"


def doubling(levels):
    halves = (f"fragment F{n} on Query {{ ...F{n + 1} ...F{n + 1} }}" for n in range(levels))
    return "{ ...F0 }" + " ".join(halves)


PAST_A_LIMIT = {
    "tokens": "{ a(b: [" + "1 " * 20_000 + "]) }",
    "comments": "#\n" * 100_000 + "{ __typename }",
    "nested values": "{ a(b: " + "[" * 5_000 + "]" * 5_000 + ") }",
    "depth": "{ a " * 21 + "}" * 21,
    "fields": "{ a {" + " ".join(f"b{n}" for n in range(10_000)) + "} }",
    "root fields": checks(101),
    "aliases": within_check(" ".join(f"a{n}: b{n}" for n in range(201))),
    "aliases of one field": within_check(" ".join(f"a{n}: state" for n in range(5))),
    "repeats": "{" + FIELD * 21 + "}",
    "repeats of many fields": within_check(" ".join(f"b{n}" for n in [*range(60)] * 19)),
    "repeats in an unused fragment": "{ __typename } fragment F on Query {" + FIELD * 21 + "}",
    "fragments that double": doubling(30),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_query_past_a_limit_is_refused_before_it_is_validated(client, monkeypatch, limit):
    monkeypatch.delattr(documents, "validate")
    error = error_of(ask(client, PAST_A_LIMIT[limit]))
    assert error["code"] == "TOO_COMPLEX"
    assert error["accepted"].startswith("at most ")


@pytest.mark.parametrize("query", [checks(100), "{" + FIELD * 20 + "}"], ids=["roots", "repeats"])
def test_a_query_at_a_limit_is_answered(client, query):
    assert list(ask(client, query).json()) == ["data"]


def test_a_cycle_of_fragments_is_the_callers_mistake(client):
    assert error_of(ask(client, "{ ...F } fragment F on Query { ...F }"))["status"] == 400


def test_a_null_for_a_required_argument_is_the_callers_mistake(client):
    query = 'query($id: String = "size") { gurpsTable(id: $id) { id } }'
    assert error_of(ask(client, query, id=None))["status"] == 400


def test_deep_json_in_a_custom_scalar_is_refused(client):
    deep = 1
    for _ in range(500):
        deep = [deep]
    request = {"action": {"actor": "a", "target": "b", "distance": deep}}
    assert error_of(ask(client, whole_query("gurpsShoot"), request=request))["status"] == 400


def test_every_field_with_everything_selected_has_room_to_double(monkeypatch):
    monkeypatch.setattr(limits, "MOST_TOKENS", limits.MOST_TOKENS // 2)
    monkeypatch.setattr(limits, "MOST_FIELDS", limits.MOST_FIELDS // 2)
    schema = build_schema()._schema
    for root in filter(None, (schema.query_type, schema.mutation_type)):
        for name in root.fields:
            assert limits.root_fields(limits.parse_within_limits(whole_query(name))) == {
                None: [name]
            }


def test_introspection_has_room_to_double_and_is_written_only_once(monkeypatch):
    monkeypatch.setattr(execution, "MOST_ANSWERED_FIELDS", execution.MOST_ANSWERED_FIELDS // 2)
    query = get_introspection_query(specified_by_url=True, input_value_deprecation=True)
    with service() as client:
        first = ask(client, query).json()
        monkeypatch.delattr(execution.Run, "answer")
        assert ask(client, query).json() == first
    assert "gurpsCheck" in build_client_schema(first["data"]).query_type.fields


def test_a_large_answer_is_written_in_a_thread_and_a_huge_one_is_refused(client, monkeypatch):
    who = [{"id": str(n), "st": n + 1} for n in range(200)]
    usual = ask(client, CROWD, who=who).json()
    assert [one["st"] for one in usual["data"]["gurpsCheck"]["combatants"]] == [*range(1, 201)]
    monkeypatch.setattr(execution, "_FIELDS_ON_THE_LOOP", 100)
    assert ask(client, CROWD, who=who).json() == usual
    monkeypatch.setattr(execution, "MOST_ANSWERED_FIELDS", 900)
    assert error_of(ask(client, CROWD, who=who))["code"] == "TOO_COMPLEX"


def test_a_query_is_parsed_and_validated_only_once(client, monkeypatch):
    first = ask(client, CROWD, who=[{"id": "ann"}]).json()
    monkeypatch.delattr(documents, "validate")
    monkeypatch.delattr(documents, "parse_within_limits")
    assert ask(client, CROWD, who=[{"id": "ann"}]).json() == first
    assert "errors" not in first


def test_errors_say_where_in_the_query_they_are(client):
    invalid = ask(client, within_check("outcome {\n  nothing }"))
    refused = ask(client, "{\n\n " + FIELD.replace("12", "2") + "}")
    assert invalid.json()["errors"][0]["locations"] == [{"line": 2, "column": 3}]
    assert refused.json()["errors"][0]["locations"] == [{"line": 3, "column": 2}]


def test_a_cached_query_weighs_no_more_than_it_is_counted_as():
    query = whole_query("gurpsShoot")
    documents._prepare(query)
    tracemalloc.start()
    try:
        document = documents._prepare(query)
        gc.collect()
        weight, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert document.size / 3 < weight < document.size


def test_the_cache_of_queries_is_bounded_in_entries_and_in_bytes(client):
    for n in range(documents.MOST_ENTRIES + 10):
        ask(client, f"query Q{n} {{ __typename }}")
    assert len(documents.CACHE) == documents.MOST_ENTRIES
    for n in range(12):
        ask(client, f"query Q{n} {{ __typename }} # 🎲" + "x" * 400_000)
    assert 400_000 < sum(map(sys.getsizeof, documents.CACHE)) < documents.MOST_BYTES


def test_the_fields_of_a_query_share_one_odds_budget_and_those_of_a_socket_do_not():
    many = "{" + " ".join(f"a{n}: {ODDS}" for n in range(100)) + "}"
    with service(odds_work=100) as client, socket(client) as opened:
        answer = ask(client, many).json()
        assert answer["data"]["a0"]
        assert answer["errors"][-1]["extensions"]["code"] == "ODDS_OVER_BUDGET"
        assert "errors" in over(opened, many)["payload"]
        assert "errors" not in over(opened, "{" + ODDS + "}")["payload"]


def test_slow_odds_hold_up_no_ruling_and_a_full_queue_is_refused(monkeypatch):
    running, release = threading.Semaphore(0), threading.Event()
    odds = actions.odds_of_request

    def slow(*arguments):
        running.release()
        release.wait(120)
        return odds(*arguments)

    monkeypatch.setattr(actions, "odds_of_request", slow)
    with service(heavy_queue=0) as client, ThreadPoolExecutor() as pool:
        held = [
            pool.submit(client.post, f"{CHECK}/odds", json=ROLL)
            for _ in range(thread_pools.THREADS)
        ]
        try:
            assert all(running.acquire(timeout=120) for _ in held)
            assert client.post(CHECK, json=ROLL).status_code == 200
            assert ask(client, "query Unseen {" + FIELD + "}").json()["data"]["gurpsCheck"]
            refused = client.post(f"{CHECK}/odds", json=ROLL)
        finally:
            release.set()
        assert (refused.status_code, refused.json()["code"]) == (503, "BUSY")
        assert refused.headers["Retry-After"] == "1"
        assert [call.result().status_code for call in held] == [200, 200]
        assert client.post(f"{CHECK}/odds", json=ROLL).status_code == 200


def test_large_bodies_take_a_bounded_room_and_give_it_back(monkeypatch):
    monkeypatch.setattr(connections, "MOST_BYTES", 100_000)
    padded = (json.dumps(ROLL).ljust(size) for size in (90_000, 110_000, 90_000))
    with service() as client:
        assert [client.post(CHECK, content=body).status_code for body in padded] == [200, 503, 200]


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"type": "subscribe", "id": [], "payload": 7}', '{"type": "complete"}']
)
def test_a_socket_that_is_sent_nonsense_is_closed_as_the_protocol_says(client, text):
    with socket(client) as opened:
        opened.send_text(text)
        with pytest.raises(WebSocketDisconnect) as closed:
            opened.receive_json()
    assert closed.value.code == 4400


def test_a_socket_has_the_same_limits_and_origins():
    with service(cors_origins="https://table.example") as client:
        with socket(client, headers={"Origin": "https://table.example"}) as opened:
            assert over(opened, checks(101))["payload"][0]["extensions"]["code"] == "TOO_COMPLEX"
        stranger = {"Origin": "https://other.example"}
        with pytest.raises(WebSocketDisconnect), socket(client, headers=stranger):
            pass
