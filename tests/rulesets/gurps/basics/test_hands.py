"""Counting hands."""

import pytest

from tests.support.fights import MISS, PISTOL, SHIELD, SWORD, Fight

BOW = {"id": "bow", "skill": 14, "damage": "thr+1 imp", "st": "10†"}
KNIFE = {"id": "knife", "skill": 14, "damage": "1d imp", "reach": "C,1"}
GREATSWORD = {**SWORD, "id": "greatsword", "skill": 16, "st": "10†"}
BOOTS = {**KNIFE, "id": "boots", "parry": "No", "skillName": "Brawling"}
ARMED = {"weapons": [SWORD]}


def places(who):
    return {w["id"]: w["readiness"] for w in who["weapons"] if w["readiness"] != "READY"}


def bobs_blow(fight):
    return {id: score for id, score in fight.defenses(actor="bob").items() if "RETR" not in id}


def test_an_archer_has_no_sword_or_shield_until_they_are_taken_up_again(gurps):
    fight = Fight({"weapons": [SWORD, SHIELD, BOW]}, ARMED, referee=gurps)
    assert bobs_blow(fight) == {"DODGE": 10, "PARRY": 12, "BLOCK": 11}
    ruling = fight("shoot", MISS)
    assert "weapon-stowed" in [event["kind"] for event in ruling["events"]]
    assert bobs_blow(fight) == {"DODGE": 8}
    assert fight.forbids("strike", weapon="sword") == "gurps.ready-weapon"
    fight("ready", weapon="sword")
    fight("strike", MISS)
    assert places(fight["ann"]) == {"shield": "STOWED", "bow": "UNREADY"}
    assert bobs_blow(fight) == {"DODGE": 8, "PARRY": 10}
    fight("ready", weapon="bow")
    assert bobs_blow(fight) == {"DODGE": 8}


@pytest.mark.parametrize(
    ("kind", "weapon", "others", "after"),
    [
        ("strike", SWORD, [SHIELD], {}),
        ("strike", SWORD, [PISTOL], {}),
        ("strike", SWORD, [KNIFE, SHIELD, BOW], {"knife": "STOWED", "bow": "STOWED"}),
        ("strike", SWORD, [KNIFE, PISTOL], {"pistol": "STOWED"}),
        ("strike", SWORD, [{**KNIFE, "hand": "RIGHT"}], {"knife": "STOWED"}),
        ("strike", SWORD, [BOW], {"bow": "UNREADY"}),
        ("strike", GREATSWORD, [SHIELD, BOOTS], {"shield": "STOWED"}),
        ("strike", BOOTS, [BOW], {}),
        ("aim", BOW, [SWORD, SHIELD], {"sword": "STOWED", "shield": "STOWED"}),
        ("shoot", {**BOW, "st": None, "skillName": "Лук"}, [SHIELD], {"shield": "STOWED"}),
    ],
)
def test_what_stays_in_hand(kind, weapon, others, after):
    fight = Fight({"weapons": [weapon, *others]})
    fight(kind, None if kind == "aim" else MISS, weapon=weapon["id"])
    assert places(fight["ann"]) == after


def test_four_arms_hold_a_bow_a_sword_and_a_shield():
    body = [{"id": "TORSO", "kind": "TORSO"}, *({"id": f"ARM_{n}", "kind": "ARM"} for n in "ABCD")]
    fight = Fight({"body": body, "weapons": [SWORD, SHIELD, BOW]})
    fight("shoot", MISS)
    assert places(fight["ann"]) == {}


def test_the_second_of_two_weapons_parries_as_the_off_hand():
    fight = Fight({"weapons": [{**SWORD, "parry": "0U"}, KNIFE]}, ARMED)
    fight("strike", MISS, weapon="sword")
    assert bobs_blow(fight)["PARRY"] == 10 - 2


def test_before_any_attack_a_two_handed_parry_does_without_the_shield():
    fight = Fight({"weapons": [GREATSWORD, SHIELD]}, ARMED)
    assert bobs_blow(fight) == {"DODGE": 10, "PARRY": 11, "BLOCK": 11}
    fight("strike", {"attack": 10, "defense": 9}, {"defense": "PARRY"}, actor="bob")
    assert places(fight["ann"]) == {}


def test_beside_a_shield_a_hand_and_a_half_sword_parries_in_one_hand():
    modes = [{**SWORD, "item": "blade"}, {**GREATSWORD, "skill": 20, "item": "blade"}]
    assert bobs_blow(Fight({"weapons": [*modes, SHIELD]}, ARMED))["PARRY"] == 10 + 2


def test_a_sheets_punch_needs_an_empty_hand_to_parry():
    punch = {**KNIFE, "id": "punch", "parry": 0, "natural": True, "unarmed": "PUNCH"}
    fight = Fight({"weapons": [punch, BOW, SWORD]}, ARMED)
    assert "PARRY:punch" in bobs_blow(fight)
    fight("shoot", MISS)
    assert bobs_blow(fight) == {"DODGE": 8}


def test_two_barrels_of_one_gun_take_one_hand():
    barrels = [
        {**PISTOL, "id": id, "item": id, "name": f"Revolver ({id})", "shots": shots}
        for id, shots in (("ball", 9), ("shot", 1))
    ]
    fight = Fight({"weapons": [*barrels, KNIFE]})
    fight("shoot", MISS, weapon="ball")
    assert places(fight["ann"]) == {}
    fight = Fight({"weapons": [*barrels, GREATSWORD]})
    fight("strike", MISS)
    assert places(fight["ann"]) == {"ball": "STOWED", "shot": "STOWED"}
