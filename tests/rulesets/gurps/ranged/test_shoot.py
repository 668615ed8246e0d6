"""Shooting, and the house rules for low and hidden targets."""

import pytest

from tests.support.referees import request

RIFLE = {"id": "rifle", "skill": 16, "damage": "2d pi", "acc": 4, "range": "500/3000", "rof": 12}
RIFLE |= {"shots": "30", "rcl": 2, "bulk": -5}
SHOTGUN = {"damage": "1d+1 pi", "range": "50/125", "rof": "3x9", "rcl": 1}
BOOK = {"preset": "BOOK"}


def scene(rifle=None, ann=None, bob=None, **action):
    """The arguments of a request in which Ann shoots at Bob, from 2 yards unless told."""
    envelope = {
        key: action.pop(key) for key in ("rolls", "answers", "rules", "prompts") if key in action
    }
    combatants = [
        {"id": "ann", "weapons": [RIFLE | (rifle or {})], **(ann or {})},
        {"id": "bob", **(bob or {})},
    ]
    action = {"actor": "ann", "target": "bob", "distance": 2, **action}
    return {"action": action, "combatants": combatants, **envelope}


def modifier(referee, **given):
    attack = referee("shoot", **scene(**given)).roll("attack")
    return attack["score"] - attack["base"]


@pytest.mark.parametrize(
    ("given", "total"),
    [
        ({"distance": 20}, -6),
        ({"distance": "20 m"}, -7),
        ({"distance": 10, "targetSpeed": 10}, -6),
        ({"bob": {"sm": 2}}, 2),
        ({"shots": 10}, 2),
        ({"aimSeconds": 1}, 4),
        ({"aimSeconds": 2}, 5),
        ({"aimSeconds": 9, "braced": True}, 7),
        ({"braced": True}, 0),
        ({"ann": {"aim": {"target": "bob", "seconds": 2}}}, 5),
        ({"ann": {"aim": {"target": "eve", "seconds": 2}}}, 0),
        ({"rifle": {"acc": "4+3"}, "aimSeconds": 2}, 5),
        ({"rifle": {"acc": "4+3"}, "aimSeconds": 3}, 9),
        ({"rifle": {"acc": "4+3", "variableScope": True}, "aimSeconds": 2}, 7),
        ({"rifle": {"acc": "2+3"}, "aimSeconds": 3}, 6),
        (
            {
                "rifle": {"acc": 1},
                "aimSeconds": 3,
                "rules": {"settings": {"capAimAtTwiceAcc": True}},
            },
            2,
        ),
        ({"rifle": {"st": "13B†"}}, -3),
        ({"rifle": {"st": "16B†"}, "ann": {"posture": "LYING"}, "aimSeconds": 1}, 4),
        ({"ann": {"shock": 3}}, -3),
        ({"closeCombat": True, "distance": 0}, -5),
        ({"popUp": True, "offHand": True, "laserSight": True}, -5),
        ({"figuresInTheWay": 2, "darkness": 3}, -11),
        ({"chinks": True}, -8),
        ({"chinks": True, "location": "FACE"}, -10),
        ({"location": "LEFT_ARM", "bob": {"weapons": [{"id": "shield", "db": 2}]}}, -4),
    ],
)
def test_attack_modifiers(gurps, given, total):
    assert modifier(gurps, **given) == total


PENALTIES = {"TORSO": 0, "SKULL": -7, "FACE": -5, "NECK": -5, "GROIN": -3, "ARM": -2}
PENALTIES |= {"HAND": -4, "FOOT": -4, "EYE": -9, "VITALS": -3, "RANDOM": 0}


@pytest.mark.parametrize(("location", "penalty"), PENALTIES.items())
def test_location_penalty(gurps, location, penalty):
    assert modifier(gurps, location=location) == penalty


