"""The tables of rules outside a fight."""

import pytest


@pytest.mark.parametrize(
    ("table", "value", "preset", "result"),
    [
        ("charisma-cost", "3", "HOUSE", 30),
        ("charisma-cost", "3", "BOOK", 15),
        ("chase-result-on-foot", "4", "HOUSE", 1),
        ("chase-result-on-foot", "4", "BOOK", 0),
        ("chase-result", "25", "HOUSE", 2),
        ("chase-range", "21", "HOUSE", {"band": "MEDIUM", "penalty": -7, "hide": 0}),
        ("hearing-distance", "Громкий разговор", "HOUSE", 4),
        ("hearing-range", "5000", "HOUSE", -13),
        ("complementary-skill", "critical failure", "HOUSE", -2),
        (
            "march",
            "motorized",
            "HOUSE",
            {"name": "Motorized", "forcedMarch": 2.5, "vehicleSpeed": True},
        ),
        (
            "march",
            "motorized",
            "BOOK",
            {"name": "Motorized", "forcedMarch": None, "vehicleSpeed": False},
        ),
    ],
)
def test_tables_outside_a_fight_follow_the_rules_in_force(client, table, value, preset, result):
    answer = client.get(
        f"/v1/gurps/tables/{table}/lookup", params={"value": value, "preset": preset}
    )
    assert answer.json()["result"] == result
