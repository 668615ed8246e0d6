"""Leaving and entering the area of a spell."""

import pytest

from tests.rulesets.gurps.scenes.known_spells import (
    BOB,
    borne,
    cast,
    gurps,
    later,
    mage,
    on_bob,
    said,
    spells_on,
)

GLOOM = {
    "id": "gloom",
    "class": "Area",
    "cost": 1,
    "duration": "1 min",
    "result": {"modifiers": [{"roll": "attack", "value": -2}], "whileInside": True},
}


def step(ruling, **action):
    return gurps("move", {"actor": "bob", "forward": 1, **action}, ruling.combatants)


def refused(ruling, **action):
    action = {"actor": "bob", "forward": 1, **action}
    return gurps.refusal("move", action, ruling.combatants)


@pytest.mark.parametrize("spell", ["create-fire", "fire-cloud", GLOOM])
def test_whoever_leaves_is_rid_of_it_and_the_spell_stays_on(spell):
    out = step(on_bob(spell, energy=2), leavesArea=True)
    afterwards = later(out, seconds=5)
    assert (borne(afterwards), afterwards.who("bob")["currentHp"]) == ({}, 10)
    assert len(spells_on(afterwards)) == 1


def test_whoever_walks_into_an_empty_cloud_burns_for_the_time_that_it_has_left():
    cloud = later(on_bob("fire-cloud", {"hp": 19}, energy=2, target=None), seconds=7)
    inside = step(cloud, entersArea="Огненное облако")
    assert borne(inside) == {"in-fire-cloud": (2, 3)}
    assert later(inside, minutes=1).who("bob")["currentHp"] == 19 - 3 * 2


def test_cancelling_frees_someone_who_came_in_later():
    inside = step(on_bob(GLOOM, target=None), entersArea="gloom")
    assert list(borne(inside)) == ["spell.gloom"]
    assert borne(cast("gloom", inside.combatants, order="CANCEL")) == {}


def test_only_the_one_who_moves_gets_out():
    both = cast("gloom", [mage(GLOOM), BOB, {"id": "cy"}], targets=["cy"], radius=2)
    out = step(both, leavesArea=True)
    assert (borne(out), list(borne(out, "cy"))) == ({}, ["spell.gloom"])


def test_a_spell_that_clings_to_its_subjects_cannot_be_walked_out_of():
    clinging = GLOOM | {"result": GLOOM["result"] | {"whileInside": False}}
    assert refused(on_bob(clinging), leavesArea=True)["field"] == "action.leavesArea"


def test_it_takes_a_yard_and_an_area_that_is_there():
    inside = on_bob(GLOOM)
    assert refused(inside, leavesArea=True, forward=0)["field"] == "action.forward"
    assert refused(inside, entersArea="create-fire")["field"] == "action.entersArea"


def test_resisting_on_the_way_in_is_said_to_the_gm():
    entered = step(on_bob(GLOOM | {"resist": "Will"}, target=None), entersArea="gloom")
    assert (borne(entered), "left to the GM" in said(entered)) == ({}, True)


def test_a_maintained_fire_outlasts_its_minute():
    fire = later(on_bob("create-fire", {"armor": [{"dr": 9}]}, maintain=True), seconds=65)
    assert ("in-flames" in borne(fire), spells_on(fire)) == (True, ["create-fire"])


def test_a_long_wait_in_a_cloud_is_explained_once():
    ruling = later(on_bob("fire-cloud", {"armor": [{"dr": 1}]}, energy=1), seconds=10)
    assert said(ruling).count("does not get through") == 1
