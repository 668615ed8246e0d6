"""What every table has, and how tables are searched, cached and saved."""

import csv
import io
from dataclasses import replace

import pytest

from tableref.core.text import Voice
from tableref.rulesets import RULESETS
from tableref.tables.spreadsheet import Separator, as_csv
from tableref.tables.views import TableRow, show_table
from tests.support.graphql import whole_query

TABLES = [(ruleset.id, id) for ruleset in RULESETS.values() for id in ruleset.tables]
JSON_TYPES = {"INTEGER": (int,), "NUMBER": (int, float), "BOOLEAN": (bool,)}
RANGE = "/v1/gurps/tables/speed-range"


def parsed(text, delimiter=","):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff")), delimiter=delimiter))


@pytest.mark.parametrize(("ruleset", "id"), TABLES)
@pytest.mark.parametrize("preset", ["HOUSE", "BOOK"])
def test_each_cell_has_its_columns_type_and_the_csv_has_every_row(client, ruleset, id, preset):
    path = f"/v1/{ruleset}/tables/{id}?preset={preset}"
    table = client.get(path).json()
    assert table["rows"] or preset == "BOOK"
    for row in table["rows"]:
        assert row["rule"] in RULESETS[ruleset].rules
        for column, cell in zip(table["columns"], row["cells"], strict=True):
            assert cell is None or type(cell) in JSON_TYPES.get(column["type"], (str,)), column
    assert len(parsed(client.get(path + "&format=csv").text)) == 1 + len(table["rows"])


@pytest.mark.parametrize(("ruleset", "id"), TABLES)
def test_a_look_up_gives_a_result_or_says_what_the_table_covers(client, ruleset, id):
    table = client.get(f"/v1/{ruleset}/tables/{id}").json()
    first_cells = [str(row["cells"][0]) for row in table["rows"][:3]]
    for value in [*first_cells, "-1", "0", "3", "2.5", "1e9", "9" * 30, "нет такого", " ", "1/0"]:
        response = client.get(f"/v1/{ruleset}/tables/{id}/lookup", params={"value": value})
        assert response.status_code in (200, 400), value
        assert "result" in response.json() or response.json()["accepted"], value


@pytest.mark.parametrize("ruleset", RULESETS)
def test_one_call_gives_a_whole_screen_in_either_transport(client, ruleset):
    listed = client.get(f"/v1/{ruleset}/tables?lang=ru").json()
    query = {"query": whole_query(f"{ruleset}Tables"), "variables": {"lang": "ru"}}
    assert client.post("/graphql", json=query).json() == {"data": {f"{ruleset}Tables": listed}}
    assert [table["id"] for table in listed["tables"]] == sorted(RULESETS[ruleset].tables)


@pytest.mark.parametrize("words", ["rapid FIRE", "очередь", "стрельба очередью", "B373 shots"])
def test_search_takes_either_language_and_other_endings(client, words):
    found = client.get("/v1/gurps/tables", params={"search": words}).json()["tables"]
    assert "rapid-fire" in [table["id"] for table in found]
    assert "damage-by-st" not in [table["id"] for table in found]


def test_a_search_that_finds_nothing_is_an_empty_list(client):
    assert client.get("/v1/gurps/tables?search=zzzz").json() == {"tables": []}


@pytest.mark.parametrize(
    "path", [RANGE, f"{RANGE}?format=csv", f"{RANGE}/lookup?value=9", "/v1/tempo/tables"]
)
def test_a_current_copy_gets_304(client, path):
    first = client.get(path)
    again = client.get(path, headers={"If-None-Match": f'"other", W/{first.headers["etag"]}'})
    assert (again.status_code, again.content) == (304, b"")
    assert (
        again.headers["cache-control"] == first.headers["cache-control"] == "public, max-age=3600"
    )
    assert client.get(path, headers={"If-None-Match": '"other"'}).status_code == 200


def test_the_etag_follows_the_language_the_format_and_the_rules(client):
    queries = ["", "?lang=ru", "?format=csv", "?preset=BOOK"]
    assert len({client.get(RANGE + query).headers["etag"] for query in queries}) == 4


def test_csv_has_a_byte_order_mark_and_can_be_asked_for_by_accept(client):
    response = client.get(
        f"{RANGE}?lang=ru", headers={"Accept": "application/json;q=0.5, text/csv"}
    )
    assert response.headers["content-type"] == "text/csv; charset=utf-8"
    assert response.content.startswith(b"\xef\xbb\xbf")
    rows = parsed(response.text)
    assert (rows[0][1], rows[2][:2]) == ("Штраф", ["3", "-1"])
    query = {"query": '{ gurpsTableCsv(id: "speed-range", lang: "ru") { text } }'}
    text = client.post("/graphql", json=query).json()["data"]["gurpsTableCsv"]["text"]
    assert text.encode() == response.content


def test_text_that_a_spreadsheet_would_change_is_guarded_and_numbers_are_not():
    gurps = RULESETS["gurps"]
    table = show_table(gurps.tables["size"], gurps.rulebook(None), Voice())
    cells = ["=1+1", "+2", "-1d", "@x", "3-4", "1/2", "1d-2", -3, 1.5]
    table = replace(
        table, rows=[TableRow(cells=cells, rule="r", origin="BOOK", page=None, verified=True)]
    )
    written = parsed(as_csv(table, Voice(), Separator.SEMICOLON), ";")[1]
    assert written[:9] == ["'=1+1", "'+2", "'-1d", "'@x", "'3-4", "'1/2", "1d-2", "-3", "1,5"]
