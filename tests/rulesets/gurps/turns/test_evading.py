"""Getting past a foe, and leaving close combat."""

import pytest

from tests.support.fights import Fight
from tests.support.referees import chance

PAST = {"forward": 4, "evade": "bob", "evadeAt": 2}


@pytest.mark.parametrize(
    ("posture", "side", "score"),
    [("STANDING", "SIDE", 10), ("KNEELING", "FRONT", 11), ("LYING", "REAR", 23)],
)
def test_the_foes_posture_and_side_count(posture, side, score):
    ruling = Fight({"dx": 13}, {"posture": posture})("move", **PAST, evadeFrom=side)
    assert (ruling.roll("check")["score"], ruling.roll("opposition")["score"]) == (score, 10)


@pytest.mark.parametrize(
    ("rolled", "stopped", "yards", "left"), [(9, False, 4, 1), (10, True, 2, 0)]
)
def test_a_tie_stops_the_evader_in_the_foes_hex(rolled, stopped, yards, left):
    fight = Fight({"dx": 15, "basicMove": 5})
    outcome = fight("move", {"check": rolled, "opposition": 10}, **PAST).outcome
    assert (outcome["stopped"], outcome["movementLeft"]) == (stopped, left)
    assert fight["ann"]["turn"]["yards"] == yards


def test_close_combat_is_left_freely_on_ones_own_side_and_by_evading_on_the_far_one():
    assert Fight()("move", sideways=1).roll_keys == []
    fight = Fight()
    step = {"maneuver": "ATTACK", "forward": 1, "evade": "bob"}
    assert fight("move", {"check": 12, "opposition": 10}, **step).outcome["stopped"]
    assert fight["ann"]["turn"]["yards"] == 0


def test_the_held_cannot_evade_however_strong_and_the_helpless_cannot_resist():
    held = Fight({"st": 30, "heldBy": [{"by": "bob"}]})
    assert held.forbids("move", **PAST) == "gurps.evade"
    assert Fight({}, {"conditions": ["UNCONSCIOUS"]})("move", **PAST).roll_keys == []


def test_the_path_must_lead_past_the_foe(gurps):
    action = {"actor": "ann", **PAST, "forward": 2}
    assert gurps.refusal("move", action, Fight().combatants)["field"] == "action.forward"


def test_odds_of_an_even_contest(gurps):
    """Two throws of 3d tie in 4332 of 46656 ways, and each wins half of the rest."""
    odds = gurps.odds("move", {"actor": "ann", **PAST}, Fight({"dx": 15}).combatants)
    assert chance(odds["stopped"]) * 46656 == 4332 + (46656 - 4332) // 2
