"""How a custom rule's rows are checked, and how the tables then answer."""

import json

import pytest

from tableref.core.text import Voice
from tableref.rulesets import RULESETS
from tableref.tables.views import list_tables, look_up, show_table
from tests.support.graphql import whole_query
from tests.support.own_rows import own, served
from tests.support.referees import Library

REPLACEABLE = [(r.id, id) for r in RULESETS.values() for id, t in r.tables.items() if t.read_custom]
METRIC = [[f"{m} m", -row] for row, m in enumerate((2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100))]
FLESH = [1, 1.5, 2, 0.5, 1, 1.5, 2, 1, 1, 1, 1]


def book(ruleset, rules):
    return RULESETS[ruleset].rulebook(RULESETS[ruleset].rules_model.model_validate(rules))


def shown(table, rules, ruleset="gurps", lang="en"):
    return show_table(RULESETS[ruleset].tables[table], book(ruleset, rules), Voice(lang))


def found(table, value, rules, ruleset="gurps"):
    return look_up(RULESETS[ruleset].tables[table], str(value), book(ruleset, rules), Voice())


def refusal(ruleset, table, rows):
    action = {"actor": "ann", "skill": 10}
    return Library(ruleset).refusal("check", action, [{"id": "ann"}], rules=own(table, rows))


def test_each_table_says_whether_it_can_be_replaced(client):
    def replaceable(ruleset):
        tables = client.get(f"/v1/{ruleset}/tables").json()["tables"]
        return " ".join(table["id"] for table in tables if table["replaceable"])

    assert replaceable("gurps") == (
        "damage-by-st hit-locations postures rapid-fire reaction speed-range success-roll wounding"
    )
    assert replaceable("tempo") == "called-attacks range zones"


@pytest.mark.parametrize("table", ["size", "speed-rang"])
def test_another_table_is_refused_with_those_that_can_be(table):
    problem = refusal("gurps", table, [[1, 1]])
    assert problem["field"] == "rules.custom[0].table"
    assert "rapid-fire, reaction, speed-range" in problem["accepted"]


@pytest.mark.parametrize(("ruleset", "id"), REPLACEABLE)
@pytest.mark.parametrize("with_text", [True, False])
def test_served_rows_sent_back_change_no_figure_and_name_their_rule(ruleset, id, with_text):
    rules = own(id, served(ruleset, id, with_text))
    before, after = (list_tables(RULESETS[ruleset], book(ruleset, r), Voice()) for r in ({}, rules))
    for was, now in zip(before.tables, after.tables, strict=True):
        assert [row.cells for row in now.rows] == [row.cells for row in was.rows]
    assert {(row.rule, row.origin) for row in shown(id, rules, ruleset).rows} == {("my.rows", "GM")}


@pytest.mark.parametrize(
    ("table", "values"),
    [
        ("speed-range", [0, 2.5, 200_000, 200_001, 300_001, 1_500_001]),
        ("rapid-fire", [1, 799, 800, 1599, 1600, 100_000]),
        ("success-roll", [-20, -6, -5, 0, 2, 19, 40]),
        ("damage-by-st", [41, 47, 99, 109, 110, 250]),
    ],
)
def test_served_rows_sent_back_go_on_as_the_book_does(table, values):
    rules = own(table, served("gurps", table))
    for value in values:
        assert found(table, value, rules).result == found(table, value, {}).result, value


@pytest.mark.parametrize(
    ("table", "rows", "results"),
    [
        ("speed-range", [[10, 0], [20, -1]], {0: 0, 10: 0, 10.5: -1, 20: -1, 21: -2, 31: -3}),
        ("speed-range", [[25, -1]], {25: -1, 26: -2, 30: -2, 31: -3}),
        ("speed-range", METRIC, {"10 m": -4, 11: -5, "101 m": -11, "150 m": -11, "1 km": -16}),
        ("speed-range", [["1 km", -5]], {"1500 m": -6, "1501 m": -7}),
        ("rapid-fire", [[3, 9, 2]], {2: 0, 3: 2, 9: 2, 10: 3, 19: 3, 20: 4}),
        ("rapid-fire", [[1, 2, 0], [3, None, 1]], {2: 0, 5000: 1}),
    ],
)
def test_between_and_past_own_rows(table, rows, results):
    assert {value: found(table, value, own(table, rows)).result for value in results} == results


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_distances_with_units_are_served_so_that_they_read_back_exactly(lang):
    units = ["1 in", "3 cm", "1 ft", 2.5, "10 m", "1 km", "1 mi"]
    table = shown("speed-range", own("speed-range", [[one, 0] for one in units]), lang=lang)
    again = shown("speed-range", own("speed-range", [row.cells for row in table.rows]))
    assert [row.cells[0] for row in again.rows] == [*units[:3], "2.5 yd", *units[4:]]
    assert (table.columns[0].id, table.columns[0].type) == ("yards", "TEXT")
    assert "past 1 mi, a further −1" in again.covers


