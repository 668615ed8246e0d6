"""The service gives Russian for all that a form or a chart of odds shows."""

import re

import pytest

from tableref.rulesets import RULESETS

CYRILLIC = re.compile("[А-яё]")


@pytest.fixture(scope="module")
def api(client):
    return client.get("/openapi.json").json()


def test_every_field_and_choice_of_the_forms_and_odds_has_russian(api):
    """End its docstring with a line `ru: Label | Description.`, or for a choice `ru: Label`."""
    shown = {}

    def named(schema):
        return api["components"]["schemas"][schema["$ref"].rpartition("/")[2]]

    def body(message):
        return message["content"]["application/json"]["schema"]

    def collect(schema):
        if "$ref" in schema and schema["$ref"] not in shown:
            shown[schema["$ref"]] = named(schema)
            collect(named(schema))
        for inner in [*schema.get("properties", {}).values(), *schema.get("anyOf", [])]:
            collect(inner)
        if "items" in schema:
            collect(schema["items"])

    for route, methods in api["paths"].items():
        if re.fullmatch(r"/v1/\w+/actions/[\w-]+/odds", route):
            collect(body(methods["post"]["requestBody"]))
            collect(named(body(methods["post"]["responses"]["200"]))["properties"]["outcomes"])

    missing = []
    for schema in shown.values():
        for name, field in schema.get("properties", {}).items():
            worded = field.get("x-ru-label") and CYRILLIC.search(field["x-ru-description"])
            if not worded and name not in ("fraction", "probability"):
                missing.append(f"{schema['title']}.{name}")
        values = schema.get("x-ru-values", {})
        missing += [f"{schema['title']}.{v}" for v in schema.get("enum", []) if v not in values]
    assert len(shown) > 200
    assert missing == []


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_catalogue_describes_every_action_and_its_fields_in_russian(client, ruleset):
    """End the action's docstring with a line `ru: …`."""
    for entry in client.get(f"/v1/{ruleset}/actions?lang=ru").json()["actions"]:
        assert CYRILLIC.search(entry["about"]), entry["kind"]
        assert all(CYRILLIC.search(field["description"]) for field in entry["fields"]), entry[
            "kind"
        ]
        assert not CYRILLIC.search(entry["description"])


def test_no_english_description_holds_the_russian_line(api, client):
    assert not re.search(r'"description": "[^"]*\bru: ', client.get("/openapi.json").text)
    assert api["x-ru-terms"]["LEFT_ARM"] == "левая рука"