@pytest.mark.parametrize(
    ("posture", "location", "book", "house"),
    [
        ("LYING", "RANDOM", 0, -2),
        ("KNEELING", "RANDOM", 0, -1),
        ("KNEELING", "TORSO", -2, -1),
        ("CROUCHING", "LEFT_LEG", -4, -3),
        ("SITTING", "TORSO", -2, -2),
        ("KNEELING", "LEFT_ARM", -2, -2),
    ],
)
def test_targets_posture_by_the_book_and_the_house(gurps, posture, location, book, house):
    given = {"bob": {"posture": posture}, "location": location}
    assert (modifier(gurps, **given, rules=BOOK), modifier(gurps, **given)) == (book, house)


def test_an_overridden_line_stays_in_the_breakdown(gurps):
    lines = gurps("shoot", **scene(bob={"posture": "KNEELING"})).roll("attack")["modifiers"]
    assert [
        (m["origin"], m["value"], m["overriddenValue"], m["overriddenBy"]) for m in lines[1:]
    ] == [
        ("BOOK", 0, -2, "house.crouch-kneel-target"),
        ("HOUSE", -1, None, None),
    ]


def test_the_two_penalties_for_a_lying_target_stack_only_by_a_setting(gurps):
    given = {"bob": {"posture": "LYING"}, "distance": 3}
    stacking = {"settings": {"pronePenaltiesStack": True}}
    assert (modifier(gurps, **given), modifier(gurps, **given, rules=stacking)) == (-3, -5)


@pytest.mark.parametrize(
    ("yards", "acc", "seconds", "book", "house"), [(10, 4, 3, -4, 0), (30, 3, 1, -7, -4)]
)
def test_aim_at_a_hidden_target_only_offsets_range(gurps, yards, acc, seconds, book, house):
    given = {
        "rifle": {"acc": acc},
        "distance": yards,
        "aimSeconds": seconds,
        "visibility": "LOCATED",
    }
    for rules, net in ((BOOK, book), ({}, house)):
        lines = gurps("shoot", **scene(**given, rules=rules)).lines("attack")
        assert sum(v for rule, v in lines.items() if "cap" not in rule) == net - 4


@pytest.mark.parametrize(("rules", "cap"), [(BOOK, 9), ({}, 11)])
def test_a_burst_lifts_the_cap_against_a_hidden_target(gurps, rules, cap):
    ruling = gurps("shoot", **scene(visibility="LOCATED", shots=10, rules=rules))
    assert ruling.roll("attack")["score"] == cap


def test_a_cap_applies_after_the_gms_modifiers(gurps):
    bonus = [{"roll": "attack", "value": 5}]
    assert (
        gurps("shoot", **scene(visibility="LOCATED"), modifiers=bonus).roll("attack")["score"] == 9
    )


@pytest.mark.parametrize(
    ("hearing", "direction", "fires_at_him"), [(8, 2, True), (9, 1, True), (9, 2, False)]
)
def test_a_hidden_target_is_found_by_ear_or_by_luck(gurps, hearing, direction, fires_at_him):
    rolls = {"hearing": hearing, "direction": [direction], "attack": 6, "defense": 12}
    ruling = gurps("shoot", **scene(visibility="HIDDEN", rolls=rolls))
    assert (ruling.outcome["hit"], "location" in ruling.roll_keys) == (fires_at_him, fires_at_him)
    assert ruling.who("ann")["weapons"][0]["loaded"] == 29


@pytest.mark.parametrize(
    ("rifle", "shots", "margin", "hits"),
    [({}, 10, 5, 3), ({}, 3, 9, 3), (SHOTGUN, 3, 5, 6), (SHOTGUN | {"rof": "2x9"}, 2, 7, 8)],
)
def test_hits_go_by_margin_and_recoil(gurps, rifle, shots, margin, hits):
    given = {"rifle": rifle | {"skill": 18}, "shots": shots, "distance": 5}
    score = gurps("shoot", **scene(**given)).roll("attack")["score"]
    ruling = gurps("shoot", **scene(**given, rolls={"attack": score - margin}))
    assert ruling.outcome["onTarget"] == hits
    assert ruling.who("ann")["weapons"][0]["loaded"] == 30 - shots


