"""What unarmed attacks and parries cost the limb that makes them."""

import pytest

from tests.support.fights import SWORD, Fight, skills

ARMED = {"weapons": [{**SWORD, "damage": "1d cut"}]}
PARRIED = {"attack": 7, "defense": 9, "parry-strike": 9, "damage": [2]}
BITE = {"id": "bite", "skill": 12, "damage": "1d cut", "reach": "C", "natural": True}


@pytest.mark.parametrize(
    ("ann", "kind", "action", "score", "part"),
    [
        ({}, "strike", {}, 14, "right arm"),
        ({}, "strike", {"unarmed": "KICK"}, 14, "right leg"),
        ({"weapons": [BITE]}, "strike", {}, 14, "face"),
        (skills(Karate=12), "strike", {}, 10, "right arm"),
        (skills(Karate=12, Kicking=12), "strike", {"unarmed": "KICK"}, 10, "right leg"),
        (skills(Judo=12), "grapple", {}, 10, "right arm"),
        ({}, "slam", {}, 14, "torso"),
    ],
)
def test_a_sword_that_parries_strikes_the_limb(ann, kind, action, score, part):
    fight = Fight(ann, ARMED)
    ruling = fight(kind, PARRIED, **action)
    assert ruling.roll("parry-strike")["score"] == score
    assert fight["ann"]["currentHp"] == 7
    assert any(f"attacker's {part}" in step["text"] for step in ruling["steps"])


@pytest.mark.parametrize(
    ("ann", "bob", "rolls", "answer"),
    [
        ({}, ARMED, {"parry-strike": 15}, "PARRY"),
        (ARMED, ARMED, {}, "PARRY"),
        ({}, {}, {}, "PARRY"),
        ({}, ARMED, {}, "DODGE"),
    ],
)
def test_otherwise_the_attacker_is_unhurt(ann, bob, rolls, answer):
    fight = Fight(ann, bob)
    ruling = fight("strike", {"attack": 9, "defense": 7, **rolls}, {"defense": answer})
    assert (ruling.outcome["landed"], fight["ann"]["currentHp"]) == (False, 10)


@pytest.mark.parametrize(
    ("chosen", "answer", "location"),
    [(True, "PARRY", "RIGHT_ARM"), (False, "PARRY", "TORSO"), (True, "DODGE", "TORSO")],
)
def test_after_a_failed_bare_handed_parry_a_weapon_may_hit_the_arm(chosen, answer, location):
    rolls = {"attack": 9, "defense": 12, "damage": [2]}
    ruling = Fight(ARMED)("strike", rolls, {"defense": answer}, hitParryingArm=chosen)
    assert ruling.outcome["wound"]["location"] == location


@pytest.mark.parametrize(
    ("ann", "dr", "dice", "lost"),
    [
        ({"st": 16}, 6, [6], 1),
        ({"st": 16}, 6, [4], 0),
        ({"st": 16}, 2, [6], 0),
        ({"st": 16, "armor": [{"dr": 1, "locations": ["HAND"]}]}, 6, [6], 0),
        ({"st": 45}, 3, [6] * 5, 3),
        ({"st": 16, **ARMED}, 6, [6], 0),
    ],
)
def test_a_punch_on_hard_armor_hurts_the_hand(ann, dr, dice, lost):
    fight = Fight(ann, {"armor": [{"dr": dr}]})
    fight("strike", {"attack": 9, "damage": dice}, unaware=True)
    assert fight["ann"]["hp"] - fight["ann"]["currentHp"] == lost


def test_a_kick_in_boots_is_still_unarmed():
    boots = {"id": "boots", "skill": 12, "damage": "thr+1 cr", "reach": "C,1", "unarmed": "KICK"}
    fight = Fight({"weapons": [boots]}, ARMED)
    fight("strike", PARRIED, weapon="boots")
    assert fight["ann"]["currentHp"] == 7
