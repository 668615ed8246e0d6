"""Rulings under a table's own rows. Each expected value is read from the rows by hand."""

from fractions import Fraction

import pytest

from tableref.rulesets.gurps.ranged.examples import KNIFE, RIFLE
from tableref.rulesets.gurps.ruleset import GURPS
from tests.support.effects import by_brute_force
from tests.support.own_rows import own, served
from tests.support.properties import odds_table
from tests.support.referees import Library, chance, request

gurps_library = Library("gurps")

SWORD = {"id": "sword", "skill": 14, "damage": "sw+1 cut", "reach": "1", "parry": 0}
ANN = {"id": "ann", "name": "Ann", "weapons": [RIFLE, KNIFE, SWORD]}
BOB = {"id": "bob", "name": "Bob"}
GENTLE = own("speed-range", [[10, 0], [20, -1]])
BURSTS = own("rapid-fire", [[1, 2, 0], [3, 5, 2]])
# 3 to 7 is critical at any skill, and 15 up is a critical failure.
SWINGY = own("success-roll", [[skill, 7, min(skill, 14), 15] for skill in range(3, 19)])


def shot(rules, rolls=None, bob=BOB, ann=ANN, **action):
    action = {"actor": "ann", "target": "bob", "weapon": "rifle", "distance": 15, **action}
    return gurps_library("shoot", action, [ann, bob], rolls, rules=rules)


def blow(rules, rolls=None, bob=BOB, ann=ANN, **action):
    action = {"actor": "ann", "target": "bob", "weapon": "sword", **action}
    return gurps_library("strike", action, [ann, bob], rolls, rules=rules)


def check(rules, skill, rolled):
    return gurps_library("check", {"skill": skill}, rolls={"check": rolled}, rules=rules)


def test_a_range_line_from_own_rows_is_the_gms(gurps):
    action = {"actor": "ann", "target": "bob", "weapon": "rifle", "distance": 15}
    attack = gurps("shoot", action, [ANN, BOB], rules=GENTLE).roll("attack")
    lines = [(line["rule"], line["origin"], line["value"]) for line in attack["modifiers"]]
    assert (lines, attack["score"]) == ([("my.rows", "GM", -1)], 13)


def test_speed_adds_to_range_and_a_throw_follows_too():
    assert shot(GENTLE, targetSpeed=10).lines("attack") == {"my.rows": -2}
    action = {"actor": "ann", "target": "bob", "weapon": "knife", "distance": 7}
    thrown = gurps_library("throw", action, [ANN, BOB], rules=GENTLE)
    assert thrown.lines("attack") == {"my.rows": 0}


def test_a_nearsighted_shooter_doubles_the_distance_on_own_rows():
    ann = ANN | {"traits": [{"name": "BAD_SIGHT_NEARSIGHTED"}]}
    assert shot(GENTLE, ann=ann).roll("attack")["score"] == 14 - 2


def test_vision_follows():
    action = {"actor": "ann", "skill": "Vision", "sight": {"distance": 20}}
    assert gurps_library("check", action, [ANN], rules=GENTLE).lines("check") == {"my.rows": -1}


def test_rapid_fire_and_the_house_rule_that_hears_it_follow():
    assert shot(BURSTS, shots=3).lines("attack")["my.rows"] == 2
    assert shot(BURSTS, shots=12).lines("attack")["my.rows"] == 4
    heard = gurps_library("hear", {"actor": "bob", "gunfire": {"shots": 4}}, [BOB], rules=BURSTS)
    assert heard.lines(heard.roll_keys[0])["my.rows"] == 2


@pytest.mark.parametrize("attack", [shot, blow])
def test_only_a_location_that_changed_cites_own_rows(attack):
    rules = own("hit-locations", [["SKULL", 3, 4, -4, -10, 2], ["FACE", 5, 5, 0, -10, 0]])
    assert attack(rules, location="SKULL").lines("attack")["my.rows"] == -4
    assert attack(rules, location="FACE").lines("attack")["my.rows"] == 0
    assert attack(rules, location="NECK").lines("attack")["gurps.hit-location"] == -5


def test_chinks_the_shield_arm_and_the_easier_side_follow():
    rows = [["TORSO", 9, 10, 0, -6, 0], ["LEFT_ARM", 12, 12, -1, -10, 0]]
    rules, shielded = own("hit-locations", rows), BOB | {"weapons": [{"id": "shield", "db": 2}]}
    assert shot(rules, chinks=True).lines("attack")["my.rows"] == -6
    assert shot(rules, location="ARM").lines("attack")["my.rows"] == -1
    assert shot(rules, bob=shielded, location="LEFT_ARM").lines("attack")["my.rows"] == -3


