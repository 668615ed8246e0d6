"""Hitting the wrong target."""

import pytest

from tests.rulesets.gurps.ranged.test_shoot import scene
from tests.rulesets.gurps.scenes.shooters import GUN, KNIVES, gurps, hasty, off


def with_cid(cid=None, **given):
    arguments = scene(bystanders=[{"target": "cid", "distance": 3, **(cid or {})}], **given)
    arguments["combatants"].append({"id": "cid"})
    return arguments


def test_a_miss_may_hit_a_bystander_at_nine():
    rolls = {"attack": 17, "stray": 9, "defense.cid": 12, "location": 10, "damage": [1, 2]}
    ruling = gurps("shoot", **with_cid(rolls=rolls))
    assert (ruling.roll("stray")["score"], ruling.who("cid")["currentHp"]) == (9, 7)
    assert [stray["target"] for stray in ruling.outcome["strays"]] == ["cid"]


def test_a_bystander_is_never_easier_to_hit_than_on_purpose():
    ruling = gurps("shoot", **with_cid({"distance": 100}, rolls={"attack": 17}))
    assert ruling.roll("stray")["score"] == 6


@pytest.mark.parametrize(("yards", "checked"), [(1, False), (3, True)])
def test_a_dodged_round_threatens_only_those_behind_the_target(yards, checked):
    ruling = gurps("shoot", **with_cid({"distance": yards}, rolls={"attack": 10, "defense.bob": 6}))
    assert ("stray" in ruling.roll_keys) == checked


@pytest.mark.parametrize(("settings", "checks"), [({}, 10), ({"mostStrayRounds": 2}, 2)])
def test_only_so_many_stray_rounds_are_checked(settings, checks):
    ruling = gurps(
        "shoot", **with_cid(shots=12, rolls={"attack": 17}, rules={"settings": settings})
    )
    assert sum(key.startswith("stray") for key in ruling.roll_keys) == checks


@pytest.mark.parametrize(
    ("weapons", "technique", "rules", "score"),
    [
        (GUN, None, {}, 8),
        (GUN, 14, {}, 11),
        (GUN, 20, off("house.quick-shot-cap"), 14),
        (KNIVES, 11, {}, 11),
        (KNIVES, 11, off("house.quick-shot-thrown"), 8),
    ],
)
def test_quick_shot(weapons, technique, rules, score):
    rolls = {"attack.1": 15, "attack.2": 15}
    ruling = gurps("quick-shot", *hasty(weapons, quickShot=technique), rolls, rules=rules)
    assert [ruling.roll(key)["score"] for key in rolls] == [score, score]
