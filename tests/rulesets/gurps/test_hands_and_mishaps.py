"""What hands are free for, and what lasts after a critical miss or a hold."""

import pytest

from tests.support.fights import MISS, PISTOL, SHIELD, SWORD, Fight, skills

STOWED = {**PISTOL, "readiness": "STOWED"}
RIFLE = {**PISTOL, "id": "rifle", "st": "9†"}
QUICK = {"weapons": [STOWED], **skills(Fast_Draw=13)}


def fumble(row, **more):
    return {"attack": 18, "critical-miss": row, **more}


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
    ruling = Fight({**QUICK, **ann})("fast-draw", weapon="pistol", **action)
    assert ruling.roll("fast-draw.ann")["score"] == score


def test_a_waiter_who_botches_a_draw_still_hands_the_turn_back():
    fight = Fight(QUICK).start()
    fight("wait")
    fight("end-turn")
    fight("trigger-wait")
    fight("fast-draw", {"fast-draw": 15}, weapon="pistol")
    assert fight.forbids("shoot") == "gurps.maneuver"
    assert fight("end-turn").outcome["turn"] == "bob"


def test_charging_on_a_held_all_out_attack_gives_up_the_defenses():
    fight = Fight({}, {"weapons": [SWORD]}).start()
    fight("wait", maneuver="aoa_strong")
    fight("end-turn")
    fight("trigger-wait")
    fight("move", forward=2)
    fight("end-turn")
    assert fight("strike", {"attack": 10}, actor="bob").outcome["defense"] is None


def test_aim_does_not_outlast_a_run():
    fight = Fight({"weapons": [PISTOL]})
    fight("aim")
    fight("move", maneuver="MOVE_AND_ATTACK", forward=4)
    assert fight["ann"]["aim"] is None


@pytest.mark.parametrize("row", [7, 14])
def test_whoever_stumbles_has_their_back_to_the_foe_until_their_next_turn(row):
    fight = Fight({"hp": 99, "traits": [{"name": "EXTRA_ATTACK"}]}, {"weapons": [SWORD]}).start()
    fight("strike", fumble(row))
    assert fight.forbids("strike") == "gurps.attacks-per-turn"
    fight("end-turn")
    assert fight.defenses(actor="bob", facing="LEFT")["DODGE"] == 6
    assert fight("strike", {"attack": 10}, actor="bob").outcome["defense"] is None
    fight.next_round()
    assert fight.defenses(actor="bob")["DODGE"] == 8


def test_a_weapon_that_flies_off_must_be_fetched():
    fight = Fight({"weapons": [SWORD]})
    fight("strike", fumble(14, **{"mishap-yards": [4]}))
    fight("move", forward=2, posture="CROUCHING")
    assert fight.forbids("ready", weapon="sword") == "gurps.pick-up"
    fight("move", forward=1)
    assert fight("ready", weapon="sword").outcome["done"]


def test_the_knocked_out_roll_ht_to_wake():
    fight = Fight({"ht": 11}, {"conditions": ["UNCONSCIOUS"]})
    fight("strike", fumble(3))
    assert fight.forbids("wake-up", target="bob") == "gurps.critical-miss"
    assert not fight("wake-up", {"waking": 12}, target="ann").outcome["awake"]
    fight("wake-up", {"waking": 11}, target="ann")
    assert (fight["ann"]["conditions"], fight["ann"]["posture"]) == ([], "LYING")


@pytest.mark.parametrize(
    ("kind", "action", "known"),
    [
        ("sweep", {}, {"Judo": 12, "Sweep": 15}),
        ("strike", {"unarmed": "KICK"}, {"Karate": 12, "Kicking": 15}),
    ],
)
def test_a_technique_cannot_exceed_its_skill(kind, action, known):
    ruling = Fight(skills(**known))(kind, MISS, **action)
    assert ruling.roll("attack")["score"] == 12


def test_a_telegraphed_blow_on_the_run_is_no_likelier_to_fumble():
    """Without the +4 the score would be 14 - 4, capped at 9 all the same."""
    fight = Fight({"weapons": [SWORD]})
    ruling = fight("strike", MISS, maneuver="MOVE_AND_ATTACK", telegraphic=True)
    assert ruling.outcome["attack"] == "FAILURE"


def test_whoever_pins_must_let_go_to_move_off():
    fight = Fight({}, {"posture": "LYING", "heldBy": [{"by": "ann", "pinned": True}]})
    assert fight.forbids("move", forward=3) == "gurps.pinned"
    fight("let-go", target="bob")
    assert fight("move", forward=3).outcome["movementLeft"] == 2


def test_with_no_turn_order_the_unconscious_lose_their_hold():
    fight = Fight({"heldBy": [{"by": "bob"}]})
    fight("strike", {"attack": 12})
    fight["bob"]["conditions"] = ["UNCONSCIOUS"]
    assert fight("strike", MISS).roll("attack")["score"] == 10


def test_the_automatic_defense_keeps_the_turns_acrobatic_dodge():
    fight = Fight({"weapons": [SWORD]}, {**skills(Acrobatics=18), "maneuver": "MOVE"})
    assert fight("strike", {"attack": 10}).outcome["defense"] == "DODGE"


def test_an_unready_sword_is_not_silently_traded_for_a_punch():
    fight = Fight({"weapons": [{**SWORD, "readiness": "UNREADY"}]})
    assert fight.forbids("strike") == "gurps.ready-weapon"
    assert fight("strike", MISS, unarmed="PUNCH").roll("attack")["score"] == 10


@pytest.mark.parametrize("hands", [1, 2])
def test_hands_that_hold_a_foe_cannot_parry(hands):
    fight = Fight({"heldBy": [{"by": "bob", "hands": hands}]})
    assert ("PARRY" in fight.defenses(telegraphic=True)) == (hands == 1)


def test_with_both_hands_in_a_hold_one_can_kick_but_not_punch():
    fight = Fight({}, {"heldBy": [{"by": "ann"}]})
    assert fight.forbids("strike") == "gurps.grapple"
    assert fight("strike", MISS, unarmed="KICK").roll("attack")["score"] == 8


def test_a_slam_goes_by_the_yards_run_and_not_by_the_points_spent():
    """HP 10 at 2 yards a second is 0.2 of a die."""
    fight = Fight()
    fight("move", maneuver="MOVE_AND_ATTACK", forward=2, turns=3)
    assert fight("slam", {"attack": 9}, unaware=True).roll("damage")["dice"] == "1d-3"
