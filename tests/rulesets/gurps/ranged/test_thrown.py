"""Thrown weapons, grenades and scatter."""

import pytest

from tests.rulesets.gurps.ranged.test_shoot import RIFLE
from tests.rulesets.gurps.scenes.shooters import KNIFE, SWORD, armed, gurps

GRENADE = {"id": "grenade", "damage": "4d cr ex [2d]", "shots": "T", "range": 35, "fuse": 4}
SHIELD = {"id": "shield", "skill": 12, "db": 1}


@pytest.mark.parametrize(
    ("kind", "weapon", "scores"),
    [
        ("throw", KNIFE, {"DODGE": 9, "PARRY": 10, "BLOCK": 10}),
        ("throw", KNIFE | {"small": False}, {"DODGE": 9, "PARRY": 11, "BLOCK": 10}),
        ("shoot", {"id": "bow", "skill": 14, "damage": "thr+1 imp"}, {"DODGE": 9, "BLOCK": 10}),
        ("shoot", RIFLE, {"DODGE": 8}),
    ],
)
def test_what_flies_slower_can_be_met_in_more_ways(kind, weapon, scores):
    action = {"actor": "ann", "target": "bob", "distance": 2}
    paused = gurps(
        kind, action, armed(weapon, weapons=[SWORD, SHIELD]), {"attack": 10}, prompts="ASK"
    )
    options = {option["id"]: option["score"] for option in paused["prompt"]["options"]}
    assert {id: options[id] for id in ("DODGE", "PARRY", "BLOCK") if id in options} == scores


@pytest.mark.parametrize("rolls", [{"attack": 10}, {"attack": 18, "critical-miss": 8}])
def test_a_thrown_weapon_leaves_the_hand(rolls):
    ruling = gurps("throw", {"actor": "ann", "target": "bob", "distance": 2}, armed(KNIFE), rolls)
    assert ruling.who("ann")["weapons"][0]["readiness"] == "DROPPED"


def test_a_grenade_is_thrown_at_dx_minus_three_and_does_nothing_yet():
    action = {"actor": "ann", "target": "bob", "distance": 2, "unaware": True}
    ruling = gurps("throw", action, armed(GRENADE), {"attack": 7})
    assert (ruling.roll("attack")["score"], ruling.outcome["landed"]) == (7, True)
    assert ruling.who("bob")["currentHp"] == 10


@pytest.mark.parametrize(("yards", "rolled", "yards_off"), [(10, 10, 0), (10, 13, 3), (5, 16, 3)])
def test_a_miss_at_a_spot_scatters_by_its_margin_up_to_half_the_distance(yards, rolled, yards_off):
    rolls = {"attack": rolled, "scatter": [4]}
    outcome = gurps(
        "attack-area", {"actor": "ann", "distance": yards}, armed(GRENADE), rolls
    ).outcome
    assert outcome["scatter"] == ({"yards": yards_off, "direction": 4} if yards_off else None)


@pytest.mark.parametrize(("dodge", "yards"), [(8, 1), (5, 3)])
def test_a_dodged_grenade_scatters_by_the_dodges_margin(dodge, yards):
    action = {"actor": "ann", "target": "bob", "distance": 10}
    rolls = {"attack": 9, "defense": dodge}
    ruling = gurps("throw", action, armed(GRENADE | {"skill": 14}), rolls)
    assert (ruling.outcome["landed"], ruling.outcome["scatter"]["yards"]) == (False, yards)


@pytest.mark.parametrize("weapon", [RIFLE, GRENADE])
def test_only_a_round_that_explodes_on_impact_takes_those_near_the_target(weapon):
    near = [{"target": "cid", "distance": 1}]
    action = {"actor": "ann", "target": "bob", "distance": 2, "nearTarget": near}
    refusal = gurps.refusal("shoot", action, armed(weapon))
    assert (refusal["status"], refusal["field"]) == (400, "action.nearTarget")


@pytest.mark.parametrize(
    ("weapon", "words"),
    [(KNIFE, "ann throws and hits"), (RIFLE | {"damage": "1 cr ex [4]"}, "did 6 injury besides")],
)
def test_a_summary_tells_of_a_throw_and_of_fragments(weapon, words):
    action = {"actor": "ann", "target": "bob", "distance": 2, "unaware": True}
    rolls = {"attack": 9, "fragments": 15, "location": 9}
    assert words in gurps("shoot", action, armed(weapon), rolls)["summary"]
