"""One way to ask for a ruling, whichever transport carries it."""

from fractions import Fraction

import pytest

import tableref
from tableref.api.problem import problem
from tests.support.graphql import field_name, whole_query


class Refused(Exception):
    def __init__(self, problem):
        super().__init__(problem)
        self.problem = problem


class Ruling(dict):
    """A resolution's JSON, with short ways into it."""

    @property
    def outcome(self):
        return self["outcome"]

    @property
    def combatants(self):
        return self["combatants"]

    @property
    def roll_keys(self):
        return [roll["key"] for roll in self["rolls"]]

    def roll(self, key):
        return {roll["key"]: roll for roll in self["rolls"]}[key]

    def lines(self, key):
        """A roll's modifiers that count, as rule id and value."""
        lines = {}
        for line in self.roll(key)["modifiers"]:
            if not line["overriddenBy"]:
                lines[line["rule"]] = lines.get(line["rule"], 0) + line["value"]
        return lines

    def who(self, id):
        return {combatant["id"]: combatant for combatant in self["combatants"]}[id]

    @property
    def step_rules(self):
        return [step["rule"] for step in self["steps"]]


def faces(total, count=3):
    """Some six-sided dice that make a total."""
    low, higher = divmod(total, count)
    return [low + 1] * higher + [low] * (count - higher)


def request(action, combatants=None, rolls=None, answers=None, **envelope):
    """A request. `rolls` maps keys to faces or to a total of 3d; `answers`, keys to options."""
    given = [
        {"key": key, "faces": faces(dice) if isinstance(dice, int) else dice}
        for key, dice in (rolls or {}).items()
    ]
    return {
        "action": action,
        "combatants": combatants or [],
        "dice": {"seed": envelope.pop("seed", "tests"), "rolls": given},
        "answers": [{"key": key, "option": option} for key, option in (answers or {}).items()],
        **envelope,
    }


def chance(answer):
    return Fraction(answer["fraction"])


def distribution(answer):
    return {row["value"]: chance(row) for row in answer["values"]}


class Referee:
    def __init__(self, ruleset, client=None):
        self.ruleset = ruleset
        self.client = client

    def __call__(self, kind, *args, **kwargs):
        """Resolve. The arguments after `kind` are those of `request`."""
        return Ruling(self.send(kind, request(*args, **kwargs)))

    def odds(self, kind, *args, **kwargs):
        return self.send(kind, request(*args, **kwargs), odds=True)

    def refusal(self, kind, *args, odds=False, **kwargs):
        """The problem that a request is refused with."""
        with pytest.raises(Refused) as refused:
            self.send(kind, request(*args, **kwargs), odds=odds)
        return refused.value.problem

    def forbidding_rule(self, kind, *args, **kwargs):
        """The id of the rule that makes an action illegal."""
        found = self.refusal(kind, *args, **kwargs)
        assert (found["status"], found["code"]) == (422, "ILLEGAL_ACTION"), found
        return found["rule"]


class Library(Referee):
    def send(self, kind, body, odds=False):
        try:
            call = tableref.odds if odds else tableref.resolve
            return tableref.to_json(call(self.ruleset, kind, body))
        except tableref.Refusal as refusal:
            raise Refused(tableref.to_json(problem(refusal))) from None


class Rest(Referee):
    def send(self, kind, body, odds=False):
        path = f"/v1/{self.ruleset}/actions/{kind}{'/odds' if odds else ''}"
        response = self.client.post(path, json=body)
        if response.status_code != 200:
            assert response.json()["status"] == response.status_code
            raise Refused(response.json())
        return response.json()


class GraphQL(Referee):
    def send(self, kind, body, odds=False):
        name = field_name(self.ruleset, kind) + ("Odds" if odds else "")
        query = {"query": whole_query(name), "variables": {"request": body}}
        answer = self.client.post("/graphql", json=query).json()
        if errors := answer.get("errors"):
            raise Refused({**errors[0]["extensions"], "detail": errors[0]["message"]})
        return answer["data"][name]
