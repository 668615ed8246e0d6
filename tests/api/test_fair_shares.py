"""One real worker under a memory cap, with a client who takes all that it can and one who plays."""

import re
import resource
import select

import orjson
import pytest
from graphql import get_introspection_query

from tests.encounters.table import ANN, BOB, RIFLE, WALL, chip
from tests.support.callers import (
    PATIENT,
    Caller,
    eventually,
    forget_peak,
    is_closed,
    megabytes,
    peak_megabytes,
    processor_seconds,
    read_until,
    request,
    status_of,
    stopped,
    until_idle,
)
from tests.support.encounters import RestSeat, events
from tests.support.hosting import CHECK, ROLL, metric
from tests.support.server import serving

MB = 1024 * 1024
QUOTA = 1_000_000
SHOOT_ODDS = "/v1/gurps/actions/shoot/odds"
BURST = {
    "combatants": [ANN, BOB],
    "action": {"actor": "ann", "target": "bob", "distance": 2, "shots": 10, "location": "RANDOM"},
}
ENDLESS = {
    "combatants": [ANN | {"weapons": [RIFLE | {"damage": "20d pi", "rof": 100, "rcl": 1}]}, WALL],
    "action": BURST["action"] | {"target": "wall", "shots": 30},
}
"""Its odds outlast a test on the fastest machine."""
CROWD = [{"id": str(n), "currentHp": 1, "hp": 1000} for n in range(20)]
A_LONG_REST = {"combatants": CROWD, "action": {"days": 45}}


