"""Blows, feints, slams, sweeps and grappling."""

from fractions import Fraction

import pytest

from tests.support.fights import MISS, SWORD, Fight, skills, traits
from tests.support.referees import chance

ARMED = {"weapons": [SWORD]}
HELD = {"heldBy": [{"by": "ann"}]}
HIT = {"attack": 9, "defense": 12}


@pytest.mark.parametrize(
    ("ann", "action", "score"),
    [
        ({}, {"maneuver": "aoa_determined"}, 18),
        ({}, {"maneuver": "COMMITTED_ATTACK_DETERMINED", "twoSteps": True}, 14),
        ({}, {"maneuver": "move_and_attack"}, 9),
        ({}, {"deceptive": 2}, 10),
        ({}, {"telegraphic": True, "location": "NECK"}, 13),
        ({}, {"rapidStrike": True}, 8),
        (traits("WEAPON_MASTER"), {"rapidStrike": True}, 11),
        ({}, {"wildSwing": True, "darkness": 7}, 7),
        ({"posture": "KNEELING"}, {}, 12),
        ({"weapons": [{**SWORD, "hand": "LEFT"}]}, {}, 10),
        ({"weapons": [{**SWORD, "hand": "LEFT"}], **traits("AMBIDEXTERITY")}, {}, 14),
        ({"weapons": [{**SWORD, "st": 12}]}, {}, 12),
        ({"heldBy": [{"by": "bob", "location": "RIGHT_ARM"}]}, {}, 10),
        (skills(Karate=15), {"unarmed": "KICK"}, 13),
    ],
)
def test_attack_modifiers(ann, action, score):
    assert Fight({**ARMED, **ann})("strike", **action).roll("attack")["score"] == score


@pytest.mark.parametrize(
    ("ann", "action", "rule"),
    [
        ({}, {"deceptive": 3}, "gurps.deceptive-attack"),
        ({}, {"deceptive": 1, "telegraphic": True}, "gurps.telegraphic-attack"),
        ({}, {"distance": 2}, "gurps.reach"),
        ({}, {"distance": 0}, "gurps.reach"),
        ({"posture": "CRAWLING"}, {}, "gurps.reach"),
        ({}, {"rapidStrike": True, "maneuver": "move_and_attack"}, "gurps.rapid-strike"),
        ({"crippled": ["RIGHT_ARM"]}, {"weapon": "sword"}, "gurps.crippled-limb"),
        ({"crippled": ["LEFT_LEG"]}, {"unarmed": "KICK"}, "gurps.crippled-limb"),
        ({}, {"maneuver": "ALL_OUT_ATTACK_FEINT"}, "gurps.all-out-attack"),
    ],
)
def test_illegal_blows(ann, action, rule):
    assert Fight({**ARMED, **ann}).forbids("strike", **action) == rule


@pytest.mark.parametrize(
    ("ann", "action", "basic"),
    [
        (ARMED, {}, 5),
        (ARMED, {"maneuver": "aoa_strong"}, 7),
        (ARMED, {"maneuver": "COMMITTED_ATTACK_STRONG"}, 6),
        (ARMED, {"maneuver": "DEFENSIVE_ATTACK"}, 3),
        ({"st": 30, "weapons": [{**SWORD, "st": 4}]}, {}, 7),
        ({}, {}, 1),
        (skills(Brawling=12), {}, 2),
        (skills(Boxing=12), {}, 3),
        (skills(Karate=11), {"unarmed": "KICK", "boots": True}, 5),
    ],
)
def test_damage_when_the_die_shows_four(ann, action, basic):
    ruling = Fight(ann)("strike", {**HIT, "damage": [4]}, **action)
    assert ruling.outcome["wound"]["basicDamage"] == basic


def test_a_blow_carries_its_follow_up(gurps):
    torch = {**SWORD, "damage": "1d cut", "followUp": "2 burn"}
    fight = Fight({"weapons": [torch]}, {"armor": [{"dr": 3}]}, referee=gurps)
    assert fight("strike", {**HIT, "damage": [5]}).outcome["injury"] == 5


def test_a_telegraphed_critical_goes_by_the_unaided_skill():
    ruling = Fight(ARMED)("strike", {"attack": 6}, telegraphic=True)
    assert (ruling.outcome["attack"], ruling.lines("defense.bob")) == (
        "SUCCESS",
        {"gurps.telegraphic-attack": 2},
    )


def test_odds_of_landing_are_criticals_plus_undodged_hits(gurps):
    odds = gurps.odds(
        "strike", {"actor": "ann", "target": "bob"}, [{"id": "ann", **ARMED}, {"id": "bob"}]
    )
    assert chance(odds["landed"]) == Fraction(4, 216) + Fraction(192, 216) * Fraction(160, 216)


@pytest.mark.parametrize(
    ("ours", "theirs", "penalty"), [(15, 16, 0), (10, 16, 4), (10, 9, 3), (12, 6, 0)]
)
def test_a_feint_lasts_through_the_next_turn(ours, theirs, penalty):
    fight = Fight(ARMED).start()
    assert fight("feint", {"feint": ours, "opposition": theirs}).outcome["penalty"] == penalty
    fight.next_round()
    assert fight.defenses()["DODGE"] == 8 - penalty
    fight.next_round()
    assert fight.defenses()["DODGE"] == 8


def test_a_kick_that_misses_may_fall_and_a_heavy_weapon_goes_unready():
    fight = Fight({"weapons": [{**SWORD, "st": "10‡"}]})
    fight("strike", MISS)
    fight("strike", {"attack": 12, "balance": 11}, unarmed="KICK")
    assert (fight["ann"]["posture"], fight["ann"]["weapons"][0]["readiness"]) == (
        "LYING",
        "UNREADY",
    )


