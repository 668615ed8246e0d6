"""The playground's own Russian keeps up with the schema."""

import re

import pytest

SHOWN = ("action", "combatants", "modifiers", "dice", "answers", "rules")


@pytest.fixture(scope="module")
def api(client):
    return client.get("/openapi.json").json()


def test_the_glossary_has_every_field_and_choice_of_the_forms_and_odds(api, client):
    names, seen = set(), set()

    def named(schema):
        return api["components"]["schemas"][schema["$ref"].rpartition("/")[2]]

    def body(message):
        return named(message["content"]["application/json"]["schema"])["properties"]

    def collect(schema):
        if "$ref" in schema and schema["$ref"] not in seen:
            seen.add(schema["$ref"])
            collect(named(schema))
        fields = schema.get("properties", {})
        names.update(fields, schema.get("enum", []))
        for inner in [*fields.values(), *schema.get("anyOf", []), schema.get("items")]:
            if inner:
                collect(inner)

    for route, methods in api["paths"].items():
        if re.fullmatch(r"/v1/\w+/actions/[\w-]+/odds", route):
            request = body(methods["post"]["requestBody"])
            for name in request.keys() & SHOWN:
                collect(request[name])
            collect(body(methods["post"]["responses"]["200"])["outcomes"])

    words = {re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", name).lower() for name in names}
    known = re.findall(r'"?(\w[\w ]*)"?: "', client.get("/static/glossary.js").text)
    assert "aim seconds" in words
    missing = sorted(words - {"fraction", "probability", *known})
    assert not missing, f"static/glossary.js lacks {missing}"


def test_every_action_is_described_in_russian(api, client):
    routes = (re.fullmatch(r"/v1/(\w+)/actions/([\w-]+)/odds", route) for route in api["paths"])
    described = re.findall(r'"(\w+)/([\w-]+)": "', client.get("/static/resolve/about.js").text)
    assert set(described) == {route.groups() for route in routes if route}
