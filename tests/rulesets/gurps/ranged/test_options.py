"""Maneuvers, cover, aim and opportunity fire."""

import pytest

from tests.rulesets.gurps.ranged.test_shoot import RIFLE, modifier, scene
from tests.rulesets.gurps.scenes.shooters import armed, gurps, off


@pytest.mark.parametrize(
    ("given", "total"),
    [
        ({"maneuver": "ALL_OUT_ATTACK_DETERMINED"}, 1),
        ({"maneuver": "MOVE_AND_ATTACK"}, -5),
        ({"maneuver": "MOVE_AND_ATTACK", "rifle": {"bulk": -1}}, -2),
        ({"maneuver": "MOVE_AND_ATTACK", "ann": {"aim": {"target": "bob", "seconds": 1}}}, -5),
        ({"offHand": True, "ann": {"traits": [{"name": "AMBIDEXTERITY"}]}}, 0),
        ({"cover": {"halfExposed": ["TORSO"]}}, -2),
        ({"cover": {"covered": ["LEG"]}}, 0),
        ({"cover": {"dr": 3}}, -2),
        ({"riding": {"road": "BAD"}}, -3),
        ({"riding": {"road": "OFF_ROAD"}, "mounted": True}, 0),
        *(
            ({"watching": {"hexes": n}}, p)
            for n, p in ((1, 0), (2, -1), (4, -2), (6, -3), (11, -5))
        ),
        ({"watching": {"hexes": 30, "shape": "LINE"}}, -2),
    ],
)
def test_modifiers(given, total):
    assert modifier(gurps, **given) == total


def test_a_lane_is_free_and_allows_aim_only_by_the_house_rule():
    lane, book = {"shape": "LANE"}, off("house.opportunity-fire-lane")
    assert modifier(gurps, watching=lane) == 0
    assert modifier(gurps, watching=lane, aimSeconds=1) == 4
    assert modifier(gurps, watching=lane, rules=book) == -2
    aimed = scene(watching=lane, aimSeconds=1, rules=book)
    assert gurps.forbidding_rule("shoot", **aimed) == "house.opportunity-fire-lane"


def test_a_held_shot_takes_the_zone_and_aim_of_its_wait():
    wait = {"zone": {"shape": "LANE"}, "identify": True}
    ann = {"maneuver": "WAIT", "wait": wait, "aim": {"seconds": 2}}
    assert modifier(gurps, ann=ann) == 4 + 1 - 2
    assert modifier(gurps, ann=ann, rules=off("house.opportunity-fire-lane")) == -2 - 2


@pytest.mark.parametrize(("stabilized", "aim"), [(False, 3), (True, 6)])
def test_a_vehicles_stability_limits_aim(stabilized, aim):
    given = scene(aimSeconds=3, mounted=True, riding={"vehicle": "car", "stabilized": stabilized})
    given["combatants"].append({"id": "car", "vehicle": {"stabilityRating": 3}})
    assert gurps("shoot", **given).roll("attack")["score"] == 16 + aim


@pytest.mark.parametrize(
    ("location", "die", "dr", "injury"),
    [(10, 3, 5, 8), (10, 4, 5, 3), (7, 1, 5, 3), (7, 1, None, 0)],
)
def test_a_random_hit_may_strike_cover(location, die, dr, injury):
    cover = {"dr": dr, "covered": ["LEG"], "halfExposed": ["TORSO"]}
    rolls = {"attack": 10, "location": location, "cover": [die], "damage": [4, 4]}
    ruling = gurps("shoot", **scene(location="RANDOM", cover=cover, unaware=True, rolls=rolls))
    assert ruling.outcome["injury"] == injury


@pytest.mark.parametrize(
    ("given", "rule"),
    [
        ({"cover": {"covered": ["TORSO"]}}, "gurps.cover"),
        ({"maneuver": "MOVE_AND_ATTACK", "aimSeconds": 1}, "gurps.move-and-attack"),
        ({"watching": {"hexes": 2}, "aimSeconds": 1}, "gurps.opportunity-fire"),
    ],
)
def test_an_illegal_option_names_its_rule(given, rule):
    assert gurps.forbidding_rule("shoot", **scene(**given)) == rule


def test_a_critical_miss_rolls_on_the_table():
    ruling = gurps("shoot", **scene(rolls={"attack": 18, "critical-miss": 10}))
    assert ruling.who("ann")["weapons"][0]["readiness"] == "DROPPED"


def test_a_turns_attacks_share_the_rate_of_fire():
    first = gurps(
        "shoot", **scene(ann={"traits": [{"name": "EXTRA_ATTACK"}]}, shots=8, rolls={"attack": 17})
    )
    again = scene(shots=5)["action"]
    assert gurps.forbidding_rule("shoot", again, first.combatants) == "gurps.rate-of-fire"
    assert gurps("shoot", again | {"shots": 4}, first.combatants).outcome["shots"] == 4


def test_a_shot_at_a_watched_spot_keeps_the_aim_of_its_wait():
    ann = {"maneuver": "WAIT", "wait": {"zone": {"hexes": 1}}, "aim": {"seconds": 1}}
    ruling = gurps("attack-area", {"actor": "ann", "distance": 2}, armed(RIFLE, ann=ann))
    assert ruling.lines("attack")["gurps.accuracy"] == 4


def test_an_aim_that_was_braced_adds_one_to_the_shot():
    aimed = gurps("aim", {"actor": "ann", "target": "bob", "braced": True}, armed(RIFLE))
    ruling = gurps("shoot", {"actor": "ann", "target": "bob", "distance": 2}, aimed.combatants)
    assert ruling.lines("attack")["gurps.braced"] == 1
