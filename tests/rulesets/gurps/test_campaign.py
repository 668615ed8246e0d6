"""Marches, retreats, hearing and the cost of Charisma."""

from fractions import Fraction

import pytest

from tests.support.referees import Library, chance

BOOK = {"preset": "BOOK"}
quick = Library("gurps")


@pytest.mark.parametrize(
    ("mobility", "rules", "miles"),
    [
        ("MOTORIZED", None, 200),
        ("MECHANIZED", None, 200),
        ("FOOT", None, 120),
        ("MOTORIZED", BOOK, 120),
    ],
)
def test_only_troops_on_engines_force_a_march_at_two_and_a_half(gurps, mobility, rules, miles):
    action = {"mobility": mobility, "baseSpeed": 80, "forcedMarch": True, "miles": 600}
    outcome = gurps("march", {**action, "forcedMarchMultiplier": 1.5}, rules=rules).outcome
    assert (outcome["milesPerDay"], outcome["days"]) == (miles, 600 / miles)


def test_a_march_asks_for_the_books_multiplier_only_where_it_applies(gurps):
    action = {"mobility": "MOTORIZED", "baseSpeed": 80, "forcedMarch": True}
    assert gurps("march", action).outcome["milesPerDay"] == 200
    assert gurps.refusal("march", action, rules=BOOK)["field"] == "action.forcedMarchMultiplier"


@pytest.mark.parametrize(
    ("vehicle", "mph"),
    [
        ({}, 50),
        ({"terrain": "BAD", "locomotion": "TRACKS"}, 20),
        ({"terrain": "VERY_BAD", "locomotion": "LEGS"}, 8),
        ({"terrain": "AVERAGE", "roadBoundOffRoad": True, "acceleration": 3}, 6),
    ],
)
def test_with_no_security_motorized_troops_move_at_cruising_speed(vehicle, mph):
    action = {
        "mobility": "MOTORIZED",
        "noSecurity": True,
        "vehicle": {"topSpeed": 40, **vehicle},
        "hoursPerDay": 8,
        "baseSpeed": 80,
        "noSecurityMultiplier": 1.25,
    }
    assert quick("march", action).outcome == {"milesPerDay": 8 * mph, "mph": mph, "days": None}
    assert quick("march", action, rules=BOOK).outcome["milesPerDay"] == 100


def battle(referee, rolls=None, rules=None, speed=20, casualties=(35, 35), **action):
    victor = {"casualties": casualties[0], "speed": 20, "troopStrength": 999}
    loser = {"casualties": casualties[1], "speed": speed}
    action = {"victor": victor, "loser": loser, "leadership": 12, **action}
    return referee("after-battle", action, rolls=rolls, rules=rules)


def losses(ruling):
    fields = ("pursued", "victorCasualties", "loserCasualties", "logisticLosses")
    return tuple(ruling.outcome[field] for field in fields)


def test_a_pursuit_costs_the_loser_more_for_each_superiority(gurps):
    rolls = {"leadership": 12, "logistics": [4]}
    ruling = battle(gurps, rolls, cavalrySuperiority=True, airSuperiority=True)
    assert losses(ruling) == (True, 15, 50, 20)
    assert ruling.outcome["victorTroopStrength"] == 849


@pytest.mark.parametrize(
    ("leadership", "impulse", "after"),
    [(12, 1, (False, 15, 35, 0)), (13, 4, (False, 15, 35, 0)), (13, 3, (True, 20, 40, 5))],
)
def test_troops_hold_as_ordered_only_if_leadership_succeeds(leadership, impulse, after):
    rolls = {"leadership": leadership, "impulse": [impulse], "logistics": [1]}
    assert losses(battle(quick, rolls, casualties=(40, 35), orders="HOLD")) == after


@pytest.mark.parametrize(
    ("speed", "margin", "rules", "pursued", "lost"),
    [
        (21, 5, None, False, 15),
        (21, 4, None, False, 35),
        (20, 5, None, True, 40),
        (21, 5, BOOK, True, 40),
    ],
)
def test_a_faster_force_escapes_and_after_a_win_by_five_recovers(
    speed, margin, rules, pursued, lost
):
    outcome = battle(quick, {"leadership": 8}, rules, speed, retreatMargin=margin).outcome
    assert (outcome["pursued"], outcome["loserCasualties"]) == (pursued, lost)


@pytest.mark.parametrize(("won", "after"), [(40, (False, 20, 100, 0)), (100, (False, 50, 50, 0))])
def test_a_wiped_out_force_recovers_only_if_its_foe_is_wiped_out_too(won, after):
    assert losses(battle(quick, casualties=(won, 100))) == after


def test_the_odds_of_a_pursuit_count_a_failed_leadership_roll(gurps):
    assert chance(battle(gurps.odds)["pursued"]) == Fraction(160, 216) + Fraction(56, 216) / 2


def hearing(referee, rules=None, guard=None, **action):
    cast = [{"id": "guard", **(guard or {})}]
    return referee("hear", {"actor": "guard", **action}, cast, rules=rules)


@pytest.mark.parametrize(
    ("sound", "distance", "modifier"),
    [
        ("NORMAL_TALK", 1, 0),
        ("NORMAL_TALK", 8, -3),
        ("NORMAL_TALK", 9, -4),
        ("LEAVES", "9 in", 0),
        ("LOUD_TALK", 1, 2),
        ("LOUD_TALK", 1.5, 1),
        ("LOUDEST_CONCERT", 1025, -2),
    ],
)
def test_each_doubling_of_distance_is_minus_one_rounded_against_the_listener(
    sound, distance, modifier
):
    assert hearing(quick, sound=sound, distance=distance).roll("hearing")["score"] == 10 + modifier


