"""Extra effort in attacks, steps and defenses."""

import pytest

from tableref.rulesets.gurps.chase.examples import foot_chase
from tests.support.effects import by_brute_force
from tests.support.encounters import RestSeat, refused
from tests.support.fights import MISS, SHIELD, SWORD, Fight, traits
from tests.support.properties import odds_table
from tests.support.referees import Library, request

gurps = Library("gurps")

ARMED = {"weapons": [SWORD]}
AXE = {"id": "axe", "skill": 14, "damage": "sw+2 cut", "reach": 1, "parry": "0U"}
HIT = {"attack": 10}
RAGING = {"effects": [{"id": "rage"}], **ARMED}


def prompt(fight, answers=None, **action):
    body = fight._request("strike", action, HIT, answers)
    options = gurps("strike", **body, prompts="ASK")["prompt"]["options"]
    return {option["id"]: option["score"] for option in options}


@pytest.mark.parametrize(("ann", "score"), [({}, 12), (traits("TRAINED_BY_A_MASTER"), 14)])
def test_flurry_of_blows_halves_the_penalty_of_each_blow_that_is_paid_for(ann, score):
    fight = Fight({"weapons": [{**SWORD, "skill": 15}], **ann}).start()
    first = fight("strike", MISS, rapidStrike=True, flurryOfBlows=True)
    second = fight("strike", MISS, flurryOfBlows=True)
    assert [one.roll("attack")["score"] for one in (first, second)] == [score, score]
    assert fight["ann"]["currentFp"] == 8


@pytest.mark.parametrize(("damage", "dice", "basic"), [("1d+2 cr", [1], 5), ("3d cr", [1] * 3, 6)])
def test_mighty_blows_add_two_or_one_a_die(damage, dice, basic):
    fight = Fight({"weapons": [{**SWORD, "damage": damage}]}, {"hp": 20})
    ruling = fight("strike", {**HIT, "damage": dice}, unaware=True, mightyBlows=True)
    assert (ruling.outcome["wound"]["basicDamage"], fight["ann"]["currentFp"]) == (basic, 9)


@pytest.mark.parametrize(
    ("ann", "kind", "action", "rule"),
    [
        (ARMED, "strike", {"flurryOfBlows": True}, "flurry-of-blows"),
        (ARMED, "strike", {"mightyBlows": True, "maneuver": "AOA_STRONG"}, "mighty-blows"),
        (RAGING, "strike", {"mightyBlows": True}, "mighty-blows"),
        (
            {"weapons": [{**SWORD, "damage": "8d burn"}]},
            "strike",
            {"mightyBlows": True},
            "mighty-blows",
        ),
        (ARMED, "strike-weapon", {"mightyBlows": True}, "mighty-blows"),
        (traits("NOT_SUBJECT_TO_FATIGUE"), "strike", {"mightyBlows": True}, "mighty-blows"),
        ({"fp": 0}, "move", {"giantStep": True, "forward": 2}, "giant-step"),
        ({}, "move", {"giantStep": True, "forward": 2, "maneuver": "MOVE"}, "giant-step"),
        ({}, "move", {"giantStep": True, "forward": 3}, "movement"),
        (
            ARMED,
            "strike",
            {"mightyBlows": True, "flurryOfBlows": True, "rapidStrike": True},
            "one-extra-effort",
        ),
    ],
)
def test_an_option_that_is_not_open_is_refused(ann, kind, action, rule):
    assert Fight(ann, ARMED).forbids(kind, **action) == f"gurps.{rule}"


def test_a_berserker_can_make_a_flurry_in_an_all_out_attack():
    ruling = Fight(RAGING)("strike", MISS, rapidStrike=True, flurryOfBlows=True)
    assert ruling.roll("attack")["score"] == 14 + 4 - 3


def test_a_giant_step_is_paid_once_and_is_the_turns_offensive_option():
    fight = Fight(ARMED).start()
    assert fight("move", forward=1, giantStep=True).outcome["movementLeft"] == 1
    assert fight.forbids("strike", mightyBlows=True) == "gurps.one-extra-effort"
    fight("strike", MISS)
    fight("move", forward=1, giantStep=True)
    assert fight["ann"]["currentFp"] == 9
    fight.next_round()
    fight("strike", MISS, mightyBlows=True)
    assert fight["ann"]["currentFp"] == 8


