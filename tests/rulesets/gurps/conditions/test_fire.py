"""Catching fire, burning, and putting it out."""

import pytest

from tests.rulesets.gurps.scenes.victims import gurps, on_bob
from tests.support.effects import by_brute_force
from tests.support.fights import Fight
from tests.support.referees import chance

UNCLOTHED = {"effects": [{"id": "unclothed"}]}
BOB = {"id": "bob", "hp": 100}


def effects(ruling):
    return [effect["id"] for effect in ruling.who("bob")["effects"]]


def burning(id, **more):
    return BOB | {"effects": [{"id": id, **more}]}


@pytest.mark.parametrize(
    ("damage", "bob", "fire"),
    [
        ("2 burn", {}, []),
        ("3 burn", {}, ["partly-on-fire"]),
        ("7 burn", {"armor": [{"dr": 8}]}, ["partly-on-fire"]),
        ("10 burn", {}, ["on-fire"]),
        ("29 burn tbb", {}, []),
        ("30 burn tbb", {}, ["partly-on-fire"]),
        ("12 burn cold", {}, []),
        ("12 burn", {"armor": [{"dr": 10, "options": {"forceField": True}}]}, []),
        ("29 burn", UNCLOTHED, ["unclothed"]),
        ("30 burn", UNCLOTHED, ["unclothed", "on-fire"]),
        ("10 burn", burning("partly-on-fire"), ["on-fire"]),
        ("4 burn", burning("on-fire"), ["on-fire"]),
    ],
)
def test_basic_burning_damage_sets_one_alight(damage, bob, fire):
    assert effects(on_bob("damage", BOB | bob, damage=damage)) == fire


@pytest.mark.parametrize(
    ("fire", "dr", "injury", "after"),
    [
        ("partly-on-fire", 0, 2, []),
        ("on-fire", 0, 5, []),
        ("on-fire", 3, 2, []),
        ("body-on-fire", 3, 5, []),
        ("in-flames", 0, 5, ["partly-on-fire"]),
    ],
)
def test_it_burns_as_the_turn_ends(fire, dr, injury, after):
    bob = burning(fire, seconds=1) | {"armor": [{"dr": dr}]}
    ruling = gurps("end-turn", {"actor": "bob"}, [bob], {"burning": [6]})
    assert (100 - ruling.who("bob")["currentHp"], effects(ruling)) == (injury, after)


def test_left_alone_it_burns_out_after_ten_seconds():
    bob = burning("on-fire") | {"currentHp": 100, "conditions": ["UNCONSCIOUS"]}
    ruling = gurps("heal", {"target": "bob", "months": 1}, [bob])
    assert (sum(key.startswith("burning") for key in ruling.roll_keys), effects(ruling)) == (10, [])


def put_out(bob, roll=None, actor="bob", **more):
    action = {"actor": actor, "putOut": "bob", **more}
    return gurps("ready", action, [bob, {"id": "ann"}], {"put-out": roll} if roll else {})


@pytest.mark.parametrize(
    ("actor", "roll", "out"), [("bob", 8, True), ("bob", 9, False), ("ann", 10, True)]
)
def test_a_ready_and_a_dx_roll_put_out_a_small_fire(actor, roll, out):
    ruling = put_out(burning("partly-on-fire", seconds=9), roll, actor)
    assert (ruling.outcome["done"], effects(ruling) == []) == (out, out)


def test_a_blaze_takes_three_readies_on_the_ground_or_water():
    bob = burning("on-fire", seconds=9)
    assert effects(put_out(bob, withWater=True)) == []
    for _ in range(2):
        ruling = put_out(bob)
        bob = ruling.who("bob")
        assert (ruling.outcome["done"], bob["posture"]) == (False, "LYING")
    ruling = put_out(bob, 7)
    assert (ruling.lines("put-out")["gurps.on-fire"], effects(ruling)) == (-3, [])


def test_there_must_be_a_fire_to_put_out():
    action = {"actor": "bob", "putOut": "bob"}
    assert gurps.forbidding_rule("ready", action, [BOB]) == "gurps.putting-out"


def test_odds_count_the_shock_of_the_fire_that_burned_as_the_last_turn_ended():
    gun = {"id": "gun", "skill": 16, "damage": "1 pi", "malf": 19}
    bob = burning("on-fire", seconds=9) | {"hp": 12, "weapons": [gun]}
    action = {"actor": "bob", "target": "ann", "distance": 2, "unaware": True}
    people = gurps("shoot", action, [bob, {"id": "ann"}], {"attack": 16}).combatants
    action |= {"maneuver": "ATTACK"}
    assert gurps("shoot", action, people, {"burning": [3]}).roll("attack")["score"] == 16 - 3 - 2
    table = by_brute_force("gurps", "shoot", action, people, {}, {"burning": 1, "attack": 3})
    hits = sum(share for (hit, *_), share in table.items() if hit)
    assert chance(gurps.odds("shoot", action, people)["hit"]) == hits


def test_a_long_wait_explains_only_the_first_second():
    fight = Fight({"hp": 100, "effects": [{"id": "on-fire", "seconds": 10}]})
    ruling = fight("pass-time", minutes=1)
    assert len([key for key in ruling.roll_keys if key.startswith("burning")]) == 10
    assert [step["rule"] for step in ruling["steps"]].count("gurps.large-area-injury") == 1