@pytest.mark.parametrize(
    ("dealt", "taken", "balance", "falls"),
    [
        (4, 2, 3, (True, False)),
        (3, 3, 10, (False, False)),
        (3, 3, 11, (True, False)),
        (2, 4, 3, (False, True)),
    ],
)
def test_a_slam_bowls_over_whoever_deals_less(dealt, taken, balance, falls):
    rolls = {**HIT, "damage": [dealt], "counter-damage": [taken], "balance": balance}
    ruling = Fight()("slam", rolls, velocity=10, maneuver="move_and_attack")
    assert (ruling.outcome["targetFalls"], ruling.outcome["actorFalls"]) == falls
    assert [who["currentHp"] for who in ruling.combatants] == [10 - taken, 10 - dealt]


@pytest.mark.parametrize(
    ("row", "effect", "injury"),
    [(5, "DOUBLE_DAMAGE", 4), (6, "MAXIMUM_DAMAGE", 6), (10, "NORMAL", 2)],
)
def test_a_critical_slam_rolls_on_the_table(row, effect, injury):
    rolls = {"attack": 3, "critical": row, "damage": [2], "counter-damage": [1]}
    ruling = Fight()("slam", rolls, velocity=10, maneuver="move_and_attack")
    wound = ruling.outcome["wound"]
    assert (wound["critical"], wound["injury"]) == (effect, injury)
    assert ruling.outcome["ownWound"]["critical"] is None


def test_sweep_defaults_from_brawling_and_a_strong_one_adds_two_st():
    rolls = {**HIT, "check": 10, "opposition": 10}
    ruling = Fight(skills(Brawling=14))("sweep", rolls, maneuver="aoa_strong")
    assert (ruling.roll("attack")["score"], ruling.roll("check")["score"]) == (11, 12)
    assert ruling.who("bob")["posture"] == "LYING"
    assert Fight(skills(Brawling=14), off="house.sweep").forbids("sweep") == "house.sweep"
    judoka = Fight(skills(Judo=14), off="house.sweep")
    assert judoka("sweep", rolls, maneuver="aoa_strong").roll("check")["score"] == 11


def test_a_grapple_halves_the_location_and_holds_the_foe_in_place():
    fight = Fight(skills(Judo=14), ARMED)
    assert fight("grapple", HIT, location="NECK").roll("attack")["score"] == 11
    assert fight.forbids("move", actor="bob", forward=1) == "gurps.grappled"
    assert "RETREATING_DODGE" not in fight.defenses(unarmed="KICK")
    fight("let-go", target="bob")
    assert fight["bob"]["heldBy"] == []


@pytest.mark.parametrize(
    ("kind", "posture", "off"),
    [
        ("takedown", "CROUCHING", "house.takedown-postures"),
        ("takedown", "KNEELING", "house.takedown-postures"),
        ("pin", "KNEELING", "house.pin-postures"),
        ("pin", "SITTING", "house.pin-postures"),
    ],
)
def test_the_house_allows_more_postures(kind, posture, off):
    bob = {**HELD, "posture": posture}
    assert Fight({}, bob)(kind, {"check": 9, "opposition": 12}).outcome["winner"] == "ACTOR"
    assert Fight({}, bob, off=off).forbids(kind) == off


def test_no_takedown_of_a_lying_foe_or_pin_of_a_standing_one():
    assert Fight({}, {**HELD, "posture": "LYING"}).forbids("takedown") == "gurps.takedown"
    assert Fight({}, HELD).forbids("pin") == "gurps.pin"
    assert Fight().forbids("takedown") == "gurps.grapple"


def test_the_loser_of_a_takedown_falls_and_lets_go():
    fight = Fight({}, HELD)
    fight("takedown", {"check": 12, "opposition": 9})
    assert (fight["ann"]["posture"], fight["bob"]["heldBy"]) == ("LYING", [])


@pytest.mark.parametrize(
    ("st", "off", "scores"),
    [
        ((12, 9), None, (13, 10)),
        ((30, 20), None, (20, 10)),
        ((36, 24), None, (15, 10)),
        ((12, 9), "house.pin-normalized", (12, 9)),
        ((36, 24), "house.pin-normalized", (15, 10)),
    ],
)
def test_a_pin_brings_the_scores_to_ten(st, off, scores):
    fight = Fight({"st": st[0]}, {**HELD, "st": st[1], "posture": "LYING"}, off=off)
    ruling = fight("pin", {"check": 9, "opposition": 14})
    assert tuple(roll["score"] for roll in ruling["rolls"]) == scores
    assert fight.forbids("strike", actor="bob") == "gurps.pinned"


@pytest.mark.parametrize(
    ("hands", "pinned", "score"),
    [(1, False, 10), (2, False, 15), (1, True, 15), (2, True, 20), (4, False, 19)],
)
def test_breaking_free(hands, pinned, score):
    fight = Fight({"heldBy": [{"by": "bob", "hands": hands, "pinned": pinned}]})
    assert fight("break-free", {"check": 12, "opposition": 9}).roll("opposition")["score"] == score
    if pinned:
        assert fight.forbids("break-free") == "gurps.break-free"


def test_a_foe_a_meter_away_is_within_reach_one():
    assert Fight({"weapons": [SWORD]})("strike", {"attack": 10}, distance="1 m").outcome["hit"]


@pytest.mark.parametrize(("block", "score"), [("+0", 9), ("-1", 8), ("No", None)])
def test_a_block_is_taken_as_a_sheet_writes_it(block, score):
    cloak = {"id": "cloak", "skill": 12, "block": block}
    assert Fight({"weapons": [SWORD]}, {"weapons": [cloak]}).defenses().get("BLOCK") == score
