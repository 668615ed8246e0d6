"""Neither file in schema/ may break a caller of the last release, whose files are in baseline/.

At a release, store the new ones with: tableref schema tests/contract/baseline
"""

import copy
import json
from pathlib import Path

import pytest
from graphql import build_schema, find_breaking_changes

from tests.support.breaking import breaking_changes

BASELINE = Path(__file__).parent / "baseline"
CURRENT = Path(__file__).parents[2] / "schema"


def both(name, read):
    return (read((folder / name).read_text(encoding="utf-8")) for folder in (BASELINE, CURRENT))


def test_the_graphql_schema_breaks_no_caller():
    old, new = both("schema.graphql", lambda text: build_schema(text, assume_valid=True))
    assert [change.description for change in find_breaking_changes(old, new)] == []


def test_the_openapi_file_breaks_no_caller():
    assert breaking_changes(*both("openapi.json", json.loads)) == []


def body(name):
    return {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{name}"}}}}


NUMBER = {"type": "integer", "minimum": 0, "maximum": 9}
OPTIONAL = {"anyOf": [NUMBER, {"type": "null"}]}
LANG = {"name": "lang", "in": "query", "required": False, "schema": {"type": "string"}}
POST = {"parameters": [LANG], "requestBody": body("In"), "responses": {"200": body("Out")}}
SCHEMAS = {
    "In": {"type": "object", "properties": {"st": OPTIONAL | {"default": 1}}},
    "Out": {
        "type": "object",
        "required": ["hp"],
        "properties": {
            "hp": NUMBER,
            "moves": {"type": "array", "items": {"type": "string", "enum": ["RUN", "HIDE"]}},
        },
    },
}
SMALL = json.loads(
    json.dumps({"paths": {"/a": {"post": POST}}, "components": {"schemas": SCHEMAS}})
)


@pytest.mark.parametrize(
    ("place", "value", "complaint"),
    [
        ("post", None, "POST /a is gone"),
        ("post.responses.200", None, "no longer answers 200"),
        ("post.parameters", [], "query lang is gone"),
        ("post.parameters", [LANG | {"required": True}], "query lang is now required"),
        ("post.security", [{"token": []}], "now needs credentials"),
        ("In.properties.st", None, "st is gone"),
        ("In.required", ["st"], "st is now required"),
        ("In.properties.st.default", 2, "another default"),
        ("In.properties.st.anyOf", [NUMBER], "no longer takes null"),
        ("In.properties.st.anyOf", [NUMBER | {"maximum": 8}, {"type": "null"}], "tighter maximum"),
        ("Out.properties.moves", None, "moves is gone"),
        ("Out.required", [], "hp is no longer required"),
        ("Out.properties.hp", OPTIONAL, "may now be null"),
        ("Out.properties.hp.type", "string", "may now be string"),
        ("Out.properties.moves.items.enum", ["RUN"], "lost HIDE"),
        ("In.properties.dx", OPTIONAL, None),
        ("In.properties.st.anyOf", [{"type": "number"}, {"type": "null"}], None),
        ("Out.properties.fp", NUMBER, None),
        ("Out.properties.moves.items.enum", ["RUN", "HIDE", "FLY"], None),
    ],
)
def test_the_comparison_tells_what_breaks_from_what_does_not(place, value, complaint):
    changed = copy.deepcopy(SMALL)
    *steps, last = place.split(".")
    node = changed["paths"]["/a"] if place.startswith("post") else changed["components"]["schemas"]
    for step in steps:
        node = node[step]
    if value is None:
        del node[last]
    else:
        node[last] = value
    found = breaking_changes(SMALL, changed)
    assert [complaint in line for line in found] == ([True] if complaint else [])


@pytest.mark.parametrize(
    ("now", "breaks"), [({"a": 1, "b": 0}, False), ({"a": 2, "b": 0}, True), ({"b": 0}, True)]
)
def test_the_default_of_an_object_may_only_gain_fields(now, breaks):
    old, new = copy.deepcopy(SMALL), copy.deepcopy(SMALL)
    for document, default in ((old, {"a": 1}), (new, now)):
        document["components"]["schemas"]["In"]["properties"]["st"]["default"] = default
    assert bool(breaking_changes(old, new)) is breaks
