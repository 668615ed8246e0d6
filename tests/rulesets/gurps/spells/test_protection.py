"""Shield, Armor, and countering them."""

import pytest

from tests.rulesets.gurps.scenes.known_spells import (
    BOB,
    borne,
    cast,
    gurps,
    later,
    mage,
    on_bob,
    spells_on,
)

BUCKLER = {"id": "buckler", "skill": 10, "db": 1, "damage": "thr cr", "reach": "1"}


def test_shield_of_db_3_at_skill_15(gurps):
    action = {"actor": "ann", "spell": "shield", "energy": 6}
    ruling = gurps("cast", action, [mage("shield", skill=15)], {"cast": 10})
    assert (ruling.outcome["paid"], ruling.outcome["maintenance"]) == (5, 2)
    assert borne(ruling, "ann") == {"magic-shield": (3, 60)}


@pytest.mark.parametrize(
    ("bob", "facing", "dodge"),
    [({}, "FRONT", 11), ({}, "RIGHT", 6), ({"weapons": [BUCKLER]}, "FRONT", 12)],
)
def test_shield_counts_from_the_front_and_adds_to_a_real_one(bob, facing, dodge):
    shielded = on_bob("shield", bob, energy=6).combatants
    action = {"actor": "ann", "target": "bob", "facing": facing}
    blow = gurps("strike", action, shielded, {"attack": 8}, {"defense": "DODGE"})
    assert blow.roll("defense.bob")["score"] == dodge


@pytest.mark.parametrize(("spell", "most"), [("shield", 8), ("armor", 10)])
def test_levels_are_limited_unless_magery_is_higher(spell, most):
    action = {"actor": "ann", "spell": spell, "energy": most + 2}
    refused = gurps.refusal("cast", action, [mage(spell)])
    assert (refused["field"], refused["accepted"]) == ("action.energy", f"at most {most}")
    gifted = mage(spell, traits=[{"name": "MAGERY", "level": 6}])
    assert gurps("cast", action, [gifted], {"cast": 9}).outcome["works"]


@pytest.mark.parametrize(
    ("damage", "location", "dr"),
    [("9 cr", "TORSO", 6), ("9(2) pi", "TORSO", 3), ("9 cr", "LEFT_ARM", 4), ("9 pi", "EYE", 4)],
)
def test_armor_adds_to_what_is_worn(damage, location, dr):
    vest = {"armor": [{"dr": 2, "locations": ["TORSO"]}]}
    armored = on_bob("armor", vest, energy=8).combatants
    action = {"target": "bob", "damage": damage, "location": location}
    assert gurps("damage", action, armored).outcome["effectiveDr"] == dr


def test_of_two_castings_the_strongest_counts_while_it_lasts():
    strong = later(on_bob("armor", energy=6), seconds=40)
    both = cast("armor", strong.combatants, energy=2)
    assert "gurps.strongest-spell" in both.step_rules
    levels = [borne(later(both, seconds=n)).get("magic-armor", [0])[0] for n in (19, 21, 58, 61)]
    assert levels == [3, 1, 1, 0]


def test_a_weaker_casting_returns_when_the_stronger_is_cancelled():
    everyone = [mage("armor"), mage("armor", id="cid"), BOB]
    both = cast("armor", cast("armor", everyone, energy=2).combatants, actor="cid", energy=8)
    assert borne(both) == {"magic-armor": (4, 60)}
    for caster, level in (("cid", 1), ("ann", 4)):
        order = {"actor": caster, "spell": "armor", "order": "CANCEL"}
        assert borne(gurps("cast", order, both.combatants))["magic-armor"][0] == level


def countering(*known):
    everyone = [mage("counterspell", *known), mage("armor", id="cid", skill=15), BOB]
    return cast("armor", everyone, actor="cid", energy=10).combatants


@pytest.mark.parametrize(("resists", "left"), [(13, {}), (12, {"magic-armor": (5, 60)})])
def test_counterspell_costs_half_and_rolls_the_lower_skill(resists, left):
    everyone = countering({"id": "a1", "name": "Доспех", "skill": 12})
    ruling = cast("counterspell", everyone, {"withstand": resists})
    assert [roll["score"] for roll in ruling["rolls"]] == [12, 15]
    assert (ruling.outcome["paid"], ruling.outcome["seconds"], borne(ruling)) == (5, 5, left)
    assert spells_on(ruling, "cid") == ["armor"] * len(left)


def test_counterspell_needs_the_other_spell():
    action = {"actor": "ann", "spell": "counterspell", "target": "bob"}
    assert gurps.forbidding_rule("cast", action, countering()) == "gurps.spell.counterspell"


def test_an_effect_that_is_taken_off_stays_off_with_two_castings():
    ann, bob = cast("armor", on_bob("armor", energy=4).combatants, energy=2).combatants
    ruling = gurps("pass-time", {"seconds": 2}, [ann, bob | {"effects": []}])
    assert (borne(ruling), spells_on(ruling)) == ({}, [])
