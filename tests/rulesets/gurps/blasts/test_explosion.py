"""Explosions and their fragments."""

from fractions import Fraction

import pytest

from tests.rulesets.gurps.ranged.test_shoot import scene
from tests.support.referees import Library, distribution

gurps = Library("gurps")
DIVE = {"defense": "DIVE_FOR_COVER"}


def blast(damage, yards, bob=None, exposure=None, **action):
    targets = [{"target": "bob", "distance": yards, **(exposure or {})}]
    return {"damage": damage, "targets": targets, **action}, [{"id": "bob", **(bob or {})}]


def test_one_roll_falls_off_with_each_targets_distance():
    targets = [{"target": str(yards), "distance": yards} for yards in (0, 1, 2, 3, 12, 13)]
    everyone = [{"id": target["target"]} for target in targets]
    action = {"damage": "6d+9 cr ex", "targets": targets}
    victims = gurps("explode", action, everyone, {"blast": [3] * 6}).outcome["victims"]
    assert [victim["injury"] for victim in victims] == [27, 9, 4, 3, 0, 0]
    assert [len(victim["wounds"]) for victim in victims[-2:]] == [1, 0]


@pytest.mark.parametrize(("yards", "dr"), [(0, 2), (1, 10)])
def test_only_a_direct_hit_has_the_armor_divisor(yards, dr):
    ruling = gurps("explode", *blast("30(5) cr ex", yards, {"armor": [{"dr": 10}]}))
    assert ruling.outcome["victims"][0]["wounds"][0]["effectiveDr"] == dr


@pytest.mark.parametrize(
    ("torso", "off", "dr"), [(12, [], 6), (5, [], 3), (12, ["house.blast-dr"], 12)]
)
def test_dr_against_a_blast_is_averaged_with_the_weakest_part(torso, off, dr):
    bob = {"armor": [{"dr": torso, "locations": ["TORSO"]}]}
    ruling = gurps("explode", *blast("60 cr ex", 1, bob), rules={"off": off})
    assert ruling.outcome["victims"][0]["wounds"][0]["effectiveDr"] == dr


@pytest.mark.parametrize(
    ("damage", "off", "injury"),
    [
        ("22 cr ex", [], 4),
        ("22 cr ex", ["house.blast-blunt-trauma"], 2),
        ("22 cr", [], 2),
        ("20 cr ex", [], 0),
        ("30 cr ex", [], 10),
    ],
)
def test_a_blast_that_barely_penetrates_does_its_blunt_trauma(damage, off, injury):
    bob = {"id": "bob", "armor": [{"dr": 20}]}
    ruling = gurps("damage", {"target": "bob", "damage": damage}, [bob], rules={"off": off})
    assert ruling.outcome["injury"] == injury


@pytest.mark.parametrize(
    ("bob", "action", "score"),
    [
        ({}, {}, 13),
        ({"posture": "LYING", "sm": 1}, {}, 12),
        ({"posture": "LYING"}, {"airburst": True}, 13),
    ],
)
def test_fragments_attack_at_fifteen_with_one_more_hit_for_each_three(bob, action, score):
    ruling = gurps("explode", *blast("1d cr ex [2d]", 5, bob, **action), {"fragments": score - 6})
    assert ruling.roll("fragments.bob")["score"] == score
    assert [wound["woundingModifier"] > 1 for wound in ruling.outcome["victims"][0]["wounds"]] == [
        True
    ] * 3


@pytest.mark.parametrize(("yards", "hits"), [(0, 1), (10, 0), (11, 0)])
def test_fragments_always_hit_whoever_is_struck_and_reach_five_yards_a_die(yards, hits):
    ruling = gurps("explode", *blast("1d cr ex [2d]", yards), {"fragments": 16})
    assert ruling.outcome["victims"][0]["fragments"] == hits
    assert ("fragments.bob" in ruling.roll_keys) == (yards <= 10)


@pytest.mark.parametrize(
    ("dodge", "exposure", "injury"),
    [(11, {}, 4), (12, {}, 6), (11, {"coverInReach": {"dr": 5}}, 1)],
)
def test_a_dive_gains_a_step_or_cover_and_ends_prone_either_way(dodge, exposure, injury):
    ruling = gurps("explode", *blast("36 cr ex", 2, None, exposure), {"defense": dodge}, DIVE)
    assert (ruling.outcome["injury"], ruling.who("bob")["posture"]) == (injury, "LYING")


def test_odds_follow_the_one_roll_that_everyone_shares():
    targets = [{"target": "bob", "distance": 0}, {"target": "cid", "distance": 1}]
    odds = gurps.odds(
        "explode", {"damage": "1d cr ex", "targets": targets}, [{"id": "bob"}, {"id": "cid"}]
    )
    assert distribution(odds["injury"]) == dict.fromkeys((1, 2, 4, 5, 6, 8), Fraction(1, 6))


def test_an_explosive_round_also_hurts_those_near_its_target():
    near = [{"target": "cid", "distance": 2}]
    rolls = {
        "attack": 10,
        "damage.1": [3] * 4,
        "blast": [6] * 4,
        "fragments.bob": 16,
        "fragments.cid": 16,
    }
    given = scene({"damage": "4d cr ex [1d]"}, unaware=True, nearTarget=near, rolls=rolls)
    given["combatants"].append({"id": "cid"})
    bob, cid = gurps("shoot", **given).outcome["blast"]
    assert (bob["fragments"], cid["injury"]) == (1, 4)


def test_a_direct_hit_by_damage_brings_its_fragments():
    # Skill 15 less a roll of 12 is a margin of 3, and so two fragments, each 4 cutting.
    rolls = {"fragments": 12, "location": 9, "location.2": 9}
    action = {"target": "bob", "damage": "10 cr ex [4]"}
    ruling = gurps("damage", action, [{"id": "bob", "hp": 40}], rolls)
    assert [wound["injury"] for wound in ruling.outcome["fragments"]] == [6, 6]
    assert (ruling.outcome["injury"], ruling.who("bob")["currentHp"]) == (10, 18)
    assert "fragments 12 more" in ruling["summary"]


def test_a_swarm_takes_a_whole_blast():
    ruling = gurps("explode", *blast("27 cr ex", 1, {"injuryTolerance": "DIFFUSE"}))
    assert ruling.outcome["injury"] == 9


def test_fragments_cannot_hit_at_a_skill_under_three():
    given = blast("1d cr ex [2d]", 10, {"sm": -9})
    assert distribution(gurps.odds("explode", *given)["injury"]) == {0: 1}


def test_a_squads_mean_injury_is_the_sum_of_its_members():
    targets = [{"target": str(n), "distance": 2} for n in range(8)]
    squad = [{"id": target["target"]} for target in targets]
    odds = gurps.odds("explode", {"damage": "4d cr ex [2d]", "targets": targets}, squad)
    alone = gurps.odds("explode", *blast("4d cr ex [2d]", 2))
    assert odds["injury"]["mean"] == pytest.approx(8 * alone["injury"]["mean"])
