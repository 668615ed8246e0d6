"""Russian answers use the words of the text, and a form uses the words of the answers."""

import pytest

from tests.rulesets.tempo.scenes import Scene


def test_a_search_with_no_target_finds_what_was_sought(tempo):
    ruling = Scene(tempo, ann={"name": "Анна"})("search", "ann", rolls={"search": 11}, lang="ru")
    assert ruling["summary"] == "Анна находит искомое: РТ 15."


def test_a_sample_weapon_is_not_called_by_its_id(tempo):
    scene = Scene(tempo, ann={"weapons": [{"id": "k1", "sample": "KNIFE"}]}, bob={})
    blow = {"target": "bob", "rolls": {"attack": 18}, "answers": {"response": "NONE"}}
    steps = [step["text"] for step in scene("strike", "ann", lang="ru", **blow)["steps"]]
    assert "Повреждения типового оружия (нож): 3." in steps


@pytest.mark.parametrize("factor", ["lighting", "transparency", "concealment", "distinctness"])
def test_the_forms_name_each_grade_as_the_table_does(client, factor):
    rows = client.get(f"/v1/tempo/tables/{factor}?lang=ru").json()["rows"]
    named = {row["cells"][0]: row["cells"][1] for row in rows}
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert schemas[f"Tempo{factor.title()}"]["x-ru-values"] == named
    settings = next(s for name, s in schemas.items() if f"{factor.title()}Modifiers" in name)
    assert {field["x-ru-label"] for field in settings["properties"].values()} < {*named.values()}