def test_a_bodys_own_figure_wins_and_its_usual_ones_follow():
    rows = [["SKULL", 3, 4, -4, -10, 2], ["RIGHT_LEG", 6, 7, -1, -10, 0]]
    body = [
        {"id": "TORSO", "kind": "TORSO"},
        {"id": "SKULL", "kind": "SKULL", "toHit": -6},
        {"id": "FORELEG", "kind": "LEG", "toHit": -2},
    ]
    rules, beast = own("hit-locations", rows), BOB | {"body": body}
    assert shot(rules, bob=beast, location="SKULL").lines("attack")["gurps.hit-location"] == -6
    assert shot(rules, bob=beast, location="FORELEG").lines("attack")["my.rows"] == -1


def test_a_random_location_follows_with_its_odds():
    rules = own("hit-locations", [["SKULL", 3, 5, -7, -10, 2], ["FACE", None, None, -5, -10, 0]])
    action = {"target": "bob", "damage": "4 cr", "location": "RANDOM"}
    ruling = gurps_library("damage", action, [BOB], {"location": 5}, rules=rules)
    assert (ruling.outcome["injury"], "my.rows" in ruling.step_rules) == (8, True)
    odds = gurps_library.odds("damage", action, [BOB], rules=rules)["injury"]["values"]
    assert {row["value"]: chance(row) for row in odds}[8] == Fraction(1 + 3 + 6, 216)


def wounding(**changes):
    """All the served rows, with cells changed as `ROW={column: figure}`."""
    columns = [column.id for column in GURPS.tables["wounding"].columns]
    rows = [dict(zip(columns, row, strict=True)) for row in served("gurps", "wounding")]
    return own("wounding", [list((row | changes.get(row["id"], {})).values()) for row in rows])


@pytest.mark.parametrize(
    ("rules", "body", "damage", "location", "injury", "cited"),
    [
        (wounding(TORSO={"cutting": 2}), "LIVING", "6 cut", "TORSO", 12, True),
        (wounding(TORSO={"cutting": 2}), "LIVING", "6 cut", "FACE", 9, False),
        (wounding(TORSO={"cutting": 2}), "UNLIVING", "6 cut", "TORSO", 9, False),
        (wounding(TORSO={"cutting": 3}), "UNLIVING", "6 cut", "NECK", 12, False),
        (own("wounding", [["TORSO", *[2] * 11]]), "UNLIVING", "6 cut", "TORSO", 12, True),
        (own("wounding", [["TORSO", *[2] * 11]]), "UNLIVING", "6 pi", "TORSO", 2, False),
        (wounding(UNLIVING={"piercing": "2/3"}), "UNLIVING", "6 pi", "FACE", 4, True),
        (wounding(UNLIVING={"burning": 0.3333}), "UNLIVING", "6 burn", "FACE", 2, True),
        (wounding(SKULL={"toxic": 2}), "LIVING", "6 tox", "SKULL", 12, True),
        (wounding(TORSO={"toxic": 2}), "LIVING", "6 tox", "SKULL", 6, False),
        (wounding(VITALS={"tightBeam": 3}), "LIVING", "6 tbb", "VITALS", 18, True),
        (wounding(), "HOMOGENOUS", "6 pi+", "TORSO", 2, False),
    ],
)
def test_wounding(rules, body, damage, location, injury, cited):
    action = {"target": "bob", "damage": damage, "location": location}
    bob = BOB | {"hp": 50, "injuryTolerance": body}
    ruling = gurps_library("damage", action, [bob], rules=rules)
    assert (ruling.outcome["injury"], "my.rows" in ruling.step_rules) == (injury, cited)


@pytest.mark.parametrize(
    ("skill", "rolled", "result", "cited"),
    [
        (12, 7, "CRITICAL_SUCCESS", True),
        (3, 7, "CRITICAL_SUCCESS", True),
        (12, 8, "SUCCESS", False),
        (12, 14, "FAILURE", False),
        (3, 14, "FAILURE", True),
        (25, 15, "CRITICAL_FAILURE", True),
    ],
)
def test_critical_ranges(skill, rolled, result, cited):
    ruling = check(SWINGY, skill, rolled)
    assert (ruling.roll("check")["result"], "my.rows" in ruling.step_rules) == (result, cited)


