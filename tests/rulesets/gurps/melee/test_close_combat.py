"""Fighting in one hex, and striking into one."""

import pytest

from tests.support.fights import MISS, SHIELD, SWORD, Fight, skills

KNIFE = {"id": "knife", "skill": 14, "damage": "1d imp", "reach": "C"}
HELD_BY_ANN = {"heldBy": [{"by": "ann", "hands": 1}]}
HELD_BY_CAT = {"heldBy": [{"by": "cat"}]}
CAT = {"id": "cat"}


@pytest.mark.parametrize("location", ["TORSO", "LEFT_LEG"])
@pytest.mark.parametrize("target", ["bob", "cat"])
def test_whoever_is_held_cannot_use_a_sword_on_anyone(location, target):
    fight = Fight({"weapons": [SWORD], "heldBy": [{"by": "bob", "location": location}]}, {}, CAT)
    assert fight.forbids("strike", target=target) == "gurps.grappled"


def test_whoever_is_held_stabs_at_four_less():
    fight = Fight({"weapons": [KNIFE], "heldBy": [{"by": "bob"}]})
    assert fight("strike", MISS).roll("attack")["score"] == 10


def test_the_hold_of_someone_unconscious_does_not_bar_a_sword():
    fight = Fight({"weapons": [SWORD], **HELD_BY_CAT}, {}, {**CAT, "conditions": ["UNCONSCIOUS"]})
    assert fight("strike", {"attack": 8}).outcome["hit"]


def test_a_holder_is_too_close_to_use_a_sword_on_the_one_held():
    assert Fight({"weapons": [SWORD]}, HELD_BY_ANN).forbids("strike") == "gurps.reach"


@pytest.mark.parametrize(
    ("action", "score"),
    [({"distance": 0, "entering": True}, 14), ({"distance": 0}, 12), ({}, 14)],
)
def test_a_shield_hinders_attacks_in_close_combat_after_the_first(action, score):
    fight = Fight({"weapons": [KNIFE, SHIELD]})
    assert fight("strike", MISS, **action).roll("attack")["score"] == score


def test_a_step_and_then_a_blow_at_no_distance_enters_close_combat():
    fight = Fight({"weapons": [KNIFE, SHIELD]})
    fight("move", forward=1, maneuver="ATTACK")
    assert fight("strike", MISS, distance=0).roll("attack")["score"] == 14


def test_a_shield_counts_once_against_someone_held_and_on_dx_rolls_too():
    ann = {"weapons": [KNIFE, SHIELD], "heldBy": [{"by": "bob"}]}
    assert Fight(ann)("strike", {"attack": 12}).roll("attack")["score"] == 14 - 4 - 2
    assert Fight(ann)("check", actor="ann", skill="DX").roll("check")["score"] == 10 - 4 - 2


@pytest.mark.parametrize(
    ("bob", "kind", "action", "all_open"),
    [
        ({}, "strike", {"distance": 0}, False),
        (HELD_BY_ANN, "strike", {}, False),
        ({}, "strike", {"entering": True}, True),
        ({}, "grapple", {"distance": 0}, True),
        ({}, "grapple", {"entering": False}, False),
        ({}, "slam", {"distance": 0}, True),
    ],
)
def test_sword_and_shield_defend_only_against_a_foe_who_is_entering(bob, kind, action, all_open):
    fight = Fight({"weapons": [KNIFE]}, {"weapons": [SWORD, SHIELD], **bob})
    options = fight.defenses(kind, **action)
    assert ("PARRY" in options, "BLOCK" in options) == (all_open, all_open)


@pytest.mark.parametrize(
    ("ann", "bob", "action", "score"),
    [
        ([SWORD], HELD_BY_CAT, {}, 12),
        ([SWORD], {}, {"bystanders": ["cat"]}, 12),
        ([SWORD], HELD_BY_CAT, {"bystanders": []}, 14),
        ([KNIFE], HELD_BY_CAT, {}, 14),
    ],
)
def test_a_blow_from_outside_the_hex_is_at_two_less(ann, bob, action, score):
    ruling = Fight({"weapons": ann}, bob, CAT)("strike", {"attack": 8}, **action)
    assert ruling.roll("attack")["score"] == score


