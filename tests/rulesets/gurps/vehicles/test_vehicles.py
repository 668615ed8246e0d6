"""Vehicles as targets: their DR, their Dodge and their occupants."""

import pytest

from tests.rulesets.gurps.ranged.test_shoot import scene
from tests.support.referees import Library

gurps = Library("gurps")


def car(**vehicle):
    return {"id": "car", "st": 50, "sm": 3, "armor": [{"dr": 5}], "vehicle": vehicle}


def hit(damage, location="BODY", rolls=None, off=(), **vehicle):
    action = {"target": "car", "damage": damage, "location": location}
    return gurps("damage", action, [car(**vehicle), {"id": "bob"}], rolls, rules={"off": off})


@pytest.mark.parametrize(
    ("location", "given", "dr", "injury"),
    [
        ("BODY", {}, 5, 15),
        ("BODY", {"engine": "NONE"}, 5, 9),
        ("LARGE_WINDOW", {}, 3, 15),
        ("VITALS", {}, 40, 30),
        ("VITALS", {"off": ["house.engine-dr"]}, 5, 135),
        ("VITALS", {"tl": 7}, 5, 135),
        ("VITALS", {"vitalsDr": 20}, 20, 90),
    ],
)
def test_dr_and_wounding(location, given, dr, injury):
    outcome = hit("50 pi", location, **given).outcome
    assert (outcome["effectiveDr"], outcome["injury"], outcome["shock"]) == (dr, injury, 0)


def test_a_vehicle_is_never_knocked_down_and_a_failed_death_check_wrecks_it():
    ruling = hit("110 cr", rolls={"death": 11})
    assert ruling.roll_keys == ["damage", "death.car"]
    assert (ruling.who("car")["conditions"], ruling.who("car")["posture"]) == (["DEAD"], "STANDING")


@pytest.mark.parametrize(
    ("damage", "off", "rolled", "hp"),
    [
        ("15 cr", [], 8, 4),
        ("15 cr", [], 9, 10),
        ("9 cr", [], 8, 10),
        ("15 pi", [], 8, 10),
        ("15 pi", ["house.occupant-damage-crushing"], 8, 4),
    ],
)
def test_an_occupant_takes_a_die_of_cutting_for_each_five_points(damage, off, rolled, hp):
    rolls = {"occupant-hit": rolled, "location": 10, "damage.2": [2, 2]}
    assert hit(damage, rolls=rolls, off=off, operator="bob").who("bob")["currentHp"] == hp


def test_an_occupant_who_is_no_combatant_shields_the_others():
    ruling = hit(
        "15 cr", rolls={"occupant-hit": 9, "occupant": [2]}, operator="bob", otherOccupants=1
    )
    assert (ruling.roll("occupant-hit")["score"], ruling.who("bob")["currentHp"]) == (9, 10)


@pytest.mark.parametrize(("driver", "score"), [({}, 8), ({"conditions": ["UNCONSCIOUS"]}, None)])
def test_dodge_is_half_the_operators_skill_plus_handling(driver, score):
    given = scene(
        bob={"skills": [{"name": "Driving", "level": 15}], **driver},
        target="car",
        rolls={"attack": 10},
    )
    given["combatants"].append(car(operator="bob", skill="Driving", handling=1))
    scores = {roll["key"]: roll["score"] for roll in gurps("shoot", **given)["rolls"]}
    assert scores.get("defense.car") == score


@pytest.mark.parametrize(
    ("dodge", "off", "basic"), [(7, [], 4), (8, [], 6), (7, ["house.vehicle-dodge-area"], 6)]
)
def test_a_dodge_takes_a_vehicle_one_hex_from_a_blast(dodge, off, basic):
    action = {"damage": "36 cr ex", "targets": [{"target": "car", "distance": 2}]}
    ruling = gurps("explode", action, [car(skill=14)], {"defense": dodge}, rules={"off": off})
    assert ruling.outcome["victims"][0]["wounds"][0]["basicDamage"] == basic


@pytest.mark.parametrize("damage", ["20 tox", "20 fat"])
def test_a_vehicle_is_neither_poisoned_nor_tired(damage):
    car = {"id": "car", "st": 50, "vehicle": {"otherOccupants": 1}}
    action = {"target": "car", "damage": damage}
    ruling = gurps("damage", action, [car], rules={"preset": "BOOK"})
    assert (ruling.outcome["injury"], ruling.roll_keys) == (0, ["damage"])
