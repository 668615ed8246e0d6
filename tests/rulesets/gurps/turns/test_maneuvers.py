"""Maneuvers, and the attacks that they allow."""

import pytest

from tests.support.fights import DOUBLE, MISS, PISTOL, SWORD, Fight, traits

ARMED = {"weapons": [SWORD]}
BOTH = {"weapons": [SWORD, PISTOL]}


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
