"""Rounds, debt, passing and ambushes."""

from fractions import Fraction

import pytest

from tableref.core.reading import read
from tableref.rulesets import RULESETS
from tests.rulesets.tempo.scenes import Scene


def dice(ann, bob):
    return {"initiative.ann": [ann], "initiative.bob": [bob]}


def test_a_round_gives_nine_plus_a_die_plus_the_bonus(tempo):
    scene = Scene(tempo, ann={"initiativeBonus": 2}, bob={})
    outcome = scene("start-round", rolls=dice(1, 6)).outcome
    assert outcome["order"] == [{"id": "bob", "ip": 15}, {"id": "ann", "ip": 12}]
    assert (outcome["round"], outcome["next"]) == (1, "bob")


def test_a_tie_goes_by_the_roll_at_the_start_of_the_round(tempo):
    scene = Scene(tempo, ann={}, bob={})
    outcome = scene(
        "start-round", rolls=dice(3, 3) | {"tiebreak.ann": 5, "tiebreak.bob": 6}
    ).outcome
    assert (outcome["leader"], outcome["next"]) == (None, "bob")
    assert scene("act", "bob", cost=3).outcome["next"] == "ann"
    assert scene("act", "ann", cost=3).outcome["next"] == "bob"


def test_overspending_is_owed_and_leftovers_are_lost(tempo):
    scene = Scene(tempo, ann={"ip": 1}, bob={"ip": 7})
    scene("strike", "ann", target="bob", rolls={"attack": 3})
    assert (scene["ann"]["ip"], scene.forbids("act", "ann", cost=1)) == (-5, "tempo.initiative")
    scene("start-round", rolls=dice(2, 2))
    assert (scene["ann"]["ip"], scene["bob"]["ip"]) == (6, 11)


@pytest.mark.parametrize(("wait", "left"), [(None, 0), (2, 3), (50, 0)])
def test_passing_never_makes_a_debt(tempo, wait, left):
    assert Scene(tempo, ann={"ip": 5})("pass", "ann", ip=wait).who("ann")["ip"] == left


def test_one_who_is_out_of_the_fight_rolls_nothing_and_never_comes_next(tempo):
    ruling = Scene(tempo, ann={"wounds": [{"count": 4}]}, bob={})("start-round")
    assert ruling.roll_keys == ["initiative.bob", "tiebreak.bob"]
    assert (ruling.outcome["next"], ruling.who("ann")["condition"]) == ("bob", "COLLAPSED")


def test_acting_out_of_turn_is_refused_only_under_strict_turns(tempo):
    scene = Scene(tempo, ann={"ip": 5}, bob={"ip": 9})
    strict = {"settings": {"strictTurns": True}}
    assert scene.forbids("act", "ann", cost=1, rules=strict) == "tempo.turn-order"
    assert scene("act", "ann", cost=1).outcome["next"] == "bob"


@pytest.mark.parametrize(
    ("ips", "due"), [((None, None), None), ((0, -2), None), ((3, 4), "1"), ((1, 0), "0")]
)
def test_the_ruleset_tells_an_encounter_whose_turn_it_is(ips, due):
    tempo = RULESETS["tempo"]
    fighters = [read(tempo.combatant, {"id": str(n), "ip": ip}) for n, ip in enumerate(ips)]
    assert tempo.whose_turn(fighters) == due


@pytest.mark.parametrize(
    ("awareness", "lost", "bonus"),
    [
        ("DETECTED", 0, None),
        ("UNDETECTED", 6, 3),
        ("EXPECTED", 6, None),
        ("RIGHT_SECTOR", 3, None),
        ("WRONG_SECTOR", 9, 3),
    ],
)
def test_the_five_cases_of_an_ambush(tempo, awareness, lost, bonus):
    scene = Scene(tempo, ann={}, bob={})
    ambush = {"attackers": ["ann"], "awareness": awareness, "vantage": True}
    scene("start-round", ambush=ambush, rolls=dice(6, 1))
    assert (scene["ann"]["ip"], scene["bob"]["ip"]) == (15, 10 - lost)
    first, second = (scene.lines("strike", "ann", target="bob", rolls={"attack": 3}) for _ in "12")
    assert (first.get("vantage"), second.get("vantage")) == (bonus, None)


def test_an_ambush_counts_in_the_first_round_alone(tempo):
    scene = Scene(tempo, ann={}, bob={"initiativeBonus": -5})
    ambush = {"attackers": ["ann"], "awareness": "WRONG_SECTOR", "vantage": True}
    scene("start-round", ambush=ambush, rolls=dice(1, 1))
    assert (scene["bob"]["ip"], scene.forbids("start-round", ambush=ambush)) == (0, "tempo.ambush")
    scene("start-round", rolls=dice(1, 1))
    assert (scene["bob"]["ip"], scene["ann"]["vantage"]) == (5, False)


@pytest.mark.parametrize(("threshold", "ip"), [(16, 12), (30, 6), (90, 6)])
def test_finding_the_hider_spoils_an_ambush_and_better_hiding_adds_no_loss(tempo, threshold, ip):
    scene = Scene(tempo, ann={"hiding": {"threshold": threshold}}, bob={})
    scene("search", "bob", target="ann", rolls={"search": 18})
    scene("start-round", ambush={"attackers": ["ann"]}, rolls=dice(3, 3))
    assert scene["bob"]["ip"] == ip


def test_ending_the_fight_keeps_wounds_and_forgets_the_rest(tempo):
    ann = {"ip": -4, "round": 3, "recoil": 6, "combo": [{}], "wounds": [{"count": 1}]}
    after = Scene(tempo, ann=ann)("end-combat").who("ann")
    assert [after[key] for key in ("ip", "round", "recoil", "combo")] == [None, 0, 0, []]
    assert after["wounds"] == [{"count": 1, "zone": "TORSO"}]


def test_the_odds_of_leading_a_round_of_twelve_are_exact(tempo):
    odds = Scene(tempo, **{f"f{n}": {} for n in range(12)}).odds("start-round")
    chances = {row["leader"]: Fraction(row["fraction"]) for row in odds["outcomes"]}
    alone_on_top = sum(Fraction((face - 1) ** 11, 6**12) for face in range(1, 7))
    assert chances == {None: 1 - 12 * alone_on_top} | {f"f{n}": alone_on_top for n in range(12)}


def test_a_round_can_hold_as_many_fighters_as_a_request_can(tempo):
    ruling = Scene(tempo, **{f"f{n}": {} for n in range(200)})("start-round")
    assert len(ruling.outcome["order"]) == 200
