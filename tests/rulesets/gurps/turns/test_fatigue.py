"""Thresholds, fitness, and what battles, running and powers cost."""

from fractions import Fraction

import pytest

from tableref.rulesets.gurps.chase.examples import foot_chase
from tests.support.effects import by_brute_force
from tests.support.fights import MISS, SWORD, Fight, skills, traits
from tests.support.properties import odds_table
from tests.support.referees import Library, request

gurps = Library("gurps")


def fp(fight, *ids):
    return [fight[id]["currentFp"] for id in ids or ("ann", "bob")]


@pytest.mark.parametrize(("left", "expected"), [(4, (13, 5, 9)), (3, (7, 3, 5))])
def test_below_a_third_of_fp_st_move_and_dodge_are_halved(left, expected):
    sheet = {"fp": 12, "currentFp": left, "st": 13, "basicMove": 5, "basicSpeed": 6}
    fight = Fight(sheet, sheet)
    st = fight("check", actor="ann", skill="ST").roll("check")["score"]
    move = fight("choose-maneuver", maneuver="MOVE").outcome["move"]
    assert (st, move, fight.defenses()["DODGE"]) == expected


def test_halved_st_lowers_a_skill_that_is_based_on_it():
    lift = {"name": "Heave", "level": 15, "attribute": "ST"}
    fight = Fight({"st": 13, "currentFp": 1, "skills": [lift]})
    assert fight("check", actor="ann", skill="Heave").roll("check")["score"] == 9


@pytest.mark.parametrize(
    ("left", "spent", "expected"), [(2, 5, (-3, 7, False)), (-8, 6, (-10, 4, True))]
)
def test_fp_below_zero_cost_hp_and_stop_at_the_floor(left, spent, expected):
    fight = Fight({"currentFp": left})
    fight("check", {"knockdown": 5}, actor="ann", skill=12, spendFp=spent)
    ann = fight["ann"]
    assert (ann["currentFp"], ann["currentHp"], "UNCONSCIOUS" in ann["conditions"]) == expected


@pytest.mark.parametrize(
    ("ann", "rolls", "effects"),
    [
        ({}, {"exertion": 18, "withstand": 11}, ["heart-attack"]),
        ({}, {"exertion": 18, "withstand": 10}, []),
        (traits("FIT"), {"exertion": 18, "withstand": 11}, []),
        (traits("NO_VITALS"), {"exertion": 18}, []),
        ({}, {"exertion": 16}, []),
    ],
)
def test_a_critical_failure_to_go_on_risks_a_heart_attack(ann, rolls, effects):
    fight = Fight({"currentFp": 0, **ann})
    ruling = fight("move", rolls, forward=1)
    assert [effect["id"] for effect in fight["ann"]["effects"]] == effects
    assert len(ruling.roll_keys) == len(rolls)


def test_a_collapse_lasts_until_fp_are_positive():
    fight = Fight({"currentFp": 0})
    fight("move", {"exertion": 12}, forward=1)
    fight("pass-time", minutes=9)
    assert fight["ann"]["conditions"] == ["UNCONSCIOUS"]
    fight("pass-time", minutes=1)
    assert (fight["ann"]["conditions"], fp(fight, "ann")) == ([], [1])


def chase(kind, action, rolls, who="thief", left=0):
    cast = foot_chase({})["combatants"]
    cast = [one | {"currentFp": left} if one["id"] == who else one for one in cast]
    return gurps(kind, action, cast, rolls)


@pytest.mark.parametrize(
    ("kind", "action"), [("chase-maneuver", {"actor": "thief"}), ("chase-round", {})]
)
@pytest.mark.parametrize(("will", "ending"), [(10, None), (11, "QUARRY_DOWN")])
def test_a_runner_with_no_fp_rolls_will_each_round(kind, action, will, ending):
    even = {"chase.thief": 10, "chase.cop": 10} if kind == "chase-round" and not ending else {}
    assert chase(kind, action, {"exertion": will, **even}).outcome["ending"] == ending


def test_a_runners_attack_needs_no_second_will_roll():
    cast = chase("chase-maneuver", {"actor": "thief"}, {}, "cop").combatants
    charge = {"actor": "cop", "maneuver": "MOVE_AND_ATTACK"}
    cast = gurps("chase-maneuver", charge, cast, {"exertion": 9}).combatants
    ruling = gurps("chase-attack", {"actor": "cop", "target": "thief"}, cast, MISS)
    assert "exertion.cop" not in ruling.roll_keys


def test_a_tired_runner_is_slower_in_a_chase():
    # Move 3 is one row of the Speed/Range Table below Move 5.
    ruling = chase("chase-round", {}, {}, left=2)
    assert ruling.lines("chase.thief")["gurps.chase-top-speed"] == -1


@pytest.mark.parametrize(
    ("trait", "bonus", "rested"),
    [("FIT", 1, 7), ("VERY_FIT", 2, 7), ("UNFIT", -1, 3), ("VERY_UNFIT", -2, 1)],
)
def test_fitness_changes_ht_rolls_and_rest_but_no_skill(trait, bonus, rested):
    fight = Fight({"currentFp": 0, **traits(trait), **skills(Running=12)})
    scores = [
        fight("check", actor="ann", skill=s).roll("check")["score"] for s in ("HT", "Running")
    ]
    fight("pass-time", minutes=35)
    blow = fight("damage", {"knockdown": 5}, target="ann", damage="6 cr")
    assert (scores, fp(fight, "ann")) == ([10 + bonus, 12], [rested])
    assert blow.roll("knockdown.ann")["score"] == 10 + bonus


