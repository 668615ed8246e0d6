"""Bindings: being caught, layers, and getting out."""

import pytest

from tests.support.fights import SWORD, Fight, skills

ARMED = {"weapons": [SWORD]}
SELF = {"actor": "bob", "target": "bob"}


def webbed(hits=1, bob=None, options=(), ann=ARMED):
    fight = Fight(ann, bob)
    for _ in range(hits):
        fight("damage", damage="aff", riders=[{"binding": 14, "bindingOptions": list(options)}])
    return fight


def strength(fight):
    return [ailment["st"] for ailment in fight["bob"]["ailments"]]


def test_each_hit_adds_a_layer_and_damage_past_its_dr_takes_st():
    fight = webbed(2)
    assert strength(fight) == [15]
    assert fight("damage", damage="9 cut", location="BINDING").outcome["effectiveDr"] == 4
    assert (strength(fight), fight["bob"]["currentHp"]) == ([10], 10)
    fight("damage", damage="14 burn", location="BINDING")
    assert strength(fight) == []
    assert fight.forbids("damage", damage="1 cut", location="BINDING") == "gurps.binding"


def test_the_bound_are_rooted_and_at_minus_four():
    fight = webbed(bob=ARMED)
    assert fight.forbids("move", actor="bob", forward=1) == "gurps.binding"
    assert fight.forbids("change-posture", actor="bob", posture="KNEELING") == "gurps.binding"
    assert not any("RETREAT" in option for option in fight.defenses())
    assert fight("strike", {"attack": 16}, actor="bob").roll("attack")["score"] == 10


@pytest.mark.parametrize(("bob", "score"), [({"st": 12}, 12), (skills(Escape=15), 15)])
def test_escape_is_a_contest_and_each_failure_costs_fp(bob, score):
    fight = webbed(bob=bob)
    ruling = fight("break-free", {"check": score - 1, "opposition": 13}, **SELF)
    assert [ruling.roll(key)["score"] for key in ("check", "opposition")] == [score, 14]
    assert (strength(fight), fight["bob"]["currentFp"]) == ([14], 9)
    assert fight("break-free", {"check": 9, "opposition": 13}, **SELF).outcome["winner"] == "ACTOR"
    assert (strength(fight), fight["bob"]["currentFp"]) == ([], 9)


def test_the_victim_cuts_at_minus_four_and_a_friend_may_hit_them():
    fight = webbed(bob=ARMED)
    ruling = fight("break-free", {"check": 10, "damage": [6]}, **SELF, weapon="sword")
    assert (ruling.roll("check")["score"], strength(fight)) == (10, [11])
    ruling = fight("break-free", {"check.1": 15, "check.2": 9, "damage": [1]}, weapon="sword")
    assert [ruling.roll(key)["score"] for key in ("check.1", "check.2")] == [14, 9]
    assert (strength(fight), fight["bob"]["currentHp"]) == ([11], 7)


def test_the_options_of_a_binding():
    assert strength(webbed(2, options=["ONE_SHOT"])) == [14]
    fight = webbed(options=["UNBREAKABLE"])
    fight("damage", damage="50 cut", location="BINDING")
    assert strength(fight) == [14]
    fight = webbed(bob=ARMED | skills(Singing=12), options=["ENGULFING"])
    assert fight.forbids("strike", actor="bob") == "gurps.pinned"
    assert fight.forbids("check", actor="bob", skill="Singing") == "gurps.no-voice"
    assert fight("break-free", **SELF).roll_keys[:2] == ["check", "opposition"]
    claw = SWORD | {"id": "claw", "natural": True, "damage": "1 cut"}
    fight = webbed(options=["STICKY"], ann={"weapons": [claw]})
    fight("break-free", {"check": 10}, weapon="claw")
    assert fight["ann"]["ailments"][0]["st"] == 14
