"""Shots in a combo: each costs 3 IP, and the combo can always be finished."""

import pytest

from tests.rulesets.tempo.scenes import PISTOL, SMG, Scene

SHOT = {"target": "bob", "distance": 16, "rolls": {"attack": 3}}
PUMP = PISTOL | {"id": "pump", "shotCost": 6}
MUSKET = PISTOL | {"id": "musket", "shotCost": 7}


def armed(tempo, *guns):
    ann = {"melee": 6, "shooting": 6, "ip": 15, "weapons": list(guns), "lastTarget": "bob"}
    return Scene(tempo, ann=ann, bob={}, cat={})


def of(*actions):
    return {"target": "bob", "steps": [{"action": action} for action in actions]}


def test_shots_in_a_combo_cost_three_each_build_dispersion_and_end_out_of_stance(tempo):
    scene = armed(tempo, PUMP)
    scene("combo", "ann", **of("SHOOT", "SHOOT"))
    assert scene.lines("shoot", "ann", **SHOT) == {}
    assert scene.lines("shoot", "ann", **SHOT) == {"dispersion": -2}
    assert (scene["ann"]["ip"], scene["ann"]["weapons"][0]["loaded"]) == (9, 6)
    assert scene.lines("shoot", "ann", **SHOT) == {"after-combo": -3, "dispersion": -4}
    assert scene["ann"]["ip"] == 3


def test_a_shot_in_a_combo_goes_where_and_when_it_was_declared(tempo):
    scene = armed(tempo, PISTOL)
    scene("combo", "ann", **of("STRIKE", "SHOOT"))
    assert scene.forbids("shoot", "ann", **SHOT) == "tempo.combo"
    scene("strike", "ann", target="bob", rolls={"attack": 3})
    assert scene.forbids("shoot", "ann", **SHOT | {"target": "cat"}) == "tempo.combo"
    assert scene.forbids("shoot", "ann", **SHOT, zone="HEAD") == "tempo.combo"
    assert scene.lines("shoot", "ann", **SHOT) == {"snap-shot": -3}


@pytest.mark.parametrize(
    ("guns", "rule"),
    [
        ([], "tempo.shot"),
        ([MUSKET], "tempo.combo-steps"),
        ([PISTOL | {"loaded": 1}], "tempo.ammunition"),
        ([PISTOL | {"loaded": 1}, MUSKET], "tempo.ammunition"),
        ([PISTOL | {"nextReloadStep": "MAKE_READY"}], "tempo.ammunition"),
    ],
)
def test_a_combo_that_the_guns_could_not_finish_is_refused(tempo, guns, rule):
    assert armed(tempo, *guns).forbids("combo", "ann", **of("SHOOT", "SHOOT")) == rule


def test_a_combo_goes_from_gun_to_gun_but_never_to_a_slow_one(tempo):
    scene = armed(tempo, MUSKET, PISTOL | {"loaded": 1}, PUMP | {"loaded": 1})
    scene("combo", "ann", **of("SHOOT", "SHOOT"))
    assert scene.forbids("shoot", "ann", **SHOT, weapon="musket") == "tempo.combo-steps"
    scene("shoot", "ann", **SHOT)
    scene("shoot", "ann", **SHOT)
    assert [gun["loaded"] for gun in scene["ann"]["weapons"]] == [None, 0, 0]


def test_a_burst_in_a_combo_lasts_three_ip_and_leaves_a_round_for_each_later_shot(tempo):
    scene = armed(tempo, SMG | {"shotCost": 6})
    scene("combo", "ann", **of("SHOOT", "SHOOT", "SHOOT"))
    assert scene.forbids("shoot", "ann", **SHOT, bullets=19) == "tempo.combo-steps"
    scene("shoot", "ann", **SHOT, bullets=18)
    assert scene.forbids("shoot", "ann", **SHOT, bullets=12) == "tempo.combo"
    scene("shoot", "ann", **SHOT, bullets=11)
    assert scene("shoot", "ann", **SHOT).who("ann")["combo"] == []


def test_a_gun_whose_rounds_are_not_counted_can_finish_any_combo(tempo):
    scene = armed(tempo, SMG | {"capacity": None})
    scene("combo", "ann", **of(*["SHOOT"] * 10))
    assert scene("shoot", "ann", **SHOT, bullets=18).outcome["cost"] == 3
