"""Spare ammunition, Fast-Draw (Ammo) and (Arrow), and quick-shooting a bow."""

import pytest

from tests.support.fights import MISS, PISTOL, Fight

EMPTY = {**PISTOL, "loaded": 0}
REVOLVER = {**EMPTY, "shots": "6(3i)"}
BOW = {"id": "bow", "skill": 16, "damage": "1d imp", "shots": "1(2)", "loaded": 0}


def shooter(weapon, skill="Fast-Draw (Ammo)", **more):
    return Fight({"weapons": [weapon], "skills": [{"name": skill, "level": 14}]}, **more)


def archer(**bow):
    return shooter({**BOW, **bow}, "Fast-Draw (Arrow)")


def supply(fight):
    weapon = fight["ann"]["weapons"][0]
    return weapon["loaded"], weapon["spare"]


@pytest.mark.parametrize(("spare", "after"), [(None, (8, None)), (20, (8, 12)), (5, (5, 0))])
def test_a_reload_comes_out_of_the_spare_rounds(spare, after):
    fight = Fight({"weapons": [{**EMPTY, "spare": spare}]})
    assert fight("reload", weapon="pistol", seconds=1).outcome["loaded"] == after[0]
    assert supply(fight) == after


def test_nothing_is_reloaded_from_an_empty_pouch():
    fight = Fight({"weapons": [{**EMPTY, "spare": 0}]})
    assert fight.forbids("reload", weapon="pistol") == "gurps.ammunition"


def test_the_modes_of_one_gun_share_its_spare_rounds():
    modes = [{**EMPTY, "item": "gun", "spare": 10}, {**EMPTY, "id": "slug", "item": "gun"}]
    fight = Fight({"weapons": modes})
    fight("reload", weapon="slug", seconds=1)
    assert supply(fight) == (8, 2)


def test_a_weapon_with_no_magazine_fires_from_its_spare_rounds():
    fight = Fight({"weapons": [{**PISTOL, "shots": None, "spare": 1}]})
    fight("shoot", MISS)
    assert supply(fight) == (None, 0)
    assert fight.forbids("shoot") == "gurps.ammunition"


@pytest.mark.parametrize("skill", ["Fast-Draw (Ammo)", "Быстрое выхватывание (боеприпасы)"])
def test_fast_draw_takes_a_second_off_a_reload(skill):
    fight = shooter(EMPTY, skill).start()
    ruling = fight("fast-draw", {"fast-draw": 14}, weapon="pistol", skill=skill)
    assert (ruling.roll("fast-draw.ann")["score"], ruling.outcome["ammunition"]) == (14, True)
    assert fight.forbids("fast-draw", weapon="pistol") == "gurps.fast-draw-ammo"
    assert fight("reload", weapon="pistol").outcome["secondsLeft"] == 1
    fight.next_round()
    assert fight("reload", weapon="pistol").outcome["loaded"] == 8


def test_the_last_second_of_a_reload_is_never_saved():
    fight = shooter({**EMPTY, "shots": "8(1)"})
    assert fight.forbids("fast-draw", weapon="pistol") == "gurps.fast-draw-ammo"


@pytest.mark.parametrize(("rolled", "spare"), [(15, 19), (18, 0)])
def test_a_failure_drops_a_round_and_a_critical_one_all(rolled, spare):
    fight = shooter({**EMPTY, "spare": 20}).start()
    fight("fast-draw", {"fast-draw": rolled}, weapon="pistol")
    assert (supply(fight), fight["ann"]["reloading"]) == ((0, spare), None)
    assert fight["ann"]["weapons"][0]["readiness"] == "READY"
    assert fight["ann"]["turn"]["attacksLeft"] == 0


@pytest.mark.parametrize("each_round", [False, True])
def test_loading_round_by_round_saves_one_second_unless_the_table_says_otherwise(each_round):
    fight = shooter(REVOLVER)
    fight.rules["settings"] = {"fastDrawEachRound": each_round}
    fight("fast-draw", {"fast-draw": 10}, weapon="pistol")
    assert [fight("reload", weapon="pistol").outcome["loaded"] for _ in range(2)] == [0, 1]
    if each_round:
        assert fight("fast-draw", {"fast-draw": 10}, weapon="pistol").outcome["result"] == "SUCCESS"
    else:
        assert fight.forbids("fast-draw", weapon="pistol") == "gurps.fast-draw-each-round"


def test_ammunition_is_drawn_on_the_run_only_by_the_house_rule():
    ruling = shooter(EMPTY)("fast-draw", weapon="pistol", maneuver="MOVE")
    assert ruling.roll("fast-draw.ann")["score"] == 12
    off = "house.fast-draw-anytime"
    assert shooter(EMPTY, off=off).forbids("fast-draw", weapon="pistol", maneuver="MOVE") == off
    assert shooter(EMPTY, off=off)("fast-draw", weapon="pistol").outcome["ammunition"]


@pytest.mark.parametrize(
    ("weapon", "skill", "rule"),
    [
        (BOW, "Fast-Draw (Ammo)", "gurps.fast-draw-ammo"),
        (EMPTY, "Fast-Draw (Arrow)", "gurps.fast-draw-ammo"),
        (EMPTY, "Fast-Draw (Pistol)", "gurps.fast-draw-ammo"),
        ({**PISTOL, "readiness": "STOWED"}, "Fast-Draw (Ammo)", "gurps.fast-draw"),
        ({**PISTOL, "readiness": "STOWED"}, "Cooking", "gurps.fast-draw"),
    ],
)
def test_each_specialty_draws_only_its_own_things(weapon, skill, rule):
    for given in (None, skill):
        assert shooter(weapon, skill).forbids("fast-draw", weapon=weapon["id"], skill=given) == rule


def test_a_fast_drawn_arrow_leaves_one_ready_to_draw_the_bow():
    fight = archer(spare=12).start()
    fight("fast-draw", {"fast-draw": 10}, weapon="bow")
    assert fight("reload", weapon="bow").outcome["done"]
    assert supply(fight) == (1, 11)


@pytest.mark.parametrize(
    ("drawn", "scores", "after", "readiness"),
    [
        (10, [10, 10], (0, 11), "READY"),
        (11, [10], (1, 11), "READY"),
        (18, [10], (0, 12), "DROPPED"),
    ],
)
def test_quick_shooting_draws_and_shoots_at_minus_six(drawn, scores, after, readiness):
    fight = archer(spare=12).start()
    fight("fast-draw", {"fast-draw": 10}, weapon="bow", maneuver="ATTACK")
    ruling = fight("shoot", {"draw-bow": drawn, **MISS}, quickShooting=True)
    assert [roll["score"] for roll in ruling["rolls"]] == scores
    assert (supply(fight), fight["ann"]["weapons"][0]["readiness"]) == (after, readiness)
    assert ruling.outcome["shots"] == len(scores) - 1


@pytest.mark.parametrize("weapon", [BOW, {**BOW, "loaded": 1}, EMPTY, {**BOW, "shots": "1(4)"}])
def test_quick_shooting_needs_an_undrawn_bow_and_an_arrow_in_hand(weapon):
    assert shooter(weapon).forbids("shoot", quickShooting=True) == "gurps.quick-shooting"