def test_a_shot_load_strikes_as_one_at_point_blank(gurps):
    ruling = gurps(
        "shoot", **scene(SHOTGUN, bob={"armor": [{"dr": 2}]}, unaware=True, rolls={"attack": 10})
    )
    assert (ruling.roll("damage")["dice"], ruling.outcome["wounds"][0]["effectiveDr"]) == (
        "4d+4",
        8,
    )


@pytest.mark.parametrize(("dodge", "hits"), [(9, 5), (8, 4), (6, 2), (4, 0)])
def test_a_dodge_avoids_one_hit_and_one_more_for_each_point(gurps, dodge, hits):
    ruling = gurps("shoot", **scene(shots=10, rolls={"attack": 10, "defense": dodge}))
    assert (ruling.outcome["onTarget"], ruling.outcome["hits"]) == (5, hits)


@pytest.mark.parametrize(
    ("bob", "action", "score"),
    [
        ({"basicSpeed": 6.75}, {}, 9),
        ({"currentHp": 3}, {}, 4),
        ({"currentHp": 3, "currentFp": 3, "encumbrance": "HEAVY"}, {}, 1),
        ({"traits": [{"name": "COMBAT_REFLEXES"}], "encumbrance": "MEDIUM"}, {}, 7),
        ({"conditions": ["STUNNED"], "posture": "KNEELING"}, {}, 2),
        ({"weapons": [{"id": "shield", "db": 2}]}, {"facing": "LEFT"}, 6),
        ({"weapons": [{"id": "shield", "db": 2}]}, {"facing": "RIGHT"}, 6),
        ({}, {"attackerUnseen": True, "laserSight": True, "laserSeen": True}, 5),
    ],
)
def test_dodge(gurps, bob, action, score):
    ruling = gurps("shoot", **scene(bob=bob, rolls={"attack": 10}, **action))
    assert ruling.roll("defense.bob")["score"] == score


@pytest.mark.parametrize(
    "given", [{"facing": "REAR"}, {"unaware": True}, {"bob": {"conditions": ["UNCONSCIOUS"]}}]
)
def test_no_defense(gurps, given):
    outcome = gurps("shoot", **scene(rolls={"attack": 10}, prompts="ASK", **given)).outcome
    assert (outcome["defense"], outcome["hits"]) == (None, 1)


def test_asking_shows_the_legal_defenses_and_an_answer_resumes(gurps):
    paused = gurps("shoot", **scene(rolls={"attack": 10}, prompts="ASK"))
    assert (paused["status"], paused["prompt"]["key"]) == ("AWAITING", "defense.bob")
    scores = {option["id"]: option["score"] for option in paused["prompt"]["options"]}
    assert scores == {"DODGE": 8, "DODGE_AND_DROP": 11, "FEVERISH": None, "NONE": None}
    answers = {"defense.bob": "DODGE_AND_DROP"}
    ruling = gurps(
        "shoot", **scene(rolls={"attack": 10, "defense": 11}, prompts="ASK", answers=answers)
    )
    assert (ruling.outcome["hits"], ruling.who("bob")["posture"]) == (0, "LYING")


def test_a_critical_burst_allows_no_dodge_and_only_its_first_round_is_critical(gurps):
    rolls = {"attack": 4, "critical": 5, "damage.1": [1, 2], "damage.2": [1, 2]}
    outcome = gurps("shoot", **scene(shots=2, rolls=rolls)).outcome
    assert (outcome["defense"], [wound["basicDamage"] for wound in outcome["wounds"]]) == (
        None,
        [6, 3],
    )


def test_a_miss_by_one_at_the_head_hits_the_torso(gurps):
    near = {"unaware": True, "rolls": {"attack": 12}}
    assert (
        gurps("shoot", **scene(location="FACE", **near)).outcome["wounds"][0]["location"] == "TORSO"
    )
    assert not gurps("shoot", **scene(location="HAND", rolls={"attack": 13})).outcome["hit"]


