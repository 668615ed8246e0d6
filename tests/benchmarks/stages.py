"""Where the time of a REST resolve goes, with no HTTP, against the peer's two `json` calls."""

import json
from collections import Counter
from statistics import median
from time import perf_counter

from tableref.core.reading import decode, read
from tableref.core.referee import Case
from tableref.core.schemas import adapter
from tableref.core.text import Voice
from tableref.rulesets import GURPS
from tests.benchmarks.workload import BURST, typical_reply

SHOOT = GURPS.actions["shoot"]
BODY = json.dumps(BURST).encode()
REQUESTS = 500

# Each stage takes what the one before it gave, and a seed.
STAGES = {
    "Reading the request": lambda body, _: read(SHOOT.request, decode(body)),
    "Playing the rules": lambda request, seed: Case.from_request(SHOOT, request).play(seed),
    "Wording the breakdown": lambda transcript, _: transcript.resolution(Voice()),
    "Encoding the answer": lambda answer, _: adapter(SHOOT.resolution).dump_json(answer),
}


def stages(pace):
    reply = typical_reply()
    rounds = [_round(reply) for _ in range(pace[0])]
    for name in STAGES:
        ratio = median(spent[name] / spent["peer"] for spent in rounds)
        share = median(spent[name] / (spent.total() - spent["peer"]) for spent in rounds)
        yield f"{name} / the peer's JSON, time", f"{ratio:.2f}", f"{share:.0%} of the four"


def _round(reply):
    spent = Counter()
    for seed in map(str, range(REQUESTS)):
        value = BODY
        for name, stage in STAGES.items():
            began = perf_counter()
            value = stage(value, seed)
            spent[name] += perf_counter() - began
        began = perf_counter()
        json.loads(BODY)
        json.dumps(reply, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode()
        spent["peer"] += perf_counter() - began
    return spent
