"""Dodge, parry and block, and the critical miss tables."""

import pytest

from tests.support.fights import MISS, PISTOL, SHIELD, SWORD, Fight, skills, traits

ARMED = {"weapons": [SWORD]}
KNIGHT = {"weapons": [SWORD, SHIELD]}
AXE = {"weapons": [{**SWORD, "parry": "0U"}, SHIELD]}


def test_asking_lists_the_legal_defenses_with_their_scores(gurps):
    fight = Fight(ARMED, {**KNIGHT, **traits("COMBAT_REFLEXES")}, referee=gurps)
    assert fight.defenses() == {
        "DODGE": 11,
        "RETREATING_DODGE": 14,
        "PARRY": 13,
        "RETREATING_PARRY": 14,
        "BLOCK": 12,
        "RETREATING_BLOCK": 13,
    }


@pytest.mark.parametrize(
    ("maneuver", "scores"),
    [
        ("aod_parry", {"DODGE": 10, "PARRY": 14, "BLOCK": 11}),
        ("DEFENSIVE_ATTACK", {"DODGE": 10, "PARRY": 13, "BLOCK": 11}),
        ("move_and_attack", {"DODGE": 10, "BLOCK": 11}),
        ("MOVE_AND_READY", {"DODGE": 10, "BLOCK": 11}),
        ("COMMITTED_READY", {"DODGE": 8, "PARRY": 10, "BLOCK": 9}),
    ],
)
def test_the_last_maneuver_shapes_the_defenses(maneuver, scores):
    found = Fight(ARMED, {**KNIGHT, "maneuver": maneuver}).defenses()
    assert {id: score for id, score in found.items() if "RETREAT" not in id} == scores
    assert ("RETREATING_DODGE" in found) == (maneuver in ("aod_parry", "DEFENSIVE_ATTACK"))


@pytest.mark.parametrize(
    ("bob", "attack", "defense", "rule"),
    [
        (KNIGHT, {"maneuver": "aoa_strong"}, "PARRY", "gurps.all-out-attack"),
        (KNIGHT, {"maneuver": "COMMITTED_ATTACK_STRONG"}, "PARRY", "gurps.committed-attack"),
        (
            KNIGHT,
            {"maneuver": "COMMITTED_ATTACK_STRONG", "unarmed": "KICK"},
            "DODGE",
            "gurps.committed-attack",
        ),
        (AXE, {}, "PARRY", "gurps.unbalanced-weapon"),
    ],
)
def test_an_attack_can_cost_a_defense(bob, attack, defense, rule):
    fight = Fight(ARMED, bob)
    fight("strike", {**MISS, "balance": 5}, actor="bob", **attack)
    assert fight.forbids("strike", {"attack": 10}, {"defense": defense}) == rule


@pytest.mark.parametrize(
    ("parry", "bob", "each"),
    [
        (0, {}, 4),
        ("0F", {}, 2),
        (0, traits("TRAINED_BY_A_MASTER"), 2),
        ("0F", traits("WEAPON_MASTER"), 1),
    ],
)
def test_further_parries_are_harder_until_the_next_turn(parry, bob, each):
    fight = Fight(
        {**ARMED, **traits("EXTRA_ATTACK")}, {"weapons": [{**SWORD, "parry": parry}], **bob}
    ).start()
    fight("strike", {"attack": 10, "defense": 9}, {"defense": "PARRY"})
    assert fight.defenses()["PARRY"] == 10 - each
    fight.next_round()
    assert fight.defenses()["PARRY"] == 10


def test_one_block_and_one_retreat_which_stays_good_against_that_foe():
    fight = Fight({**ARMED, **traits("EXTRA_ATTACK")}, KNIGHT).start()
    fight("strike", {"attack": 10, "defense": 9}, {"defense": "RETREATING_BLOCK"})
    assert fight.defenses() == {"DODGE": 13, "PARRY": 13}


@pytest.mark.parametrize(
    ("bob", "parry", "retreating"),
    [({}, 5, 6), (skills(Boxing=14), 7, 10), (skills(Brawling=14, Karate=12), 9, 12)],
)
def test_bare_hands_against_a_sword(bob, parry, retreating):
    found = Fight(ARMED, bob).defenses()
    assert (found["PARRY"], found["RETREATING_PARRY"]) == (parry, retreating)


def test_a_flail_is_hard_to_parry_and_block_and_a_crippled_arm_cannot_try():
    found = Fight({"weapons": [{**SWORD, "flail": True}]}, KNIGHT).defenses()
    assert (found["PARRY"], found["BLOCK"]) == (8, 9)
    assert set(Fight(ARMED, {**KNIGHT, "crippled": ["RIGHT_HAND", "LEFT_ARM"]}).defenses()) == {
        "DODGE",
        "RETREATING_DODGE",
    }


def test_all_out_defense_double_tries_another_way():
    fight = Fight(ARMED, {**KNIGHT, "maneuver": "aod_double"})
    outcome = fight("strike", {"attack": 10, "defense.bob.1": 14, "defense.bob.2": 9}).outcome
    assert (outcome["defense"], outcome["landed"]) == ("BLOCK", False)


@pytest.mark.parametrize(("off", "skill"), [(None, 12), ("house.acrobatics-encumbrance", 14)])
@pytest.mark.parametrize(("rolled", "dodge"), [(10, 8), (15, 4)])
def test_acrobatic_dodge_under_a_medium_load(off, skill, rolled, dodge):
    fight = Fight(
        ARMED, {**skills(Acrobatics=14), "encumbrance": "MEDIUM", "maneuver": "move"}, off=off
    )
    ruling = fight(
        "strike", {"attack": 10, "acrobatic-dodge": rolled}, {"defense": "ACROBATIC_DODGE"}
    )
    assert (ruling.roll("acrobatic-dodge.bob")["score"], ruling.roll("defense.bob")["score"]) == (
        skill,
        dodge,
    )


