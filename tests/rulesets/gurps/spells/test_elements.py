"""Spells of fire, air and lightning."""

import pytest

from tests.rulesets.gurps.scenes.known_spells import (
    BOB,
    borne,
    cast,
    gurps,
    later,
    mage,
    on_bob,
    said,
)


@pytest.mark.parametrize(
    ("damage", "injury"),
    [("8 burn", 0), ("8 burn magic", 0), ("4 burn electricity", 4), ("2 cut fire", 3)],
)
def test_resist_fire(damage, injury):
    protected = on_bob("resist-fire").combatants
    ruling = gurps("damage", {"target": "bob", "damage": damage}, protected)
    assert ruling.outcome["injury"] == injury
    assert injury or list(borne(ruling)) == ["resist-fire"]


@pytest.mark.parametrize(
    ("energy", "effects"), [(1, []), (2, ["scorched-clothes"]), (3, ["partly-on-fire"])]
)
def test_ignite_fire_on_worn_clothes(energy, effects):
    assert list(borne(on_bob("ignite-fire", energy=energy))) == effects


def test_a_torchs_heat_takes_four_seconds():
    kept_up = on_bob("ignite-fire", energy=2, maintain=True)
    assert "partly-on-fire" not in borne(later(kept_up, seconds=2))
    assert "partly-on-fire" in borne(later(kept_up, seconds=3))
    assert borne(later(on_bob("ignite-fire", energy=2), seconds=5)) == {}


def test_create_fire_burns_each_second():
    alight = on_bob("create-fire", {"hp": 19})
    second = gurps("end-turn", {"actor": "bob"}, alight.combatants, {"burning": [3]})
    assert second.who("bob")["currentHp"] == 17


def test_a_fire_cloud_burns_for_its_ten_seconds():
    ruling = on_bob("fire-cloud", {"hp": 19, "armor": [{"dr": 1}]}, energy=2, radius=2)
    assert (ruling.outcome["paid"], later(ruling, minutes=1).who("bob")["currentHp"]) == (4, 9)


def test_shape_air_only_knocks_back():
    ruling = on_bob("shape-air", {"sm": 1}, {"damage": [6, 6, 5]}, energy=7)
    wound = ruling.outcome["wounds"][0]
    assert (ruling.outcome["paid"], wound["injury"], wound["knockback"]) == (7, 0, 2)
    assert "35 yards" in said(ruling)
    assert on_bob("shape-air", energy=1).outcome["wounds"] == []


@pytest.mark.parametrize(
    ("layer", "dr"),
    [
        ({"options": {"metal": True}}, 1),
        ({"name": "Mail Shirt"}, 1),
        ({"name": "Кольчуга"}, 1),
        ({"name": "Steel Corselet", "options": {"metal": False}}, 4),
        ({"name": "Trauma Plate"}, 4),
        ({}, 4),
    ],
)
def test_metal_armor_is_dr_1_against_lightning(layer, dr):
    everyone = [mage("lightning", dx=16), BOB | {"armor": [{"dr": 4, **layer}]}]
    rolls = {"attack": 8, "defense": 15, "damage": [6]}
    ruling = cast("lightning", everyone, rolls, energy=1, distance=2)
    assert ruling.outcome["injury"] == 5 - dr
    assert ruling.who("bob")["armor"][0]["dr"] == 4
