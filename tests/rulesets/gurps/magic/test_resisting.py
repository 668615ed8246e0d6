"""Resisted spells."""

import pytest

from tests.rulesets.gurps.magic.casting import Caster, trait
from tests.support.effects import by_brute_force
from tests.support.properties import odds_row
from tests.support.referees import chance

AREA = {"class": "Area", "cost": 1, "resist": "HT"}


def scores(ruling, subject="bob"):
    return ruling.roll("cast")["score"], ruling.roll(f"withstand.{subject}")["score"]


def test_the_rule_of_16_and_a_tie():
    ann = Caster({"skill": 20, "cost": 4, "resist": "HT"}, None, {"ht": 12})
    ruling = ann.cast(11, {"withstand": 7}, target="bob")
    assert scores(ruling) == (16, 12)
    assert [ruling.outcome[name] for name in ("resisted", "works", "paid")] == [True, False, 2]
    assert ann.cast(11, {"withstand": 8}, target="bob").outcome["works"]


@pytest.mark.parametrize(
    ("bob", "expected"),
    [({"ht": 18}, (18, 18)), ({"iq": 0, "injuryTolerance": "HOMOGENOUS"}, (20, 10))],
)
def test_the_cap_rises_with_resistance_and_spares_things(bob, expected):
    assert scores(Caster({"skill": 20, "resist": "HT"}, None, bob).cast(target="bob")) == expected


@pytest.mark.parametrize(
    ("spell", "bob", "name", "level", "expected"),
    [
        ({"skill": 18, "resist": "Will"}, {"will": 13}, "MAGIC_RESISTANCE", 2, (16, 15)),
        (AREA, {}, "MAGIC_RESISTANCE", 3, (14, 16)),
        ({"resist": "HT"}, {}, "MAGIC_SUSCEPTIBILITY", 2, (16, 8)),
        (AREA, {}, "MAGIC_SUSCEPTIBILITY", 2, (14, 6)),
    ],
)
def test_magic_resistance(spell, bob, name, level, expected):
    ann = Caster(spell, None, bob | {"traits": [trait(name, level)]})
    assert scores(ann.cast(target="bob")) == expected


def test_magic_resistance_hinders_a_spell_that_is_not_resisted():
    ruling = Caster(None, None, {"traits": [trait("MAGIC_RESISTANCE", 2)]}).cast(target="bob")
    assert (ruling.roll_keys, ruling.roll("cast")["score"]) == (["cast"], 12)


@pytest.mark.parametrize(
    ("spell", "action", "score"),
    [
        ({"resist": "Will-1"}, {}, 10),
        ({"resist": "Higher of ST or Will"}, {}, 14),
        ({"resist": "(ST+Will)/2"}, {}, 12),
        ({"resist": "Will+Magery"}, {}, 14),
        ({"class": "Regular/R-HT"}, {}, 10),
        ({"resist": "Special"}, {"resistance": 13}, 13),
    ],
)
def test_each_way_to_resist(spell, action, score):
    bob = {"st": 14, "will": 11, "shock": 2, "traits": [trait("MAGERY", 3)]}
    assert scores(Caster(spell, None, bob).cast(target="bob", **action))[1] == score


@pytest.mark.parametrize(
    ("rolled", "action"), [(4, {}), (9, {"willing": True}), (9, {"target": "ann"})]
)
def test_who_makes_no_roll(rolled, action):
    ruling = Caster({"resist": "HT"}).cast(rolled, **{"target": "bob", **action})
    assert (ruling.roll_keys, ruling.outcome["works"]) == (["cast"], True)


def test_a_resistance_that_cannot_be_read_is_left_to_the_gm():
    ruling = Caster({"resist": "Special"}).cast(9, target="bob")
    assert any("by 5 or more" in step["text"] for step in ruling["steps"])


def test_each_subject_of_an_area_resists_under_their_own_cap():
    ann = Caster(AREA | {"skill": 20}, None, {"ht": 12}, {"id": "cid", "ht": 18})
    ruling = ann.cast(11, {"withstand.bob": 7, "withstand.cid": 12}, targets=["bob", "cid"])
    assert (ruling.outcome["subjects"], ruling.outcome["resisted"]) == (["cid"], True)


def test_a_spell_resists_at_the_skill_that_it_was_cast_with_and_caps_nothing():
    cid = {"id": "cid", "spells": [{"id": "ward", "skill": 15, "cost": 1, "duration": 60}]}
    bob = {"traits": [trait("MAGIC_RESISTANCE", 1)]}
    ann = Caster({"skill": 20, "resist": "Subject spell"}, None, bob, cid)
    ann.cast(actor="cid", spell="ward", target="bob", distance=2)
    assert scores(ann.cast(target="bob"), "cid") == (19, 12)


@pytest.mark.parametrize(
    ("spell", "given", "thrown"),
    [
        ({"skill": 19, "resist": "HT"}, {}, ("cast", "withstand.bob")),
        (AREA, {"cast": 12, "withstand.bob": 5}, ("withstand.cid", "withstand.dee")),
    ],
)
def test_odds_agree_with_ruling_on_every_throw(spell, given, thrown):
    ann = Caster(spell, None, {"ht": 13}, {"id": "cid"}, {"id": "dee"})
    others = ["cid", "dee"] if given else []
    action = {"actor": "ann", "spell": "zap", "target": "bob", "targets": others}
    odds = ann.referee.odds("cast", action, ann.combatants, given)
    table = {odds_row("gurps", "cast", row): chance(row) for row in odds["outcomes"]}
    dice = dict.fromkeys(thrown, 3)
    assert table == by_brute_force("gurps", "cast", action, ann.combatants, given, dice)


def test_a_crowd_in_an_area_has_odds():
    crowd = [{"id": f"orc{n}"} for n in range(12)]
    ann = Caster(AREA, None, None, *crowd)
    action = {"actor": "ann", "spell": "zap", "radius": 3, "targets": [one["id"] for one in crowd]}
    odds = ann.referee.odds("cast", action, ann.combatants, {"cast": 14})
    assert chance(odds["works"]) * 2**12 == 2**12 - 1
