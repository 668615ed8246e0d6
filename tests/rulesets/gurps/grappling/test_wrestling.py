"""Grapples, takedowns, pins and breaking free."""

import pytest

from tests.support.fights import SWORD, Fight, skills

ARMED = {"weapons": [SWORD]}
HELD = {"heldBy": [{"by": "ann"}]}
HIT = {"attack": 9, "defense": 12}


def test_a_grapple_halves_the_location_and_holds_the_foe_in_place():
    fight = Fight(skills(Judo=14), ARMED)
    assert fight("grapple", HIT, location="NECK").roll("attack")["score"] == 11
    assert fight.forbids("move", actor="bob", forward=1) == "gurps.grappled"
    assert "RETREATING_DODGE" not in fight.defenses(unarmed="KICK")
    fight("let-go", target="bob")
    assert fight["bob"]["heldBy"] == []


@pytest.mark.parametrize(
    ("kind", "posture", "off"),
    [
        ("takedown", "CROUCHING", "house.takedown-postures"),
        ("takedown", "KNEELING", "house.takedown-postures"),
        ("pin", "KNEELING", "house.pin-postures"),
        ("pin", "SITTING", "house.pin-postures"),
    ],
)
def test_the_house_allows_more_postures(kind, posture, off):
    bob = {**HELD, "posture": posture}
    assert Fight({}, bob)(kind, {"check": 9, "opposition": 12}).outcome["winner"] == "ACTOR"
    assert Fight({}, bob, off=off).forbids(kind) == off


def test_no_takedown_of_a_lying_foe_or_pin_of_a_standing_one():
    assert Fight({}, {**HELD, "posture": "LYING"}).forbids("takedown") == "gurps.takedown"
    assert Fight({}, HELD).forbids("pin") == "gurps.pin"
    assert Fight().forbids("takedown") == "gurps.grapple"


def test_the_loser_of_a_takedown_falls_and_lets_go():
    fight = Fight({}, HELD)
    fight("takedown", {"check": 12, "opposition": 9})
    assert (fight["ann"]["posture"], fight["bob"]["heldBy"]) == ("LYING", [])


@pytest.mark.parametrize(
    ("st", "off", "scores"),
    [
        ((12, 9), None, (13, 10)),
        ((30, 20), None, (20, 10)),
        ((36, 24), None, (15, 10)),
        ((12, 9), "house.pin-normalized", (12, 9)),
        ((36, 24), "house.pin-normalized", (15, 10)),
    ],
)
def test_a_pin_brings_the_scores_to_ten(st, off, scores):
    fight = Fight({"st": st[0]}, {**HELD, "st": st[1], "posture": "LYING"}, off=off)
    ruling = fight("pin", {"check": 9, "opposition": 14})
    assert tuple(roll["score"] for roll in ruling["rolls"]) == scores
    assert fight.forbids("strike", actor="bob") == "gurps.pinned"


@pytest.mark.parametrize(
    ("hands", "pinned", "score"),
    [(1, False, 10), (2, False, 15), (1, True, 15), (2, True, 20), (4, False, 19)],
)
def test_breaking_free(hands, pinned, score):
    fight = Fight({"heldBy": [{"by": "bob", "hands": hands, "pinned": pinned}]})
    assert fight("break-free", {"check": 12, "opposition": 9}).roll("opposition")["score"] == score
    if pinned:
        assert fight.forbids("break-free") == "gurps.break-free"
