"""One way to play an encounter, whichever transport carries it."""

import json
from contextlib import contextmanager
from urllib.parse import quote

import pytest

from tests.support.graphql import field_name, whole_query
from tests.support.referees import Refused, Ruling

# What each call is in REST, and in GraphQL, where {r} and {R} stand for the ruleset.
CALLS = {
    "show": ("GET", "", "{r}Encounter"),
    "configure": ("PATCH", "", "configure{R}Encounter"),
    "delete": ("DELETE", "", "deleteEncounter"),
    "undo": ("POST", "/undo", "undo{R}Encounter"),
    "answer": ("POST", "/prompt", "answer{R}Prompt"),
    "cancel": ("DELETE", "/prompt", "cancel{R}Prompt"),
    "log": ("GET", "/log", "{r}EncounterLog"),
    "export": ("GET", "/export", "exportEncounter"),
    "add": ("POST", "/combatants", "add{R}Combatant"),
    "edit": ("PATCH", "/combatants/{combatantId}", "edit{R}Combatant"),
    "remove": ("DELETE", "/combatants/{combatantId}", "remove{R}Combatant"),
    "legal": ("GET", "/combatants/{combatantId}/actions", "legalActions"),
    "add_player": ("POST", "/players", "addPlayer"),
    "edit_player": ("PATCH", "/players/{playerId}", "editPlayer"),
    "remove_player": ("DELETE", "/players/{playerId}", "removePlayer"),
    "act": ("POST", "/actions/{kind}", "{action}"),
    "odds": ("POST", "/actions/{kind}/odds", "{action}Odds"),
}


class Seat:
    """One token's way into one encounter. `seat.undo(toVersion=2)` makes that call of `CALLS`."""

    def __init__(self, client, id, token, player=None):
        self.client, self.id, self.token, self.player = client, id, token, player
        self.ruleset = id.partition("-")[0]

    def __getattr__(self, name):
        if name not in CALLS:
            raise AttributeError(name)

        def call(subject=None, /, key=None, **given):
            method, path, field = CALLS[name]
            where = {n: subject for n in ("combatantId", "playerId", "kind") if f"{{{n}}}" in path}
            if name == "answer":
                given["key"], key = subject, key
            return Ruling(self.send(method, path, field, where, given, key))

        return call

    def but(self, client=None, token=None):
        return type(self)(client or self.client, self.id, token or self.token, self.player)

    def seat(self, *combatants, **options):
        """Issue a token, and give that player's seat."""
        player = self.add_player(combatants=combatants, **options)
        return type(self)(self.client, self.id, player["token"], player["id"])

    def whole_log(self, **options):
        entries, after = [], 0
        while after is not None:
            page = self.log(after=after, limit=100, **options)
            entries, after = entries + page["entries"], page["next"]
        return entries

    @classmethod
    def opened(cls, client, answer):
        seat = cls(client, answer["id"], answer["gmToken"])
        seat.created = Ruling(answer)
        return seat


class RestSeat(Seat):
    @classmethod
    def create(cls, client, ruleset, combatants=(), **options):
        body = {"ruleset": ruleset, "combatants": combatants, **options}
        return cls.opened(client, _answer(client.post("/v1/encounters", json=body), 201))

    def imported(self, file):
        return self.opened(
            self.client, _answer(self.client.post("/v1/encounters/import", json=file), 201)
        )

    def send(self, method, path, field, where, given, key):
        path = path.format(**{name: quote(value, safe="") for name, value in where.items()})
        headers = {"Authorization": f"Bearer {self.token}"}
        headers |= {"Idempotency-Key": key} if key else {}
        sent = {"params" if method in ("GET", "DELETE") else "json": given}
        url = f"/v1/encounters/{self.id}{path}"
        response = self.client.request(method, url, headers=headers, **sent)
        return _answer(response, 201 if path == "/players" else 200)


class GraphQLSeat(Seat):
    @classmethod
    def create(cls, client, ruleset, combatants=(), **options):
        request = {"combatants": combatants, **options}
        name = f"create{ruleset.capitalize()}Encounter"
        return cls.opened(client, _data(client, name, {"request": request}))

    def imported(self, file):
        name, request = f"import{self.ruleset.capitalize()}Encounter", {"file": json.dumps(file)}
        return self.opened(self.client, _data(self.client, name, {"request": request}))

    def send(self, method, path, field, where, given, key):
        action = field_name(f"{self.ruleset}Encounter", where.pop("kind", ""))
        name = field.format(r=self.ruleset, R=self.ruleset.capitalize(), action=action)
        variables = {"id": self.id, **where, **({"idempotencyKey": key} if key else {})}
        variables |= given if method in ("GET", "DELETE") else {"request": given}
        answer = _data(self.client, name, variables, {"Authorization": f"Bearer {self.token}"})
        if path == "/export":
            return json.loads(answer["file"])
        for ruling in answer.get("entries", [answer] if path == "/prompt" else []):
            if ruling.get("outcome"):
                [ruling["outcome"]] = filter(None, ruling["outcome"].values())
        return answer


def _answer(response, status):
    if response.status_code != status:
        assert response.json()["status"] == response.status_code, response.text
        raise Refused(response.json())
    return response.json()


def _data(client, name, variables, headers=None):
    query = {"query": whole_query(name), "variables": variables}
    answer = client.post("/graphql", json=query, headers=headers).json()
    if errors := answer.get("errors"):
        raise Refused({**errors[0]["extensions"], "detail": errors[0]["message"]})
    return answer["data"][name]


@contextmanager
def refused(code, **expected):
    """Gives a dict, which holds the problem afterwards."""
    problem = {}
    with pytest.raises(Refused) as raised:
        yield problem
    problem |= raised.value.problem
    assert {name: problem[name] for name in ("code", *expected)} == {"code": code, **expected}, (
        problem
    )


def events(lines):
    """Server-Sent Events as dicts of their fields. Blocks with no data are passed over."""
    event = {}
    for line in lines:
        if name := line.partition(": ")[0]:
            event[name] = line.partition(": ")[2]
        elif not line:
            if "data" in event:
                yield event | {"data": json.loads(event["data"])}
            event = {}
