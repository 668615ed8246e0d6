"""One caller of the soak: a connection, and the mix of requests that it sends."""

import json
from collections import Counter
from http.client import HTTPConnection
from random import Random

from tableref.rulesets import RULESETS
from tests.support.arbitrary import Arbitrary
from tests.support.graphql import field_name, whole_query

KINDS = [kind for ruleset in RULESETS.values() for kind in ruleset.actions.values()]
JUNK = [b"", b"{", b"[]", b"null", b"\xff\xfe", b"[" * 5000, b'{"a": 1%s}' % (b"0" * 5000)]
WRONG_VALUES = [None, True, -1, 10**20, 1.5, "", "x" * 1000, [], [[]], {"a": {}}]
BAD_QUERIES = ["{", "{ nothing }", "{" + "__typename " * 500 + "}", "{ a " * 100, "#\n" * 30_000]
USUAL = "{ status summary state rolls { key faces total modifiers { label value } } }"
SHEET = {"version": 5, "attributes": [{"attr_id": "st", "adj": 1, "calc": {"value": 11}}]}


class Traffic:
    def __init__(self, url, seed):
        self.statuses = Counter()
        self.failures = []
        self._connection = HTTPConnection(url.removeprefix("http://"), timeout=300)
        self._random = Random(seed)
        # The first one builds the schema, which could outlast an idle connection later.
        whole_query(field_name(KINDS[0].ruleset.id, KINDS[0].id))
        self._arbitrary = {kind: Arbitrary(kind, self._random) for kind in KINDS}
        self._mix = {
            self._ruling: 350,
            self._query: 150,
            self._odds: 20,
            self._new_query: 30,
            self._reading: 50,
            self._encounter: 25,
            self._character: 5,
            self._wrong_value: 150,
            self._junk: 60,
            self._bad_query: 30,
            self._wrong_address: 30,
            self._too_large: 2,
        }

    def send(self, total):
        """Go on until so many requests have been sent in all."""
        while self.statuses.total() < total:
            (send,) = self._random.choices(list(self._mix), self._mix.values())
            kind = self._random.choice(KINDS)
            send(kind, self._arbitrary[kind].request())

    def _call(self, method, path, body=None, token=None):
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        headers = {"Content-Type": "application/json"}
        self._connection.request(
            method, path, data, headers | ({"Authorization": f"Bearer {token}"} if token else {})
        )
        response = self._connection.getresponse()
        answer = response.read()
        self.statuses[response.status] += 1
        if response.status >= 500 or b'"code":"INTERNAL_ERROR"' in answer:
            self.failures.append(f"{response.status} {method} {path} {(data or b'')[-2000:]}")
        return answer

    def _ruling(self, kind, request, suffix=""):
        self._call("POST", f"/v1/{kind.ruleset.id}/actions/{kind.id}{suffix}", request)

    def _odds(self, kind, request):
        self._ruling(kind, request, "/odds")

    def _query(self, kind, request, comment=""):
        name = field_name(kind.ruleset.id, kind.id)
        usual = f"query($request: {kind.name}Request!) {{ {name}(request: $request) {USUAL} }}"
        query = (whole_query(name) if self._random.random() < 0.1 else usual) + comment
        self._call("POST", "/graphql", {"query": query, "variables": {"request": request}})

    def _new_query(self, kind, request):
        self._query(kind, request, f" # {self._random.random()}")

    def _reading(self, kind, _):
        table = self._random.choice([*kind.ruleset.tables, "none"])
        lookup = f"tables/{table}/lookup?value={self._random.randint(-9, 9999)}"
        page = self._random.choice(["actions", "rules?lang=ru", f"tables/{table}", *[lookup] * 5])
        self._call("GET", f"/v1/{kind.ruleset.id}/{page}")

    def _encounter(self, kind, request):
        start = {name: request.pop(name, None) for name in ("combatants", "rules")}
        made = json.loads(
            self._call("POST", "/v1/encounters", start | {"ruleset": kind.ruleset.id})
        )
        if token := made.get("gmToken"):
            path = f"/v1/encounters/{made['id']}"
            request["dice"].pop("seed", None)
            self._call("POST", f"{path}/actions/{kind.id}", request, token)
            self._call("GET", path, token=self._random.choice([token, "wrong"]))
            self._call("POST", f"{path}/undo", {}, token)
            if self._random.random() < 0.5:
                self._call("DELETE", path, token=token)

    def _character(self, *_):
        portrait = "A" * self._random.choice([0, 100_000, 2_000_000])
        sheet = SHEET | {"profile": {"name": "Ann", "portrait": portrait}}
        self._call("POST", "/v1/gurps/characters/import", sheet)

    def _wrong_value(self, kind, request):
        part = self._random.choice([request, request["action"], *request.get("combatants", ())])
        name = self._random.choice([*part, f"unknown{self._random.random()}"])
        part[name] = self._random.choice(WRONG_VALUES)
        self._random.choice([self._ruling, self._query])(kind, request)

    def _junk(self, kind, _):
        junk = self._random.choice([*JUNK, self._random.randbytes(200)])
        paths = ["/graphql", "/v1/encounters", "/v1/gurps/characters/import"]
        paths.append(f"/v1/{kind.ruleset.id}/actions/{kind.id}")
        self._call("POST", self._random.choice(paths), junk)

    def _bad_query(self, *_):
        self._call("POST", "/graphql", {"query": self._random.choice(BAD_QUERIES)})

    def _wrong_address(self, kind, _):
        name = self._random.randbytes(8).hex()
        paths = [f"/{name}", f"/v1/encounters/{name}", f"/v1/{kind.ruleset.id}/actions/{kind.id}"]
        self._call(self._random.choice(["GET", "PUT"]), self._random.choice(paths))

    def _too_large(self, kind, _):
        self._ruling(kind, b" " * 600_000)
