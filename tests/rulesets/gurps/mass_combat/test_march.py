"""How far troops march."""

import pytest

from tests.support.referees import Library

BOOK = {"preset": "BOOK"}
quick = Library("gurps")


@pytest.mark.parametrize(
    ("mobility", "rules", "miles"),
    [
        ("MOTORIZED", None, 200),
        ("MECHANIZED", None, 200),
        ("FOOT", None, 120),
        ("MOTORIZED", BOOK, 120),
    ],
)
def test_only_troops_on_engines_force_a_march_at_two_and_a_half(gurps, mobility, rules, miles):
    action = {"mobility": mobility, "baseSpeed": 80, "forcedMarch": True, "miles": 600}
    outcome = gurps("march", {**action, "forcedMarchMultiplier": 1.5}, rules=rules).outcome
    assert (outcome["milesPerDay"], outcome["days"]) == (miles, 600 / miles)


def test_a_march_asks_for_the_books_multiplier_only_where_it_applies(gurps):
    action = {"mobility": "MOTORIZED", "baseSpeed": 80, "forcedMarch": True}
    assert gurps("march", action).outcome["milesPerDay"] == 200
    assert gurps.refusal("march", action, rules=BOOK)["field"] == "action.forcedMarchMultiplier"


@pytest.mark.parametrize(
    ("vehicle", "mph"),
    [
        ({}, 50),
        ({"terrain": "BAD", "locomotion": "TRACKS"}, 20),
        ({"terrain": "VERY_BAD", "locomotion": "LEGS"}, 8),
        ({"terrain": "AVERAGE", "roadBoundOffRoad": True, "acceleration": 3}, 6),
    ],
)
def test_with_no_security_motorized_troops_move_at_cruising_speed(vehicle, mph):
    action = {
        "mobility": "MOTORIZED",
        "noSecurity": True,
        "vehicle": {"topSpeed": 40, **vehicle},
        "hoursPerDay": 8,
        "baseSpeed": 80,
        "noSecurityMultiplier": 1.25,
    }
    assert quick("march", action).outcome == {"milesPerDay": 8 * mph, "mph": mph, "days": None}
    assert quick("march", action, rules=BOOK).outcome["milesPerDay"] == 100
