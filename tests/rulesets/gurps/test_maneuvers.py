"""Maneuvers: movement, posture, several attacks, Ready and Wait."""

import pytest

from tests.support.fights import DOUBLE, MISS, PISTOL, SWORD, Fight, skills, traits

ARMED = {"weapons": [SWORD]}
BOTH = {"weapons": [SWORD, PISTOL]}
HOLSTERED = {"weapons": [{**PISTOL, "readiness": "STOWED"}], **skills(Fast_Draw=13)}


@pytest.mark.parametrize(
    ("maneuver", "yards"),
    [
        ("do_nothing", 0),
        ("attack", 1),
        ("aod_parry", 1),
        ("COMMITTED_ATTACK_STRONG", 2),
        ("aoa_strong", 3),
        ("aod_dodge", 3),
        ("move_and_attack", 6),
    ],
)
def test_each_maneuver_has_its_allowance(maneuver, yards):
    fight = Fight({"basicMove": 6}).start()
    assert fight("move", maneuver=maneuver, forward=yards).outcome["movementLeft"] == 0
    assert fight.forbids("move", forward=1) == "gurps.movement"


@pytest.mark.parametrize(
    ("ann", "path", "left"),
    [
        ({}, {"forward": 1, "sideways": 1, "turns": 1, "obstructed": 1}, 5),
        ({"posture": "CROUCHING"}, {"forward": 3}, 5.5),
        ({"posture": "CRAWLING"}, {"forward": 3}, 1),
        ({"posture": "LYING"}, {"forward": 1}, 0),
        ({"encumbrance": "MEDIUM"}, {"forward": 1}, 5),
    ],
)
def test_movement_points(ann, path, left):
    assert Fight({"basicMove": 10, **ann})("move", **path).outcome["movementLeft"] == left


@pytest.mark.parametrize(
    ("before", "after", "points", "step"),
    [
        ("STANDING", "KNEELING", 1, True),
        ("CROUCHING", "LYING", 1, False),
        ("SITTING", "STANDING", 2, True),
        ("SITTING", "KNEELING", 1, True),
        ("KNEELING", "CRAWLING", 1, True),
        ("LYING", "STANDING", 7, False),
        ("CRAWLING", "SITTING", 5, True),
        ("LYING", "CRAWLING", 1, True),
    ],
)
def test_posture_costs_points_or_a_step(before, after, points, step):
    ann = {"basicMove": 7, "posture": before}
    assert Fight(ann)("move", posture=after).outcome["movementLeft"] == 7 - points
    if step:
        assert Fight(ann)("move", posture=after, maneuver="attack").outcome["posture"] == after
    else:
        assert (
            Fight(ann).forbids("move", posture=after, maneuver="attack") == "gurps.change-posture"
        )


def test_move_five_cannot_stand_up_from_lying_and_the_book_takes_two_turns():
    assert Fight({"posture": "LYING"}).forbids("move", posture="STANDING") == "gurps.movement"
    fight = Fight({"posture": "LYING"}, off="house.posture-costs")
    assert fight.forbids("move", posture="KNEELING") == "house.posture-costs"
    assert fight.forbids("change-posture", posture="STANDING") == "gurps.change-posture"
    fight("change-posture", posture="KNEELING")
    assert fight("move", posture="STANDING", maneuver="attack").outcome["posture"] == "STANDING"


def test_with_no_order_any_action_can_be_repeated():
    fight = Fight(BOTH, ARMED)
    for _ in range(3):
        assert fight("shoot", MISS).roll("attack")["score"] == 13
        assert fight("strike", {"attack": 10, "defense": 9}).roll("defense.bob")["score"] == 10
        assert fight("move", forward=5).outcome["movementLeft"] == 0


