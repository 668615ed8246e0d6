"""Blows and feints."""

from fractions import Fraction

import pytest

from tests.support.fights import MISS, SWORD, Fight, skills, traits
from tests.support.referees import chance

ARMED = {"weapons": [SWORD]}
KNIFE = {**SWORD, "reach": "C"}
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
        ({"heldBy": [{"by": "bob", "location": "RIGHT_ARM"}], "weapons": [KNIFE]}, {}, 10),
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


def test_a_foe_a_meter_away_is_within_reach_one():
    assert Fight({"weapons": [SWORD]})("strike", {"attack": 10}, distance="1 m").outcome["hit"]


@pytest.mark.parametrize(("block", "score"), [("+0", 9), ("-1", 8), ("No", None)])
def test_a_block_is_taken_as_a_sheet_writes_it(block, score):
    cloak = {"id": "cloak", "skill": 12, "block": block}
    assert Fight({"weapons": [SWORD]}, {"weapons": [cloak]}).defenses().get("BLOCK") == score
