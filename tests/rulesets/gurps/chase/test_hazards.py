"""Blows, falls, stun and help during a chase."""

import pytest

from tests.rulesets.gurps.chase.test_rounds import (
    BOOK,
    CAST,
    STUNT,
    declare,
    play_round,
    quick,
    ready_to_fire,
    start,
)
from tests.support.referees import Ruling

PUNCH = {"actor": "cop", "target": "thief", "unarmed": "PUNCH"}


def with_thief(before, **changes):
    cast = [{**who, **changes} if who["id"] == "thief" else who for who in before.combatants]
    return Ruling({"combatants": cast})


@pytest.mark.parametrize("kind", ["chase-strike", "strike"])
@pytest.mark.parametrize(("rules", "dodge"), [(None, 8 + 2), (BOOK, 8 - 2)])
def test_the_quarry_dodges_a_blow_from_behind_with_the_chases_modifiers(kind, rules, dodge):
    close = ready_to_fire(STUNT, band="CLOSE", rolls={"stunt": 8})
    rolls = {"attack": 6, "defense": 9}
    ruling = quick(kind, {**PUNCH, "facing": "REAR"}, close.combatants, rolls, rules=rules)
    assert 8 + sum(ruling.lines("defense.thief").values()) == dodge
    assert (ruling.outcome["defense"], ruling.outcome["landed"]) == ("DODGE", dodge < 9)


def test_a_fleeing_vehicle_dodges_a_blow_with_them_too():
    close = ready_to_fire(STUNT, band="CLOSE", rolls={"stunt": 8}, fleeing={"vehicle": "van"})
    ruling = quick("chase-strike", {**PUNCH, "target": "van"}, close.combatants, {"attack": 8})
    assert ruling.lines("defense.van")["house.chase-stunt-dodge"] == 2


def test_a_runners_blow_is_a_move_and_attack_and_their_one_attack(gurps):
    struck = gurps("chase-strike", PUNCH, ready_to_fire(band="CLOSE").combatants, {"attack": 9})
    assert (sum(struck.lines("attack").values()), struck.outcome["hit"]) == (-4, False)
    assert quick.forbidding_rule("chase-attack", {"actor": "cop"}, struck.combatants) == (
        "gurps.chase"
    )


@pytest.mark.parametrize(
    ("scene", "action", "rule"),
    [
        ({"band": "SHORT"}, {}, "gurps.chase-range"),
        ({"band": "CLOSE", "pursuer": None}, {}, "gurps.chase-maneuver"),
        ({"band": "CLOSE"}, {"maneuver": "ATTACK"}, "gurps.chase-maneuver"),
        ({"band": "CLOSE"}, {"target": "passerby"}, "gurps.chase"),
    ],
)
def test_a_blow_needs_close_range_an_attacking_maneuver_and_a_foe(scene, action, rule):
    cast = ready_to_fire(**scene).combatants
    assert quick.forbidding_rule("chase-strike", {**PUNCH, **action}, cast) == rule


@pytest.mark.parametrize(("st", "ending"), [(19, "QUARRY_DOWN"), (20, None)])
def test_a_grappled_runner_is_caught_unless_twice_as_strong(st, ending):
    held = with_thief(ready_to_fire(band="CLOSE"), heldBy=[{"by": "cop"}], st=st)
    assert play_round(quick, held).outcome["ending"] == ending


def test_a_runner_who_falls_loses_the_round_to_emergency_action_and_gets_up():
    ruling = play_round(quick, with_thief(ready_to_fire(), posture="LYING"))
    assert sum(ruling.lines("chase.thief").values()) == -5
    assert ruling.who("thief")["posture"] == "STANDING"


@pytest.mark.parametrize(("roll", "conditions"), [(10, []), (11, ["STUNNED"])])
def test_the_stunned_roll_ht_to_recover_when_the_round_ends(roll, conditions):
    stunned = with_thief(start(), conditions=["STUNNED"])
    ruling = play_round(quick, stunned, rolls={"recovery": roll})
    assert ruling.who("thief")["conditions"] == conditions


def test_a_complementary_skill_helps_that_rounds_chase_roll():
    move = {"complementary": [{"skill": "Area Knowledge", "level": 12}]}
    declared = declare(quick, start(), "thief", move, {"complementary": 10})
    first = play_round(quick, declared)
    assert first.lines("chase.thief")["gurps.complementary-skill"] == 1
    assert "gurps.complementary-skill" not in play_round(quick, first).lines("chase.thief")


@pytest.mark.parametrize(
    ("kind", "action", "key"),
    [
        ("detect-lies", {"target": "thief"}, "detection"),
        ("after-battle", {"victor": {"casualties": 5}, "loser": {"casualties": 30}}, "leadership"),
    ],
)
def test_a_failed_complementary_skill_hinders_other_rolls_too(kind, action, key):
    action = {"actor": "cop", "complementary": [{"skill": "Psychology", "level": 10}], **action}
    ruling = quick(kind, action, CAST, {"complementary": 11})
    assert ruling.lines(key)["gurps.complementary-skill"] == -1


def test_whoever_recovers_at_the_end_of_a_round_defends_in_full_in_the_next():
    ruling = play_round(quick, with_thief(start(), conditions=["STUNNED"]), rolls={"recovery": 9})
    assert (ruling.who("thief")["conditions"], ruling.who("thief")["guard"]["recovering"]) == (
        [],
        False,
    )


def test_a_fleeing_quarry_cannot_parry_a_gun_at_its_back():
    close, shot = ready_to_fire(band="CLOSE").combatants, {"actor": "cop", "distance": 0}
    rule = quick.forbidding_rule("chase-attack", shot, close, {"attack": 8}, {"defense": "PARRY"})
    assert rule == "gurps.chase"


def test_a_shot_in_a_chase_counts_hands_and_is_barred_to_the_held():
    bow = {"id": "bow", "skill": 16, "damage": "1d imp", "st": "10†"}
    ready = ready_to_fire({"maneuver": "MOVE_AND_ATTACK"})
    archer = with_thief(ready, weapons=[bow, {"id": "shield", "db": 1}])
    ruling = quick("chase-attack", {"actor": "thief"}, archer.combatants, {"attack": 16})
    assert [w["readiness"] for w in ruling.who("thief")["weapons"]] == ["READY", "STOWED"]
    held = with_thief(ready, st=30, heldBy=[{"by": "passerby"}]).combatants
    rule = quick.forbidding_rule("chase-attack", {"actor": "thief"}, held)
    assert rule == "gurps.grapple-maneuvers"


def test_an_untrained_driver_chases_at_the_default():
    begun = start(quarry={"vehicle": "van", "skill": "Driving"})
    assert play_round(quick, begun).roll("chase.thief")["score"] == 10 - 5 - 1
