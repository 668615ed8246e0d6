"""Treating poison, a heart attack and those who will not wake."""

import pytest

from tests.rulesets.gurps.scenes.patients import OUT, bearing, effect_ids
from tests.support.effects import by_brute_force
from tests.support.fights import Fight, skills
from tests.support.properties import odds_table
from tests.support.referees import request

DOCTOR = skills(Physician=14)
MADE = {"treatment": 10}
CYCLIC = {"attackDamage": True, "cycles": 3, "interval": 3600}


def poisoned(poison, carrier="aff"):
    fight = Fight(DOCTOR, {"hp": 19})
    fight("damage", target="bob", damage=carrier, riders=[{"poison": poison}])
    return fight


@pytest.mark.parametrize(
    ("action", "rolled", "score"),
    [
        ({"treatment": "VOMITING"}, 10, 10),
        ({"treatment": "VOMITING"}, 15, 8),
        ({"treatment": "MEDICAL_CARE", "tl": 5}, 10, 11),
        ({"treatment": "MEDICAL_CARE", "tl": 0}, 10, 9),
        ({"treatment": "ANTIDOTE", "bonus": 4}, 10, 12),
    ],
)
def test_treatment_helps_to_resist_arsenic(action, rolled, score):
    fight = poisoned("ARSENIC")
    fight("first-aid", {"treatment": rolled}, **action)
    assert fight("pass-time", hours=1)["rolls"][0]["score"] == score


def test_each_treatment_helps_once():
    fight = poisoned("ARSENIC")
    fight("first-aid", MADE, treatment="VOMITING")
    assert fight.forbids("first-aid", treatment="VOMITING") == "gurps.poison-treatment"


def test_vomiting_is_no_use_against_a_bite():
    fight = poisoned("COBRA_VENOM", "1 imp")
    assert fight.forbids("first-aid", treatment="VOMITING") == "gurps.poison-treatment"


def test_a_heart_attack_can_be_ended_from_tl_7():
    fight = Fight(DOCTOR, bearing("heart-attack"))
    assert fight.forbids("first-aid", treatment="RESUSCITATION", tl=6) == "gurps.resuscitation"
    fight("first-aid", MADE, treatment="RESUSCITATION", tl=7)
    assert fight("pass-time", minutes=10).outcome["survived"]
    assert (fight["bob"]["currentHp"], effect_ids(fight["bob"])) == (0, [])


def test_care_gives_another_roll_to_wake():
    fight = Fight(DOCTOR, {**OUT, "currentHp": -15, "failedToWake": True})
    fight("first-aid", MADE, treatment="MEDICAL_CARE")
    assert fight("wake-up", {"waking": 10}, target="bob").outcome["awake"]


def test_care_gives_another_roll_to_wake_from_a_coma():
    fight = Fight(DOCTOR, bearing("coma"))
    assert fight.forbids("first-aid", treatment="MEDICAL_CARE") == "gurps.medical-care"
    assert not fight("pass-time", {"withstand.bob": 11}, hours=12).outcome["awake"]
    fight("first-aid", MADE, treatment="MEDICAL_CARE")
    assert fight("pass-time", {"withstand.bob": 10}, hours=12).outcome["awake"]


def test_a_cyclic_attacks_hp_heal_only_after_its_remedy():
    fight = Fight(DOCTOR)
    fight("damage", target="bob", damage="3 tox", riders=[CYCLIC])
    assert fight.forbids("first-aid") == "gurps.first-aid"
    fight("first-aid", treatment="ANTIDOTE", endsCycles=True)
    assert fight("first-aid", {**MADE, "hp-restored": [6]}).outcome["hp"] == 3


def test_odds_of_a_poisons_first_cycle_agree_with_brute_force():
    action, both = {"minutes": 1}, poisoned("COBRA_VENOM", "1 imp").combatants
    given = {"knockdown.bob": 9}
    thrown = {"withstand.bob": 3, "ailment.bob": 2}
    expected = by_brute_force("gurps", "pass-time", action, both, given, thrown)
    assert odds_table("gurps", "pass-time", request(action, both, given)) == expected
