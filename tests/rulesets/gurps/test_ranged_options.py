"""Maneuvers, cover, opportunity fire, throwing, stray rounds and Quick-Shot."""

import pytest

from tests.rulesets.gurps.test_shoot import RIFLE, modifier, scene
from tests.support.referees import Library, chance

gurps = Library("gurps")
KNIFE = {"id": "knife", "skill": 14, "damage": "1d imp", "shots": "T", "small": True}
GRENADE = {"id": "grenade", "damage": "4d cr ex [2d]", "shots": "T", "range": 35, "fuse": 4}
SWORD = {"id": "sword", "skill": 16, "reach": 1, "damage": "sw cut"}
SHIELD = {"id": "shield", "skill": 12, "db": 1}


def off(*switches):
    return {"off": list(switches)}


def armed(*weapons, ann=None, **bob):
    return [{"id": "ann", "weapons": weapons, **(ann or {})}, {"id": "bob", **bob}, {"id": "cid"}]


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


@pytest.mark.parametrize(
    ("kind", "weapon", "scores"),
    [
        ("throw", KNIFE, {"DODGE": 9, "PARRY": 10, "BLOCK": 10}),
        ("throw", KNIFE | {"small": False}, {"DODGE": 9, "PARRY": 11, "BLOCK": 10}),
        ("shoot", {"id": "bow", "skill": 14, "damage": "thr+1 imp"}, {"DODGE": 9, "BLOCK": 10}),
        ("shoot", RIFLE, {"DODGE": 9}),
    ],
)
def test_what_flies_slower_can_be_met_in_more_ways(kind, weapon, scores):
    action = {"actor": "ann", "target": "bob", "distance": 2}
    paused = gurps(
        kind, action, armed(weapon, weapons=[SWORD, SHIELD]), {"attack": 10}, prompts="ASK"
    )
    options = {option["id"]: option["score"] for option in paused["prompt"]["options"]}
    assert {id: options[id] for id in ("DODGE", "PARRY", "BLOCK") if id in options} == scores


@pytest.mark.parametrize("rolls", [{"attack": 10}, {"attack": 18, "critical-miss": 8}])
def test_a_thrown_weapon_leaves_the_hand(rolls):
    ruling = gurps("throw", {"actor": "ann", "target": "bob", "distance": 2}, armed(KNIFE), rolls)
    assert ruling.who("ann")["weapons"][0]["readiness"] == "DROPPED"


def test_a_grenade_is_thrown_at_dx_minus_three_and_does_nothing_yet():
    action = {"actor": "ann", "target": "bob", "distance": 2, "unaware": True}
    ruling = gurps("throw", action, armed(GRENADE), {"attack": 7})
    assert (ruling.roll("attack")["score"], ruling.outcome["landed"]) == (7, True)
    assert ruling.who("bob")["currentHp"] == 10


@pytest.mark.parametrize(("yards", "rolled", "yards_off"), [(10, 10, 0), (10, 13, 3), (5, 16, 3)])
def test_a_miss_at_a_spot_scatters_by_its_margin_up_to_half_the_distance(yards, rolled, yards_off):
    rolls = {"attack": rolled, "scatter": [4]}
    outcome = gurps(
        "attack-area", {"actor": "ann", "distance": yards}, armed(GRENADE), rolls
    ).outcome
    assert outcome["scatter"] == ({"yards": yards_off, "direction": 4} if yards_off else None)


def with_cid(cid=None, **given):
    arguments = scene(bystanders=[{"target": "cid", "distance": 3, **(cid or {})}], **given)
    arguments["combatants"].append({"id": "cid"})
    return arguments


def test_a_miss_may_hit_a_bystander_at_nine():
    rolls = {"attack": 17, "stray": 9, "defense.cid": 12, "location": 10, "damage": [1, 2]}
    ruling = gurps("shoot", **with_cid(rolls=rolls))
    assert (ruling.roll("stray")["score"], ruling.who("cid")["currentHp"]) == (9, 7)
    assert [stray["target"] for stray in ruling.outcome["strays"]] == ["cid"]


