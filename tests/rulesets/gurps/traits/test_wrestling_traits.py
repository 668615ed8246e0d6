"""Traits that tell in a grapple."""

import pytest

from tests.support.fights import Fight, traits

SNAKE = {**traits("VERMIFORM", "CONSTRICTION_ATTACK"), "st": 14}
HELD = {"heldBy": [{"by": "ann"}]}
LANDS = {"defense": "NONE"}


def having(name, level=1):
    return {"traits": [{"name": name, "level": level}]}


def scores(ruling):
    return [roll["score"] for roll in ruling["rolls"][:2]]


@pytest.mark.parametrize(
    ("bob", "score"),
    [
        (having("FLEXIBILITY"), 10),
        (having("DOUBLE_JOINTED"), 15),
        (having("SLIPPERY", 4), 14),
        (having("LIFTING_ST", 3), 13),
        (having("ARM_ST", 2), 12),
        (having("STRIKING_ST", 3), 10),
        (having("EXTRA_ARM", 2), 14),
    ],
)
def test_breaking_free(bob, score):
    assert scores(Fight({}, {**HELD, **bob})("break-free", actor="bob")) == [score, 15]


def test_extra_arms_grapple_pin_and_hold():
    fight = Fight(having("EXTRA_ARM", 1), {"posture": "LYING"})
    assert scores(fight("grapple", {"attack": 9}, LANDS))[0] == 12
    assert scores(fight("break-free", {"check": 12, "opposition": 8}, actor="bob")) == [10, 17]
    # +2 for the third arm, and +3 for more free hands.
    assert scores(fight("pin", {"check": 8, "opposition": 16})) == [15, 10]


def test_lifting_st_helps_to_choke_and_to_resist_a_takedown():
    bob = {**having("LIFTING_ST", 2), "heldBy": [{"by": "ann", "location": "NECK"}]}
    fight = Fight(having("LIFTING_ST", 3), bob)
    assert scores(fight("use-hold", {"check": 14, "opposition": 8})) == [13, 10]
    assert scores(fight("takedown")) == [13, 12]


@pytest.mark.parametrize(("holder", "level"), [("traits", 12), ("effects", 17)])
def test_a_sheets_escape_holds_the_bonus_already(holder, level):
    lent = {"effects": [{"id": "double-jointed"}]}
    ann = having("DOUBLE_JOINTED") if holder == "traits" else lent
    fight = Fight({**ann, "skills": [{"name": "Escape", "level": 12}]})
    assert scores(fight("check", actor="ann", skill="Escape")) == [level]


def test_a_snake_grapples_and_then_crushes(gurps):
    fight = Fight(SNAKE, {"ht": 12, "armor": [{"dr": 1}]}, referee=gurps)
    fight("grapple", {"attack": 9}, LANDS)
    ruling = fight("use-hold", {"check": 9, "opposition": 11})
    assert (scores(ruling), ruling.outcome["injury"]) == ([14, 12], 3)
    assert scores(fight("break-free", actor="bob")) == [10, 19]


def test_constriction_needs_a_later_turn_and_a_foe_no_larger():
    assert Fight(SNAKE, {**HELD, "sm": 1}).forbids("use-hold") == "gurps.constricting"
    assert Fight({}, HELD).forbids("use-hold") == "gurps.choke"
    fight = Fight(SNAKE).start()
    fight("grapple", {"attack": 9}, LANDS, maneuver="aoa_double")
    assert fight.forbids("use-hold") == "gurps.constricting"


def test_jaws_hold_as_one_hand():
    fight = Fight(traits("QUADRUPED"))
    fight("grapple", {"attack": 9}, LANDS)
    assert fight["bob"]["heldBy"][0]["hands"] == 1


@pytest.mark.parametrize("kind", ["grapple", "slam", "sweep"])
def test_a_swarm_cannot_be_seized_or_bowled_over(kind):
    assert Fight({}, {"injuryTolerance": "DIFFUSE"}).forbids(kind) == "gurps.no-solid-body"


def test_no_neck_cannot_be_strangled():
    assert Fight({}, traits("NO_NECK")).forbids("grapple", location="NECK")


def test_a_holder_moves_only_by_dragging_or_letting_go():
    assert Fight({"st": 19}, HELD).forbids("move", forward=1) == "gurps.grappled"
    assert Fight({"st": 20}, HELD)("move", forward=1).outcome["movementLeft"] == 4
    assert Fight({}, {**HELD, "conditions": ["UNCONSCIOUS"]})("move", forward=1)


def test_a_holder_who_retreats_lets_go():
    fight = Fight({}, {**HELD, "dx": 16})
    fight("strike", {"attack": 7, "defense": 8}, {"defense": "RETREATING_DODGE"}, actor="bob")
    assert fight["bob"]["heldBy"] == []
