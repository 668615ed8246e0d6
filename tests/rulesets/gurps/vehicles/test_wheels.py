"""Wheels as hit locations."""

import pytest

from tableref import resolve
from tests.rulesets.gurps.vehicles.test_vehicles import car, gurps, hit


@pytest.mark.parametrize(
    ("wheels", "penetrating", "injury", "crippled"),
    [(4, 6, 6, False), (4, 7, 7, True), (4, 12, 7, True), (2, 12, 12, False), (2, 13, 13, True)],
)
def test_a_wheel_is_crippled_by_over_hp_divided_by_twice_the_wheels(
    wheels, penetrating, injury, crippled
):
    ruling = hit(f"{penetrating + 5} cr", "WHEEL_2", wheels=wheels, operator="bob")
    assert (ruling.outcome["injury"], ruling.outcome["crippled"]) == (injury, crippled)
    assert ruling.who("car")["crippled"] == (["WHEEL_2"] if crippled else [])
    assert ruling.roll_keys == ["damage"]  # Nobody sits in a wheel.


def test_a_vehicle_has_four_wheels_unless_it_says_otherwise():
    outcome = hit("26 pi", "WHEEL", {"side": [4]}).outcome
    assert (outcome["location"], outcome["injury"], outcome["crippled"]) == ("WHEEL_4", 7, True)


@pytest.mark.parametrize(
    ("rolled", "wheels", "part"),
    [(14, 1, "BODY"), (15, 1, "WHEEL_1"), (16, 1, "WHEEL_1"), (17, 1, "VITALS"), (15, 0, "BODY")],
)
def test_a_random_hit_strikes_a_wheel_on_15_or_16(rolled, wheels, part):
    assert hit("1 cr", "RANDOM", {"location": rolled}, wheels=wheels).outcome["location"] == part


def test_a_wheel_is_at_minus_4_to_hit_and_a_sound_one_is_chosen():
    cast = [{"id": "ann", "weapons": [{"id": "gun", "skill": 12, "damage": "2d pi", "rof": 1}]}]
    action = {"actor": "ann", "target": "car", "distance": 2, "location": "WHEEL"}
    ruling = gurps("shoot", action, [*cast, car() | {"crippled": ["WHEEL_1"]}], {"attack": 11})
    assert ruling.roll("attack")["score"] == 12 + 3 - 4
    assert "wheel 2" in ruling["summary"]


def test_a_vehicle_s_vitals_are_its_engine_bay_in_russian():
    action = {"target": "car", "damage": "50 pi", "location": "VITALS"}
    ruling = resolve("gurps", "damage", {"combatants": [car()], "action": action, "lang": "ru"})
    assert "машинный отсек" in ruling.summary
    assert not any("органы" in step.text for step in ruling.steps)
