"""Corrosion takes 1 DR for each 5 points of basic damage."""

from fractions import Fraction

import pytest

from tests.rulesets.gurps.scenes.victims import gurps, on_bob
from tests.support.effects import by_brute_force
from tests.support.properties import odds_table
from tests.support.referees import distribution, request


def corroded(damage, *armor, location="TORSO", **action):
    return on_bob("damage", {"hp": 100, "armor": armor}, damage=damage, location=location, **action)


def dr_of(bob, location="TORSO", kind="cr"):
    return on_bob("damage", bob, damage=f"1 {kind}", location=location).outcome["effectiveDr"]


@pytest.mark.parametrize(
    ("damage", "dr", "injury", "left"),
    [
        ("15 cor", 10, 5, 7),
        ("13 cor", 5, 8, 3),
        ("4 cor", 5, 0, 5),
        ("10 cor", 20, 0, 18),
        ("30 cor", 2, 28, 0),
        ("15 cor nw", 10, 0, 7),
        ("15 burn", 10, 5, 10),
    ],
)
def test_dr_falls_after_the_hit(damage, dr, injury, left):
    ruling = corroded(damage, {"dr": dr})
    assert (ruling.outcome["injury"], ruling.outcome["drLost"]) == (injury, dr - left)
    assert ruling.who("bob")["armor"][0]["dr"] == dr_of(ruling.who("bob")) == left


def test_only_the_part_that_is_struck_loses_dr_and_the_vitals_go_with_the_torso():
    bob = corroded("15 cor", {"dr": 10}).who("bob")
    assert (dr_of(bob, "VITALS", "pi"), dr_of(bob, "LEFT_ARM"), dr_of(bob, "SKULL")) == (7, 10, 12)
    bob = corroded("15 cor", {"dr": 10, "locations": ["ARM"]}, location="LEFT_ARM").who("bob")
    assert [dr_of(bob, part) for part in ("LEFT_ARM", "RIGHT_ARM", "TORSO")] == [7, 10, 0]


def test_a_part_that_is_named_as_its_kind_gives_no_second_layer():
    body = [{"id": id, "kind": "ARM"} for id in ("ARM", "ARM_2")]
    bob = {"hp": 100, "body": body, "armor": [{"dr": 10}]}
    assert dr_of(on_bob("damage", bob, damage="15 cor", location="ARM_2").who("bob"), "ARM_2") == 7


def test_rigid_armor_goes_first_then_flexible_then_the_body_s_own():
    layers = [{"dr": 4, "natural": True}, {"dr": 3, "flexible": True}, {"dr": 2}]
    bob = corroded("15 cor", *({**layer, "locations": ["TORSO"]} for layer in layers)).who("bob")
    assert [layer["dr"] for layer in bob["armor"]] == [4, 2, 0]


def test_both_figures_of_split_dr_fall():
    bob = corroded("10 cor", {"dr": 4, "against": [{"types": ["pi"], "dr": 12}]}).who("bob")
    assert (dr_of(bob), dr_of(bob, kind="pi")) == (2, 10)


def test_what_cover_stops_corrodes_nothing():
    assert corroded("15 cor", {"dr": 10}, cover={"dr": 6}).outcome["drLost"] == 1


@pytest.mark.parametrize(("carrier", "lost"), [("1 pi", 2), ("11 pi", 0)])
def test_a_follow_up_corrodes_armor_only_from_outside(carrier, lost):
    assert corroded(carrier, {"dr": 10}, followUp="10 cor").outcome["drLost"] == lost


@pytest.mark.parametrize(("natural", "hp", "dr"), [(True, 1, 8), (True, 9, 10), (False, 9, 7)])
def test_living_dr_heals_with_hp(natural, hp, dr):
    bob = corroded("15 cor", {"dr": 10, "natural": natural}).who("bob")
    assert dr_of(on_bob("heal", bob, hp=hp).who("bob")) == dr


def burst(damage, dr, shots):
    gun = {"id": "gun", "skill": 14, "damage": damage, "rof": 10, "rcl": 1}
    cast = [{"id": "ann", "weapons": [gun]}, {"id": "bob", "hp": 200, "armor": [{"dr": dr}]}]
    action = {"actor": "ann", "target": "bob", "distance": 2, "shots": shots}
    return "shoot", action, cast, {"attack": 9, "defense": 16}


def test_each_round_of_a_burst_meets_what_the_last_one_left():
    ruling = gurps(*burst("10 cor", 9, 3))
    assert [wound["injury"] for wound in ruling.outcome["wounds"]] == [1, 3, 5]
    assert dr_of(ruling.who("bob")) == 3


def test_the_odds_of_a_burst_count_the_wear():
    expected = {}
    for first in range(1, 7):
        for second in range(1, 7):
            injury = max(0, first - 4) + max(0, second - (4 - first // 5))
            expected[injury] = expected.get(injury, 0) + Fraction(1, 36)
    assert distribution(gurps.odds(*burst("1d cor", 4, 2))["injury"]) == expected


PARTS = {"SKULL": range(3, 8), "TORSO": range(8, 13), "ARM": range(13, 19)}
THREE_PARTS = [{"id": id, "kind": id, "rolls": list(rolls)} for id, rolls in PARTS.items()]


def at_random(shots, damage, **bob):
    acid = {"id": "acid", "skill": 16, "damage": damage, "rof": shots, "rcl": 1}
    action = {"actor": "ann", "target": "bob", "distance": 2, "shots": shots, "location": "RANDOM"}
    return action, [{"id": "ann", "weapons": [acid]}, {"id": "bob", "armor": [{"dr": 4}], **bob}]


def test_the_odds_of_two_hits_at_random_agree_with_brute_force():
    scene, given = at_random(2, "10 cor", body=THREE_PARTS), {"attack": 8, "defense": 16}
    expected = by_brute_force("gurps", "shoot", *scene, given, {"location.1": 3, "location.2": 3})
    assert odds_table("gurps", "shoot", request(*scene, given)) == expected


@pytest.mark.parametrize("attack", [8, 3], ids=["a hit", "a critical hit"])
def test_following_each_part_by_itself_changes_no_odds(attack):
    """A modifier on one hit makes the odds follow the hits in their order."""
    asked = request(*at_random(3, "10 cor", body=THREE_PARTS), {"attack": attack, "defense": 16})
    in_order = asked | {"modifiers": [{"roll": "damage.1", "value": 0}]}
    assert odds_table("gurps", "shoot", asked) == odds_table("gurps", "shoot", in_order)


def test_five_hits_at_random_on_a_human_fit_the_budget():
    table = odds_table("gurps", "shoot", request(*at_random(5, "2d cor")))
    assert sum(table.values()) == 1
