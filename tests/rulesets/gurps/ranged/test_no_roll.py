"""Attacks that need no roll, and jets."""

import pytest

import tableref
from tests.support.sheets import resolved

CLOUD = {"id": "cloud", "skill": 1, "damage": "1d tox", "range": "4", "needsNoRoll": True}
AT_BOB = {"actor": "ann", "target": "bob", "distance": 4, "unaware": True}


def test_an_attack_with_no_roll_always_hits():
    combatants = [{"id": "ann", "weapons": [CLOUD]}, {"id": "bob"}]
    answer = resolved("shoot", AT_BOB, *combatants)
    assert (answer["outcome"]["attack"], answer["outcome"]["hits"]) == ("SUCCESS", 1)
    assert "attack" not in [roll["key"] for roll in answer["rolls"]]


def test_an_emanation_fills_its_area_with_no_roll():
    ann = {"id": "ann", "weapons": [CLOUD | {"damage": "3 tox", "area": {"shape": "CIRCLE"}}]}
    targets = [{"target": "bob", "distance": 2, "unaware": True}]
    action = {"actor": "ann", "distance": 0, "targets": targets}
    outcome = resolved("attack-area", action, ann, {"id": "bob"})["outcome"]
    assert (outcome["scatter"], outcome["victims"][0]["injury"]) == (None, 3)


def test_a_melee_attack_must_be_rolled():
    with pytest.raises(tableref.Refusal, match="Only a ranged attack"):
        resolved("shoot", AT_BOB, {"id": "ann", "weapons": [CLOUD | {"reach": 1}]}, {"id": "bob"})


@pytest.mark.parametrize(("acc", "score"), [("Jet", 12), ("0", 10)])
def test_a_jet_takes_no_range_penalty(acc, score):
    ann = {"id": "ann", "weapons": [{"id": "torch", "skill": 12, "damage": "1d burn", "acc": acc}]}
    assert resolved("shoot", AT_BOB, ann, {"id": "bob"})["rolls"][0]["score"] == score