def test_a_miss_by_ten_is_not_critical(gurps):
    assert (
        gurps("shoot", **scene({"skill": 5}, rolls={"attack": 15})).outcome["attack"] == "FAILURE"
    )


@pytest.mark.parametrize(("yards", "basic"), [(9, 7), (10, 3)])
def test_damage_is_halved_from_the_half_damage_range_on(gurps, yards, basic):
    rolls = {"attack": 10, "damage": [3, 4]}
    ruling = gurps("shoot", **scene({"range": "x1/x2"}, distance=yards, unaware=True, rolls=rolls))
    assert ruling.outcome["wounds"][0]["basicDamage"] == basic


def test_the_answer_echoes_the_distance_with_its_unit(gurps):
    outcome = gurps("shoot", **scene(distance="9,1440 м")).outcome
    assert (outcome["distance"], outcome["yards"]) == ("9.144 m", 10)


@pytest.mark.parametrize(
    ("given", "rule"),
    [
        ({"shots": 13}, "gurps.rate-of-fire"),
        ({"shots": 3, "rifle": {"loaded": 2}}, "gurps.ammunition"),
        ({"distance": 3001}, "gurps.weapon-range"),
        ({"distance": 100, "closeCombat": True}, "gurps.close-combat-bulk"),
        ({"distance": 500}, "gurps.minimum-skill"),
        ({"rifle": {"readiness": "DROPPED"}}, "gurps.ready-weapon"),
        ({"ann": {"conditions": ["STUNNED"]}}, "gurps.stun"),
        ({"ann": {"conditions": ["DEAD"]}}, "gurps.helpless"),
        ({"target": "ann"}, "gurps.needs-a-foe"),
        ({"rifle": {"damage": "2d cr"}, "location": "EYE"}, "gurps.hit-location"),
        ({"rifle": {"damage": "2d cr"}, "chinks": True}, "gurps.chinks"),
        ({"visibility": "LOCATED", "location": "SKULL"}, "gurps.visibility"),
        ({"bob": {"posture": "LYING"}, "distance": 5, "location": "LEG"}, "gurps.target-posture"),
        ({"answers": {"defense": "PARRY"}, "rolls": {"attack": 10}}, "gurps.active-defense"),
    ],
)
def test_an_illegal_shot_names_its_rule(gurps, given, rule):
    assert gurps.forbidding_rule("shoot", **scene(**given)) == rule


def test_returned_combatants_carry_the_ammunition_into_the_next_shot(gurps):
    first = gurps("shoot", **scene(shots=12, rolls={"attack": 16}))
    again = request(scene(shots=12)["action"], first.combatants)
    assert gurps.send("shoot", again)["combatants"][0]["weapons"][0]["loaded"] == 6


def test_a_shot_loads_rapid_fire_bonus_counts_its_pellets(gurps):
    ruling = gurps("shoot", **scene(SHOTGUN, shots=3, distance=5))
    assert ruling.lines("attack")["gurps.rapid-fire"] == 5


@pytest.mark.parametrize(
    ("given", "location"),
    [({}, "EYE"), ({"headDown": True}, "SKULL"), ({"cover": {"covered": ["EYE"]}}, "SKULL")],
)
def test_a_critical_head_blow_hits_only_an_eye_that_shows(gurps, given, location):
    shot = scene({"skill": 22}, bob={"posture": "LYING"}, distance=5, location="SKULL", **given)
    ruling = gurps("shoot", **shot, rolls={"attack": 3, "critical": 6})
    assert ruling.outcome["wounds"][0]["location"] == location


def test_only_a_laser_sight_makes_a_dot_to_see(gurps):
    assert gurps.refusal("shoot", **scene(laserSeen=True))["field"] == "action.laserSeen"