def test_gunfire_is_heard_with_the_shooters_rapid_fire_bonus(gurps):
    gunfire = {"shots": 10, "silencer": "BEST", "loudness": 1}
    keen = {"traits": [{"name": "ACUTE_HEARING", "level": 2}]}
    house, book = (hearing(gurps, rules, keen, gunfire=gunfire) for rules in (None, BOOK))
    assert house.lines("hearing")["house.hear-gunfire"] == 2
    assert (house.roll("hearing")["score"], book.roll("hearing")["score"]) == (14, 12)


def test_gunfire_with_a_base_distance_uses_that_in_place_of_the_rooms():
    ruling = hearing(quick, gunfire={"shots": 3, "pellets": 9}, baseDistance=100, distance=400)
    assert ruling.lines("hearing") == {"gurps.sound-distance": -2, "house.hear-gunfire": 5}


@pytest.mark.parametrize(("guard", "distance"), [({"conditions": ["DEAFENED"]}, 1), ({}, 200)])
def test_the_deaf_and_the_distant_get_no_roll(guard, distance):
    ruling = hearing(quick, guard=guard, sound="NORMAL_TALK", distance=distance)
    assert (ruling.outcome["heard"], ruling.roll_keys) == (False, [])


@pytest.mark.parametrize(
    ("action", "field"),
    [
        ({}, "sound"),
        ({"sound": "LEAVES"}, "distance"),
        ({"sound": "LEAVES", "distance": 0}, "distance"),
        ({"gunfire": {}, "distance": 50}, "baseDistance"),
    ],
)
def test_a_sound_needs_its_distances(action, field):
    assert hearing(quick.refusal, **action)["field"] == f"action.{field}"


@pytest.mark.parametrize(("rules", "points"), [(None, 30), (BOOK, 15)])
def test_three_levels_of_charisma(gurps, rules, points):
    ann = {"id": "ann", "traits": [{"name": "CHARISMA", "level": 3}]}
    outcome = gurps("charisma-cost", {"actor": "ann"}, [ann], rules=rules).outcome
    assert outcome == {"levels": 3, "points": points, "bonus": 3}


@pytest.mark.parametrize(
    ("table", "value", "preset", "result"),
    [
        ("charisma-cost", "3", "HOUSE", 30),
        ("charisma-cost", "3", "BOOK", 15),
        ("chase-result-on-foot", "4", "HOUSE", 1),
        ("chase-result-on-foot", "4", "BOOK", 0),
        ("chase-result", "25", "HOUSE", 2),
        ("chase-range", "21", "HOUSE", {"band": "MEDIUM", "penalty": -7, "hide": 0}),
        ("hearing-distance", "Громкий разговор", "HOUSE", 4),
        ("hearing-range", "5000", "HOUSE", -13),
        ("complementary-skill", "critical failure", "HOUSE", -2),
        (
            "march",
            "motorized",
            "HOUSE",
            {"name": "Motorized", "forcedMarch": 2.5, "vehicleSpeed": True},
        ),
        (
            "march",
            "motorized",
            "BOOK",
            {"name": "Motorized", "forcedMarch": None, "vehicleSpeed": False},
        ),
    ],
)
def test_tables_outside_a_fight_follow_the_rules_in_force(client, table, value, preset, result):
    answer = client.get(
        f"/v1/gurps/tables/{table}/lookup", params={"value": value, "preset": preset}
    )
    assert answer.json()["result"] == result


@pytest.mark.parametrize(
    ("technique", "bought", "rules", "default", "level", "cap", "points"),
    [
        ("QUICK_SHOT", {"points": 6}, None, 8, 11, 11, 3),
        ("QUICK_SHOT", {"points": 9}, BOOK, 8, 14, 14, 6),
        ("QUICK_SHOT", {"level": 11, "thrown": True}, None, 8, 11, 11, 3),
        (
            "QUICK_SHOT",
            {"level": 11, "thrown": True},
            {"off": ["house.quick-shot-thrown"]},
            8,
            8,
            8,
            0,
        ),
        ("KICKING", {"points": 1}, None, 12, 12, 14, 0),
        ("KICKING", {"points": 2}, None, 12, 13, 14, 2),
        ("SWEEP", {"level": 16}, None, 11, 14, 14, 4),
        ("SWEEP", {}, None, 11, 11, 14, 0),
    ],
)
def test_a_technique_rises_from_its_default_to_its_cap(
    technique, bought, rules, default, level, cap, points
):
    outcome = quick(
        "technique-level", {"technique": technique, "skill": 14, **bought}, rules=rules
    ).outcome
    assert [outcome[field] for field in ("default", "level", "cap", "points")] == [
        default,
        level,
        cap,
        points,
    ]


def test_a_technique_needs_a_skill_that_it_defaults_from(gurps):
    cast = [
        {"id": "ann", "skills": [{"name": "Brawling", "level": 14}, {"name": "Judo", "level": 12}]}
    ]
    sweep = {"technique": "SWEEP", "actor": "ann", "skill": "brawling"}
    assert gurps("technique-level", sweep, cast).outcome["level"] == 11
    assert gurps.forbidding_rule("technique-level", sweep, cast, rules=BOOK) == "house.sweep"
    kick = {"technique": "KICKING", "actor": "ann", "skill": "Judo"}
    assert gurps.forbidding_rule("technique-level", kick, cast) == "gurps.technique"