def test_a_skill_with_no_row_keeps_the_books_and_one_above_18_takes_the_row_below():
    rules = own("success-roll", [[16, 7, 16, 18], [20, 8, 16, 19]])
    throws = {
        (17, 7): "SUCCESS",
        (19, 7): "SUCCESS",
        (30, 8): "CRITICAL_SUCCESS",
        (20, 18): "FAILURE",
    }
    assert {throw: check(rules, *throw).roll("check")["result"] for throw in throws} == throws


@pytest.mark.parametrize("attack", [shot, blow])
def test_an_own_critical_hit_allows_no_defense(attack):
    ruling = attack(SWINGY, {"attack": 7})
    assert ruling.roll("attack")["result"] == "CRITICAL_SUCCESS"
    assert "my.rows" in ruling.step_rules
    assert not [key for key in ruling.roll_keys if key.startswith("defense")]


@pytest.mark.parametrize("distance", [2, 70])
def test_an_own_critical_failure_holds_for_a_shot_however_wide(distance):
    ruling = shot(SWINGY, {"attack": 15}, distance=distance)
    assert ruling.roll("attack")["result"] == "CRITICAL_FAILURE"


def test_a_critical_failure_by_one_does_not_stray_to_the_torso():
    ann = ANN | {"weapons": [RIFLE | {"skill": 17}]}
    assert not shot(SWINGY, {"attack": 15}, ann=ann, distance=2, location="VITALS").outcome["hit"]


def test_a_telegraphic_attack_is_critical_by_the_row_without_its_bonus():
    ruling = blow(own("success-roll", [[14, 6, 14, 17]]), {"attack": 6}, telegraphic=True)
    assert ruling.roll("attack")["result"] == "CRITICAL_SUCCESS"
    assert "my.rows" in ruling.step_rules


@pytest.mark.parametrize(
    ("kind", "action"),
    [
        ("shoot", {"weapon": "gun", "distance": 3, "shots": 3, "location": "VITALS"}),
        ("strike", {"weapon": "club", "telegraphic": True, "location": "GROIN"}),
    ],
)
def test_odds_under_own_criticals_are_those_of_every_throw(kind, action):
    weapons = [RIFLE | {"id": "gun", "damage": "2 pi"}, SWORD | {"id": "club", "damage": "2 cr"}]
    action, both = {"actor": "ann", "target": "bob", **action}, [ANN | {"weapons": weapons}, BOB]
    given, thrown = {"critical": 3}, {"attack": 3, "defense": 3}
    forced = by_brute_force("gurps", kind, action, both, given, thrown, rules=SWINGY)
    assert odds_table("gurps", kind, request(action, both, given, rules=SWINGY)) == forced


def test_postures_change_attack_defense_and_movement():
    rules, low = own("postures", [["KNEELING", -1, -3, 1]]), {"posture": "KNEELING"}
    ruling = blow(rules, {"attack": 10}, ann=ANN | low, bob=BOB | low)
    assert [ruling.lines(key)["my.rows"] for key in ruling.roll_keys[:2]] == [-1, -3]
    moved = gurps_library("move", {"actor": "ann", "forward": 2}, [ANN | low], rules=rules)
    assert (moved.who("ann")["turn"]["moved"], "my.rows" in moved.step_rules) == (2 * 2, True)


def test_damage_by_st():
    rules = own("damage-by-st", [[10, "1d-2", "2d"]])
    ruling = blow(rules, {"attack": 10, "defense": 16})
    assert (len(ruling.roll("damage")["faces"]), ruling.step_rules.count("my.rows")) == (2, 1)
    assert "my.rows" not in blow(rules, {"attack": 10}, ann=ANN | {"st": 11}).step_rules


def test_reactions():
    rules = own("reaction", [[None, 7, "BAD", 0], [8, None, "GOOD", 2]])
    action = {"situation": "POTENTIAL_COMBAT"}
    ruling = gurps_library("reaction", action, rolls={"reaction": 8}, rules=rules)
    assert (ruling.outcome["reaction"], ruling.outcome["requestBonus"]) == ("GOOD", 2)
    assert "my.rows" in ruling.step_rules


def test_a_missile_spell_follows():
    mage = {
        "id": "ann",
        "traits": [{"name": "MAGERY", "level": 1}],
        "skills": [{"name": "Innate Attack (Projectile)", "level": 14}],
        "spells": [{"id": "fireball", "skill": 15}],
    }
    action = {"actor": "ann", "spell": "fireball", "target": "bob", "distance": 15, "energy": 1}
    ruling = gurps_library("cast", action, [mage, BOB], {"cast": 9}, rules=GENTLE)
    assert ruling.lines("attack") == {"my.rows": -1}
