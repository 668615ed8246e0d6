"""Dual-Weapon Attack."""

import pytest

from tests.support.fights import DOUBLE, PISTOL, SHIELD, SWORD, Fight, traits

BLADE = {**SWORD, "skill": 16}
TWO = {"weapons": [BLADE, {**BLADE, "id": "other"}]}
GUNS = {"weapons": [PISTOL, {**PISTOL, "id": "other"}]}
LIMITS = "gurps.dual-weapon-limits"


def score(fight, kind="strike", **action):
    ruling = fight(kind, {"attack": 7}, {"defense": "NONE"}, **action)
    return ruling.roll("attack")["score"]


def both(fight, kind="strike", first="sword", **action):
    return score(fight, kind, weapon=first, dualWeapon=True, **action), score(
        fight, kind, weapon="other"
    )


def test_each_hand_is_at_minus_four_and_one_foe_parries_at_minus_one():
    fight = Fight(TWO, {"hp": 99, "weapons": [BLADE]}).start()
    assert fight.defenses(weapon="sword", dualWeapon=True)["PARRY"] == 10
    assert (
        fight("strike", {"attack": 13}, weapon="sword", dualWeapon=True).roll("attack")["score"]
        == 12
    )
    assert fight.defenses(weapon="other")["PARRY"] == 10
    assert score(fight, weapon="other") == 8
    assert fight.forbids("strike", weapon="sword") == "gurps.attacks-per-turn"


def test_two_foes_defend_as_usual_and_the_second_is_as_declared():
    fight = Fight(TWO, {"hp": 99}, {"id": "cid", "weapons": [BLADE]})
    first = {"weapon": "sword", "dualWeapon": True, "secondTarget": "cid"}
    assert fight.defenses(**first)["DODGE"] == 8
    score(fight, **first)
    assert fight.forbids("strike", weapon="other") == LIMITS
    assert fight.defenses(weapon="other", target="cid")["PARRY"] == 11


def test_ambidexterity_leaves_only_the_first_penalty():
    assert both(Fight(TWO | traits("AMBIDEXTERITY"), {"hp": 99})) == (12, 12)


@pytest.mark.parametrize(
    ("name", "level", "scores"),
    [
        ("Dual-Weapon Attack (Broadsword)", 15, (15, 11)),
        ("Dual-Weapon Attack (Broadsword)", 19, (16, 12)),
        ("Атака двумя оружиями", 14, (14, 10)),
        ("Dual-Weapon Attack (Knife)", 16, (12, 8)),
    ],
)
def test_the_technique_buys_off_the_penalty_for_its_own_skill(name, level, scores):
    known = [{"name": "Broadsword", "level": 16}, {"name": name, "level": level}]
    weapons = [weapon | {"skill": "Broadsword"} for weapon in TWO["weapons"]]
    assert both(Fight({"weapons": weapons, "skills": known}, {"hp": 99})) == scores


def test_two_pistols():
    fight = Fight(GUNS, {"hp": 99})
    assert fight.defenses("shoot", weapon="pistol", dualWeapon=True)["DODGE"] == 7
    assert both(fight, "shoot", "pistol") == (9, 5)


def test_two_fists():
    fight = Fight({"dx": 14}, {"hp": 99}).start()
    assert (score(fight, dualWeapon=True), score(fight)) == (10, 10)
    assert fight.forbids("strike") == "gurps.attacks-per-turn"


def test_it_replaces_one_attack_a_turn_and_bars_rapid_strike():
    fight = Fight(TWO, {"hp": 99}).start()
    assert fight.forbids("strike", weapon="sword", dualWeapon=True, rapidStrike=True) == LIMITS
    both(fight, maneuver=DOUBLE)
    assert fight.forbids("strike", weapon="sword", dualWeapon=True) == LIMITS
    assert fight.forbids("strike", weapon="sword", rapidStrike=True) == LIMITS
    assert score(fight, weapon="sword") == 16


def test_it_takes_two_different_hands():
    fight = Fight(TWO, {"hp": 99})
    score(fight, weapon="sword", dualWeapon=True)
    assert fight.forbids("strike", weapon="sword") == LIMITS
    assert fight.forbids("strike", unarmed="KICK") == LIMITS
    for ann in (
        {"weapons": [{**SWORD, "hand": "BOTH"}]},
        {"weapons": [SWORD, SHIELD]},
        {"weapons": [SWORD], "crippled": ["LEFT_ARM"]},
    ):
        assert Fight(ann).forbids("strike", dualWeapon=True) == LIMITS
    assert Fight(TWO).forbids("feint", weapon="sword", dualWeapon=True) == LIMITS


def test_the_second_weapon_takes_the_place_of_a_shield():
    fight = Fight({"weapons": [PISTOL, SHIELD, *TWO["weapons"]]}, {"hp": 99})
    assert both(fight, secondWeapon="other") == (12, 8)
    ready = [weapon["id"] for weapon in fight["ann"]["weapons"] if weapon["readiness"] == "READY"]
    assert ready == ["sword", "other"]
