"""Holding a maneuver, and setting it off."""

import pytest

from tests.rulesets.gurps.scenes.hands import QUICK
from tests.support.fights import DOUBLE, MISS, PISTOL, SWORD, Fight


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


BOTH = {"weapons": [SWORD, PISTOL]}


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


ARMED = {"weapons": [SWORD]}


def test_a_triggered_wait_interrupts_and_then_gives_the_turn_back():
    fight = Fight(ARMED).start()
    fight("wait", maneuver="aoa_determined", identify=True)
    fight("end-turn")
    fight("trigger-wait")
    assert fight.forbids("strike", actor="bob") == "gurps.turn-order"
    assert fight("strike", {"attack": 17}).roll("attack")["score"] == 16
    assert fight("end-turn").outcome["turn"] == "bob"
    assert fight["ann"]["wait"] is None


RUNNER = {"basicMove": 8, "weapons": [PISTOL]}
AIMED_WAIT = {"maneuver": "aoa_determined", "zone": {"shape": "LANE"}, "aim": True}


@pytest.mark.parametrize(("yards", "score"), [(1, 16), (4, 14)])
@pytest.mark.parametrize("later", [False, True])
def test_aim_while_waiting_survives_only_a_step(yards, score, later):
    fight = Fight(RUNNER)
    fight("wait", **AIMED_WAIT, forward=0 if later else yards)
    if later:
        fight("move", forward=yards)
    assert fight("shoot", {"attack": 17}).roll("attack")["score"] == score


def test_aim_from_an_earlier_turn_survives_an_all_out_attacks_own_movement():
    fight = Fight(RUNNER)
    fight("aim")
    fight("move", maneuver="aoa_determined", forward=4)
    assert fight("shoot", {"attack": 17}).roll("attack")["score"] == 16
