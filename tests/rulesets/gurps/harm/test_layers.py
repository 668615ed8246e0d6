"""DR options, worked layer by layer, and the words of damage text that they answer to."""

from fractions import Fraction
from itertools import product

import pytest

from tableref.core.errors import Misfit
from tableref.rulesets.gurps.harm.hit import Hit
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.harm.protection import dr_against_rider, force_field_dr
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.state.combatant import Combatant
from tests.rulesets.gurps.scenes.victims import gurps, on_bob
from tests.support.referees import distribution


def layer(dr, natural=False, **options):
    return {"dr": dr, "natural": natural, "options": options}


def hit(damage, *armor, **action):
    return on_bob("damage", {"hp": 100, "st": 100, "armor": armor}, damage=damage, **action)


def left(ruling):
    return [one["dr"] for one in ruling.who("bob")["armor"]]


ABLATIVE = layer(10, wears="ABLATIVE")


@pytest.mark.parametrize(
    ("given", "echo"),
    [
        ("3d burn ice", "3d burn cold"),
        ("амп+2 реж серебро", "sw+2 cut silver"),
        ("sw cut silver silver-coated", "sw cut silver-coated"),
        ("2d(inf) cr dbt", "2d(∞) cr dbt"),
        ("5 injury", "5 injury"),
        ("ht-4 (2) aff", "HT-4(2) aff"),
        ("Воля возд яд", "Will aff poison"),
        ("aff", "aff"),
    ],
)
def test_damage_text_reads_back(given, echo):
    damage = Damage.parse(given)
    assert (str(damage), Damage.parse(echo), damage.fits_format_1) == (echo, damage, False)


@pytest.mark.parametrize("given", ["cut", "2d aff", "HT-2 burn", "2d cold", "2d burn cheese"])
def test_damage_text_that_means_nothing_is_refused(given):
    with pytest.raises(Misfit):
        Damage.parse(given)


@pytest.mark.parametrize(
    ("damage", "only", "dr"),
    [
        ("9 cut", "COLD", 0),
        ("9 burn cold", "COLD", 5),
        ("9 burn", "COLD", 0),
        ("9 burn magic", "FIRE", 5),
        ("9 burn cold", "FIRE", 0),
        ("9 burn sur", "ELECTRICITY", 5),
        ("9 cor", "ACID", 5),
        ("9 pi+", "PHYSICAL", 5),
    ],
)
def test_limited_dr_counts_only_against_its_source(damage, only, dr):
    assert hit(damage, layer(5, onlyAgainst=[only])).outcome["effectiveDr"] == dr


@pytest.mark.parametrize(
    ("divisor", "level", "dr"),
    [("5", 1, 10), ("4", 1, 15), ("2", 3, 30), ("∞", 1, 0), ("∞", 2, 3), ("0.5", 1, 60)],
)
def test_hardened_dr_lowers_the_divisor(divisor, level, dr):
    outcome = hit(f"20({divisor}) pi", layer(30, hardened=level)).outcome
    assert (outcome["effectiveDr"], outcome["injury"]) == (dr, max(0, 20 - dr))


def test_each_layer_has_its_own_divisor():
    assert hit("20(5) pi", layer(30, hardened=1), {"dr": 10}).outcome["effectiveDr"] == 10 + 2


def test_what_ignores_dr_still_wounds_by_type_but_plain_injury_does_not():
    assert hit("6(∞) imp", {"dr": 50}, cover={"dr": 9}).outcome["injury"] == 12
    outcome = on_bob("damage", {"armor": [{"dr": 9}]}, damage="9 injury", location="SKULL").outcome
    assert (outcome["injury"], outcome["knockback"]) == (9, 0)


def test_an_affliction_rolls_no_damage():
    ruling = hit("HT-4(2) aff")
    assert (ruling.outcome["injury"], "damage" in ruling.roll_keys) == (0, False)


@pytest.mark.parametrize(("wears", "dr"), [("ABLATIVE", 0), ("SEMI_ABLATIVE", 10)])
def test_dr_wears(wears, dr):
    ruling = hit("26 pi", layer(12, wears=wears))
    assert (ruling.outcome["penetrating"], ruling.outcome["drLost"]) == (14, 12 - dr)
    assert left(ruling) == [dr]


def test_only_what_reaches_a_layer_wears_it():
    armor = layer(10, natural=True, wears="ABLATIVE"), {"dr": 4}
    assert left(hit("7 pi", *armor)) == [7, 4]
    assert left(hit("7 pi", {"dr": 4}, layer(10, forceField=True, wears="ABLATIVE"))) == [4, 3]


@pytest.mark.parametrize(("natural", "dr"), [(True, 5), (False, 2)])
def test_natural_ablative_dr_heals(natural, dr):
    bob = hit("8 pi", layer(10, natural, wears="ABLATIVE")).who("bob")
    assert left(on_bob("heal", bob, hp=3)) == [dr]


