"""Load from wrk, and ratios of rates from rounds that take turns."""

import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from statistics import median

CONNECTIONS = 16

_SCRIPT = """
local calls, made, turn = {%s}, {}, 0
function init() for n, call in ipairs(calls) do made[n] = wrk.format(unpack(call)) end end
function request() turn = turn %% #made + 1 return made[turn] end
function done(summary, latency) print("p99 " .. latency:percentile(99)) end
"""


@dataclass
class Load:
    """A server, and the calls to make in rotation: each a path, and any body and token."""

    url: str
    calls: list[tuple]
    connections: int = CONNECTIONS

    def run(self, seconds):
        """Requests a second, and the 99th percentile of latency in milliseconds."""
        with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
            script.write(_SCRIPT % ", ".join(_lua(*call) for call in self.calls))
            script.flush()
            command = ["wrk", "-t1", f"-c{self.connections}", f"-d{seconds}s", "--timeout", "30s"]
            output = subprocess.check_output([*command, "-s", script.name, self.url], text=True)
        if "Non-2xx" in output or "Socket errors" in output:
            raise RuntimeError(output)
        rate, p99 = re.search(r"Requests/sec:\s+(\S+).*p99 (\d+)", output, re.DOTALL).groups()
        return float(rate), int(p99) / 1000


def side_by_side(ours, theirs, rounds, seconds):
    """The median ratio of the two rates, and the median of each."""
    for load in (ours, theirs):
        load.run(1)
    rates = [(ours.run(seconds)[0], theirs.run(seconds)[0]) for _ in range(rounds)]
    return median(a / b for a, b in rates), *map(median, zip(*rates, strict=True))


def _lua(path, body=None, token=None):
    if body is None:
        return f'{{"GET", "{path}"}}'
    headers = '["Content-Type"] = "application/json"'
    headers += f', Authorization = "Bearer {token}"' if token else ""
    return f'{{"POST", "{path}", {{{headers}}}, [==[{json.dumps(body)}]==]}}'