def test_only_the_rows_that_were_given_name_the_custom_rule():
    rows = shown("hit-locations", own("hit-locations", [["skull", 3, 4, -5, -10, 2]])).rows
    assert [row.cells[0] for row in rows if row.rule == "my.rows"] == ["SKULL"]
    assert [row.cells[4] for row in rows[:3]] == [-9, -5, -5]


def test_tables_that_are_worked_out_from_own_rows_follow():
    rules = own("speed-range", [[10, 0], [20, -1]])
    chase, blast = found("chase-range", "MEDIUM", rules), found("explosion", 15, rules)
    assert (chase.result["penalty"], chase.rule) == (-2, "my.rows")
    assert (blast.result["fragments"], blast.rule) == (14, "my.rows")
    assert found("size", 10, rules).result == 4
    moved = [["SKULL", 3, 5, -7, -10, 2], ["FACE", None, None, -5, -10, 0]]
    struck = found("random-hit-location", 5, own("hit-locations", moved))
    assert (struck.result, struck.rule) == ("SKULL", "my.rows")


@pytest.mark.parametrize(
    ("ruleset", "rule", "table", "value", "result"),
    [
        ("gurps", "gurps.laser-sight", "ranged-modifiers", "LASER_SIGHT", 2),
        ("gurps", "gurps.wild-swing", "melee-modifiers", "WILD_SWING", 2),
        ("gurps", "gurps.attack-area", "ranged-modifiers", "AREA", 2),
        ("gurps", "gurps.speed-range", "explosion", 3, {"divisor": 9, "fragments": 17}),
        ("tempo", "tempo.snap-shot", "shooting-modifiers", "SNAP_SHOT", 2),
    ],
)
def test_a_table_shows_another_figure_for_a_line(ruleset, rule, table, value, result):
    rules = {"custom": [{"id": "my.figure", "title": "Ours", "rule": rule, "value": 2}]}
    answer = found(table, value, rules, ruleset)
    assert (answer.result, answer.rule, answer.origin) == (result, "my.figure", "GM")
    rows = shown(table, rules, ruleset).rows
    assert next(row.rule for row in rows if row.cells[0] == value) == "my.figure"


