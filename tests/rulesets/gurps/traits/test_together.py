"""Where one trait or condition meets another."""

import pytest

from tests.support.effects import by_brute_force
from tests.support.fights import MISS, SWORD, Fight, traits
from tests.support.properties import odds_table
from tests.support.referees import request
from tests.support.traits import having, to_hit

WYRM = having("BLINDNESS", "NO_EYES", "DETECT_HEAT", ("ACUTE_DETECT", 4))
DEAF = {"conditions": ["DEAFENED"]}


def bearing(*ids):
    return {"effects": [{"id": id} for id in ids]}


def effects(who):
    return [effect["id"] for effect in who["effects"]]


def test_the_blind_find_a_warm_foe_by_detect():
    ruling = Fight(WYRM)("strike", {"sense": 14, **MISS})
    assert [roll["score"] for roll in ruling["rolls"]] == [14, 14]


def test_detect_heat_does_not_find_the_cold():
    ruling = Fight(WYRM, {"injuryTolerance": "UNLIVING"})("strike", {"hearing": 5, **MISS})
    assert (ruling.roll_keys, ruling.roll("attack")["score"]) == (["hearing", "attack"], 8)


@pytest.mark.parametrize(("tolerance", "score"), [("LIVING", 14), ("UNLIVING", 4)])
def test_detect_life_finds_only_the_living(tolerance, score):
    fight = Fight(having("DETECT_LIFE"), {"injuryTolerance": tolerance})
    ruling = fight("strike", {"sense": 8, "hearing": 5, **MISS}, darkness=10)
    assert ruling.roll("attack")["score"] == score


@pytest.mark.parametrize(
    ("darkness", "warm", "score"), [(9, False, 14), (10, True, 14), (10, False, 4)]
)
def test_hyperspectral_vision_needs_some_light_or_heat(darkness, warm, score):
    seer = having("HYPERSPECTRAL_VISION")
    assert to_hit(seer, darkness=darkness, warm=warm, found=score == 4) == score


@pytest.mark.parametrize(
    ("bob", "scores"),
    [
        ({}, [5]),
        (traits("NO_EYES", "NICTITATING_MEMBRANE"), [10]),
        (traits("BLINDNESS"), [10]),
        (traits("BLINDNESS", "NO_EYES"), [10]),
        (DEAF, [10]),
        (DEAF | traits("NO_EYES"), []),
    ],
)
def test_a_stun_grenade_works_only_on_the_senses_that_one_has(bob, scores):
    ruling = Fight({}, bob)("stun-grenade", targets=[{"target": "bob", "distance": 2}])
    assert [roll["score"] for roll in ruling["rolls"] if "resist" in roll["key"]] == scores


@pytest.mark.parametrize("bob", [bearing("underwater"), {"motion": {"medium": "WATER"}}])
def test_nobody_catches_fire_in_water(bob):
    fight = Fight({}, {"hp": 30, **bob})
    fight("damage", damage="10 burn")
    assert "on-fire" not in effects(fight["bob"])


@pytest.mark.parametrize("trait", ["QUADRUPED", "HORIZONTAL", "VERMIFORM", "NO_FINE_MANIPULATORS"])
def test_a_beast_has_no_clothes_to_catch_fire(trait):
    fight = Fight({}, {"hp": 30, **traits(trait)})
    fight("damage", damage="10 burn")
    assert effects(fight["bob"]) == []


def test_water_puts_out_whoever_enters_it():
    fight = Fight(bearing("on-fire"))
    fight("move", medium="WATER", forward=1)
    fight("end-turn", actor="ann")
    assert (effects(fight["ann"]), fight["ann"]["currentHp"]) == ([], 10)


def test_whoever_is_underwater_is_in_the_water_for_vibration_sense():
    fight = Fight(having("VIBRATION_SENSE_WATER", **bearing("underwater")), bearing("underwater"))
    assert fight("strike", {"sense": 8, **MISS}, darkness=10).roll("attack")["score"] == 14


@pytest.mark.parametrize("trait", ["daredevil", "higher-purpose"])
def test_a_ruling_says_when_a_trait_waits_for_the_gm(trait):
    ann = having(trait.upper().replace("-", "_"))
    assert f"gurps.{trait}" in Fight(ann)("strike", MISS).step_rules
    ruling = Fight(ann | bearing(f"{trait}-applies"))("strike", MISS)
    assert (ruling.roll("attack")["score"], ruling.step_rules) == (15, [])


