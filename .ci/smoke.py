"""Waits for a service to start, then asks it for one ruling over each transport."""

import json
import sys
import time
from urllib.request import Request, urlopen

REQUEST = {"action": {"skill": 12}, "dice": {"rolls": [{"key": "check", "faces": [3, 3, 4]}]}}
QUERY = "query($r: GurpsCheckRequest!) { gurpsCheck(request: $r) { outcome { margin } } }"


def call(path, body=None):
    data = json.dumps(body).encode() if body else None
    request = Request(sys.argv[1] + path, data, {"Content-Type": "application/json"})
    with urlopen(request, timeout=180) as response:
        return json.load(response)


for _ in range(120):
    try:
        call("/healthz")
        break
    except OSError:
        time.sleep(0.5)

assert call("/v1/gurps/actions/check", REQUEST)["outcome"]["margin"] == 2
answer = call("/graphql", {"query": QUERY, "variables": {"r": REQUEST}})
assert answer["data"]["gurpsCheck"]["outcome"]["margin"] == 2
for page in ("/", "/client.js"):
    with urlopen(sys.argv[1] + page, timeout=180) as response:
        assert response.read()
assert "/v1/gurps/actions/check" in call("/openapi.json")["paths"]
