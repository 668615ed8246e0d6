"""Readying in close combat and in a foe's grip, and the skills of a task on the move."""

import pytest

from tests.support.fights import PISTOL, SHIELD, SWORD, Fight, skills

HOLSTERED = {"dx": 13, "weapons": [{**PISTOL, "readiness": "STOWED"}], **skills(Fast_Draw=15)}


def held(*locations):
    return {"heldBy": [{"by": "bob", "location": where, "hands": 1} for where in locations]}


def readiness(fight):
    return fight["ann"]["weapons"][0]["readiness"]


@pytest.mark.parametrize(
    ("state", "action", "score", "after_failure"),
    [({}, {"closeCombat": True}, 13, "STOWED"), (held("TORSO"), {}, 9, "DROPPED")],
)
@pytest.mark.parametrize("kind", ["ready", "fast-draw"])
def test_a_foe_in_the_hex_calls_for_a_dx_roll(kind, state, action, score, after_failure):
    fight = Fight({**HOLSTERED, **state}).start()
    ruling = fight(kind, {"close-ready": score + 1}, weapon="pistol", **action)
    assert [roll["score"] for roll in ruling["rolls"]] == [score]
    assert (readiness(fight), fight["ann"]["turn"]["attacksLeft"]) == (after_failure, 0)

    fight = Fight({**HOLSTERED, **state})
    rolls = {"close-ready": score} | ({"fast-draw": 10} if kind == "fast-draw" else {})
    assert len(fight(kind, rolls, weapon="pistol", **action)["rolls"]) == len(rolls)
    assert readiness(fight) == "READY"


def test_whoever_holds_a_foe_is_in_close_combat_too():
    fight = Fight(HOLSTERED, {"heldBy": [{"by": "ann", "hands": 1}]})
    assert fight("ready", weapon="pistol").roll("close-ready")["score"] == 13


def test_a_reload_in_close_combat_can_be_lost():
    fight = Fight({"weapons": [{**PISTOL, "loaded": 0}]})
    ruling = fight("reload", {"close-ready": 11}, weapon="pistol", closeCombat=True)
    assert ruling.outcome["secondsLeft"] == 3


def test_a_held_arm_cannot_ready_but_the_other_can():
    fight = Fight({**HOLSTERED, **held("RIGHT_ARM")})
    assert fight.forbids("ready", weapon="pistol") == "gurps.ready-while-held"
    assert fight("ready", {"close-ready": 13}, weapon="pistol", hand="LEFT").outcome["done"]
    both = Fight({**HOLSTERED, **held("RIGHT_ARM", "LEFT_HAND")})
    assert both.forbids("ready", task="open the door") == "gurps.ready-while-held"
    assert both.forbids("fast-draw", weapon="pistol") == "gurps.ready-while-held"


def test_a_strapped_shield_is_shed_by_a_ready():
    fight = Fight({"weapons": [SHIELD]})
    assert not fight("ready", weapon="shield", drop=True)["rolls"]
    assert (readiness(fight), fight["ann"]["maneuver"]) == ("DROPPED", "READY")


@pytest.mark.parametrize(("rolled", "after"), [(6, "DROPPED"), (7, "READY")])
def test_one_who_is_held_needs_a_dx_roll_to_shed_it(rolled, after):
    fight = Fight({"dx": 12, "weapons": [SHIELD], **held("TORSO")})
    ruling = fight("ready", {"close-ready": rolled}, weapon="shield", drop=True)
    assert (ruling.roll("close-ready")["score"], readiness(fight)) == (12 - 4 - 2, after)


def on_the_move(skill):
    ann = {"skills": [{"name": skill, "level": 15}], "weapons": [{**SWORD, "skillName": "Katar"}]}
    return Fight(ann), {"maneuver": "MOVE_AND_READY", "task": "open the door", "skill": skill}


@pytest.mark.parametrize(
    "skill", ["Выламывание", "Sumo Wrestling", "Карате", "Shield", "Katar", "Head Butt (Brawling)"]
)
def test_forced_entry_and_melee_skills_serve_on_the_move(skill):
    fight, action = on_the_move(skill)
    assert fight("ready", **action).roll("ready")["score"] == 11


@pytest.mark.parametrize("skill", ["Cooking", "Guns (Pistol)", "Fast-Draw (Knife)", "Acrobatics"])
def test_no_other_skill_opens_a_door(skill):
    fight, action = on_the_move(skill)
    assert fight.forbids("ready", **action) == "house.ready-maneuvers"
    assert fight.forbids("ready", **action | {"skill": "IQ"}) == "house.ready-maneuvers"
