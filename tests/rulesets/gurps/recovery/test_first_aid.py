"""Bandaging, First Aid, resuscitation and surgery."""

import pytest

from tests.rulesets.gurps.scenes.patients import DYING, OUT, bearing, each, effect_ids, trait
from tests.support.effects import by_brute_force
from tests.support.fights import Fight, skills
from tests.support.properties import odds_table
from tests.support.referees import request

MEDIC = skills(**{"First Aid": 12})
HELD_ON = each("death.bob", 10, 10)


def aid(die, rolled=10):
    return {"treatment": rolled, "hp-restored": [die]}


@pytest.mark.parametrize(
    ("tl", "die", "hp", "gained", "minutes"),
    [
        (3, 2, 10, 1, 30),
        (8, 4, 25, 8, 10),
        (1, 6, 10, 2, 30),
        (2, 6, 10, 3, 30),
        (4, 6, 10, 4, 30),
        (5, 6, 10, 4, 20),
        (7, 6, 10, 5, 20),
        (9, 6, 10, 7, 10),
    ],
)
def test_the_table_gives_hp_and_time(tl, die, hp, gained, minutes):
    outcome = Fight(MEDIC, {"hp": hp, "currentHp": 1})("first-aid", aid(die), tl=tl).outcome
    assert (outcome["hp"], outcome["seconds"]) == (gained, 60 * minutes)


@pytest.mark.parametrize(("rolled", "hp"), [(4, 6), (12, 2), (13, 1), (18, -2)])
def test_each_result(rolled, hp):
    assert Fight(MEDIC, {"currentHp": 3})("first-aid", aid(2, rolled)).outcome["hp"] == hp


@pytest.mark.parametrize(
    ("ann", "score"),
    [
        ({"iq": 12}, 8),
        (skills(Physician=13), 13),
        (skills(**{"Esoteric Medicine": 11}), 11),
        (skills(Veterinary=15), 11),
    ],
)
def test_defaults(ann, score):
    assert Fight(ann, {"currentHp": 3})("first-aid").roll("treatment")["score"] == score


def test_the_tables_hp_include_the_bandages():
    fight = Fight(MEDIC, {"currentHp": 2})
    bandaging = fight("first-aid", treatment="BANDAGE")
    assert (bandaging.roll_keys, bandaging.outcome["hp"]) == ([], 1)
    assert fight.forbids("first-aid", treatment="BANDAGE") == "gurps.one-treatment"
    fight("first-aid", aid(4))
    assert fight["bob"]["currentHp"] == 6


def test_wounds_are_treated_once_and_new_ones_heal_no_more_than_they_cost():
    fight = Fight(MEDIC, {"currentHp": 2})
    fight("first-aid", aid(3))
    assert fight.forbids("first-aid") == "gurps.one-treatment"
    fight("damage", target="bob", damage="2 cr")
    assert fight("first-aid", aid(6)).outcome["hp"] == 2


def test_a_failure_uses_up_the_treatment():
    fight = Fight(MEDIC, {"currentHp": 2})
    fight("first-aid", aid(3, 14))
    assert fight.forbids("first-aid") == "gurps.one-treatment"


@pytest.mark.parametrize(("takes_time", "fp"), [(True, [5, 8]), (False, [5, 5])])
def test_the_patient_rests_while_the_medic_works(takes_time, fp):
    fight = Fight({**MEDIC, "currentFp": 5}, {"currentHp": 2, "currentFp": 5})
    ruling = fight("first-aid", tl=3, takesTime=takes_time)
    assert [who["currentFp"] for who in ruling.combatants] == fp


