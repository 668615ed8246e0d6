"""Dodge, parry and block."""

import pytest

from tests.rulesets.gurps.scenes.defenders import ARMED, KNIGHT, state_of
from tests.support.fights import MISS, SHIELD, SWORD, Fight, skills, traits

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
    assert state_of(fight[who])[0] == {state}


def test_a_fumbled_block_unreadies_the_shield():
    fight = Fight(ARMED, {"weapons": [SHIELD]})
    fight("strike", {"attack": 10, "defense": 18, "damage": [1]}, {"defense": "BLOCK"})
    assert state_of(fight["bob"])[0] == {"UNREADY"}