@pytest.mark.parametrize(
    ("ann", "first", "attacks"),
    [
        ({}, {}, 1),
        ({}, {"maneuver": DOUBLE}, 2),
        (traits("EXTRA_ATTACK"), {}, 2),
        (traits("EXTRA_ATTACK"), {"maneuver": DOUBLE}, 3),
        (traits("EXTRA_ATTACK"), {"rapidStrike": True}, 3),
    ],
)
def test_a_maneuver_has_only_so_many_attacks(ann, first, attacks):
    fight = Fight({**ARMED, **ann}).start()
    for made in range(attacks):
        fight("strike", MISS, **({} if made else first))
    assert fight.forbids("strike") == "gurps.attacks-per-turn"
    assert fight.forbids("evaluate") == "gurps.one-maneuver"


def test_a_double_attack_is_on_one_foe():
    fight = Fight(ARMED, {}, {"id": "cid"}).start()
    fight("strike", MISS, maneuver=DOUBLE)
    assert fight.forbids("strike", target="cid") == "gurps.double-attack"


def test_a_double_attack_may_have_one_shot_by_the_house_rule():
    fight = Fight(BOTH).start()
    fight("shoot", MISS, maneuver=DOUBLE)
    assert fight.forbids("shoot") == "gurps.double-attack"
    assert fight("strike", MISS).roll("attack")["score"] == 14
    off = "house.mixed-double-attack"
    assert Fight(BOTH, off=off).forbids("shoot", maneuver=DOUBLE) == off


def test_aim_and_evaluate_add_up_and_lapse():
    fight = Fight(BOTH).start()
    for _ in range(4):
        fight("evaluate")
        fight.next_round()
    assert fight("strike", {"attack": 17}).lines("attack") == {"gurps.evaluate": 3}
    fight.next_round()
    assert fight["ann"]["evaluation"] is None
    for _ in range(2):
        fight("aim")
        assert fight.forbids("aim") == "gurps.one-maneuver"
        fight.next_round()
    assert fight("shoot", {"attack": 17}).roll("attack")["score"] == 16


def test_a_defense_may_break_concentration():
    fight = Fight({}, ARMED)
    fight("choose-maneuver", maneuver="concentrate")
    ruling = fight("strike", {"attack": 10, "defense": 7, "concentration": 8}, actor="bob")
    assert (ruling.roll("concentration.ann")["score"], fight["ann"]["concentration"]) == (7, 0)


def test_movement_before_a_wait_comes_off_the_held_maneuver():
    held = {"maneuver": "aoa_determined", "forward": 2}
    fight = Fight({"basicMove": 6}).start()
    assert fight("wait", **held).outcome["movementLeft"] == 1
    assert Fight(off="house.move-and-wait").forbids("wait", **held) == "house.move-and-wait"
    assert Fight().forbids("wait", maneuver="move_and_attack") == "gurps.wait"


@pytest.mark.parametrize("off", [None, "house.act-then-wait"])
def test_open_a_door_and_hold_the_shot(off):
    fight = Fight(BOTH, off=off).start()
    fight("ready", maneuver=DOUBLE, task="open the door")
    if off:
        assert fight.forbids("wait") == off
        return
    assert fight("wait").outcome["attacksLeft"] == 1
    fight("end-turn")
    assert fight("shoot", MISS).outcome["shots"] == 1
    assert fight.forbids("shoot") == "gurps.attacks-per-turn"


def test_a_waiter_aims_down_a_lane():
    fight = Fight(BOTH)
    for _ in range(2):
        fight("wait", zone={"shape": "LANE"}, aim=True)
    assert fight("shoot", {"attack": 17}).roll("attack")["score"] == 16
    assert fight.forbids("wait", zone={"hexes": 4}, aim=True) == "gurps.opportunity-fire"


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


def test_with_no_order_a_move_joins_the_maneuver_that_it_fits_in():
    fight = Fight()
    fight("choose-maneuver", maneuver="aod_dodge")
    assert fight("move", forward=2).outcome["maneuver"] == "ALL_OUT_DEFENSE_DODGE"
    assert fight("move", forward=2).outcome["maneuver"] == "MOVE"


def test_a_move_takes_a_unit_and_counts_to_the_nearest_yard():
    ruling = Fight({"basicMove": 8})("move", forward="9 ft", sideways="1 м", obstructed="1 m")
    assert ruling.outcome["movementLeft"] == 8 - 3 - 2 - 1
