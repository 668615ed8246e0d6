"""Fright Checks: the score, who rolls, Terror, and the odds."""

from fractions import Fraction
from itertools import product

import pytest

from tests.support.effects import by_brute_force
from tests.support.fights import Fight, traits
from tests.support.referees import Library, chance, distribution

referee = Library("gurps")


def check(ann=None, rolls=None, *others, **action):
    combatants = [{"id": "ann", **(ann or {})}, *others]
    return referee("fright-check", {"targets": ["ann"], **action}, combatants, rolls)


def leveled(name, level):
    return {"traits": [{"name": name, "level": level}]}


def test_a_fighter_is_capped_at_13_and_fails_from_there(gurps):
    ann = {"id": "ann", "will": 12, "place": {"rank": 1}, **traits("COMBAT_REFLEXES")}
    rolls = {"fright": 15, "fright-table": 9, "fright-dice": [3, 4]}
    ruling = gurps("fright-check", {"targets": ["ann"], "monster": -3}, [ann], rolls)
    assert (ruling.roll("fright.ann")["score"], ruling.outcome["row"]) == (13, 11)
    assert ruling.lines("fright.ann")["gurps.rule-of-14"] == -3
    assert [(e["id"], e["seconds"]) for e in ruling.who("ann")["effects"]] == [("fright-stun", 7)]


def test_alone_in_the_dark_she_faints():
    ruling = check(
        {}, {"fright": 12, "fright-table": 12, "fright-dice": [4]}, alone=True, dark=True
    )
    ann = ruling.who("ann")
    assert (ruling.roll("fright.ann")["score"], ruling.outcome["row"]) == (7, 17)
    assert (ann["effects"][0]["id"], ann["effects"][0]["seconds"]) == ("unconsciousness", 240)
    assert ann["posture"].startswith("LYING")


@pytest.mark.parametrize(
    ("ann", "action", "modifier"),
    [
        ({}, {"inCombat": True}, 5),
        ({"place": {"rank": 1}}, {"inCombat": False}, 0),
        ({}, {"body": "PEACEFUL"}, 6),
        ({}, {"body": "UNMARKED"}, 2),
        ({}, {"body": "HORRIBLY_MUTILATED", "dependentOf": ["ann"]}, -9),
        *(({}, {"monsters": n}, m) for n, m in [(4, 0), (5, -1), (19, -2), (20, -3), (500, -5)]),
        *(({}, {"nearness": n}, m) for n, m in [("TOUCHING", -1), ("FAR", 1), ("REMOTE", 3)]),
        ({}, {"isolated": True}, -1),
        ({}, {"metBefore": True, "exposures": 2, "briefed": 3}, 6),
        ({}, {"daredevils": ["ann"], "higherPurpose": ["ann"]}, 2),
        (leveled("FEARLESSNESS", 3), {}, 3),
        (leveled("FEARFULNESS", 2), {}, -2),
        (traits("COMBAT_PARALYSIS"), {}, -2),
        (leveled("COWARDICE", 15), {"danger": True}, -1),
        (leveled("COWARDICE", 6), {"monsters": 1}, -4),
        (leveled("COWARDICE", 6), {}, 0),
        (leveled("XENOPHILIA", 9), {"monsters": 1}, 3),
        (leveled("XENOPHILIA", 9), {}, 0),
        ({"shock": 4, "effects": [{"id": "iq-penalty", "level": 3}, {"id": "drunk"}]}, {}, 0),
    ],
)
def test_modifiers(ann, action, modifier):
    assert check({"will": 7, **ann}, **action).roll("fright.ann")["score"] == 7 + modifier


def test_a_sheets_own_score_holds_its_traits_once():
    ann = {
        "will": 9,
        "attributes": [{"name": "Fright Check", "level": 14}],
        "traits": [{"name": "COMBAT_REFLEXES"}, {"name": "FEARLESSNESS", "level": 2}],
    }
    assert check(ann, monster=-4).roll("fright.ann")["score"] == 10