def test_a_bystander_is_never_easier_to_hit_than_on_purpose():
    ruling = gurps("shoot", **with_cid({"distance": 100}, rolls={"attack": 17}))
    assert ruling.roll("stray")["score"] == 6


@pytest.mark.parametrize(("yards", "checked"), [(1, False), (3, True)])
def test_a_dodged_round_threatens_only_those_behind_the_target(yards, checked):
    ruling = gurps("shoot", **with_cid({"distance": yards}, rolls={"attack": 10, "defense.bob": 6}))
    assert ("stray" in ruling.roll_keys) == checked


@pytest.mark.parametrize(("settings", "checks"), [({}, 10), ({"mostStrayRounds": 2}, 2)])
def test_only_so_many_stray_rounds_are_checked(settings, checks):
    ruling = gurps(
        "shoot", **with_cid(shots=12, rolls={"attack": 17}, rules={"settings": settings})
    )
    assert sum(key.startswith("stray") for key in ruling.roll_keys) == checks


def hasty(weapons, shots=1, **action):
    pairs = (("bob", weapons[0]), ("cid", weapons[-1]))
    attacks = [{"target": t, "weapon": w["id"], "distance": 2, "shots": shots} for t, w in pairs]
    return {"actor": "ann", "attacks": attacks, **action}, armed(*weapons)


GUN, KNIVES = [RIFLE | {"skill": 14}], [KNIFE, KNIFE | {"id": "spare"}]


@pytest.mark.parametrize(
    ("weapons", "technique", "rules", "score"),
    [
        (GUN, None, {}, 8),
        (GUN, 14, {}, 11),
        (GUN, 20, off("house.quick-shot-cap"), 14),
        (KNIVES, 11, {}, 11),
        (KNIVES, 11, off("house.quick-shot-thrown"), 8),
    ],
)
def test_quick_shot(weapons, technique, rules, score):
    rolls = {"attack.1": 15, "attack.2": 15}
    ruling = gurps("quick-shot", *hasty(weapons, quickShot=technique), rolls, rules=rules)
    assert [ruling.roll(key)["score"] for key in rolls] == [score, score]


@pytest.mark.parametrize(("specialty", "score"), [("Rifle", 10), ("Pistol", 8)])
def test_a_rapid_strike_finds_the_technique_for_its_weapon(specialty, score):
    skills = [
        {"name": "Guns (Rifle)", "level": 14},
        {"name": f"Quick-Shot ({specialty})", "level": 10},
    ]
    given = scene({"skill": "Guns (Rifle)"}, {"skills": skills}, rapidStrike=True)
    assert gurps("shoot", **given).roll("attack")["score"] == score


def test_a_rapid_strike_splits_the_rate_of_fire():
    refusal = gurps.refusal("quick-shot", *hasty(GUN, shots=7))
    assert (refusal["rule"], refusal["field"]) == ("gurps.rate-of-fire", "action.attacks[1].shots")


def test_the_second_of_two_throws_meets_a_second_parry():
    action, _ = hasty(KNIVES)
    action["attacks"][1]["target"] = "bob"
    rolls = {"attack.1": 8, "attack.2": 8, "defense.bob.1": 8}
    answers = {"defense.bob.1": "PARRY", "defense.bob.2": "PARRY"}
    ruling = gurps(
        "quick-shot", action, armed(*KNIVES, weapons=[SWORD | {"skill": 24}]), rolls, answers
    )
    assert [ruling.roll(key)["score"] for key in answers] == [13, 9]


def kick(rolls, rules=None, ann=None, **action):
    ann = {"id": "ann", "st": 14, "skills": [{"name": "Kicking", "level": 12}], **(ann or {})}
    return {
        "action": {"actor": "ann", **action},
        "combatants": [ann],
        "rolls": rolls,
        "rules": rules,
    }


@pytest.mark.parametrize(("action", "yards"), [({}, 3), ({"hp": 5}, 2)])
def test_a_kicked_grenade_flies_by_knockback(action, yards):
    ruling = gurps("kick-grenade", **kick({"attack": 9, "damage": [6]}, **action))
    assert (ruling.roll("attack")["score"], ruling.outcome["yards"]) == (9, yards)