def test_one_heroic_charge_serves_every_attack_of_the_maneuver():
    fight = Fight({**ARMED, **traits("EXTRA_ATTACK")}).start()
    fight("strike", MISS, maneuver="MOVE_AND_ATTACK", heroicCharge=True)
    assert fight("strike", MISS, heroicCharge=True).roll("attack")["score"] == 14
    assert fight["ann"]["currentFp"] == 9


@pytest.mark.parametrize(
    ("action", "part"), [({}, "right arm"), ({"unarmed": "KICK"}, "right leg")]
)
def test_a_critical_miss_with_extra_effort_hurts_the_limb_through_armor(action, part):
    fight = Fight({**ARMED, "armor": [{"dr": 9}]})
    ruling = fight("strike", {"attack": 18, "critical-miss": 13}, mightyBlows=True, **action)
    assert fight["ann"]["currentHp"] == 9
    assert any(part in step["text"] for step in ruling["steps"])


def test_whoever_pays_their_last_fp_collapses_before_the_roll():
    fight = Fight({**ARMED, "currentFp": -9}, {"currentFp": -9})
    ruling = fight("strike", {"exertion": 8}, mightyBlows=True)
    assert (ruling.roll_keys, fight["ann"]["currentHp"]) == (["exertion.ann"], 9)
    fight = Fight(ARMED, {"currentFp": -9})
    ruling = fight("strike", {**HIT, "damage": [1]}, {"defense": "FEVERISH_DODGE"})
    assert (ruling.outcome["landed"], ruling.outcome["defense"]) == (True, None)


@pytest.mark.parametrize(("setting", "left"), [(False, 9), (True, 8)])
def test_a_setting_says_whether_the_unfit_pay_double(setting, left):
    fight = Fight({**ARMED, **traits("UNFIT")})
    fight.rules["settings"] = {"fitnessChangesExtraEffort": setting}
    fight("strike", MISS, mightyBlows=True)
    assert fight["ann"]["currentFp"] == left


def test_feverish_defense_is_one_option_that_asks_which():
    fight = Fight(ARMED, {"weapons": [SWORD, SHIELD]})
    plain = fight.defenses()
    assert list(prompt(fight)) == [*plain, "FEVERISH", "NONE"]
    feverish = prompt(fight, {"defense": "FEVERISH"})
    assert feverish == {f"FEVERISH_{id}": score + 2 for id, score in plain.items()}


@pytest.mark.parametrize(
    ("bob", "answer", "taken", "score", "left"),
    [
        ({}, None, "PARRY", 10, 10),
        ({}, "FEVERISH", "FEVERISH_PARRY", 12, 9),
        ({}, "FEVERISH_RETREATING_DODGE", "FEVERISH_RETREATING_DODGE", 13, 9),
        ({"maneuver": "ALL_OUT_DEFENSE_DODGE"}, "FEVERISH_DODGE", "FEVERISH_DODGE", 12, 9),
    ],
)
def test_feverish_defense_is_taken_only_by_an_answer(bob, answer, taken, score, left):
    fight = Fight(ARMED, {**ARMED, **bob})
    ruling = fight("strike", {**HIT, "defense": 8}, answer and {"defense": answer})
    assert (ruling.outcome["defense"], ruling.roll("defense.bob")["score"]) == (taken, score)
    assert fight["bob"]["currentFp"] == left


@pytest.mark.parametrize(
    ("bob", "rule"),
    [
        ({"fp": 0}, "feverish-defense"),
        ({"maneuver": "COMMITTED_ATTACK_STRONG"}, "committed-attack"),
        ({"maneuver": "ALL_OUT_ATTACK_STRONG"}, "all-out-attack"),
    ],
)
@pytest.mark.parametrize("answer", ["FEVERISH", "FEVERISH_DODGE"])
def test_who_cannot_defend_feverishly(bob, rule, answer):
    assert Fight(ARMED, bob).forbids("strike", HIT, {"defense": answer}) == f"gurps.{rule}"


