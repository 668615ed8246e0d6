"""Quotas: whose they are, what is charged to them, and what happens when Redis fails."""

import re
import time

import pytest
from starlette.testclient import WebSocketDenialResponse

from tableref.api.hosting import rate_limit
from tests.support.hosting import CHECK, ROLL, ask, checks, error_of, metric, over, service, socket
from tests.support.redis import redis_server

FOUNDRY = {"Origin": "http://localhost:30000"}
ANN, BOB = {"X-API-Key": "key-of-ann"}, {"X-API-Key": "key-of-bob"}
KEYS = "key-of-ann,key-of-bob"
LONGEST_WAIT = rate_limit._LONGEST_WAIT


def left(response):
    return int(re.fullmatch(r'"default";r=(\d+);t=\d+', response.headers["RateLimit"])[1])


def roll(client, headers=None):
    return client.post(CHECK, json=ROLL, headers=headers)


@pytest.fixture(autouse=True)
def patient_with_redis(monkeypatch):
    """On a busy machine, half a second may pass with Redis well, and a charge be kept here."""
    monkeypatch.setattr(rate_limit, "_LONGEST_WAIT", 120)


@pytest.fixture(scope="module")
def redis():
    with redis_server() as server:
        yield server


@pytest.fixture(params=["in process", "in Redis"])
def store(request):
    if request.param == "in process":
        return {}
    server = request.getfixturevalue("redis")
    server.client.flushall()
    return {"redis_url": server.url}


def test_the_quota_is_counted_down_and_then_refused_in_a_way_that_a_browser_can_read(store):
    with service(rate_limit="3/hour", **store) as client:
        assert [left(roll(client)) for _ in range(3)] == [2, 1, 0]
        refused = roll(client, FOUNDRY)
    assert (refused.status_code, refused.json()["code"]) == (429, "RATE_LIMITED")
    assert refused.headers["RateLimit-Policy"] == '"default";q=3;w=3600'
    assert 0 < int(refused.headers["Retry-After"]) == refused.json()["retryAfter"] <= 3600
    assert refused.headers["Access-Control-Allow-Origin"] == "*"
    readable = refused.headers["Access-Control-Expose-Headers"].split(", ")
    assert {"RateLimit", "RateLimit-Policy", "Retry-After"} <= set(readable)


def test_the_quota_comes_back_after_the_wait_that_was_named(store):
    with service(rate_limit="1/second", **store) as client:
        while (response := roll(client)).status_code == 200:
            pass
        time.sleep(int(response.headers["Retry-After"]) + 0.05)
        assert roll(client).status_code == 200


def test_work_is_charged_by_its_cost(store):
    with service(rate_limit="100/hour", **store) as client:
        assert left(client.post(f"{CHECK}/odds", json=ROLL)) == 95
        assert left(ask(client, checks(7))) == 88
        assert (
            left(ask(client, "{ gurpsCheckOdds(request: {action: {skill: 9}}) {__typename} }"))
            == 83
        )
        assert left(client.post(CHECK, content=b"{")) == 82
        assert left(ask(client, "{")) == 81
        assert left(client.get("/nowhere")) == 80


def test_a_query_past_the_quota_runs_none_of_its_fields_and_costs_one(store):
    with service(rate_limit="10/hour", **store) as client:
        refused = ask(client, checks(11))
        assert (refused.status_code, error_of(refused)["code"]) == (429, "RATE_LIMITED")
        assert "data" not in refused.json()
        assert refused.headers["Retry-After"]
        assert left(ask(client, checks(9))) == 0


def test_odds_can_be_had_under_a_quota_smaller_than_their_cost():
    with service(rate_limit="2/hour") as client:
        assert client.post(f"{CHECK}/odds", json=ROLL).status_code == 200
        assert roll(client).status_code == 429


def test_each_operation_on_a_socket_is_charged():
    with service(rate_limit="4/hour") as client, socket(client) as opened:
        assert over(opened, checks(3))["type"] == "next"
        assert over(opened, checks(1))["payload"][0]["extensions"]["code"] == "RATE_LIMITED"


def test_probes_and_preflights_are_free_and_need_no_key():
    asks = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "x-api-key"}
    with service(rate_limit="1/hour", api_keys=KEYS, require_api_key=True) as client:
        for path in ("/healthz", "/startupz", "/readyz", "/metrics") * 2:
            assert client.get(path).status_code == 200
        for path in (CHECK, "/graphql"):
            assert client.options(path, headers=FOUNDRY | asks).status_code == 200
        assert roll(client, ANN).status_code == 200


def test_two_keys_behind_one_address_have_separate_budgets(store):
    with service(rate_limit="1/hour", api_keys=KEYS, **store) as client:
        statuses = [roll(client, who).status_code for who in (ANN, BOB, None, ANN, BOB, None)]
    assert statuses == [200, 200, 200, 429, 429, 429]


