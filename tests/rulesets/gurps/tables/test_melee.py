"""The tables of melee and defenses."""

import pytest


@pytest.mark.parametrize(
    ("table", "value", "result"),
    [
        ("melee-modifiers", "MOVE_AND_ATTACK", -4),
        ("defense-modifiers", "BARE_HANDS", -3),
        ("defense-modifiers", "JUST_RECOVERED", -4),
        ("defense-modifiers", "HELD", -2),
        ("defense-modifiers", "FENCING_PER_LOAD_LEVEL", -1),
        ("defense-modifiers", "KARATE_PER_LOAD_LEVEL", -1),
        ("defense-modifiers", "CRIPPLED_SHIELD_ARM", -1),
        ("dodge-modifiers", "HELD", -1),
        ("parry-breakage", "CHEAP", {"name": "Cheap", "modifier": 2, "inSix": 4}),
        ("fast-draw", "LYING", -4),
        ("cascading-waits", "LATE", -2),
        ("postures", "KNEELING", {"name": "kneeling", "melee": -2, "defense": -2, "extraCost": 2}),
        ("encumbrance", "HEAVY", {"name": "Heavy", "basicLifts": 6, "move": 0.4, "dodge": -3}),
        ("posture-changes", "LYING-KNEELING", {"points": 5, "step": True}),
        ("unarmed-critical-miss", "15", "TORN_MUSCLE"),
    ],
)
def test_the_tables_show_what_the_rules_use(client, table, value, result):
    found = client.get(f"/v1/gurps/tables/{table}/lookup", params={"value": value})
    assert found.json()["result"] == result