def test_acrobatic_dodge_needs_a_move_only_by_the_house_rule():
    off, acrobat = "house.acrobatic-dodge-moving", skills(Acrobatics=14)
    assert (
        Fight(ARMED, acrobat).forbids("strike", {"attack": 10}, {"defense": "ACROBATIC_DODGE"})
        == off
    )
    assert "ACROBATIC_DODGE" in Fight(ARMED, acrobat, off=off).defenses()


@pytest.mark.parametrize(("off", "score"), [(None, 9), ("house.shock-spoils-aim", 12)])
def test_shock_spoils_aim(off, score):
    fight = Fight({}, {"will": 12, "aim": {"target": "ann", "seconds": 1}}, off=off)
    assert fight("damage", damage="3 cr").roll("keep-aim.bob")["score"] == score


def _state(who):
    weapon = who["weapons"][0]["readiness"] if who["weapons"] else "READY"
    states = {
        weapon: weapon != "READY",
        "LYING": who["posture"] == "LYING",
        "OFF_BALANCE": who["guard"]["offBalance"],
        "GUARD_DOWN": who["guard"]["down"],
        "NUMB": who["numb"],
        "TORN": who["tornMuscles"],
        "OUT": "UNCONSCIOUS" in who["conditions"],
    }
    return {name for name, holds in states.items() if holds}, who["hp"] - who["currentHp"]


@pytest.mark.parametrize(
    ("weapon", "rolled", "states", "injury"),
    [
        (SWORD, 3, {"BROKEN"}, 0),
        ({**SWORD, "build": "STURDY"}, 3, {"DROPPED"}, 0),
        (SWORD, 5, set(), 7),
        (SWORD, 6, set(), 3),
        (SWORD, 7, {"OFF_BALANCE"}, 0),
        (SWORD, 8, {"UNREADY"}, 0),
        (SWORD, 10, {"DROPPED"}, 0),
        ({**SWORD, "build": "CHEAP"}, 10, {"BROKEN"}, 0),
        (SWORD, 14, {"DROPPED"}, 0),
        (SWORD, 15, {"NUMB", "DROPPED"}, 0),
        (SWORD, 16, {"LYING"}, 0),
        (PISTOL, 16, {"OFF_BALANCE"}, 0),
        (PISTOL, 5, {"DROPPED"}, 0),
        (None, 3, {"OUT", "LYING"}, 0),
        (None, 4, {"NUMB"}, 1),
        (None, 5, set(), 2),
        (None, 6, set(), 1),
        (None, 8, {"LYING"}, 0),
        (None, 10, {"OFF_BALANCE"}, 0),
        (None, 12, {"LYING"}, 0),
        (None, 13, {"GUARD_DOWN"}, 0),
        (None, 15, {"TORN"}, 1),
    ],
)
def test_a_critical_miss_takes_effect(weapon, rolled, states, injury):
    fight = Fight({"hp": 20, "weapons": [weapon] if weapon else []})
    rolls = {
        "attack": 18,
        "critical-miss.1": rolled,
        "critical-miss.2": 10,
        "mishap-damage": [4],
        "balance": 11,
    }
    fight("shoot" if weapon is PISTOL else "strike", rolls)
    assert _state(fight["ann"]) == (states, injury)


@pytest.mark.parametrize(
    ("defense", "rolled", "who", "state"),
    [
        ("DODGE", 18, "bob", "LYING"),
        ("PARRY", 18, "bob", "DROPPED"),
        ("DODGE", 3, "ann", "DROPPED"),
    ],
)
def test_critical_defenses(defense, rolled, who, state):
    fight = Fight(ARMED, ARMED)
    fight(
        "strike",
        {"attack": 10, "defense": rolled, "critical-miss": 10, "damage": [1]},
        {"defense": defense},
    )
    assert _state(fight[who])[0] == {state}


def test_a_fumbled_block_unreadies_the_shield():
    fight = Fight(ARMED, {"weapons": [SHIELD]})
    fight("strike", {"attack": 10, "defense": 18, "damage": [1]}, {"defense": "BLOCK"})
    assert _state(fight["bob"])[0] == {"UNREADY"}


def test_a_crippled_arm_drops_what_it_held():
    fight = Fight(ARMED, KNIGHT)
    fight(
        "strike",
        {"attack": 9, "damage": [6], "knockdown": 5},
        {"defense": "NONE"},
        location="RIGHT_ARM",
    )
    assert [weapon["readiness"] for weapon in fight["bob"]["weapons"]] == ["DROPPED", "READY"]


@pytest.mark.parametrize(
    ("table", "value", "result"),
    [
        ("melee-modifiers", "MOVE_AND_ATTACK", -4),
        ("defense-modifiers", "BARE_HANDS", -3),
        ("fast-draw", "LYING", -4),
        ("cascading-waits", "LATE", -2),
        ("postures", "KNEELING", {"name": "kneeling", "melee": -2, "defense": -2, "extraCost": 2}),
        ("encumbrance", "HEAVY", {"name": "Heavy", "basicLifts": 6, "move": 0.4, "dodge": -3}),
        ("posture-changes", "LYING-KNEELING", {"points": 5, "step": True}),
        ("unarmed-critical-miss", "15", "TORN_MUSCLE"),
    ],
)
def test_the_tables_show_what_the_rules_use(client, table, value, result):
    found = client.get(f"/v1/gurps/tables/{table}/lookup", params={"value": value})
    assert found.json()["result"] == result
