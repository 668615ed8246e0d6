"""Drawing a weapon, and the hands that it takes."""

import pytest

from tests.rulesets.gurps.scenes.hands import QUICK, STOWED
from tests.support.fights import PISTOL, SHIELD, SWORD, Fight, skills

RIFLE = {**PISTOL, "id": "rifle", "st": "9†"}


@pytest.mark.parametrize("kind", ["ready", "fast-draw"])
def test_a_draw_needs_a_free_hand(kind):
    knight = Fight({**QUICK, "weapons": [SWORD, SHIELD, STOWED]})
    assert knight.forbids(kind, weapon="pistol", hand="LEFT") == "gurps.free-hand"
    wrestler = Fight(QUICK, {"heldBy": [{"by": "ann", "hands": 2}]})
    assert wrestler.forbids(kind, weapon="pistol") == "gurps.free-hand"
    fencer = Fight({**QUICK, "weapons": [SWORD, STOWED]})
    assert fencer.forbids(kind, weapon="pistol") == "gurps.free-hand"
    fencer(kind, weapon="pistol", hand="LEFT", rolls={"fast-draw": 9} if kind != "ready" else None)
    assert [weapon["readiness"] for weapon in fencer["ann"]["weapons"]] == ["READY", "READY"]


def test_a_two_handed_weapon_spares_a_hand_and_is_then_unready():
    fight = Fight({"weapons": [RIFLE, STOWED]})
    fight("ready", weapon="pistol")
    assert [weapon["readiness"] for weapon in fight["ann"]["weapons"]] == ["UNREADY", "READY"]


@pytest.mark.parametrize(
    ("ann", "action", "score"),
    [
        ({}, {"upsideDown": True}, 11),
        ({"heldBy": [{"by": "bob", "location": "RIGHT_ARM"}]}, {}, 9),
        ({"heldBy": [{"by": "bob"}], "shock": 1}, {"skill": 15}, 10),
        (skills(**{"Fast-Draw (Pistol)": 12, "Fast-Draw (Knife)": 15}), {}, 12),
        (skills(**{"Fast-Draw (Handgun)": 12, "Fast-Draw/TL8 (Ammo)": 15}), {}, 12),
    ],
)
def test_the_score_of_a_fast_draw(ann, action, score):
    rolls = {"close-ready": 4} if "heldBy" in ann else None
    ruling = Fight({**QUICK, **ann})("fast-draw", rolls, weapon="pistol", **action)
    assert ruling.roll("fast-draw.ann")["score"] == score
