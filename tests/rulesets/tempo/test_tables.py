"""The tables, against the text's figures and the documented defaults."""

import pytest

from tableref.rulesets import RULESETS


def look_up(client, table, value):
    return client.get(f"/v1/tempo/tables/{table}/lookup", params={"value": value})


@pytest.mark.parametrize(
    ("table", "value", "result", "origin"),
    [
        ("action-costs", "attack", 6, "BOOK"),
        ("action-costs", "Поиск", 6, "BOOK"),
        ("action-costs", "hide", 6, "ASSUMED"),
        ("ambush", "WRONG_SECTOR", {"ipLost": 9, "vantage": 3}, "BOOK"),
        ("ambush", "DETECTED", {"ipLost": 0, "vantage": 0}, "ASSUMED"),
        ("apparent-size", "-7", -21, "BOOK"),
        ("called-attacks", "TINY", {"modifier": -6, "multiplier": 3}, "BOOK"),
        ("concealment", "HEAVY", {"modifier": -6, "wholeTarget": -3}, "ASSUMED"),
        ("conditions", "DEAD", 7, "ASSUMED"),
        ("distinctness", "stands out", 3, "ASSUMED"),
        ("lighting", "Слабое", -6, "ASSUMED"),
        ("melee-modifiers", "STEP_BACK", -2, "BOOK"),
        ("movement", "RUN", {"perMeter": 0.5}, "BOOK"),
        ("movement", "SPRINT", {"perRound": 36}, "ASSUMED"),
        ("moving-shooter", "ROLL", -9, "BOOK"),
        ("range", "8", {"modifier": -9, "extraDispersion": 3}, "BOOK"),
        ("range", "6/50", {"modifier": 9, "extraDispersion": 0}, "ASSUMED"),
        ("responses", "LEAN", {"cost": 1, "modifier": -1}, "BOOK"),
        ("sample-armor", "HEAVY", 6, "ASSUMED"),
        ("sample-damage", "rifle", 8, "ASSUMED"),
        ("search-modifiers", "PERIPHERY_CONCENTRATING", -6, "BOOK"),
        ("search-space", "100", -9, "ASSUMED"),
        ("shooting-modifiers", "SNAP_SHOT", -3, "BOOK"),
        ("success-level", "45", 11, "ASSUMED"),
        ("tactics", "CAUTIOUS", -3, "BOOK"),
        ("test-modifiers", "LIMB_WOUNDS", -3, "ASSUMED"),
        ("transparency", "VERY_LOW", -9, "ASSUMED"),
        ("zones", "head", {"modifier": -3, "multiplier": 2}, "ASSUMED"),
    ],
)
def test_a_look_up_gives_the_figure_and_says_whose_it_is(client, table, value, result, origin):
    answer = look_up(client, table, value).json()
    found = (
        {key: answer["result"][key] for key in result} if type(result) is dict else answer["result"]
    )
    assert (found, answer["origin"]) == (result, origin)


@pytest.mark.parametrize("table", RULESETS["tempo"].tables)
@pytest.mark.parametrize("value", ["nonsense", "1/0", "9" * 30])
def test_a_value_off_a_table_is_told_what_the_table_covers(client, table, value):
    problem = look_up(client, table, value).json()
    assert (problem["status"], bool(problem["accepted"])) == (400, True)
