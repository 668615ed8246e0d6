"""The melee attack and its responses."""

from fractions import Fraction

import icepool
import pytest

from tests.support.referees import distribution


def duel(chris=None, guard=None, **action):
    envelope = {key: action.pop(key) for key in ("rolls", "answers", "prompts") if key in action}
    sword = [{"id": "sword", "damage": 5}]
    combatants = [
        {"id": "chris", "melee": 6, "ip": 12, "weapons": sword, **(chris or {})},
        {"id": "guard", "melee": 4, "ip": 10, **(guard or {})},
    ]
    action = {"actor": "chris", "target": "guard", **action}
    return {"action": action, "combatants": combatants, **envelope}


def test_the_response_is_asked_before_any_roll(tempo):
    paused = tempo("strike", **duel(prompts="ASK"))
    assert (paused["status"], paused["rolls"]) == ("AWAITING", [])
    assert [o["id"] for o in paused["prompt"]["options"]] == ["PARRY", "LEAN", "STEP_BACK", "NONE"]


@pytest.mark.parametrize(
    ("response", "score", "ip"),
    [("NONE", 6, 10), ("PARRY", 6, 7), ("LEAN", 5, 9), ("STEP_BACK", 4, 9)],
)
def test_what_each_response_does_and_costs(tempo, response, score, ip):
    ruling = tempo("strike", **duel(answers={"response": response}))
    assert ruling.roll("attack")["score"] == score
    assert (ruling.who("chris")["ip"], ruling.who("guard")["ip"]) == (6, ip)


@pytest.mark.parametrize(("parry", "landed"), [(12, False), (11, True)])
def test_a_parry_holds_on_a_tie(tempo, parry, landed):
    assert tempo("strike", **duel(rolls={"attack": 10, "parry": parry})).outcome["landed"] == landed


@pytest.mark.parametrize(
    ("ours", "theirs", "response"),
    [(12, 9, "PARRY"), (12, 8, "NONE"), (6, 10, "NONE"), (3, 2, "NONE"), (None, None, "PARRY")],
)
def test_auto_parries_within_the_gap_and_with_the_ip_in_hand(tempo, ours, theirs, response):
    assert tempo("strike", **duel({"ip": ours}, {"ip": theirs})).outcome["response"] == response


@pytest.mark.parametrize(
    ("zone", "score", "through", "wounds"),
    [("TORSO", 6, 5, 2), ("HEAD", 3, 8, 3), ("EYE", 0, 9, 3)],
)
def test_a_called_attack_multiplies_what_gets_through_armor(tempo, zone, score, through, wounds):
    ruling = tempo(
        "strike", **duel(guard={"ip": 1, "armor": [{"rating": 2}]}, zone=zone, rolls={"attack": 15})
    )
    assert ruling.roll("attack")["score"] == score
    assert (ruling.outcome["hits"][0]["through"], ruling.outcome["wounds"]) == (through, wounds)
    assert ruling.who("guard")["wounds"] == [{"zone": zone, "count": wounds}]


def test_both_tactics_count_but_only_between_that_pair(tempo):
    def score(against):
        chris = {"tactic": {"approach": "AGGRESSIVE", "against": "guard"}}
        guard = {"tactic": {"approach": "AGGRESSIVE", "against": against}}
        return tempo("strike", **duel(chris, guard)).roll("attack")["score"]

    assert (score("chris"), score("someone else")) == (12, 9)


def test_the_larger_fighter_is_easier_to_hit_and_harder_to_wound(tempo):
    ruling = tempo("strike", **duel(guard={"scale": 2, "ip": 1}, rolls={"attack": 7}))
    assert (ruling.roll("attack")["score"], ruling.outcome["wounds"]) == (8, 1)
    assert tempo("strike", **duel({"scale": 2})).roll("attack")["score"] == 4


@pytest.mark.parametrize(
    ("guard", "condition"),
    [
        ({"wounds": [{"count": 1}]}, "FIGHTING"),
        ({"wounds": [{"count": 2}]}, "COLLAPSED"),
        ({"wounds": [{"count": 2}], "training": 5}, "LOST_HEART"),
        ({"wounds": [{"count": 5}]}, "DEAD"),
    ],
)
def test_two_more_wounds(tempo, guard, condition):
    ruling = tempo("strike", **duel(guard=guard | {"ip": 1}, rolls={"attack": 9}))
    assert ruling.who("guard")["condition"] == condition


@pytest.mark.parametrize(
    ("given", "rule"),
    [
        ({"chris": {"ip": 0}}, "tempo.initiative"),
        ({"chris": {"wounds": [{"count": 4}]}}, "tempo.collapse"),
        ({"guard": {"ip": 8}, "answers": {"response": "PARRY"}}, "tempo.response"),
        ({"roomToStepBack": False, "answers": {"response": "STEP_BACK"}}, "tempo.step-back"),
    ],
)
def test_an_illegal_strike_names_its_rule(tempo, given, rule):
    assert tempo.forbidding_rule("strike", **duel(**given)) == rule


def test_the_odds_of_a_parried_strike_match_icepool(tempo):
    def wounds(attack, parry):
        if attack < 15 or parry >= attack:
            return 0
        return -(-(5 + (attack - 15) // 3) // 3)

    die = icepool.map(wounds, 3 @ icepool.d6 + 6, 3 @ icepool.d6 + 4)
    expected = {n: Fraction(ways, die.denominator()) for n, ways in die.items()}
    assert distribution(tempo.odds("strike", **duel())["wounds"]) == expected