def test_a_missed_kick_may_end_in_a_fall():
    assert (
        gurps("kick-grenade", **kick({"attack": 10, "balance": 13})).who("ann")["posture"]
        == "LYING"
    )
    assert chance(gurps.odds("kick-grenade", **kick({}))["hit"]) * 216 == 81


@pytest.mark.parametrize(
    ("given", "score"),
    [
        ({"rapidStrike": True}, 3),
        ({"rapidStrike": True, "ann": {"traits": [{"name": "TRAINED_BY_A_MASTER"}]}}, 6),
        ({"maneuver": "ALL_OUT_ATTACK_DETERMINED"}, 13),
        ({"telegraphic": False}, 5),
        ({"ann": {"posture": "KNEELING"}}, 7),
        ({"ann": {"tornMuscles": ["RIGHT_LEG"]}}, 6),
    ],
)
def test_a_grenade_is_kicked_on_the_terms_of_any_melee_attack(given, score):
    assert gurps("kick-grenade", **kick({}, **given)).roll("attack")["score"] == score


def test_a_strong_kick_in_boots_sends_a_grenade_farther():
    given = kick({"attack": 9, "damage": [5]}, maneuver="ALL_OUT_ATTACK_STRONG", boots=True)
    assert gurps("kick-grenade", **given).outcome["yards"] == (5 + 2 + 1) // 2


def test_a_crippled_leg_kicks_no_grenade():
    given = kick({}, ann={"crippled": ["LEFT_LEG"]})
    assert gurps.forbidding_rule("kick-grenade", **given) == "gurps.crippled-limb"


def test_without_the_house_rule_no_grenade_is_kicked():
    given = kick({}, off("house.kick-grenade"))
    assert gurps.forbidding_rule("kick-grenade", **given) == "house.kick-grenade"


def test_a_shot_at_a_watched_spot_keeps_the_aim_of_its_wait():
    ann = {"maneuver": "WAIT", "wait": {"zone": {"hexes": 1}}, "aim": {"seconds": 1}}
    ruling = gurps("attack-area", {"actor": "ann", "distance": 2}, armed(RIFLE, ann=ann))
    assert ruling.lines("attack")["gurps.accuracy"] == 4


@pytest.mark.parametrize(("dodge", "yards"), [(8, 1), (5, 3)])
def test_a_dodged_grenade_scatters_by_the_dodges_margin(dodge, yards):
    action = {"actor": "ann", "target": "bob", "distance": 10}
    rolls = {"attack": 9, "defense": dodge}
    ruling = gurps("throw", action, armed(GRENADE | {"skill": 14}), rolls)
    assert (ruling.outcome["landed"], ruling.outcome["scatter"]["yards"]) == (False, yards)


@pytest.mark.parametrize("weapon", [RIFLE, GRENADE])
def test_only_a_round_that_explodes_on_impact_takes_those_near_the_target(weapon):
    near = [{"target": "cid", "distance": 1}]
    action = {"actor": "ann", "target": "bob", "distance": 2, "nearTarget": near}
    refusal = gurps.refusal("shoot", action, armed(weapon))
    assert (refusal["status"], refusal["field"]) == (400, "action.nearTarget")


@pytest.mark.parametrize(
    ("weapon", "words"),
    [(KNIFE, "ann throws and hits"), (RIFLE | {"damage": "1 cr ex [4]"}, "did 6 injury besides")],
)
def test_a_summary_tells_of_a_throw_and_of_fragments(weapon, words):
    action = {"actor": "ann", "target": "bob", "distance": 2, "unaware": True}
    rolls = {"attack": 9, "fragments": 15, "location": 9}
    assert words in gurps("shoot", action, armed(weapon), rolls)["summary"]


def test_an_aim_that_was_braced_adds_one_to_the_shot():
    aimed = gurps("aim", {"actor": "ann", "target": "bob", "braced": True}, armed(RIFLE))
    ruling = gurps("shoot", {"actor": "ann", "target": "bob", "distance": 2}, aimed.combatants)
    assert ruling.lines("attack")["gurps.braced"] == 1