@pytest.mark.parametrize(("stray", "struck", "hp"), [(9, "cat", 4), (10, None, 10)])
def test_a_miss_hits_the_other_in_the_hex_on_nine_or_less(gurps, stray, struck, hp):
    fight = Fight({"weapons": [SWORD]}, HELD_BY_CAT, CAT, referee=gurps)
    ruling = fight("strike", {"attack": 14, "stray": stray, "defense": 15, "damage": [3]})
    assert ruling.roll("stray")["score"] == 9
    assert (ruling.outcome["wrongTarget"], fight["cat"]["currentHp"]) == (struck, hp)


@pytest.mark.parametrize("kind", ["takedown", "pin"])
def test_the_strongest_of_several_rolls_with_a_fifth_of_each_other(kind):
    bob = {"heldBy": [{"by": id} for id in ("ann", "cat", "dan")], "st": 10}
    bob["posture"] = "LYING" if kind == "pin" else "STANDING"
    others = {**CAT, "st": 13}, {"id": "dan", "st": 9, "dx": 9}
    fight = Fight({"st": 11}, bob, *others, off="house.pin-normalized")
    ruling = fight(kind, {"check": 8, "opposition": 15}, helpers=["cat", "dan"])
    assert ruling.roll("check")["score"] == 13 + 2 + 1


def test_helpers_must_hold_the_foe_and_be_few():
    crowd = [{"id": id} for id in ("cat", "dan", "eve")]
    assert Fight({}, HELD_BY_ANN, *crowd).forbids("takedown", helpers=["cat"]) == "gurps.grapple"
    for helpers in (["cat", "dan", "eve"], ["ann"], ["cat", "cat"]):
        refused = Fight({}, HELD_BY_ANN, *crowd).forbids("takedown", helpers=helpers)
        assert refused == "gurps.several-on-one"


def test_a_holders_shield_hinders_a_takedown_by_skill():
    fight = Fight({"weapons": [SHIELD], **skills(Judo=15)}, HELD_BY_ANN)
    assert fight("takedown").roll("check")["score"] == 13


def test_a_limp_holder_hinders_neither_attack_nor_defense():
    freed, cat = {"weapons": [SWORD, SHIELD], **HELD_BY_CAT}, {**CAT, "conditions": ["UNCONSCIOUS"]}
    assert Fight(freed, {}, cat)("strike", MISS).roll("attack")["score"] == 14
    options = Fight({"weapons": [SWORD]}, freed, cat).defenses()
    assert (options["DODGE"], options["PARRY"], options["RETREATING_DODGE"]) == (10, 12, 13)


def test_a_blow_at_a_weapon_that_misses_can_wound_the_other_in_the_hex(gurps):
    bob = {"weapons": [SWORD], **HELD_BY_CAT}
    fight = Fight({"weapons": [{**SWORD, "skill": 18}]}, bob, CAT, referee=gurps)
    ruling = fight("strike-weapon", {"attack": 12, "stray": 9, "defense": 15, "damage": [3]})
    assert (ruling.roll("attack")["score"], ruling.roll("stray")["score"]) == (18 - 4 - 2 - 2, 9)
    assert (ruling.outcome["wrongTarget"], fight["cat"]["currentHp"]) == ("cat", 4)


def test_a_sweep_that_misses_can_floor_the_other_in_the_hex(gurps):
    fight = Fight(skills(Judo=15), {}, CAT, referee=gurps)
    rolls = {"attack": 11, "stray": 9, "defense": 15, "check": 8, "opposition": 12}
    ruling = fight("sweep", rolls, bystanders=["cat"])
    assert ruling.roll("attack")["score"] == 15 - 3 - 2
    assert (ruling.outcome["wrongTarget"], ruling.outcome["targetFalls"]) == ("cat", False)
    assert (fight["cat"]["posture"], fight["bob"]["posture"]) == ("LYING", "STANDING")
