"""Suppression fire, of both widths and at a low rate of fire."""

import pytest

from tests.support.referees import Library

gurps = Library("gurps")
GUN = {"id": "gun", "skill": 18, "damage": "1d pi", "rof": 20, "rcl": 1, "shots": 30}
FIGHTERS = [{"id": "ann", "weapons": [GUN]}, {"id": "bob", "hp": 100}, {"id": "cid", "hp": 100}]
BOB = {"target": "bob", "distance": 2, "unaware": True}
CID = {"actor": "ann", "target": "cid", "distance": 2, "unaware": True}


def fire(*zones, **action):
    return {"actor": "ann", "zones": zones, "targets": [BOB], **action}, FIGHTERS


@pytest.mark.parametrize(
    ("shots", "width", "mounted", "cap"),
    [(10, 2, False, 8), (10, 2, True, 10), (10, 1, False, 10), (10, 1, True, 12), (3, 1, True, 8)],
)
def test_the_cap(shots, width, mounted, cap):
    ruling = gurps("suppress", *fire({"shots": shots, "width": width}, mounted=mounted))
    assert ruling.roll("attack")["score"] == cap


@pytest.mark.parametrize(
    ("zone", "switch", "other"),
    [
        ({"shots": 10, "width": 1}, "house.narrow-suppression", "house.slow-suppression"),
        ({"shots": 3}, "house.slow-suppression", "house.narrow-suppression"),
    ],
)
def test_each_kind_of_narrow_zone_needs_its_own_switch(zone, switch, other):
    assert gurps.forbidding_rule("suppress", *fire(zone), rules={"off": [switch]}) == switch
    assert gurps("suppress", *fire(zone), rules={"off": [other]})["status"] == "RESOLVED"


@pytest.mark.parametrize(
    ("zones", "rule"),
    [
        ([{"shots": 3, "width": 2}], "gurps.suppression-fire"),
        ([{"shots": 5}, {"shots": 4}], "gurps.suppression-fire"),
        ([{"shots": 15}, {"shots": 6}], "gurps.rate-of-fire"),
    ],
)
def test_illegal_zones(zones, rule):
    assert gurps.forbidding_rule("suppress", *fire(*zones)) == rule


def test_zones_share_the_rounds_and_each_has_its_own_bonus():
    ruling = gurps("suppress", *fire({}, {}), {"attack": 12})
    assert (ruling.roll("attack")["score"], ruling.who("ann")["weapons"][0]["loaded"]) == (8, 10)


def test_later_targets_are_hit_at_random_only_by_the_rounds_that_are_left():
    first = gurps("suppress", *fire({"shots": 5}), {"attack": 5})
    second = gurps("suppression-attack", CID, first.combatants, {"attack": 5})
    third = gurps("suppression-attack", CID, second.combatants, {"attack": 5})
    assert [first.outcome["attacks"][0]["hits"], second.outcome["hits"]] == [3, 2]
    assert "location.1" in second.roll_keys
    assert (third.roll_keys, third.who("ann")["weapons"][0]["loaded"]) == ([], 25)


def test_slow_fire_spares_someone_who_enters_later():
    state = gurps("suppress", *fire({"shots": 3}), {"attack": 12}).combatants
    assert gurps.forbidding_rule("suppression-attack", CID, state) == "house.slow-suppression"


def test_it_is_an_all_out_attack_that_ends_with_the_next_turn():
    state = gurps("suppress", *fire({"shots": 10}), {"attack": 12}).combatants
    assert state[0]["maneuver"] == "ALL_OUT_ATTACK_SUPPRESSION"
    state = gurps("shoot", CID, state, {"attack": 17}).combatants
    assert gurps.forbidding_rule("suppression-attack", CID, state) == "gurps.suppression-fire"


def test_an_unknown_zone_names_its_field():
    refusal = gurps.refusal("suppress", *fire({}, targets=[BOB | {"zone": 2}]))
    assert (refusal["status"], refusal["field"]) == (400, "action.targets[0].zone")
