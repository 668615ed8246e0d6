"""Surprise and ambush."""

import pytest

from tests.support.encounters import refused
from tests.support.fights import Fight, skills, traits

SIDES = {"side": {"members": ["ann"]}, "opponents": {"members": ["bob"]}}
AMBUSH = {"ambushers": ["ann"], "victims": ["bob"], "skill": 12, "victimSkill": 12}


def test_total_surprise_freezes_and_then_allows_iq_rolls():
    fight = Fight()
    fight("surprise", {"freeze": [1]}, total=True, **SIDES)
    fight.start()("end-turn")
    assert fight("end-turn").roll_keys == []
    fight("end-turn")
    assert fight("end-turn", {"recovery": 10}).outcome["recovered"]


def test_partial_surprise_eases_with_each_failure():
    fight = Fight({"iq": 11, **skills(Tactics=12), **traits("COMBAT_REFLEXES")})
    ruling = fight("surprise", {"initiative.ann": [1], "initiative.bob": [4]}, **SIDES)
    assert (ruling.roll("initiative.ann")["total"], ruling.outcome["surprised"]) == (5, ["bob"])
    scores = [
        fight("end-turn", {"recovery": 16}, actor="bob").roll("recovery.bob")["score"]
        for _ in range(2)
    ]
    assert scores == [10, 11]


def test_combat_reflexes_never_freeze_and_recover_at_plus_six():
    fight = Fight({}, traits("COMBAT_REFLEXES"))
    assert fight("surprise", total=True, **SIDES).outcome["frozen"] == 0
    assert fight("end-turn", actor="bob").roll("recovery.bob")["score"] == 16


@pytest.mark.parametrize(
    ("off", "check", "opposition", "first"),
    [
        (None, 9, 10, "ann"),
        (None, 12, 8, "cid"),
        (None, 12, 7, "bob"),
        ("house.contest-sets-order", 9, 10, "cid"),
    ],
)
def test_an_ambush_sets_the_order_but_its_victim_needs_five(off, check, opposition, first):
    fight = Fight({}, {}, {"id": "cid", "basicSpeed": 9}, off=off)
    fight("ambush", {"check": check, "opposition": opposition}, **AMBUSH)
    assert fight("start-combat").outcome["turn"] == first


LOST_INITIATIVE = {"check": 9, "opposition": 10, "initiative.ann": [5], "initiative.bob": [2]}


def test_an_ambush_rolls_for_partial_surprise_too():
    fight = Fight()
    assert fight("ambush", LOST_INITIATIVE, **AMBUSH).outcome["surprised"] == ["bob"]
    assert fight("start-combat").outcome["turn"] == "ann"
    fight("end-turn")
    assert fight.forbids("strike", actor="bob") == "gurps.stun"


def test_surprise_can_be_left_out_of_an_ambush_or_ruled_on_anew():
    assert Fight()("ambush", **AMBUSH, contestOnly=True).roll_keys == ["check", "opposition"]
    fight = Fight()
    fight("ambush", LOST_INITIATIVE, **AMBUSH)
    fight("surprise", {"initiative.ann": [3], "initiative.bob": [3]}, **SIDES)
    assert fight["bob"]["conditions"] == []


def test_an_ambush_takes_a_skill_at_its_default_and_a_sense():
    sides = AMBUSH | {"skill": "Stealth", "victimSkill": "Vision"}
    ruling = Fight({"dx": 13}, {"per": 12})("ambush", **sides)
    assert (ruling.roll("check")["score"], ruling.roll("opposition")["score"]) == (8, 12)


@pytest.mark.parametrize(
    ("kind", "action", "field"),
    [("ambush", AMBUSH, "action.victims[0]"), ("surprise", SIDES, "action.opponents.members[0]")],
)
def test_the_dead_do_not_roll(kind, action, field):
    with refused("ILLEGAL_ACTION", field=field):
        Fight({}, {"conditions": ["DEAD"]})(kind, **action)


@pytest.mark.parametrize("bob", [{"conditions": ["DEAD"]}, {"effects": [{"id": "rage"}]}])
def test_the_dead_and_the_berserk_are_not_surprised(bob):
    outcome = Fight({}, bob)("surprise", total=True, **SIDES).outcome
    assert (outcome["surprised"], outcome["frozen"]) == ([], 0)