@pytest.mark.parametrize(
    ("table", "rows", "cell", "would_do"),
    [
        ("speed-range", [[20, 0], [10, -1]], "[1][0]", "more than 20 yd"),
        ("speed-range", [["10 m", 0], [10.5, -1]], "[1][0]", "more than 10 m"),
        ("speed-range", [["10 cubits", 0]], "[0][0]", "25 m"),
        ("speed-range", [[None, 0]], "[0][0]", "25 m"),
        ("speed-range", [[True, 0]], "[0][0]", "25 m"),
        ("speed-range", [[0, 0]], "[0][0]", "above 0"),
        ("speed-range", [[10, 0, 1]], "[0]", "[yards, penalty]"),
        ("speed-range", [[10, True]], "[0][1]", "from -100 to 100"),
        ("speed-range", [[10, 0.5]], "[0][1]", "whole number"),
        ("speed-range", [[10, -101]], "[0][1]", "from -100 to 100"),
        ("rapid-fire", [[1, 4, 0], [6, 8, 1]], "[1][0]", "5"),
        ("rapid-fire", [[1, 4, 0], [4, 8, 1]], "[1][0]", "5"),
        ("rapid-fire", [[5, 4, 0]], "[0][1]", "from 5"),
        ("rapid-fire", [[1, None, 0], [5, 8, 1]], "[0][1]", "whole number"),
        ("hit-locations", [["TAIL", None, None, -3, -10, 0]], "[0][0]", "EYE, SKULL"),
        ("hit-locations", [["EYE", None, None, -3, -10, 0]] * 2, "[1][0]", "one row for each"),
        ("hit-locations", [["SKULL", 3, 5, -7, -10, 2]], "[0][2]", "one part"),
        ("hit-locations", [["SKULL", "skull", 4, 4, -7, -10, 2]], "[0][2]", "one part"),
        ("hit-locations", [["SKULL", 3, 4, -7, -10, 3]], "[0][5]", "2"),
        ("hit-locations", [["SKULL", 3, 4, -7, -10, 2, 0]], "[0][1]", "[id, lowest, highest"),
        ("wounding", [["TORSO", 0, *FLESH[1:]]], "[0][1]", "from 0.01 to 100"),
        ("wounding", [["TORSO", "1/0", *FLESH[1:]]], "[0][1]", "1/3"),
        ("wounding", [["TORSO", None, *FLESH[1:]]], "[0][1]", "a number"),
        ("success-roll", [[10, 12, 10, 17]], "[0][1]", "to 10"),
        ("success-roll", [[16, 17, 17, 17]], "[0][1]", "to 16"),
        ("success-roll", [[16, 6, 16, 16]], "[0][3]", "from 17 to 19"),
        ("success-roll", [[16, 6, 16, 18], [15, 5, 15, 17]], "[1][0]", "more than 16"),
        ("damage-by-st", [[42, "4d", "7d"]], "[0][0]", "multiple of 5"),
        ("damage-by-st", [[10, "1d8", "1d"]], "[0][1]", "six-sided"),
        ("reaction", [[0, 9, "BAD", 0], [10, None, "GOOD", 0]], "[0][0]", "null"),
        ("reaction", [[None, 9, "BAD", 0], [10, 20, "GOOD", 0]], "[1][1]", "null"),
        ("reaction", [[None, 9, "GOOD", 0], [10, None, "BAD", 0]], "[1][2]", "VERY_BAD, BAD"),
        ("range", [[1, 0, 0], ["1/2", 3, 0]], "[1][0]", "more than 1"),
        ("zones", [["TAIL", "LIMB", -3, 1]], "[0][0]", "TORSO, HEAD"),
        ("zones", [["HEAD", "HUGE", -3, 1]], "[0][1]", "BODY, LIMB"),
        ("called-attacks", [["LIMB", -3, 0]], "[0][2]", "from 1 to 100"),
    ],
)
def test_a_wrong_row_is_refused_with_its_cell_and_what_would_do(table, rows, cell, would_do):
    ruleset = "gurps" if table in RULESETS["gurps"].tables else "tempo"
    problem = refusal(ruleset, table, rows)
    assert (problem["status"], problem["field"]) == (400, f"rules.custom[0].rows{cell}")
    assert would_do in problem["accepted"]


def test_rest_and_graphql_answer_by_own_rows(client):
    custom = own("speed-range", [[10, 0], [20, -1]], title="=Gentle {slopes}")["custom"]

    def get(path, **query):
        return client.get(f"/v1/gurps/tables{path}", params={"custom": json.dumps(custom), **query})

    assert [row["cells"] for row in get("/speed-range").json()["rows"]] == [[10, 0], [20, -1]]
    assert get("/speed-range", format="csv").text.splitlines()[1:] == [
        "10,0,GM,my.rows",
        "20,-1,GM,my.rows",
    ]
    assert "speed-range" in [table["id"] for table in get("", search="slopes").json()["tables"]]
    asked = {"id": "speed-range", "value": "15", "custom": custom}
    query = {"query": whole_query("gurpsTableLookup"), "variables": asked}
    answer = client.post("/graphql", json=query).json()["data"]["gurpsTableLookup"]
    assert answer == get("/speed-range/lookup", value=15).json()
    assert (answer["result"], answer["rule"], answer["origin"]) == (-1, "my.rows", "GM")
    assert len(client.get("/v1/gurps/tables/speed-range").json()["rows"]) > 2
