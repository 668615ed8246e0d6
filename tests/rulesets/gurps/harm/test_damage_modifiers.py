"""Double knockback, knockback only, incendiary damage, weak rounds and explosions inside."""

import pytest

from tests.rulesets.gurps.scenes.victims import gurps, on_bob


def with_settings(settings, bob, **action):
    cast, rules = [{"id": "bob", **bob}], {"settings": settings}
    return gurps("damage", {"target": "bob", **action}, cast, rules=rules).outcome


@pytest.mark.parametrize(("settings", "yards"), [({}, 2), ({"dkbDoublesDamage": True}, 3)])
def test_double_knockback_doubles_the_yards_unless_set_to_double_the_damage(settings, yards):
    assert with_settings(settings, {}, damage="12 cr dkb")["knockback"] == yards


@pytest.mark.parametrize(("damage", "yards"), [("17 kb", 2), ("17 cr nw", 2), ("17 kb dkb", 4)])
@pytest.mark.parametrize("armor", [[], [{"dr": 20, "flexible": True}]])
def test_knockback_only_shoves_and_does_not_injure(damage, yards, armor):
    ruling = on_bob("damage", {"armor": armor}, damage=damage)
    assert (ruling.outcome["knockback"], ruling.who("bob")["currentHp"]) == (yards, 10)


@pytest.mark.parametrize(
    ("damage", "dr", "injury"),
    [("4 pi inc", 0, 5), ("4 pi inc", 1, 3), ("4(2) pi inc", 1, 4), ("4 burn inc", 0, 4)],
)
def test_incendiary_damage_adds_a_point_that_any_dr_stops(damage, dr, injury):
    ruling = on_bob("damage", {"armor": [{"dr": dr}]}, damage=damage)
    assert (ruling.outcome["injury"], ruling.who("bob")["currentHp"]) == (injury, 10 - injury)


def test_the_flame_is_not_multiplied_with_its_carrier_and_makes_no_major_wound():
    assert on_bob("damage", damage="2 imp inc").outcome["injury"] == 5
    assert not on_bob("damage", damage="5 pi inc").outcome["majorWound"]


def test_an_incendiary_blast_burns_too():
    action = {"damage": "12 cr ex inc", "targets": [{"target": "bob", "distance": 2}]}
    assert gurps("explode", action, [{"id": "bob"}]).outcome["injury"] == 3


@pytest.mark.parametrize(
    ("divisor", "dr", "effective"), [(0.5, 0, 1), (0.1, 0, 1), (0.5, 1, 2), (0.2, 2, 10)]
)
def test_dr_0_counts_as_1_against_any_divisor_below_1(divisor, dr, effective):
    ruling = on_bob("damage", {"armor": [{"dr": dr}]}, damage=f"4({divisor}) pi")
    assert ruling.outcome["effectiveDr"] == effective


@pytest.mark.parametrize(
    ("carrier", "body", "settings", "injury"),
    [
        ("4 pi", "LIVING", {}, 12),
        ("3 pi", "LIVING", {}, 1),
        ("4 pi", "HOMOGENOUS", {}, 12),
        ("4 pi", "HOMOGENOUS", {"internalBlastNeedsVitals": True}, 4),
        ("4 pi", "UNLIVING", {"internalBlastNeedsVitals": True}, 12),
    ],
)
def test_an_explosive_follow_up_is_tripled_inside_and_meets_dr_outside(
    carrier, body, settings, injury
):
    bob = {"hp": 40, "armor": [{"dr": 3}], "injuryTolerance": body}
    outcome = with_settings(settings, bob, damage=carrier, followUp="4 cr ex")
    assert outcome["followUp"]["injury"] == injury
