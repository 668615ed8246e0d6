"""More limbs than a human has, or fewer."""

import pytest

from tests.support.fights import MISS, SHIELD, SWORD, Fight, traits

GREATSWORD = {**SWORD, "st": "10†"}
BITE = {"id": "bite", "skill": 12, "damage": "thr cut", "reach": "C", "natural": True}
LANDS = {"defense": "NONE"}


def legs(count, lost):
    ids = [f"LEG_{n}" for n in range(lost)]
    body = [{"id": "TORSO", "kind": "TORSO"}, *({"id": id, "kind": "LEG"} for id in ids)]
    return {"traits": [{"name": "EXTRA_LEGS", "level": count}], "body": body, "crippled": ids}


@pytest.mark.parametrize(
    ("hp", "damage", "injury", "destroyed"), [(20, 9, 6, False), (16, 10, 5, True)]
)
def test_a_quadruped_with_a_crippled_leg_stays_up_at_half_move(hp, damage, injury, destroyed):
    fight = Fight({**traits("QUADRUPED"), "hp": hp, "basicMove": 7})
    hit = {"target": "ann", "damage": f"{damage} cr nkb", "location": "LEFT_LEG"}
    fight("damage", {"knockdown": 5}, **hit)
    ann = fight["ann"]
    assert (hp - ann["currentHp"], bool(ann["destroyed"])) == (injury, destroyed)
    assert (ann["crippled"], ann["posture"]) == (["LEFT_LEG"], "STANDING")
    assert fight("choose-maneuver", maneuver="MOVE").outcome["move"] == 3
    fight("damage", {"knockdown": 5}, **{**hit, "location": "RIGHT_LEG"})
    assert fight["ann"]["posture"] == "LYING"


@pytest.mark.parametrize(
    ("count", "lost", "move"),
    [(3, 1, 5), (4, 1, 5), (5, 1, 8), (5, 2, 4), (6, 2, 6), (6, 3, 4), (8, 4, 6), (8, 5, 4)],
)
def test_each_lost_leg_costs_move(count, lost, move):
    fight = Fight({**legs(count, lost), "basicMove": 10, "posture": "KNEELING"})
    fight("change-posture", posture="STANDING")
    assert fight("choose-maneuver", maneuver="MOVE").outcome["move"] == move


@pytest.mark.parametrize("ann", [legs(4, 2), legs(6, 4), legs(8, 6), traits("LAME_LEGLESS")])
def test_too_few_legs_cannot_stand(ann):
    fight = Fight({**ann, "posture": "KNEELING"})
    assert fight.forbids("change-posture", posture="STANDING") == "gurps.crippled-limb"


def test_a_foot_and_its_leg_are_one_loss():
    fight = Fight({**traits("QUADRUPED"), "crippled": ["LEFT_LEG", "LEFT_FOOT"], "basicMove": 8})
    assert fight("choose-maneuver", maneuver="MOVE").outcome["move"] == 4


@pytest.mark.parametrize(
    ("trait", "action"),
    [
        ("ONE_HAND", {"weapon": "sword"}),
        ("ONE_ARM", {"weapon": "sword"}),
        ("NO_FINE_MANIPULATORS", {"weapon": "sword"}),
        ("QUADRUPED", {"weapon": "sword"}),
        ("NO_MANIPULATORS", {"unarmed": "PUNCH"}),
        ("NO_MANIPULATORS", {"unarmed": "KICK"}),
        ("NO_LEGS", {"unarmed": "KICK"}),
        ("LAME_PARAPLEGIC", {"unarmed": "KICK"}),
    ],
)
def test_an_attack_needs_its_limb_but_a_bite_needs_none(trait, action):
    fight = Fight({**traits(trait), "weapons": [GREATSWORD, BITE]})
    assert fight.forbids("strike", MISS, **action) == "gurps.crippled-limb"
    assert not fight("strike", MISS, weapon="bite").outcome["hit"]


@pytest.mark.parametrize(
    ("trait", "weapons", "ways"),
    [
        ("ONE_HAND", [SWORD, SHIELD], {"DODGE", "PARRY", "BLOCK"}),
        ("ONE_ARM", [SWORD, SHIELD], {"DODGE", "PARRY"}),
        ("NO_FINE_MANIPULATORS", [], {"DODGE"}),
        ("NO_MANIPULATORS", [], {"DODGE"}),
    ],
)
def test_defenses_need_their_limbs(trait, weapons, ways):
    options = Fight({}, {**traits(trait), "weapons": weapons}).defenses()
    assert {way for way in ("DODGE", "PARRY", "BLOCK") if any(way in id for id in options)} == ways


@pytest.mark.parametrize(
    ("trait", "location"),
    [("NO_LEGS", "LEG"), ("VERMIFORM", "ARM"), ("ONE_ARM", "LEFT_ARM"), ("ONE_HAND", "LEFT_HAND")],
)
def test_a_missing_limb_cannot_be_aimed_at(trait, location):
    assert Fight({}, traits(trait)).forbids("strike", MISS, location=location)


def test_a_left_hander_holds_the_sword_in_the_left_hand():
    fight = Fight({"leftHanded": True, "weapons": [SWORD, SHIELD]})
    fight("damage", {"knockdown": 5}, target="ann", damage="6 cr", location="LEFT_ARM")
    assert [weapon["readiness"] for weapon in fight["ann"]["weapons"]] == ["DROPPED", "READY"]


@pytest.mark.parametrize(
    ("trait", "weapon", "basic"),
    [
        ("STRIKING_ST", SWORD, 8),
        ("STRIKING_ST", BITE, 4),
        ("STRIKING_ST", {**SWORD, "damage": "1d+1 cut"}, 5),
        ("ARM_ST", SWORD, 8),
        ("ARM_ST", BITE, 2),
        ("LIFTING_ST", SWORD, 5),
    ],
)
def test_three_levels_of_special_st_when_each_die_shows_four(trait, weapon, basic):
    """ST 10 is 1d-2 and 1d; ST 13 is 1d and 2d-1."""
    fight = Fight({"traits": [{"name": trait, "level": 3}], "weapons": [weapon]}, {"hp": 50})
    rolls = {"attack": 9, "damage": [4, 4] if basic == 8 else [4]}
    ruling = fight("strike", rolls, LANDS, weapon=weapon["id"])
    assert ruling.outcome["wound"]["basicDamage"] == basic