@pytest.mark.parametrize("ann", [traits("UNFAZEABLE"), {"conditions": ["UNCONSCIOUS"]}, {"iq": 0}])
def test_some_never_roll(ann):
    ruling = check(ann, monster=-10)
    assert (ruling["rolls"], ruling.outcome["passed"]) == ([], True)


def test_a_source_is_seen_or_heard():
    blind, ghost = {"effects": [{"id": "blinded"}]}, {"id": "ghost"}
    assert not check(blind, None, ghost, source="ghost")["rolls"]
    assert check(blind, None, ghost, source="ghost", heard=True)["rolls"]
    assert not check({"conditions": ["DEAFENED"]}, None, ghost, source="ghost", heard=True)["rolls"]


def test_terror_eases_with_each_check_and_a_success_lasts_an_hour():
    fight = Fight({}, leveled("TERROR", 4))

    def scores(rolled):
        rolls = {"fright": rolled, "fright-table": 3}
        ruling = fight("fright-check", rolls, targets=["ann"], source="bob")
        return [roll["score"] for roll in ruling["rolls"] if roll["key"] == "fright.ann"]

    assert (scores(8), scores(8)) == ([7], [8])
    fight("pass-time", minutes=59)
    assert scores(8) == []
    fight("pass-time", minutes=1)
    assert scores(8) == [9]
    fight("pass-time", hours=23)
    assert scores(8) == [8]
    fight("pass-time", days=1)
    assert fight["ann"]["fright"] is None


@pytest.mark.parametrize(("skill", "score"), [("INTIMIDATION", 13), ("DIPLOMACY", 10)])
def test_fearlessness_resists_only_intimidation(skill, score):
    ruling = Fight({}, leveled("FEARLESSNESS", 3))("influence", skill=skill)
    assert ruling.roll("resistance")["score"] == score


@pytest.mark.parametrize(
    ("action", "field"),
    [({"targets": ["ann", "ann"]}, "action.targets[1]"), ({"source": "ann"}, "action.source")],
)
def test_nonsense_is_refused(action, field):
    refusal = referee.refusal("fright-check", {"targets": ["ann"], **action}, [{"id": "ann"}])
    assert (refusal["status"], refusal["field"]) == (400, field)


def test_the_odds_of_passing_and_of_a_row():
    odds = referee.odds("fright-check", {"targets": ["ann"]}, [{"id": "ann", "will": 16}])
    throws = [sum(dice) for dice in product(range(1, 7), repeat=3)]
    faints = sum(first > 13 and first - 13 + then == 17 for first in throws for then in throws)
    assert chance(odds["passed"]) == Fraction(181, 216)
    assert distribution(odds["row"])[17] == Fraction(faints, 216**2)


def test_the_odds_agree_with_ruling_on_every_throw():
    action = {"targets": ["ann"], "source": "bob"}
    both = [{"id": "ann", **leveled("COWARDICE", 9)}, {"id": "bob", **leveled("TERROR", 3)}]
    odds = referee.odds("fright-check", action, both)
    thrown = {"fright": 3, "fright-table": 3}
    assert by_brute_force("gurps", "fright-check", action, both, {}, thrown) == {
        (row["passed"], row["row"], row["failures"]): chance(row) for row in odds["outcomes"]
    }


def test_the_odds_of_a_crowd_are_binomial():
    crowd = [{"id": f"n{n}"} for n in range(10)]
    odds = referee.odds("fright-check", {"targets": [who["id"] for who in crowd]}, crowd)
    assert distribution(odds["failures"])[3] == Fraction(120, 1024)


@pytest.mark.parametrize(
    ("table", "value", "says"),
    [("fright", "15", "1d FP"), ("fright", "57", "IQ"), ("fright-modifiers", "COWARDICE_9", "-3")],
)
def test_the_screen_has_the_tables(client, table, value, says):
    answer = client.get(f"/v1/gurps/tables/{table}/lookup", params={"value": value})
    assert says in str(answer.json()["result"])
