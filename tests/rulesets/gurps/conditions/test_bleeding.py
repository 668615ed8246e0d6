"""Bleeding."""

import pytest

from tests.rulesets.gurps.scenes.patients import after, bearing, each, effect_ids, trait
from tests.support.effects import by_brute_force
from tests.support.fights import Fight
from tests.support.properties import odds_table
from tests.support.referees import request

BLEEDS = {"ht": 12, "hp": 20, "currentHp": 9, **bearing("bleeding")}


@pytest.mark.parametrize(
    ("damage", "bob", "on", "bleeds"),
    [
        ("2 cut", {}, False, False),
        ("2 cut", {}, True, True),
        ("2 imp", {}, True, True),
        ("2 pi-", {}, True, True),
        ("8 cr", {}, True, False),
        ("5 cor", {}, True, False),
        ("6 cor", {}, True, True),
        ("2 cut", {"armor": [{"dr": 2}]}, True, False),
        ("2 cut", trait("NO_BLOOD"), True, False),
        ("2 cut", {"injuryTolerance": "DIFFUSE"}, True, False),
    ],
)
def test_which_wounds_bleed(damage, bob, on, bleeds):
    fight = Fight({}, bob)
    fight.rules["settings"] = {"bleeding": on}
    fight("damage", target="bob", damage=damage)
    assert ("bleeding" in effect_ids(fight["bob"])) is bleeds


@pytest.mark.parametrize(("rolled", "lost"), [(10, 0), (11, 1), (18, 3)])
def test_each_minute_is_a_roll_at_1_less_for_each_5_hp_lost(rolled, lost):
    ruling = after(BLEEDS, {"bleeding.bob": rolled}, seconds=119)
    assert (ruling.roll("bleeding.bob")["score"], ruling.outcome["hp"]) == (10, -lost)


@pytest.mark.parametrize("totals", [(4,), (9, 9, 9), (9, 9, 11, 9, 9, 9)])
def test_it_ends_on_a_critical_success_or_three_successes_in_a_row(totals):
    ruling = after(BLEEDS, each("bleeding.bob", *totals), hours=5)
    assert (len(ruling.roll_keys), effect_ids(ruling.who("bob"))) == (len(totals), [])


def test_turns_count_toward_the_minute():
    fight = Fight({}, BLEEDS)
    fight("pass-time", seconds=58)
    fight.start().next_round()
    fight("end-turn")
    assert fight("end-turn", {"bleeding.bob": 11}).who("bob")["currentHp"] == 8


def test_odds_agree_with_brute_force():
    action, bob = {"minutes": 2}, [{"id": "bob", **BLEEDS}]
    expected = by_brute_force("gurps", "pass-time", action, bob, {}, each("bleeding.bob", 3, 3))
    assert odds_table("gurps", "pass-time", request(action, bob)) == expected
