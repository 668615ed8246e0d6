"""One attack roll against everyone in a cone or circle."""

import pytest

from tests.rulesets.gurps.scenes.victims import gurps
from tests.support.effects import by_brute_force
from tests.support.referees import chance, distribution

CONE = {"shape": "CONE", "yards": 6}
CIRCLE = {"shape": "CIRCLE", "yards": 3}
RIDER = {"resist": -2, "conditions": [{"id": "stun"}]}


def cast(area, damage="12 burn cold", bob=None, **weapon):
    breath = {"id": "breath", "natural": True, "skill": 14, "damage": damage, "range": "30"}
    dragon = {"id": "dragon", "weapons": [breath | {"area": area} | weapon]}
    return [dragon, {"id": "bob", "hp": 50, **(bob or {})}, {"id": "cid", "hp": 50}]


def at(distance, cid=None, **more):
    near = [{"target": "cid", "unaware": True, **cid}] if cid else []
    aimed = {"actor": "dragon", "target": "bob", "distance": distance, "unaware": True}
    return aimed | {"nearTarget": near} | more


def injuries(ruling):
    return [50 - ruling.who(id)["currentHp"] for id in ("bob", "cid")]


@pytest.mark.parametrize(
    ("cid", "injury"),
    [
        ({"distance": 20, "aside": -2}, 12),
        ({"distance": 20, "aside": 2.5}, 0),
        ({"distance": 31}, 0),
        ({"distance": 9, "cover": {"dr": 5}}, 7),
        ({"distance": 9, "cover": {"covered": ["TORSO", "LEG"]}}, 12),
    ],
)
def test_a_cone_strikes_all_within_its_width_and_range(cid, injury):
    ruling = gurps("shoot", at(3, cid), cast(CONE), {"attack": 10})
    assert injuries(ruling) == [12, injury]
    assert (ruling.outcome["injury"], ruling.outcome["blast"][0]["injury"]) == (12, injury)


def test_a_cone_of_6_by_30_is_a_yard_wide_at_3_and_4_at_20():
    people = cast(CONE | {"dissipates": True})
    assert injuries(gurps("shoot", at(3, {"distance": 20}), people, {"attack": 10})) == [12, 3]


def test_it_is_large_area_injury_and_a_diffuse_body_takes_it_all():
    plated = cast(CONE, bob={"armor": [{"dr": 9, "locations": ["TORSO"]}]})
    assert gurps("shoot", at(3), plated, {"attack": 10}).outcome["injury"] == 12 - 5
    swarm = cast(CONE, "13 burn", {"injuryTolerance": "DIFFUSE"})
    assert gurps("shoot", at(3), swarm, {"attack": 10}).outcome["injury"] == 13


@pytest.mark.parametrize(
    ("area", "cid", "hurt"),
    [
        (CONE, {"distance": 20}, [12, 0]),
        (CONE, {"distance": 20, "aside": 0}, [12, 12]),
        (CONE, {"distance": 20, "aside": 1.5}, [12, 0]),
        (CIRCLE, {"distance": 3}, [12, 0]),
        (CIRCLE, {"distance": 1}, [12, 12]),
        (CIRCLE, {"distance": 1, "coverInReach": {"dr": 10}}, [12, 2]),
    ],
)
def test_each_has_a_defense_of_their_own(area, cid, hurt):
    rolls = {"attack": 10, "defense.bob": 16, "defense.cid": 6}
    dives = dict.fromkeys(("defense.bob", "defense.cid"), "DIVE_FOR_COVER")
    action = at(3, cid | {"unaware": False}, unaware=False)
    ruling = gurps("shoot", action, cast(area), rolls, dives)
    assert injuries(ruling) == hurt


@pytest.mark.parametrize(
    ("area", "way", "cid", "hurt"),
    [
        # Skill 10 at 10 yards, so 14 misses by 4.
        (CIRCLE, 2, {"distance": 5, "direction": 2}, [0, 12]),
        (CIRCLE, 5, {"distance": 2, "direction": 2}, [0, 0]),
        (CONE, 1, {"distance": 5}, [12, 12]),
        (CONE, 2, {"distance": 12, "aside": 3.5}, [0, 12]),
        (CONE, 6, {"distance": 12, "aside": 3.5}, [0, 0]),
    ],
)
def test_a_miss_scatters_and_strikes_whoever_is_there(area, way, cid, hurt):
    ruling = gurps("shoot", at(10, cid), cast(area), {"attack": 14, "scatter": [way]})
    assert (ruling.outcome["scatter"], injuries(ruling)) == ({"yards": 4, "direction": way}, hurt)


def test_a_spot_is_attacked_at_plus_4():
    targets = [{"target": id, "distance": n, "unaware": True} for id, n in (("bob", 0), ("cid", 3))]
    action = {"actor": "dragon", "distance": 10, "targets": targets}
    ruling = gurps("attack-area", action, cast(CIRCLE | {"dissipates": True}), {"attack": 14})
    assert [victim["injury"] for victim in ruling.outcome["victims"]] == injuries(ruling) == [12, 4]
    assert gurps.refusal("attack-area", action, cast(None))["field"] == "action.targets"


@pytest.mark.parametrize("asked", [{"location": "SKULL"}, {"shots": 2}])
def test_it_is_one_shot_at_the_whole_body(asked):
    people = cast(CONE, rof=3)
    assert gurps.forbidding_rule("shoot", at(3, **asked), people) == "gurps.cone-or-area"


@pytest.mark.parametrize("weapon", [{"reach": "1"}, {"fuse": 2}, {"followUp": "2d cr ex"}])
def test_an_area_is_for_a_ranged_weapon_that_does_not_explode(weapon):
    refusal = gurps.refusal("shoot", at(3), cast(CONE, **weapon))
    assert refusal["field"] == "combatants[0].weapons[0].area"


@pytest.mark.parametrize("area", [CONE, CIRCLE])
def test_odds_agree_with_ruling_on_every_throw(area):
    asked = at(10), cast(area)
    table = by_brute_force("gurps", "shoot", *asked, {}, {"attack": 3, "scatter": 1})
    odds = gurps.odds("shoot", *asked)
    landed = sum(share for (hit, *_), share in table.items() if hit)
    assert chance(odds["hit"]) == distribution(odds["injury"])[12] == landed


def test_each_target_resists_an_affliction_of_a_cone_or_a_blast():
    rolls = {"withstand.bob": 9, "withstand.cid": 8}
    people = cast(CONE, "HT-2 aff")
    ruling = gurps("shoot", at(3, {"distance": 9}), people, rolls | {"attack": 10})
    assert [ruling.who(id)["conditions"] for id in ("bob", "cid")] == [["STUNNED"], []]
    targets = [{"target": id, "distance": 1} for id in ("bob", "cid")]
    action = {"damage": "3 cr ex", "targets": targets, "riders": [RIDER]}
    ruling = gurps("explode", action, people, rolls)
    assert [ruling.who(id)["conditions"] for id in ("bob", "cid")] == [["STUNNED"], []]
