"""Counted grenades, their fuses, and explosions that name them."""

import pytest

from tests.support.fights import Fight

GRENADE = {"id": "grenade", "damage": "4d cr ex", "shots": "T", "range": 35, "fuse": 2}
NEAR = {"targets": [{"target": "bob", "distance": 2}]}
HIT = {"attack": 8}


def thrown(**grenade):
    fight = Fight({"weapons": [{**GRENADE, **grenade}]}).start()
    fight("attack-area", HIT)
    return fight


def fuses(fight, who="ann"):
    return [fuse["seconds"] for fuse in fight[who]["fuses"]]


def stock(fight):
    weapon = fight["ann"]["weapons"][0]
    return weapon["readiness"], weapon["spare"]


def is_due(ruling):
    return any(event["kind"] == "fuse-due" for event in ruling["events"])


def test_a_fuse_loses_a_second_as_each_of_the_throwers_turns_ends():
    fight = thrown()
    assert fuses(fight) == [2]
    seen = [(is_due(fight("end-turn")), fuses(fight)) for _ in range(5)]
    assert seen == [(False, [1]), (False, [1]), (True, [0]), (False, [0]), (False, [])]


def test_a_fuse_burns_on_when_the_thrower_is_dead():
    fight = thrown()
    fight("edit", target="ann", conditions=["DEAD"])
    assert any(is_due(fight("end-turn")) for _ in range(4))


def test_a_grenade_with_no_fuse_given_is_not_tracked():
    fight = thrown(fuse=None)
    assert (fuses(fight), stock(fight)) == ([], ("DROPPED", None))


@pytest.mark.parametrize(
    "action", [{"weapon": "grenade"}, {"weapon": "grenade", "owner": "ann"}, {"damage": "4d cr ex"}]
)
def test_the_explosion_takes_the_weapons_damage_and_ends_its_fuse(action):
    fight = thrown()
    ruling = fight("explode", {"blast": [6, 6, 3, 3]}, **NEAR, **action)
    assert (ruling.outcome["injury"], fuses(fight)) == (18 // 6, [])


def test_another_explosion_leaves_the_fuse_burning():
    fight = thrown()
    fight("explode", **NEAR, damage="1d cr ex")
    assert fuses(fight) == [2]


def test_a_stun_grenade_ends_its_fuse_too():
    fight = thrown(damage=None)
    fight("stun-grenade", **NEAR, weapon="grenade")
    assert fuses(fight) == []


def test_counted_grenades_run_out():
    fight = thrown(spare=1, fuse=5)
    assert stock(fight) == ("STOWED", 0)
    fight.next_round()
    fight("ready", weapon="grenade")
    fight.next_round()
    fight("attack-area", HIT)
    assert (stock(fight), fuses(fight)) == (("DROPPED", 0), [3, 5])
    fight("explode", **NEAR, weapon="grenade")
    assert (stock(fight), fuses(fight)) == (("DROPPED", 0), [5])
    fight("explode", **NEAR, weapon="grenade")
    assert stock(fight) == ("BROKEN", 0)


def test_a_fumbled_knife_does_not_harm_the_next_one():
    knife = {"id": "knife", "skill": 12, "damage": "1d imp", "shots": "T", "spare": 2}
    fight = Fight({"weapons": [knife]})
    fight("throw", {"attack": 18, "critical-miss": 3})
    assert stock(fight) == ("STOWED", 1)


def test_a_grenade_that_is_thrown_back_keeps_its_fuse():
    fight = Fight({"weapons": [{**GRENADE, "fuse": 4}]}, {"posture": "KNEELING"}).start()
    fight("attack-area", HIT)
    fight("end-turn")
    fight("ready", actor="bob", weapon="grenade", owner="ann")
    fight.next_round()
    assert fight("attack-area", HIT, actor="bob").outcome["fuse"] == 2
    assert (fuses(fight), fuses(fight, "bob")) == ([], [2])


@pytest.mark.parametrize(
    ("action", "field"),
    [({}, "damage"), ({"weapon": "grenade"}, "owner"), ({"owner": "ann"}, "weapon")],
)
def test_an_explosion_must_say_what_goes_off(gurps, action, field):
    both = [{"id": id, "weapons": [GRENADE]} for id in ("ann", "bob")]
    assert gurps.refusal("explode", {**NEAR, **action}, both)["field"] == f"action.{field}"
