"""Who Draws First? and Cascading Waits."""

import pytest

from tests.support.fights import PISTOL, Fight, skills, traits

HOLSTERED = {"weapons": [{**PISTOL, "readiness": "STOWED"}]}
STANDOFF = {
    "fighter": {"who": "ann", "weapon": "pistol"},
    "opponent": {"who": "bob", "weapon": "pistol"},
}


@pytest.mark.parametrize(("off", "score"), [(None, 21), ("house.draw-first-modifiers", 14)])
def test_who_draws_first_takes_speed_and_counts_reflexes_once(off, score):
    quick = {**HOLSTERED, **skills(Fast_Draw=13)}
    fight = Fight({**quick, **skills(Fast_Draw=14), **traits("COMBAT_REFLEXES")}, quick, off=off)
    ruling = fight("who-draws-first", {"race.ann": 10, "race.bob": 10}, **STANDOFF)
    assert (ruling.roll("race.ann")["score"], ruling.outcome["first"]) == (score, "ann")


def test_a_ready_weapon_beats_a_draw_at_minus_ten_and_wins_ties():
    fight = Fight({"weapons": [PISTOL]}, {**HOLSTERED, **skills(Fast_Draw=23)})
    assert (
        fight("who-draws-first", {"race.ann": 10, "race.bob": 10}, **STANDOFF).outcome["first"]
        == "ann"
    )


@pytest.mark.parametrize(("rolled", "first"), [(10, "ann"), (18, "bob")])
def test_the_only_one_with_fast_draw_rolls_it_alone(rolled, first):
    fight = Fight({**HOLSTERED, **skills(Fast_Draw=12)}, HOLSTERED)
    assert fight("who-draws-first", {"fast-draw": rolled}, **STANDOFF).outcome["first"] == first


@pytest.mark.parametrize(("off", "score"), [(None, 16), ("house.move-and-wait", 18)])
def test_cascading_waits_take_speed_ground_and_bulk(off, score):
    fight = Fight({"weapons": [PISTOL]}, traits("ENHANCED_TIME_SENSE"), off=off).start()
    fight("wait")
    fight("end-turn")
    fight("wait", actor="bob")
    waiters = [{"who": "ann", "weapon": "pistol", "yards": 1}, {"who": "bob"}]
    ruling = fight("cascading-waits", {"race.ann": 5, "race.bob": 16}, waiters=waiters)
    assert ruling.roll("race.ann")["score"] == score
    assert ruling.outcome["sequence"] == [["bob"], ["ann"]]
    assert fight("end-turn", actor="bob").outcome["turn"] == "ann"
