"""Arbitrary valid requests for any action, made from its schema and the catalogue's examples.

Values drawn from a schema alone would name combatants, weapons and skills that are not there, and
never reach a rule. So each request is an example with some fields changed, anywhere in it.
"""

import copy
from collections import defaultdict
from functools import cache

import tableref
from tableref.api.operations import api_schemas
from tableref.core.reading import read
from tableref.core.schemas import nodes, without_null
from tableref.rulesets import RULESETS

ODD_TEXT = ["x", "0", "-1", " ", "Ёж 🎲", "a.1", "{name}", "9" * 30]
ODD_NOTATION = [0, 1, 0.5, 3, 100, 10_000, 10**9, "1", "1d", "100d", "1d-100", "3x9", "1/2", "2 km"]
ODD_NOTATION += [f"{dice} {kind}" for dice in ("0", "1d-9", "100dx100") for kind in ("cr", "imp")]
ODD_NOTATION += ["1d(0.1) pi-", "9d(100) burn", "6dx2 cr ex [3d]", "sw+2 cut", "2d tox", "1d fat"]


def examples_of(kind):
    shown = (rule.example for rule in kind.ruleset.rules.values() if rule.example)
    return [kind.example, *(example.request for example in shown if example.kind == kind.id)]


@cache
def _seen(ruleset):
    """The values that each field has in any example, or in the combatants after it."""
    values = defaultdict(list)
    for kind in RULESETS[ruleset].actions.values():
        for example in examples_of(kind):
            request = {**example, "dice": {**example.get("dice", {}), "seed": "seen"}}
            after = tableref.to_json(tableref.resolve(ruleset, kind.id, request))["combatants"]
            for node in nodes([dict(example), after]):
                for name, value in node.items():
                    if value is not None and value not in values[name]:
                        values[name].append(value)
    return values


class Arbitrary:
    def __init__(self, kind, random):
        self._kind = kind
        self._random = random
        self._schemas = api_schemas()
        self._seen = _seen(kind.ruleset.id)

    def request(self):
        """One that its model accepts."""
        pick = self._random.choice
        request = copy.deepcopy(dict(pick(examples_of(self._kind))))
        given = request.get("dice", {}).get("rolls", []) if self._random.random() < 0.3 else []
        request["dice"] = {"seed": str(self._random.getrandbits(32)), "rolls": given}
        for _ in range(pick([1, 2, 4, 8])):
            self._request = changed = copy.deepcopy(request)
            part = pick(["action"] * 4 + ["combatants"] * 5 + ["rules", "modifiers", None])
            self._change(changed, self._schemas.of(self._kind.request), part)
            try:
                read(self._kind.request, changed)
            except tableref.Refusal:
                continue
            request = changed
        return request

    def _change(self, value, schema, name=None):
        """Give one field a new value, or go into it and change one there."""
        name = name or self._random.choice(list(schema["properties"]))
        field, inner = schema["properties"][name], value.get(name)
        if isinstance(inner, list) and inner and isinstance(inner[0], dict):
            field, inner = without_null(field)["items"], self._random.choice(inner)
        if isinstance(inner, dict) and self._schemas.bare(field).get("properties"):
            self._change(inner, self._schemas.bare(field))
        else:
            value[name] = self._value(field, name)

    def _value(self, field, name):
        random, schema = self._random, self._schemas.bare(field)
        if known := self._names(name, schema):
            return random.choice(known)
        if "enum" in schema:
            return random.choice(schema["enum"])
        match schema.get("type"):
            case "boolean":
                return random.random() < 0.7
            case "integer" | "number":
                low, high = schema["minimum"], schema["maximum"]
                near = min(max(random.randint(-3, 20), low), high)
                anywhere = random.randint if schema["type"] == "integer" else random.uniform
                return random.choice([low, high, near, near, near, anywhere(low, high)])
            case "array":
                length = min(
                    max(random.randint(0, 3), schema.get("minItems", 0)), schema["maxItems"]
                )
                return [self._value(schema["items"], name) for _ in range(length)]
            case "object":
                return {
                    inner: self._value(field, inner)
                    for inner, field in schema["properties"].items()
                    if inner in schema.get("required", ()) or random.random() < 0.2
                }
        return self._text(name, schema)

    def _names(self, name, schema):
        """What a field must be one of, where its schema cannot say."""
        if schema.get("type") != "string":
            return None
        if schema.get("x-combatant"):
            return [one["id"] for one in self._request.get("combatants", ())]
        if name in ("on", "off"):
            return [rule.id for rule in self._kind.ruleset.rules.values() if rule.switch]
        return list(self._kind.rolls) if name == "roll" else None

    def _text(self, name, schema):
        seen = [*self._seen[name], *self._seen[name.removesuffix("s")]]
        if "location" in name.lower():
            seen += ["SKULL", "EYE", "FACE", "NECK", "VITALS", "LEFT_ARM", "RIGHT_FOOT", "RANDOM"]
        seen = [value for value in seen if not isinstance(value, list | dict)]
        if seen and self._random.random() < 0.7:
            return self._random.choice(seen)
        if schema.get("x-scalar"):
            return self._random.choice(ODD_NOTATION)
        here = [node["id"] for node in nodes(self._request) if "id" in node]
        return self._random.choice([*here, *ODD_TEXT, "w" * schema.get("maxLength", 1)])
