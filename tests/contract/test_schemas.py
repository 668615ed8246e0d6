"""The two files in schema/, and what every field in them must have."""

from pathlib import Path

import pytest
from graphql import get_named_type, is_introspection_type, is_object_type, is_specified_scalar_type

from tableref.api.graphql.schema import build_schema
from tableref.api.operations import api_schemas
from tableref.cli.schema import schema_files
from tableref.core.schemas import nodes

FOLDER = Path(__file__).parents[2] / "schema"


def own_types():
    types = build_schema()._schema.type_map.values()
    return [t for t in types if not is_introspection_type(t) and not is_specified_scalar_type(t)]


@pytest.mark.parametrize("name", ["schema.graphql", "openapi.json"])
def test_the_committed_file_has_not_drifted(name):
    current = (FOLDER / name).read_text(encoding="utf-8") == schema_files()[name]
    assert current, "Run: tableref schema schema"


def test_every_type_field_and_argument_has_a_description():
    for kind in own_types():
        assert kind.description, kind
        for name, field in getattr(kind, "fields", {}).items():
            assert field.description, (kind, name)
            assert all(a.description for a in getattr(field, "args", {}).values()), (kind, name)


def test_output_types_have_no_cycle():
    def walk(kind, path):
        assert kind not in path, path
        for field in kind.fields.values():
            if is_object_type(inner := get_named_type(field.type)):
                walk(inner, [*path, kind])

    walk(build_schema()._schema.query_type, [])


def test_every_list_string_and_number_of_a_request_has_a_bound():
    bounds = {"array": {"maxItems"}, "string": {"maxLength"}}
    bounds |= dict.fromkeys(("integer", "number"), frozenset({"minimum", "maximum"}))
    for name, definition in api_schemas().definitions.items():
        if name.endswith(("Input", "Request")):
            for field, schema in definition.get("properties", {}).items():
                for node in nodes({k: v for k, v in schema.items() if k != "default"}):
                    if "enum" not in node:
                        assert bounds.get(node.get("type"), set()) <= set(node), (name, field)


def test_a_dice_default_is_written_as_a_request_would_write_it():
    settings = api_schemas().definitions["TempoSettingsInput"]["properties"]
    assert settings["testDice"]["default"] == "3d"


def test_the_openapi_file_is_sent_compressed_and_only_when_it_has_changed(client):
    first = client.get("/openapi.json", headers={"Accept-Encoding": "gzip"})
    assert (first.headers["content-encoding"], first.json()["openapi"]) == ("gzip", "3.1.0")
    held = {"Accept-Encoding": "gzip", "If-None-Match": first.headers["etag"]}
    assert client.get("/openapi.json", headers=held).status_code == 304
