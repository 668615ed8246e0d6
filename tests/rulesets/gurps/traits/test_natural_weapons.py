"""Claws, teeth, hooves and Strikers."""

import pytest

from tests.support.fights import Fight, skills
from tests.support.traits import having, to_hit

TAIL = {"id": "tail", "damage": "thr cr", "reach": "C,1", "natural": True}
BRAWLER = skills(Brawling=14)


def blow(ann, **action):
    """At ST 19, thrust is 2d-1. The dice show 8."""
    fight = Fight(ann | {"st": 19, "dx": 14}, {"hp": 100})
    rolls = {"attack": 10, "damage": [4, 4]}
    return fight("strike", rolls, {"defense": "NONE"}, **action).outcome["injury"]


@pytest.mark.parametrize(
    ("traits", "action", "injury"),
    [
        (["BLUNT_CLAWS"], {"unarmed": "PUNCH"}, 8),
        (["SHARP_CLAWS"], {"unarmed": "PUNCH"}, 9),
        (["TALONS"], {"unarmed": "KICK", "stab": True}, 14),
        (["LONG_TALONS"], {"unarmed": "PUNCH"}, 12),
        (["HOOVES", "HORIZONTAL"], {"unarmed": "KICK"}, 9),
        (["HORIZONTAL", "QUADRUPED"], {"unarmed": "KICK"}, 5),
        (["SHARP_CLAWS"], {"unarmed": "BITE"}, 6),
        (["SHARP_TEETH"], {"unarmed": "BITE"}, 9),
        (["SHARP_BEAK"], {"unarmed": "BITE"}, 9),
        (["FANGS", "WEAK_BITE"], {"unarmed": "BITE"}, 4),
    ],
)
def test_a_typed_creature_has_its_claws_and_teeth(traits, action, injury):
    assert blow(having(*traits, weapons=[]), **action) == injury


def test_a_sheets_own_attack_has_them_already():
    bite = TAIL | {"id": "bite", "skill": 14, "damage": "2d cr"}
    assert blow(having("FANGS", "WEAK_BITE", "STRIKER", weapons=[bite])) == 8


def test_only_talons_stab():
    assert Fight().forbids("strike", unarmed="PUNCH", stab=True) == "gurps.unarmed"


@pytest.mark.parametrize("armor", [[], [{"dr": 1, "natural": True, "locations": ["FOOT"]}]])
def test_hooves_have_dr_1_once(armor):
    fight = Fight(None, having("HOOVES", armor=armor))
    assert fight("damage", damage="3 cr", location="FOOT").who("bob")["currentHp"] == 8


@pytest.mark.parametrize(
    ("tail", "more", "parry"),
    [
        ({"striker": {}}, BRAWLER, 10),
        ({}, having("STRIKER", **BRAWLER), 10),
        ({"striker": {}}, {"dx": 12}, 9),
        ({"parry": 0, "skill": 14}, {}, 7),
    ],
)
def test_a_striker_parries_a_sword_as_a_weapon(tail, more, parry):
    assert Fight(having(), more | {"weapons": [TAIL | tail]}).defenses()["PARRY"] == parry


@pytest.mark.parametrize(
    "tail", [{"striker": {}, "parry": "No"}, {"striker": {"limitedArc": "REAR"}}]
)
def test_some_strikers_cannot_parry(tail):
    ruling = Fight(having(), {"weapons": [TAIL | tail]}).defenses()
    assert ruling["PARRY"] == 8 - 3  # Only the bare hands are left.


def test_a_strikers_damage_and_limits():
    def with_a(**striker):
        return {"weapons": [TAIL | {"striker": striker}]}

    assert (blow(with_a()), blow(with_a(weak=True))) == (9, 7)
    assert to_hit(with_a(clumsy=2) | BRAWLER) == 12
    assert Fight(with_a(limitedArc="FRONT")).forbids("strike", toward="LEFT") == "gurps.striker"


def test_a_striker_must_be_part_of_the_body(gurps):
    ann = {"id": "ann", "weapons": [TAIL | {"natural": False, "striker": {}}]}
    refusal = gurps.refusal("check", {"skill": 10}, [ann])
    assert refusal["field"] == "combatants[0].weapons[0].striker"
