"""Ready maneuvers and Fast-Draw."""

import pytest

from tests.support.fights import PISTOL, SWORD, Fight, skills, traits

HOLSTERED = {"weapons": [{**PISTOL, "readiness": "STOWED"}], **skills(Fast_Draw=13)}


@pytest.mark.parametrize(("rolled", "readiness"), [(8, "READY"), (9, "STOWED")])
def test_move_and_ready_needs_dx_minus_four(rolled, readiness):
    fight = Fight({**HOLSTERED, "dx": 12})
    ruling = fight("ready", {"ready": rolled}, maneuver="MOVE_AND_READY", weapon="pistol")
    assert ruling.roll("ready")["score"] == 8
    assert fight["ann"]["weapons"][0]["readiness"] == readiness


@pytest.mark.parametrize("maneuver", ["ALL_OUT_READY", "COMMITTED_READY", "MOVE_AND_READY"])
def test_the_new_ready_maneuvers_need_their_switch(maneuver):
    off = "house.ready-maneuvers"
    assert Fight(off=off).forbids("ready", maneuver=maneuver) == off


def test_forced_entry_opens_a_door_on_the_move():
    fight = Fight({"skills": [{"name": "Forced Entry", "level": 15}]})
    assert (
        fight("ready", maneuver="MOVE_AND_READY", skill="Forced Entry").roll("ready")["score"] == 11
    )


@pytest.mark.parametrize(
    ("action", "scores"),
    [
        ({"maneuver": "attack"}, []),
        ({"maneuver": "move_and_attack"}, [8]),
        ({"maneuver": "attack", "rapidStrike": True}, [6]),
    ],
)
def test_one_of_several_attacks_may_be_a_ready(action, scores):
    ann = {"dx": 12, **traits("EXTRA_ATTACK")}
    fight = Fight(ann).start()
    assert [roll["score"] for roll in fight("ready", **action)["rolls"]] == scores
    assert fight.forbids("ready") == "gurps.maneuver"
    assert (
        Fight(ann, off="house.attack-for-ready").forbids("ready", **action)
        == "house.attack-for-ready"
    )
    assert Fight().forbids("ready", maneuver="attack") == "gurps.maneuver"


def test_fast_draw_works_in_any_maneuver_at_minus_two_on_the_move():
    for maneuver, score in (("aim", 13), ("move", 11), ("move_and_attack", 11)):
        ruling = Fight(HOLSTERED)("fast-draw", weapon="pistol", maneuver=maneuver)
        assert ruling.roll("fast-draw.ann")["score"] == score
    off = "house.fast-draw-anytime"
    assert Fight(HOLSTERED, off=off).forbids("fast-draw", weapon="pistol", maneuver="move") == off


@pytest.mark.parametrize(
    ("rolled", "readiness", "attacks"), [(13, "READY", 1), (14, "READY", 0), (18, "DROPPED", 0)]
)
def test_a_failed_fast_draw_spends_the_turn(rolled, readiness, attacks):
    fight = Fight(HOLSTERED, off="house.fast-draw-anytime").start()
    fight("fast-draw", {"fast-draw": rolled}, weapon="pistol")
    assert (fight["ann"]["weapons"][0]["readiness"], fight["ann"]["turn"]["attacksLeft"]) == (
        readiness,
        attacks,
    )


def test_picking_up_takes_a_crouch_or_by_the_book_a_kneel():
    dropped = {"weapons": [{**SWORD, "readiness": "DROPPED"}]}
    crouched, off = {**dropped, "posture": "CROUCHING"}, "house.crouch-pickup"
    assert Fight(dropped).forbids("ready", weapon="sword") == "gurps.pick-up"
    assert Fight(crouched, off=off).forbids("ready", weapon="sword") == off
    fight = Fight({"posture": "CROUCHING"}, dropped)
    fight("ready", weapon="sword", owner="bob", skill=9)
    assert [(w["readiness"], w["skill"]) for w in fight["ann"]["weapons"]] == [("READY", 9)]
    assert fight["bob"]["weapons"] == []


@pytest.mark.parametrize(
    ("shots", "loaded", "after"), [("8+1(3)", 0, 8), ("8+1(3)", 2, 9), ("6(3i)", 2, 3)]
)
def test_reloading_takes_the_weapons_time(shots, loaded, after):
    fight = Fight({"weapons": [{**PISTOL, "shots": shots, "loaded": loaded}]})
    assert [fight("reload", weapon="pistol").outcome["loaded"] for _ in range(3)] == [
        loaded,
        loaded,
        after,
    ]
