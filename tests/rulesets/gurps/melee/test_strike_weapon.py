"""Knocking a weapon away, and breaking it."""

import pytest

from tests.support.effects import by_brute_force
from tests.support.fights import PISTOL, SHIELD, SWORD, Fight
from tests.support.properties import odds_table
from tests.support.referees import request

BROADSWORD = {**SWORD, "skill": 15}
RIFLE = {**PISTOL, "st": "9†", "bulk": -6, "rcl": 2}
LANDS = {"attack": 7, "defense": 15}


def duel(ours=BROADSWORD, theirs=SWORD, **options):
    return Fight({"weapons": [ours]}, {"weapons": [theirs]}, **options)


@pytest.mark.parametrize(
    ("ours", "theirs", "action", "score"),
    [
        (BROADSWORD, SWORD, {}, 9),
        (BROADSWORD, SWORD, {"toBreak": True}, 11),
        ({**BROADSWORD, "parry": "0F"}, SWORD, {}, 11),
        (BROADSWORD, {**SWORD, "reach": "C,1"}, {}, 8),
        (BROADSWORD, {**SWORD, "reach": "1,2"}, {}, 10),
        (BROADSWORD, PISTOL, {}, 8),
        (BROADSWORD, {**RIFLE, "bulk": -4}, {}, 9),
        (BROADSWORD, RIFLE, {}, 10),
    ],
)
def test_the_roll_to_hit(ours, theirs, action, score):
    ruling = duel(ours, theirs)("strike-weapon", {"attack": 14}, **action)
    assert ruling.roll("attack")["score"] == score


def test_the_foe_dodges_or_parries_with_that_weapon_and_has_no_db():
    options = Fight({"weapons": [BROADSWORD]}, {"weapons": [SWORD, SHIELD]}).defenses(
        "strike-weapon"
    )
    assert (options["DODGE"], options["PARRY"], "BLOCK" in options) == (8, 10, False)


@pytest.mark.parametrize(
    ("check", "opposition", "fate", "ours", "theirs"),
    [
        (10, 10, "KNOCKED_AWAY", "READY", "DROPPED"),
        (11, 10, "UNREADY", "READY", "UNREADY"),
        (13, 10, "UNREADY", "READY", "UNREADY"),
        (14, 10, "UNHARMED", "READY", "READY"),
        (18, None, "ATTACKER_DISARMED", "DROPPED", "READY"),
    ],
)
def test_the_contest(gurps, check, opposition, fate, ours, theirs):
    fight = duel(referee=gurps)
    rolls = {**LANDS, "check": check} | ({"opposition": opposition} if opposition else {})
    assert fight("strike-weapon", rolls).outcome["fate"] == fate
    assert [fight[id]["weapons"][0]["readiness"] for id in ("ann", "bob")] == [ours, theirs]


def test_each_side_takes_the_better_of_dx_and_st_and_its_bonus():
    sai = {**BROADSWORD, "skillName": "Jitte/Sai"}
    fight = Fight({"st": 13, "weapons": [sai]}, {"st": 9, "weapons": [{**SWORD, "hand": "BOTH"}]})
    ruling = fight("strike-weapon", {**LANDS, "check": 10})
    assert (ruling.roll("check")["score"], ruling.roll("opposition")["score"]) == (20, 16)


def test_damage_to_a_weapon_adds_up_until_it_breaks():
    """A 1 lb wooden staff has DR 2 and 8 HP, and 6 cutting takes 6 of them."""
    fight = duel(theirs={**SWORD, "weight": 1, "skillName": "Staff"})
    blow = {**LANDS, "damage": [5]}
    assert fight("strike-weapon", blow, toBreak=True).outcome["fate"] == "DAMAGED"
    assert fight["bob"]["damagedWeapons"] == [{"weapon": "sword", "lostHp": 6}]
    assert fight("strike-weapon", blow, toBreak=True).outcome["fate"] == "BROKEN"
    assert (fight["bob"]["weapons"][0]["readiness"], fight["bob"]["currentHp"]) == ("BROKEN", 10)


@pytest.mark.parametrize(
    ("action", "fate"), [({}, "UNHARMED"), ({"weaponDr": 2, "weaponHp": 6}, "BROKEN")]
)
def test_a_steel_blade_has_dr_six_unless_the_caller_says_otherwise(action, fate):
    fight = duel(theirs={**SWORD, "skillName": "Broadsword"})
    ruling = fight("strike-weapon", {**LANDS, "damage": [5]}, toBreak=True, **action)
    assert ruling.outcome["fate"] == fate


def test_only_what_is_held_can_be_knocked_away():
    assert Fight().forbids("strike-weapon") == "gurps.ready-weapon"
    assert duel(theirs=SHIELD).forbids("strike-weapon") == "gurps.disarm"


def test_the_odds_of_a_disarm_are_those_of_every_throw():
    case = "gurps", "strike-weapon", {"actor": "ann", "target": "bob"}, duel().combatants, LANDS
    assert odds_table(*case[:2], request(*case[2:])) == by_brute_force(
        *case, {"check": 3, "opposition": 3}
    )
