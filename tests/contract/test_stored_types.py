"""What lets stored data outlive a change to its types."""

import json
from pathlib import Path

from tableref.api.operations import api_schemas
from tableref.encounters.additions import FORMAT_1

BASELINE = Path(__file__).parent / "baseline" / "openapi.json"


def test_every_name_of_format_1_was_released():
    released = json.loads(BASELINE.read_text(encoding="utf-8"))["components"]["schemas"]
    released["Resolution"] = released["GurpsShootResolution"]
    for name, members in FORMAT_1.items():
        assert members <= set(released[name].get("properties") or released[name]["enum"])


def test_a_field_added_to_a_stored_type_has_a_plain_default():
    """Old data lacks it. The schema cannot tell the value of any `default_factory` but `list`."""
    definitions = api_schemas().definitions | {
        "Resolution": api_schemas().definitions["GurpsShootResolution"]
    }
    assert [
        f"{name}.{field}"
        for name, members in FORMAT_1.items()
        for field, schema in definitions[name].get("properties", {}).items()
        if field not in members and "default" not in schema
    ] == []