@pytest.mark.parametrize(("minutes", "left"), [(10, 7), (19, 7), (20, 8), (40, 10)])
def test_fp_spent_on_a_power_come_back_last_and_at_the_usual_rate(minutes, left):
    fight = Fight({"currentFp": 8, **traits("VERY_FIT")})
    fight("choose-maneuver", maneuver="CONCENTRATE", spendFp=3)
    assert fp(fight, "ann") == [5]
    fight("pass-time", minutes=minutes)
    assert fp(fight, "ann") == [left]
    assert (fight["ann"]["recuperation"] is None) == (left == 10)


def test_fp_can_be_spent_only_by_someone_who_has_them():
    assert Fight({"fp": 0}).forbids("check", actor="ann", skill=9, spendFp=1) == "gurps.spending-fp"
    assert gurps.refusal("check", {"skill": 9, "spendFp": 1})["field"] == "action.actor"


@pytest.mark.parametrize(("rounds", "left"), [(10, [10, 10, 10]), (14, [7, 9, 10])])
def test_a_long_battle_tires_those_who_attacked_or_defended(rounds, left):
    fight = Fight({"encumbrance": "MEDIUM", "weapons": [SWORD]}, {}, {"id": "cy"}).start()
    fight("strike", {"attack": 10, "defense": 7})
    for _ in range(rounds):
        fight.next_round()
    fight("end-combat")
    assert fp(fight, "ann", "bob", "cy") == left
    fight("end-combat")
    assert fp(fight, "ann", "bob", "cy") == left


@pytest.mark.parametrize(
    ("ann", "action", "left"),
    [
        ({}, {}, [7, 9]),
        ({}, {"fighters": ["bob"]}, [10, 9]),
        ({}, {"hotDay": True, "overdressed": ["ann"]}, [5, 8]),
        ({}, {"overdressed": ["ann"]}, [7, 9]),
        (traits("VERY_FIT"), {}, [8, 9]),
        (traits("UNFIT"), {}, [4, 9]),
        (traits("NOT_SUBJECT_TO_FATIGUE"), {}, [10, 9]),
    ],
)
def test_a_battle_with_no_turn_order_is_charged_by_its_seconds(ann, action, left):
    fight = Fight({"encumbrance": "MEDIUM", **ann})
    fight("end-combat", seconds=14, **action)
    assert fp(fight) == left


def test_a_battle_with_no_turn_order_needs_its_length_and_real_fighters():
    cast = [{"id": "ann"}]
    assert gurps.refusal("end-combat", {"hotDay": True}, cast)["field"] == "action.seconds"
    wrong = gurps.refusal("end-combat", {"seconds": 20, "fighters": ["anne"]}, cast)
    assert wrong["field"] == "action.fighters[0]"


@pytest.mark.parametrize(("roll", "left"), [(12, 10), (13, 9)])
def test_fifteen_seconds_of_sprint_bring_a_roll_of_running(roll, left):
    fight = Fight(skills(Running=12))
    fight("move", forward=5)
    for _ in range(15):
        assert not fight("move", forward=6).roll_keys
    assert fight("end-turn", {"running": roll}, actor="ann").roll("running.ann")["score"] == 12
    assert fp(fight, "ann") == [left]
    assert not fight("move", forward=6).roll_keys
    assert fight["ann"]["turn"]["sprinted"] == 0


@pytest.mark.parametrize(("pace", "seconds"), [("PACED", 120), ("SPRINT", 44)])
def test_running_out_of_a_fight_rolls_by_itself(pace, seconds):
    action = {"running": pace, "seconds": seconds}
    ruling = gurps("pass-time", action, [{"id": "ann"}], {"running.ann": 11, "running.ann.2": 10})
    assert (len(ruling.roll_keys), ruling.who("ann")["currentFp"]) == (2, 9)


@pytest.mark.parametrize(
    ("result", "left"), [(9, (7, 10)), (14, (7, 10)), (3, (8, 10)), (18, (7, 9))]
)
def test_extra_effort_outside_combat(result, left):
    fight = Fight({"will": 12, "currentFp": 8})
    feat = {"percent": 20, "motivated": True}
    ruling = fight("check", {"check": result}, actor="ann", skill="Will", extraEffort=feat)
    assert ruling.roll("check")["score"] == 12 - 4 - 2 + 5
    assert (fight["ann"]["currentFp"], fight["ann"]["currentHp"]) == left


def test_extra_effort_outside_combat_is_a_will_roll():
    action = {"actor": "ann", "skill": "ST", "extraEffort": {"percent": 5}}
    assert gurps.refusal("check", action, [{"id": "ann"}])["field"] == "action.skill"


def test_odds_count_the_will_roll_in_a_chase():
    cop, thief = foot_chase({})["combatants"]
    scene = ({"actor": "thief"}, [cop, thief | {"currentFp": 0}])
    found = odds_table("gurps", "chase-maneuver", request(*scene))
    assert found == by_brute_force("gurps", "chase-maneuver", *scene, {}, {"exertion": 3})
    assert list(found.values()) == [Fraction(1, 2)] * 2


def test_healing_fp_ends_a_collapse():
    fight = Fight({"currentFp": 0})
    fight("move", {"exertion": 12}, forward=1)
    fight("heal", target="ann", fp=1)
    assert fight["ann"]["conditions"] == []