@pytest.mark.parametrize(
    ("armor", "dr"),
    [
        ({"dr": 5}, 5),
        ({"dr": 5, "natural": True}, 0),
        ({"dr": 5, "natural": True, "locations": ["EYE"]}, 5),
        (layer(5, toughSkin=True), 0),
        (layer(5, natural=True, forceField=True), 5),
    ],
)
def test_natural_dr_leaves_the_eyes_bare(armor, dr):
    assert hit("1 pi", armor, location="EYE").outcome["effectiveDr"] == dr


@pytest.mark.parametrize(
    ("action", "dr"), [({}, 5), ({"fromBehind": True}, 0), ({"side": "LEFT"}, 0)]
)
def test_directional_dr(action, dr):
    assert hit("1 cr", layer(5, sides=["FRONT"]), **action).outcome["effectiveDr"] == dr


@pytest.mark.parametrize(
    ("damage", "outer", "trauma"),
    [("15 cr", [], 3), ("15 cr dbt", [], 6), ("15 cr", [{"dr": 6, "natural": True}], 1)],
)
def test_tough_skin_lets_through_the_blunt_trauma_of_what_reaches_it(damage, outer, trauma):
    assert hit(damage, layer(20, toughSkin=True), *outer).outcome["injury"] == trauma


def test_the_dr_against_a_rider():
    armor = [layer(4, toughSkin=True), layer(2, forceField=True), {"dr": 6}]
    bob = Combatant.model_validate({"id": "bob", "armor": armor})
    stun, torso = Hit(bob, Damage.parse("HT(2) aff"), "TORSO"), trunk(bob)
    assert dr_against_rider(stun, torso) == 6
    assert dr_against_rider(stun, torso, touch=True) == 4
    assert force_field_dr(stun, torso) == 1


def test_large_area_injury_meets_the_mean_of_the_torso_and_the_weakest_part():
    armor = {"dr": 7, "locations": ["TORSO"]}, {"dr": 2, "natural": True}
    assert hit("9 cr", *armor, largeArea=True).outcome["effectiveDr"] == 6
    action = {"target": "bob", "damage": "9 cr", "largeArea": True, "location": "ARM"}
    assert gurps.forbidding_rule("damage", action, [{"id": "bob"}]) == "gurps.large-area-injury"


def firing(damage, armor):
    gun = {"id": "gun", "skill": 16, "damage": damage, "rof": 10, "rcl": 1}
    return [{"id": "ann", "weapons": [gun]}, {"id": "bob", "hp": 100, "armor": [armor]}]


def burst(shots, **more):
    return {"target": "bob", "distance": 2, "shots": shots, "unaware": True, **more}


def test_three_hits_of_8_on_ablative_dr_10_do_14():
    asked = {"actor": "ann", **burst(3)}, firing("8 pi", ABLATIVE), {"attack": 9}
    ruling = gurps("shoot", *asked)
    assert ([wound["injury"] for wound in ruling.outcome["wounds"]], left(ruling)) == (
        [0, 6, 8],
        [0],
    )
    assert distribution(gurps.odds("shoot", *asked)["injury"]) == {14: 1}


def beyond(dr, dice):
    """The injury from so many hits of 1d on ablative DR: all that it cannot soak up."""
    expected = {}
    for throw in product(range(1, 7), repeat=dice):
        injury = max(0, sum(throw) - dr)
        expected[injury] = expected.get(injury, 0) + Fraction(1, 6**dice)
    return expected


def test_armor_wears_between_the_halves_of_a_quick_shot():
    action = {"actor": "ann", "attacks": [burst(2), burst(1)]}
    rolls = {"attack.1": 7, "attack.2": 7}
    ruling = gurps("quick-shot", action, firing("8 pi", ABLATIVE), rolls)
    assert [attack["injury"] for attack in ruling.outcome["attacks"]] == [6, 8]
    assert (ruling.outcome["injury"], left(ruling)) == (14, [0])
    odds = gurps.odds("quick-shot", action, firing("1d pi", ABLATIVE), rolls)
    assert distribution(odds["injury"]) == beyond(10, 3)


def test_the_odds_of_a_long_burst_at_a_random_location_count_the_wear():
    # A skull's ×4 and a limb's cap are left out, so that every part takes the same injury.
    body = [{"id": f"P{total}", "kind": "TORSO", "rolls": [total]} for total in range(3, 19)]
    ann, bob = firing("1d pi", ABLATIVE)
    action = {"actor": "ann", **burst(6, location="RANDOM")}
    odds = gurps.odds("shoot", action, [ann, bob | {"body": body}], {"attack": 9})
    assert distribution(odds["injury"]) == beyond(10, 6)


def test_fragments_meet_what_the_blast_left():
    action = {
        "damage": "8 cr ex [6]",
        "targets": [{"target": "bob", "distance": 0, "unaware": True}],
    }
    asked = (
        action,
        [{"id": "bob", "hp": 100, "armor": [ABLATIVE]}],
        {"fragments": 15, "location": 10},
    )
    assert gurps("explode", *asked).outcome["injury"] == 6
    assert distribution(gurps.odds("explode", *asked)["injury"]) == {6: 1}
