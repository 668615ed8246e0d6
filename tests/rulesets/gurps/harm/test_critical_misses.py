"""The critical miss tables."""

import pytest

from tests.rulesets.gurps.scenes.defenders import state_of
from tests.support.fights import PISTOL, SWORD, Fight


@pytest.mark.parametrize(
    ("weapon", "rolled", "states", "injury"),
    [
        (SWORD, 3, {"BROKEN"}, 0),
        ({**SWORD, "build": "STURDY"}, 3, {"DROPPED"}, 0),
        (SWORD, 5, set(), 7),
        (SWORD, 6, set(), 3),
        (SWORD, 7, {"OFF_BALANCE"}, 0),
        (SWORD, 8, {"UNREADY"}, 0),
        (SWORD, 10, {"DROPPED"}, 0),
        ({**SWORD, "build": "CHEAP"}, 10, {"BROKEN"}, 0),
        (SWORD, 14, {"DROPPED"}, 0),
        (SWORD, 15, {"NUMB", "DROPPED"}, 0),
        (SWORD, 16, {"LYING"}, 0),
        (PISTOL, 16, {"OFF_BALANCE"}, 0),
        (PISTOL, 5, {"DROPPED"}, 0),
        (None, 3, {"OUT", "LYING"}, 0),
        (None, 4, {"NUMB"}, 1),
        (None, 5, set(), 2),
        (None, 6, set(), 1),
        (None, 8, {"LYING"}, 0),
        (None, 10, {"OFF_BALANCE"}, 0),
        (None, 12, {"LYING"}, 0),
        (None, 13, {"GUARD_DOWN"}, 0),
        (None, 15, {"TORN"}, 1),
    ],
)
def test_a_critical_miss_takes_effect(weapon, rolled, states, injury):
    fight = Fight({"hp": 20, "weapons": [weapon] if weapon else []})
    rolls = {
        "attack": 18,
        "critical-miss.1": rolled,
        "critical-miss.2": 10,
        "mishap-damage": [4],
        "balance": 11,
    }
    fight("shoot" if weapon is PISTOL else "strike", rolls)
    assert state_of(fight["ann"]) == (states, injury)