def test_a_fumbled_feverish_dodge_hurts_a_leg():
    fight = Fight(ARMED, {"armor": [{"dr": 20}]})
    ruling = fight("strike", {**HIT, "defense": 18, "damage": [1]}, {"defense": "FEVERISH_DODGE"})
    assert fight["bob"]["currentHp"] == 9
    assert any("right leg" in step["text"] for step in ruling["steps"])


@pytest.mark.parametrize(("weapon", "maneuver"), [(AXE, "ATTACK"), (SWORD, "MOVE_AND_ATTACK")])
def test_rapid_recovery_lets_the_weapon_that_attacked_parry(weapon, maneuver):
    fight = Fight({"weapons": [weapon]}, {**ARMED, **traits("EXTRA_ATTACK")}).start()
    fight("strike", MISS, maneuver=maneuver)
    fight("end-turn")
    offered = prompt(fight, actor="bob")
    assert offered["RAPID_RECOVERY_PARRY"] == 10
    assert ("RAPID_RECOVERY_RETREATING_PARRY" in offered) == (maneuver == "ATTACK")
    fight("strike", {**HIT, "defense": 9}, {"defense": "RAPID_RECOVERY_PARRY"}, actor="bob")
    offered = prompt(fight, actor="bob")
    assert 10 - 4 in [score for id, score in offered.items() if id.startswith("PARRY")]
    assert "FEVERISH" not in offered
    assert fight["ann"]["currentFp"] == 9


def test_rapid_recovery_is_refused_where_it_would_add_nothing():
    answer = {"defense": "RAPID_RECOVERY_PARRY"}
    assert Fight(ARMED, ARMED).forbids("strike", HIT, answer) == "gurps.rapid-recovery"


def test_both_sides_of_a_chase_can_use_extra_effort():
    cast = foot_chase({}, {"maneuver": "MOVE"}, "CLOSE")["combatants"]
    blow = {"actor": "cop", "target": "thief", "unarmed": "PUNCH", "heroicCharge": True}
    rolls = {**HIT, "defense": 8}
    plain = gurps("chase-strike", blow, cast, rolls)
    ruling = gurps("chase-strike", blow, cast, rolls, {"defense": "FEVERISH_DODGE"})
    assert ruling.roll("defense.thief")["score"] == plain.roll("defense.thief")["score"] + 2
    assert [who["currentFp"] for who in ruling.combatants] == [9, 9]


@pytest.mark.parametrize("left", [10, 0, -9])
def test_odds_agree_with_every_throw(left):
    cast = [{"id": "ann", **ARMED}, {"id": "bob", "currentFp": left}]
    scene = ({"actor": "ann", "target": "bob", "mightyBlows": True}, cast)
    answers = {"defense": "FEVERISH_DODGE"}
    found = odds_table("gurps", "strike", request(*scene, HIT, answers))
    thrown = {"defense": 3, "damage": 1}
    assert found == by_brute_force("gurps", "strike", *scene, HIT, thrown, answers=answers)


def test_players_spend_their_own_fp_in_an_encounter(client):
    gm = RestSeat.create(client, "gurps", [{"id": "ann", **ARMED}, {"id": "bob", **ARMED}])
    ann, bob = gm.seat("ann", mayGiveDice=True), gm.seat("bob")
    gm.act("start-combat", action={"first": "ann"})
    blow = {"actor": "ann", "target": "bob", "mightyBlows": True}
    dice = request(blow, None, {**HIT, "defense": 9})["dice"]["rolls"]
    with refused("FORBIDDEN"):
        ann.act("strike", action=blow, answers=[{"key": "defense", "option": "FEVERISH_DODGE"}])
    asked = ann.act("strike", action=blow, dice={"rolls": dice})["prompt"]
    asked = bob.answer(asked["key"], option="FEVERISH")["prompt"]
    assert bob.answer(asked["key"], option="FEVERISH_PARRY").outcome["landed"] is False
    ann.act("end-turn", action={"actor": "ann"})
    bob.act("move", action={"actor": "bob", "forward": 2, "giantStep": True})
    ann.act("check", action={"actor": "ann", "skill": "IQ", "spendFp": 3})
    gm.act("end-combat", action={"seconds": 30})
    assert [who["currentFp"] for who in gm.show()["combatants"]] == [5, 7]