def test_a_made_up_key_buys_no_budget():
    with service(rate_limit="1/hour") as client:
        assert [roll(client, who).status_code for who in (ANN, BOB)] == [200, 429]
    with service(rate_limit="2/hour", api_keys="another") as client:
        assert [roll(client, who).status_code for who in (ANN, BOB, ANN)] == [401, 401, 429]


def test_mandatory_keys_guard_every_transport_but_not_the_pages():
    with service(api_keys=KEYS, require_api_key=True) as client:
        assert roll(client).json()["field"] == "X-API-Key"
        assert ask(client, checks(1)).status_code == 401
        assert client.get("/graphql", params={"query": checks(1)}).status_code == 401
        with pytest.raises(WebSocketDenialResponse), socket(client):
            pass
        with socket(client, "/graphql?apiKey=key-of-ann") as opened:
            assert over(opened, checks(1))["type"] == "next"
        assert client.get("/v1/gurps/tables?lang=ru&apiKey=key-of-ann").status_code == 200
        assert "graphiql" in client.get("/graphql").text.lower()
        assert client.get("/openapi.json").status_code == 200


@pytest.mark.parametrize(
    ("proxies", "first", "second", "status"),
    [
        ("", "203.0.113.1", "203.0.113.2", 429),
        ("198.51.100.0/24", "203.0.113.1", "203.0.113.2", 429),
        ("192.0.2.0/24", "203.0.113.1", "203.0.113.2", 200),
        ("192.0.2.1", "203.0.113.7, 203.0.113.1", "203.0.113.8, 203.0.113.1", 429),
        ("192.0.2.1", "2001:db8::1", "2001:db8::2", 429),
        ("192.0.2.1", "2001:db8::1", "2001:db8:0:1::1", 200),
        ("192.0.2.1", "::ffff:203.0.113.1", "::ffff:203.0.113.2", 200),
        ("192.0.2.1", "some words", "other words", 429),
    ],
)
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(proxies, first, second, status):
    with service(rate_limit="1/hour", trusted_proxies=proxies) as client:
        roll(client, {"X-Forwarded-For": first})
        assert roll(client, {"X-Forwarded-For": second}).status_code == status


def test_the_table_of_clients_is_bounded(monkeypatch):
    monkeypatch.setattr(rate_limit, "MOST_CLIENTS", 2)
    with service(rate_limit="1/hour", trusted_proxies="192.0.2.1") as client:
        callers = ({"X-Forwarded-For": f"203.0.113.{n}"} for n in (1, 2, 3, 3, 1))
        assert [roll(client, c).status_code for c in callers] == [200, 200, 200, 429, 200]


def test_the_default_lets_eight_players_each_ask_for_odds_twice_a_second(monkeypatch):
    monkeypatch.delenv("TABLEREF_RATE_LIMIT")
    with service() as client:
        policy = roll(client).headers["RateLimit-Policy"]
    quota, seconds = map(int, re.findall(r"\d+", policy))
    assert quota / seconds >= 8 * 2 * 5


def test_replicas_share_a_quota_and_redis_holds_no_key(redis):
    redis.client.flushall()
    settings = {"rate_limit": "3/hour", "redis_url": redis.url, "api_keys": KEYS}
    with service(**settings) as one, service(**settings) as other:
        assert [roll(r, ANN).status_code for r in (one, other, one, other)] == [200, 200, 200, 429]
    (stored,) = redis.client.keys("tableref:rate:*")
    assert b"key-of-ann" not in stored
    assert redis.client.ttl(stored) > 0


def fallbacks(client):
    return metric(client.get("/metrics").text, "tableref_rate_limit_fallbacks_total")


def assert_limited_in_process(client):
    before = fallbacks(client)
    assert [roll(client).status_code for _ in range(4)] == [200, 200, 200, 429]
    assert fallbacks(client) == before + 4


def assert_recovers(client):
    """The quota in the process is spent, so a call passes only once Redis is asked again."""
    assert any(time.sleep(0.1) or roll(client).status_code == 200 for _ in range(600))


def test_with_redis_down_rulings_go_on_under_a_limit_and_it_recovers(caplog):
    with redis_server() as redis, service(rate_limit="3/hour", redis_url=redis.url) as client:
        roll(client)
        redis.kill()
        assert_limited_in_process(client)
        assert re.search(r"Redis failed \(ConnectionError: \w", caplog.text)
        redis.start()
        assert_recovers(client)


def test_with_redis_hung_only_the_first_call_waits_for_it(monkeypatch):
    charge, costs = rate_limit._CHARGE, []

    def counted(client, keys, arguments):
        costs.append(arguments[0])
        return charge(client, keys, arguments)

    monkeypatch.setattr(rate_limit, "_CHARGE", counted)
    monkeypatch.setattr(rate_limit, "_LONGEST_WAIT", LONGEST_WAIT)
    with (
        redis_server() as redis,
        service(rate_limit="3/hour", redis_url=redis.url, store_timeout=600) as client,
    ):
        with redis.hung():
            assert_limited_in_process(client)
            assert sum(costs) == 1
        assert_recovers(client)
