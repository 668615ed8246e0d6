"""Each measure gives rows of a name, a figure, and what the figure was made from."""

import compileall
import shutil
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from statistics import median

import httpx2
import icepool

import tableref
from tableref.core import dice
from tests.benchmarks.load import CONNECTIONS, Load, side_by_side
from tests.benchmarks.servers import apollo, peer
from tests.benchmarks.stages import stages
from tests.benchmarks.workload import BURST, CHAT_CARD_REQUEST, SHOOT, TABLE, fifty_rules, fighters
from tests.support import versions
from tests.support.icepool_burst import as_fractions, critical_on_the_body, injury_of_burst
from tests.support.redis import redis_server
from tests.support.server import serving

# A critical miss only unbalances Ann: with her rifle dropped, every later step would be refused.
STEP = {
    "action": BURST["action"],
    "dice": {"rolls": [{"key": "critical-miss", "faces": [1, 3, 3]}]},
}


def service(*arguments, **settings):
    return serving(*arguments, quiet=True, **{"TABLEREF_RATE_LIMIT": "off", **settings})


def _ratio(name, ours, theirs, pace):
    ratio, our_rate, their_rate = side_by_side(ours, theirs, *pace)
    return name, f"{ratio:.2f}", f"{our_rate:.0f} against {their_rate:.0f} requests a second"


def rest(pace):
    with service() as ours, peer("bare_starlette") as bare:
        for name, call in (("REST resolve", (SHOOT, BURST)), ("Table fetch", (TABLE,))):
            yield _ratio(
                f"{name} / bare Starlette", Load(ours.url, [call]), Load(bare, [call]), pace
            )


def released(pace):
    """Both versions are compiled beforehand, as an install would."""
    with tempfile.TemporaryDirectory() as folder:
        old = versions.released(Path(folder, "old"))
        new = str(versions.copy_of_this(Path(folder, "new")).parent)
        compileall.compile_dir(folder, quiet=1)
        for name, call in (
            ("REST ruling", (SHOOT, BURST)),
            ("GraphQL answer", ("/graphql", CHAT_CARD_REQUEST)),
        ):
            rounds = [[_first_answer(code, *call) for code in (new, old)] for _ in range(pace[0])]
            ours, theirs = map(median, zip(*rounds, strict=True))
            yield (
                f"First {name} / released, time",
                f"{ours / theirs:.2f}",
                f"{ours:.1f} against {theirs:.1f} s",
            )
        traits = [{"name": n} for n in ("COMBAT_REFLEXES", "HIGH_PAIN_THRESHOLD", "CHARISMA")]
        gifted = BURST | {"combatants": [who | {"traits": traits} for who in BURST["combatants"]]}
        bodies = {"no effects": BURST, "three traits each": gifted}
        rounds = [_rates_of_new_workers(new, old, bodies.values(), pace[1]) for _ in range(pace[0])]
        for name, results in zip(bodies, zip(*rounds, strict=True), strict=True):
            ratio, ours, theirs = map(median, zip(*results, strict=True))
            rates = f"{ours:.0f} against {theirs:.0f} requests a second"
            yield f"REST resolve, {name} / released", f"{ratio:.2f}", rates


def _rates_of_new_workers(new, old, bodies, seconds):
    """Two processes of one version can differ by a tenth, so each round starts its own. They
    take several turns, as the machine's speed changes from second to second."""
    with service(PYTHONPATH=new) as ours, service(PYTHONPATH=old) as theirs:
        return [
            side_by_side(*(Load(one.url, [(SHOOT, body)]) for one in (ours, theirs)), 5, seconds)
            for body in bodies
        ]


def _first_answer(code, path, body):
    """The seconds from starting a worker to its first answer."""
    began = time.perf_counter()
    with service(wait_for=None, PYTHONPATH=code) as one, httpx2.Client(timeout=60) as client:
        while one.poll() is None:
            with suppress(httpx2.ConnectError):
                assert (
                    "errors" not in client.post(one.url + path, json=body).raise_for_status().json()
                )
                return time.perf_counter() - began
            time.sleep(0.02)
    raise RuntimeError("The service did not start")


def graphql(pace):
    calls = [("/graphql", CHAT_CARD_REQUEST)]
    peers = {"stock Strawberry": lambda: peer("stock_strawberry")}
    if shutil.which("npm"):
        peers["Apollo Server with no logic"] = apollo
    with service() as ours:
        for name, start in peers.items():
            with start() as theirs:
                for url in (ours.url, theirs):  # GraphQL's errors come with status 200.
                    answer = httpx2.post(f"{url}/graphql", json=CHAT_CARD_REQUEST).json()
                    assert "errors" not in answer, answer
                yield _ratio(
                    f"GraphQL resolve / {name}", Load(ours.url, calls), Load(theirs, calls), pace
                )