@pytest.mark.parametrize(
    ("bob", "treatment", "rule"),
    [
        ({}, "FIRST_AID", "gurps.first-aid"),
        ({"currentHp": 2, "conditions": ["DEAD"]}, "FIRST_AID", "gurps.first-aid"),
        ({"currentHp": 2, **trait("UNHEALING_TOTAL")}, "FIRST_AID", "gurps.first-aid"),
        ({"currentHp": 2, "place": {"rank": 1}}, "BANDAGE", "gurps.passing-time"),
        ({"currentHp": 2}, "SURGERY", "gurps.surgery"),
        (OUT, "RESUSCITATION", "gurps.resuscitation"),
    ],
)
def test_what_cannot_be_treated(bob, treatment, rule):
    assert Fight(MEDIC, bob).forbids("first-aid", treatment=treatment) == rule


@pytest.mark.parametrize("more", [{}, trait("UNHEALING_TOTAL")])
def test_stopping_bleeding_takes_a_minute_a_try(more):
    fight = Fight(MEDIC, {"currentHp": 8, **bearing("bleeding"), **more})
    fight("first-aid", {"treatment": 13, "bleeding.bob": 10}, treatment="BANDAGE")
    assert effect_ids(fight["bob"]) == ["bleeding"]
    ruling = fight("first-aid", {"treatment": 12}, treatment="BANDAGE")
    assert (ruling.roll_keys, effect_ids(fight["bob"])) == (["treatment"], [])
    assert fight["bob"]["currentHp"] == (8 if more else 9)


@pytest.mark.parametrize(
    ("ann", "cpr", "score"),
    [(MEDIC, False, 8), (MEDIC, True, 10), (skills(Physician=12), False, 12)],
)
def test_resuscitating_the_drowned(ann, cpr, score):
    fight = Fight(ann, {**OUT, **bearing("not-breathing"), "currentFp": 0})
    ruling = fight("first-aid", {"treatment": 8}, treatment="RESUSCITATION", knowsCpr=cpr)
    assert (ruling.roll("treatment")["score"], effect_ids(fight["bob"])) == (score, [])
    assert fight("pass-time", minutes=20).outcome["awake"]


def test_resuscitation_comes_too_late_after_4_minutes():
    bob = {**OUT, **bearing("not-breathing"), "recuperation": {"airless": 200}}
    ruling = Fight(MEDIC, bob)("first-aid", treatment="RESUSCITATION")
    assert (ruling.outcome["succeeded"], ruling.roll_keys) == (False, [])


@pytest.mark.parametrize(("hp", "score"), [(-29, 14), (-30, 12), (-40, 10)])
def test_an_hour_of_surgery_ends_a_mortal_wound(hp, score):
    fight = Fight(skills(Surgery=14), {**DYING, "currentHp": hp})
    ruling = fight("first-aid", {**HELD_ON, "treatment": 10}, treatment="SURGERY")
    assert (ruling.roll("treatment")["score"], fight["bob"]["conditions"]) == (
        score,
        ["UNCONSCIOUS"],
    )


def test_each_repeat_of_surgery_is_at_2_less():
    fight = Fight(skills(Surgery=14), DYING)
    tries = [
        fight("first-aid", {**HELD_ON, "treatment": 15}, treatment="SURGERY") for _ in range(3)
    ]
    assert [ruling.roll("treatment")["score"] for ruling in tries] == [14, 12, 10]


def test_a_table_may_let_failed_surgery_kill():
    fight = Fight(skills(Surgery=14), DYING)
    fight.rules["settings"] = {"failedSurgeryKills": True}
    fight("first-aid", {**HELD_ON, "treatment": 15}, treatment="SURGERY")
    assert "DEAD" in fight["bob"]["conditions"]


def test_odds_agree_with_brute_force():
    action = {"actor": "ann", "target": "bob", "tl": 5}
    both = [{"id": "ann", **MEDIC}, {"id": "bob", "currentHp": 7}]
    thrown = {"treatment": 3, "hp-restored": 1}
    expected = by_brute_force("gurps", "first-aid", action, both, {}, thrown)
    assert odds_table("gurps", "first-aid", request(action, both)) == expected
