"""Kicking a grenade away."""

import pytest

from tests.rulesets.gurps.scenes.shooters import gurps, off
from tests.support.referees import chance


def kick(rolls, rules=None, ann=None, **action):
    ann = {"id": "ann", "st": 14, "skills": [{"name": "Kicking", "level": 12}], **(ann or {})}
    return {
        "action": {"actor": "ann", **action},
        "combatants": [ann],
        "rolls": rolls,
        "rules": rules,
    }


@pytest.mark.parametrize(("action", "yards"), [({}, 3), ({"hp": 5}, 2)])
def test_a_kicked_grenade_flies_by_knockback(action, yards):
    ruling = gurps("kick-grenade", **kick({"attack": 9, "damage": [6]}, **action))
    assert (ruling.roll("attack")["score"], ruling.outcome["yards"]) == (9, yards)


def test_a_missed_kick_may_end_in_a_fall():
    assert (
        gurps("kick-grenade", **kick({"attack": 10, "balance": 13})).who("ann")["posture"]
        == "LYING"
    )
    assert chance(gurps.odds("kick-grenade", **kick({}))["hit"]) * 216 == 81


@pytest.mark.parametrize(
    ("given", "score"),
    [
        ({"rapidStrike": True}, 3),
        ({"rapidStrike": True, "ann": {"traits": [{"name": "TRAINED_BY_A_MASTER"}]}}, 6),
        ({"maneuver": "ALL_OUT_ATTACK_DETERMINED"}, 13),
        ({"telegraphic": False}, 5),
        ({"ann": {"posture": "KNEELING"}}, 7),
        ({"ann": {"tornMuscles": ["RIGHT_LEG"], "currentHp": 9}}, 6),
    ],
)
def test_a_grenade_is_kicked_on_the_terms_of_any_melee_attack(given, score):
    assert gurps("kick-grenade", **kick({}, **given)).roll("attack")["score"] == score


def test_a_strong_kick_in_boots_sends_a_grenade_farther():
    given = kick({"attack": 9, "damage": [5]}, maneuver="ALL_OUT_ATTACK_STRONG", boots=True)
    assert gurps("kick-grenade", **given).outcome["yards"] == (5 + 2 + 1) // 2


def test_a_crippled_leg_kicks_no_grenade():
    given = kick({}, ann={"crippled": ["LEFT_LEG"]})
    assert gurps.forbidding_rule("kick-grenade", **given) == "gurps.crippled-limb"


def test_without_the_house_rule_no_grenade_is_kicked():
    given = kick({}, off("house.kick-grenade"))
    assert gurps.forbidding_rule("kick-grenade", **given) == "house.kick-grenade"