@pytest.mark.parametrize("named", [[], ["ann"]])
def test_daredevil_counts_once_in_a_fright_check_and_after_it(named):
    fight = Fight(traits("DAREDEVIL") | bearing("daredevil-applies"))
    dice = {"fright": 12, "fright-table": 7}
    ruling = fight("fright-check", dice, targets=["ann"], daredevils=named)
    assert ruling.roll("fright.ann")["score"] == 11
    assert fight("pass-time", seconds=2)["rolls"][0]["score"] == 11


def test_the_odds_of_a_blow_through_layers_on_a_strange_body_with_venom():
    fangs = {**SWORD, "damage": "1d cut silver", "riders": [{"damage": "2 tox", "resist": -1}]}
    bob = {
        "hp": 20,
        "armor": [
            {"dr": 1, "options": {"wears": "ABLATIVE"}},
            {"dr": 2, "options": {"toughSkin": True}},
        ],
        "traits": [
            {"name": "VULNERABILITY", "level": 3, "sources": ["SILVER"]},
            {"name": "DAMAGE_REDUCTION", "level": 2},
            {"name": "RESISTANT", "level": 3, "sources": ["POISON"]},
            {"name": "FIT"},
        ],
        **bearing("nauseated"),
    }
    both = [{"id": "ann", "weapons": [fangs]}, {"id": "bob", **bob}]
    blow = {"actor": "ann", "target": "bob", "unaware": True, "mightyBlows": True}
    given = {"attack": 10}
    expected = by_brute_force("gurps", "strike", blow, both, given, {"damage": 1, "withstand": 3})
    assert odds_table("gurps", "strike", request(blow, both, given)) == expected


ALOFT = {"hp": 30, "motion": {"medium": "AIR", "height": 10}}


def test_a_flier_who_is_put_to_sleep_falls_as_time_passes():
    fight = Fight({}, ALOFT | traits("FLIGHT"))
    fight("damage", damage="aff", riders=[{"conditions": [{"id": "sleep"}]}])
    fight("pass-time", seconds=30)
    assert fight["bob"]["motion"] is None
    assert fight["bob"]["currentHp"] < 30


@pytest.mark.parametrize(("trait", "falls"), [("FLIGHT", False), ("FLIGHT_WINGED", True)])
def test_a_binding_stops_wings(trait, falls):
    fight = Fight({}, ALOFT | traits(trait))
    fight("damage", damage="aff", riders=[{"binding": 10}])
    fight("end-turn", actor="ann")
    assert (fight["bob"]["currentHp"] < 30) is falls


def test_whoever_turns_insubstantial_slips_a_binding():
    fight = Fight({}, traits("INSUBSTANTIALITY"))
    fight("damage", damage="aff", riders=[{"binding": 10}])
    fight("choose-maneuver", actor="bob", maneuver="READY", switch="insubstantiality")
    assert fight["bob"]["ailments"] == []


def test_fast_regeneration_at_30_hp_restores_12_in_four_minutes():
    fight = Fight({"hp": 30, "currentHp": 1, **traits("REGENERATION_FAST")})
    fight("pass-time", minutes=4)
    assert fight["ann"]["currentHp"] == 13


@pytest.mark.parametrize(("aside", "hp"), [(0.5, 7), (0.6, 10)])
def test_a_cone_is_at_least_a_yard_wide(aside, hp):
    area = {"shape": "CONE", "yards": 6}
    cone = {"id": "cone", "skill": 14, "damage": "3 cr", "range": "30", "area": area}
    fight = Fight({"weapons": [cone]}, {}, {"id": "cid"})
    near = [{"target": "cid", "distance": 3, "aside": aside}]
    fight("shoot", {"attack": 9}, nearTarget=near)
    assert fight["cid"]["currentHp"] == hp


def test_whoever_is_put_to_sleep_underwater_holds_no_breath():
    fight = Fight({}, bearing("underwater"))
    fight("damage", damage="aff", riders=[{"conditions": [{"id": "sleep"}]}])
    fight("pass-time", minutes=2)
    assert effects(fight["bob"]) == ["underwater", "not-breathing"]
    assert fight["bob"]["conditions"] == ["UNCONSCIOUS"]
