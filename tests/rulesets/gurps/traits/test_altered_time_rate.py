"""More maneuvers than one in a turn."""

import pytest

from tests.support.fights import MISS, PISTOL, SWORD, Fight, traits

QUICK = {**traits("ALTERED_TIME_RATE"), "weapons": [SWORD]}
BLESSED = {"id": "blessed", "seconds": 5, "modifiers": [{"roll": "death", "value": 1}]}


def score(ruling):
    return ruling["rolls"][0]["score"]


@pytest.mark.parametrize("level", [1, 2])
def test_each_level_is_a_maneuver_and_one_second_passes(level):
    ann = {**QUICK, "traits": [{"name": "ALTERED_TIME_RATE", "level": level}]}
    fight = Fight({**ann, "effects": [BLESSED], "shock": 2}).start()
    assert [score(fight("strike", MISS)) for _ in range(level + 1)] == [12] * (level + 1)
    assert fight.forbids("strike", MISS) == "gurps.attacks-per-turn"
    fight.next_round()
    assert fight["ann"]["effects"][0]["seconds"] == 4
    assert [score(fight("strike", MISS)) for _ in range(2)] == [14, 14]


def test_with_no_turn_order_a_second_passes_for_every_two():
    fight = Fight({**QUICK, "effects": [BLESSED]})
    left = [fight("strike", MISS).combatants[0]["effects"][0]["seconds"] for _ in range(5)]
    assert left == [5, 5, 4, 4, 3]


def test_the_last_maneuver_sets_the_defenses():
    fight = Fight(QUICK).start()
    fight("strike", MISS, maneuver="aoa_strong")
    fight("choose-maneuver", maneuver="aod_dodge")
    fight("end-turn")
    assert fight.defenses(actor="bob")["DODGE"] == 10


def test_a_move_in_parts_is_one_maneuver():
    fight = Fight(QUICK).start()
    fight("move", forward=2)
    assert fight("move", forward=3).outcome["movementLeft"] == 0
    assert score(fight("strike", MISS)) == 14
    assert fight.forbids("move", forward=2) == "gurps.movement"


def test_aim_and_evaluate_serve_the_next_maneuver():
    fight = Fight({**QUICK, "weapons": [PISTOL]}).start()
    fight("aim", target="bob")
    assert score(fight("shoot", MISS, target="bob", distance=2)) == 15
    fight = Fight(QUICK).start()
    fight("evaluate")
    assert score(fight("strike", MISS)) == 15


def test_a_feint_takes_the_whole_turn():
    fight = Fight(QUICK).start()
    fight("feint")
    assert fight.forbids("strike", MISS)
    fight.next_round()
    fight("strike", MISS)
    assert fight.forbids("feint") == "gurps.one-maneuver"