def odds(pace):
    def wound(basic, dr):
        return max(0, basic - dr)

    def ours():
        dice._ways.cache_clear()
        values = tableref.odds("gurps", "shoot", BURST).injury.values
        return lambda: {value.value: Fraction(value.fraction) for value in values}

    def theirs():
        d6 = icepool.Die(range(1, 7))  # A new die, as each keeps its own sums.
        damage = 5 @ d6
        critical = critical_on_the_body(wound, 12, damage)
        die = injury_of_burst(14, 10, damage.map(lambda basic: wound(basic, 12)), critical, rcl=2)
        fractions = as_fractions(die)
        return lambda: fractions

    assert ours()() == theirs()()
    yield _times("Odds of a 10-round burst / icepool, time", ours, theirs, 10 * pace[0])


def encounters(pace):
    with (
        redis_server() as redis,
        service(TABLEREF_REDIS_URL=redis.url, TABLEREF_RATE_LIMIT="1000000/second") as ours,
        peer("bare_starlette") as bare,
        httpx2.Client(base_url=ours.url) as client,
    ):

        def new(combatants):
            made = client.post(
                "/v1/encounters", json={"ruleset": "gurps", "combatants": fighters(combatants)}
            )
            return f"/v1/encounters/{made.json()['id']}/actions/shoot", STEP, made.json()["gmToken"]

        def steps(call, count):
            path, body, token = call
            for _ in range(count):
                client.post(
                    path, json=body, headers={"Authorization": f"Bearer {token}"}
                ).raise_for_status()

        # More tables than connections, so that steps seldom race, as at real tables.
        tables = Load(ours.url, [new(10) for _ in range(4 * CONNECTIONS)])
        yield _ratio("Encounter step / bare Starlette", tables, Load(bare, [(SHOOT, BURST)]), pace)

        crowded, small = (Load(ours.url, [new(size) for _ in range(8)], 1) for size in (100, 10))
        yield _slowdown("Step with 100 combatants / with 10, time", crowded, small, pace)

        old, young = new(10), [new(10) for _ in range(4)]
        steps(old, 10_000)
        for call in young:
            steps(call, 75)
        turns = iter(young * 50)
        yield _times(
            "Step at entry 10,000 / at 100, time",
            lambda: steps(old, 1),
            lambda: steps(next(turns), 1),
            200,
        )


def custom(pace):
    rules = {"rules": fifty_rules()}
    with service() as ours, httpx2.Client(base_url=ours.url) as client:

        def step(more):
            body = {"ruleset": "gurps", "combatants": fighters(10), **more}
            made = client.post("/v1/encounters", json=body).raise_for_status().json()
            return f"/v1/encounters/{made['id']}/actions/shoot", STEP, made["gmToken"]

        sent = (Load(ours.url, [(SHOOT, body)]) for body in (BURST | rules, BURST))
        yield _slowdown("Resolve with 50 custom rules / with none, time", *sent, pace)
        kept = (Load(ours.url, [step(more) for _ in range(8)], 1) for more in (rules, {}))
        yield _slowdown("Step with 50 custom rules / with none, time", *kept, pace)


def process(pace):
    with service() as one:
        resolves = Load(one.url, [(SHOOT, BURST)], 4)
        heavy = BURST | {"action": BURST["action"] | {"location": "RANDOM"}}
        seconds = 2 * pace[1]
        heavy_odds = Load(one.url, [(f"{SHOOT}/odds", heavy)], 2)
        resolves.run(1)
        _, alone = resolves.run(seconds)
        with ThreadPoolExecutor(1) as beside:
            odds_rate = beside.submit(heavy_odds.run, seconds)
            _, crowded = resolves.run(seconds)
        detail = f"{alone:.1f} ms alone; {odds_rate.result()[0]:.1f} odds a second beside it"
        yield "p99 of a resolve beside heavy odds", f"{crowded:.1f} ms", detail
        httpx2.post(f"{one.url}/graphql", json=CHAT_CARD_REQUEST, timeout=60)
        yield (
            "Memory of a worker",
            f"{_resident(one.pid):.0f} MB",
            f"{_children(one.pid):.0f} MB more in its child processes",
        )
        with service("--workers", "2") as two:
            loads = (Load(server.url, [(SHOOT, BURST)], 64) for server in (two, one))
            yield _ratio("REST resolve, two workers / one", *loads, pace)


def _slowdown(name, ours, theirs, pace):
    ratio, our_rate, their_rate = side_by_side(ours, theirs, *pace)
    return name, f"{1 / ratio:.2f}", f"{1000 / our_rate:.2f} against {1000 / their_rate:.2f} ms"


def _times(name, ours, theirs, rounds):
    def timed(work):
        began = time.perf_counter()
        work()
        return (time.perf_counter() - began) * 1000

    mine, other = map(
        median, zip(*((timed(ours), timed(theirs)) for _ in range(rounds)), strict=True)
    )
    return name, f"{mine / other:.2f}", f"{mine:.2f} against {other:.2f} ms"


def _resident(pid):
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024


def _children(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return sum(
        _resident(child) + _children(child) for task in tasks for child in task.read_text().split()
    )


MEASURES = {
    measure.__name__: measure
    for measure in (released, rest, graphql, odds, encounters, custom, process, stages)
}