@pytest.fixture(scope="module")
def worker():
    """Neither a quota nor a deadline stops anyone here, so that the shares alone must."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))
    with serving(
        quiet=True,
        under=["prlimit", f"--data={768 * MB}:", "--nofile=1024:"],
        TABLEREF_RATE_LIMIT=f"{QUOTA}/day",
        TABLEREF_STALL_SECONDS="600",
        TABLEREF_ODDS_WORK=str(10**9),
    ) as process:
        yield process


@pytest.fixture
def other(worker):
    with Caller(worker) as caller:
        yield caller


@pytest.fixture
def greedy(worker):
    forget_peak(worker)
    with Caller(worker) as caller:
        yield caller
    assert worker.poll() is None
    assert peak_megabytes(worker) < 400


@pytest.fixture(scope="module")
def large(worker):
    """An encounter of nearly 4 MB, all of which is in its one log entry."""
    weapons = [{"id": str(n), "damage": "1d cr"} for n in range(90)]
    with Caller(worker) as caller:
        [one] = RestSeat.create(caller.http, "gurps", [ANN | {"weapons": weapons}]).show()[
            "combatants"
        ]
        count = int(3.9 * MB / len(orjson.dumps(one)))
        crowd = [{"id": str(n), "weapons": weapons} for n in range(count)]
        yield RestSeat.create(caller.http, "gurps", crowd)


def address_of(seat):
    return {
        "url": f"/v1/encounters/{seat.id}",
        "headers": {"Authorization": f"Bearer {seat.token}"},
    }


def field_of(seat, name, more=""):
    return f'{name}(id: "{seat.id}", token: "{seat.token}" {more})'


def stream_of(seat):
    return request(f"/v1/encounters/{seat.id}/events", token=seat.token)


def plays(caller):
    gm = RestSeat.create(caller.http, "gurps", [WALL])
    with caller.http.stream("GET", f"/v1/encounters/{gm.id}/events?token={gm.token}") as stream:
        lines = stream.iter_lines()
        assert next(lines).startswith("retry")
        gm.act("damage", **chip())
        assert next(events(lines))["data"]["version"] == 2


WEAPONS = "{ combatants { weapons { id damage } } }"


@pytest.mark.parametrize("part", ["", "/export", "/log", "/events?after=0"])
def test_large_answers_that_are_not_read(worker, large, greedy, other, part):
    for _ in range(200):
        path = f"/v1/encounters/{large.id}{part}"
        greedy.send(request(path, token=large.token))
    until_idle(worker)
    assert len(other.http.get(**address_of(large)).content) > 3.7 * MB


def test_the_same_over_graphql(worker, large, greedy, other):
    query = f"{{ {field_of(large, 'exportEncounter', 'log: false')} {{ file }} }}"
    following = field_of(large, "gurpsEncounterEvents", "after: 0")
    for _ in range(100):
        greedy.send(request("/graphql", {"query": query}))
    for _ in range(5):
        greedy.websocket(*[query, f"subscription {{ {following} {WEAPONS} }}"] * 10)
    until_idle(worker)
    plays(other)


def test_the_same_behind_one_another_on_a_connection(worker, large, greedy, other):
    for _ in range(50):
        greedy.send(request(f"/v1/encounters/{large.id}", token=large.token) * 50)
    flood = greedy.send(request("/openapi.json") * 5000)
    eventually(lambda: is_closed(flood))
    until_idle(worker)
    plays(other)


def test_a_client_who_reads_gets_every_large_answer(large, greedy):
    asked = request(f"/v1/encounters/{large.id}", token=large.token, Connection="close")
    sizes = {greedy.send(asked): 0 for _ in range(30)}
    unfinished = set(sizes)
    with select.epoll() as poll:
        by_number = {connection.fileno(): connection for connection in sizes}
        for number in by_number:
            poll.register(number, select.EPOLLIN)
        while unfinished:
            for number, _ in poll.poll(PATIENT):
                sizes[by_number[number]] += (size := len(by_number[number].recv(MB)))
                if not size:
                    poll.unregister(number)
                    unfinished.remove(by_number[number])
    assert min(sizes.values()) > 3.7 * MB


def test_a_query_reads_only_so_much(large, greedy):
    fields = " ".join(f"a{n}: {field_of(large, 'gurpsEncounter')} {{ id }}" for n in range(50))
    answer = greedy.http.post("/graphql", json={"query": f"{{ {fields} }}"}).json()
    assert len([one for one in answer["data"].values() if one]) == 5
    assert answer["errors"][0]["extensions"]["code"] == "TOO_COMPLEX"


@pytest.mark.parametrize(
    "head",
    [
        b"GET /" + b"a" * MB,
        b"GET / HTTP/1.1\r\nCookie: " + b"a" * MB,
        b"GET / HTTP/1.1\r\n" + b"a:\r\n" * 101 + b"\r\n",
        request(CHECK, **{"Transfer-Encoding": "chunked"}).replace(b"GET", b"POST")
        + b"0\r\nTrailer: "
        + b"a" * 3 * MB,
    ],
    ids=["url", "header", "headers", "trailer"],
)
def test_a_huge_head_is_refused(greedy, head):
    connection = greedy.send(head)
    eventually(lambda: is_closed(connection))
    assert b'"code":"TOO_LARGE"' in read_until(connection)
    assert status_of(greedy.send(request("/healthz", Cookie="a" * 60_000))) == 200


def test_many_unfinished_heads(worker, greedy, other):
    for _ in range(2000):
        greedy.send(b"GET / HTTP/1.1\r\nCookie: " + b"a" * 65_000)
    until_idle(worker)
    plays(other)


FINISHED = ("OK", "ODDS_OVER_BUDGET")


def odds_ended(caller, *outcomes):
    text, name = caller.http.get("/metrics").text, "tableref_operations_total"
    return sum(metric(text, name, operation="gurpsShootOdds", outcome=one) for one in outcomes)


def test_a_queue_of_heavy_odds_lets_another_in_and_goes_with_its_caller(worker, greedy, other):
    before = odds_ended(other, *FINISHED)
    with stopped(worker.pid):  # Or it might work them off as fast as they are sent.
        queued = [greedy.send(request(SHOOT_ODDS, BURST)) for _ in range(70)]
    assert status_of(queued[-1]) == 503
    assert other.http.post(f"{CHECK}/odds", json=ROLL).status_code == 200
    greedy.close()
    until_idle(worker)
    assert odds_ended(other, *FINISHED) - before < 10


@pytest.mark.parametrize("transport", ["http", "websocket"])
def test_odds_under_way_stop_when_their_caller_goes(worker, greedy, other, transport):
    query = "query($r: GurpsShootRequest!) { gurpsShootOdds(request: $r) { __typename } }"
    other.http.post("/graphql", json={"query": query})  # Checking it takes time too.
    before = odds_ended(other, *FINISHED), odds_ended(other, "BUSY")
    until_idle(worker)
    began = processor_seconds(worker)
    if transport == "http":
        greedy.send(request(SHOOT_ODDS, ENDLESS))
    else:
        greedy.websocket(query, r=ENDLESS)
    eventually(lambda: processor_seconds(worker) - began > 0.2)
    greedy.close()
    until_idle(worker)
    assert (odds_ended(other, *FINISHED), odds_ended(other, "BUSY") - 1) == before


def test_large_requests_wait_as_text(worker, greedy, other):
    weapons = [{"id": str(n), "damage": "1d cr"} for n in range(90)]
    crowd = [{"id": str(n), "weapons": weapons} for n in range(100)]
    for _ in range(70):
        greedy.send(request(SHOOT_ODDS, BURST | {"combatants": [ANN, BOB, *crowd]}))
    assert other.http.post(CHECK, json=ROLL | {"combatants": crowd[:20]}).status_code == 200


def test_two_stalled_uploads_leave_room_for_a_large_file(worker, greedy, other):
    for _ in range(2):
        greedy.send(request("/v1/encounters/import", b" " * (64 * MB - 1), length=64 * MB))
    gm = RestSeat.create(other.http, "gurps", [WALL])
    file = other.http.get(f"/v1/encounters/{gm.id}/export", headers=address_of(gm)["headers"])
    assert other.http.post("/v1/encounters/import", content=file.content.ljust(MB)).is_success

    def takes_the_largest():
        answer = other.http.post("/v1/encounters/import", content=b" " * 90 * MB)
        return answer.json()["code"] != "BUSY"

    eventually(takes_the_largest)


def test_a_file_is_held_once_and_not_after_it_is_refused(worker, greedy):
    until_idle(worker)
    forget_peak(worker)
    before = megabytes(worker)
    assert greedy.http.post("/v1/encounters/import", content=b" " * 90 * MB).status_code == 400
    assert peak_megabytes(worker) < before + 110
    eventually(lambda: megabytes(worker) < before + 45)


@pytest.mark.parametrize("transport", ["events", "websocket"])
def test_two_thousand_idle_streams_leave_room_for_another(worker, greedy, other, transport):
    for _ in range(40):
        gm = RestSeat.create(greedy.http, "tempo")
        query = f"subscription {{ {field_of(gm, 'tempoEncounterEvents')} {{ version }} }}"
        for _ in range(5):
            if transport == "events":
                for _ in range(10):
                    greedy.send(stream_of(gm))
            else:
                greedy.websocket(*[query] * 10)
    until_idle(worker)
    if transport == "events":
        assert status_of(greedy.send(stream_of(RestSeat.create(greedy.http, "tempo")))) == 503
    plays(other)


def test_idle_and_half_sent_connections_make_way(greedy, other):
    gm = RestSeat.create(other.http, "gurps", [WALL])
    stream = other.send(stream_of(gm))
    halves = [b"", b"GET / HT", request(CHECK, b"{", length=100)]
    opened = [greedy.send(halves[n % 3]) for n in range(3100)]
    plays(other)
    eventually(lambda: sum(map(is_closed, opened)) >= 100)
    gm.act("damage", **chip())
    assert b"id: 2" in read_until(stream, b"id: 2")


def test_a_players_streams_do_not_lock_out_the_gm_or_another_player(greedy):
    gm = RestSeat.create(greedy.http, "gurps", [ANN, BOB, WALL])
    ann, bob = gm.seat("ann"), gm.seat("bob")
    anns = [greedy.send(stream_of(ann)) for _ in range(50)]
    assert all(b"retry" in read_until(stream, b"retry") for stream in anns)
    assert status_of(greedy.send(stream_of(ann))) == 409
    for seat in (gm, bob):
        stream = greedy.send(stream_of(seat))
        assert status_of(stream) == 200
        gm.act("damage", **chip())
        assert b"data: " in read_until(stream, b"data: ")
    assert sum(b"LIMIT_REACHED" in _until_fifth_or_end(stream) for stream in anns) == 2


def _until_fifth_or_end(stream):
    heard = b""
    while b"id: 5" not in heard and b"LIMIT_REACHED" not in heard:
        heard += (more := stream.recv(65536))
        assert more
    return heard


def spent(caller):
    left = re.search(r"r=(\d+)", caller.http.post(CHECK, json=ROLL).headers["RateLimit"])
    return QUOTA - int(left[1])


def introspections(count):
    query = get_introspection_query()
    start, end = query.index("__schema"), query.index("fragment")
    field = query[start : query.rindex("}", 0, end)]
    return "{" + " ".join(f"a{n}: {field}" for n in range(count)) + "}" + query[end:]


@pytest.mark.parametrize("call", ["introspection", "odds", "pass-time", "log"])
def test_prices_follow_the_time_that_was_taken(worker, large, greedy, call):
    """A unit is 5 ms, and half a second is free."""
    path, body, token = {
        "introspection": ("/graphql", {"query": introspections(3)}, None),
        "odds": (SHOOT_ODDS, BURST, None),
        "pass-time": ("/v1/gurps/actions/pass-time", A_LONG_REST, None),
        "log": (f"/v1/encounters/{large.id}/log", None, large.token),
    }[call]
    until_idle(worker)
    began = processor_seconds(worker)
    while (taken := processor_seconds(worker) - began) < 1:
        answer = read_until(greedy.send(request(path, body, token=token, Connection="close")))
        assert answer[9:12] in (b"200", b"422"), answer[:500]
    assert (taken - 0.5) * 0.5 < spent(greedy) * 0.005 < taken


def test_a_table_at_play_pays_the_listed_prices(greedy):
    gm = RestSeat.create(greedy.http, "gurps", [WALL])
    for _ in range(20):
        gm.act("damage", **chip())
    assert spent(greedy) == 5 + 20 + 1
