"""The tables that round out a GM screen, against the rules and against rulings."""

import pytest

from tests.support.referees import Library

quick = Library("gurps")


@pytest.fixture
def look_up(client):
    def ask(table, value, **rules):
        path = f"/v1/gurps/tables/{table}/lookup"
        return client.get(path, params={"value": value, **rules}).json()

    return ask


@pytest.mark.parametrize(
    ("table", "value", "result"),
    [
        ("success-roll", 5, {"criticalSuccess": 4, "success": 5, "criticalFailure": 15}),
        ("success-roll", 15, {"criticalSuccess": 5, "success": 15, "criticalFailure": 17}),
        ("success-roll", 25, {"criticalSuccess": 6, "success": 16, "criticalFailure": 18}),
        ("unarmed-training", 1, {"boxing": 1, "brawling": 0, "karate": 2, "wrestling": 1}),
        ("unarmed-training", 50, {"boxing": 2, "brawling": 1, "karate": 2, "wrestling": 2}),
        ("unarmed-training", -9, {"boxing": 0, "brawling": 0, "karate": 0, "wrestling": 0}),
        ("knockback", 10, 8),
        ("knockback", 2, 1),
        ("knockback", 300, 298),
        ("collision-damage", "10 × 2", "1d-3"),
        ("collision-damage", "60x25", "15d"),
        ("explosion", "2", {"divisor": 6, "fragments": 15}),
        ("explosion", "30 ft", {"divisor": 30, "fragments": 11}),
        ("blast-radius", 20, {"blast": 40, "fragments": 100}),
        ("restraints", "airbag", 10),
        ("casualty-recovery", 35, 15),
        ("trade", "CONTEST", 10),
        ("dodge-modifiers", "LASER_DOT", 1),
        ("dodge-modifiers", "GUARD_DOWN", -2),
        ("detect-lies", "Эмпатия", 3),
        ("chase-range", "малая", {"band": "SHORT", "penalty": -3, "hide": -5}),
    ],
)
def test_a_look_up_gives_what_the_rule_does(look_up, table, value, result):
    assert look_up(table, value)["result"] == result


@pytest.mark.parametrize(
    ("table", "value", "switch", "on", "off"),
    [
        ("chase-modifiers", "DODGE_FROM_BEHIND", "house.chase-rear-dodge", 0, -2),
        ("chase-modifiers", "DODGE_AFTER_STUNT", "house.chase-stunt-dodge", 1, None),
        ("chase-modifiers", "WEAVING", "house.chase-weaving", -4, None),
        ("gunshot-hearing", "SHOTS_9", "house.hear-gunfire", 2, None),
        ("stun-grenade", "DODGED", "house.flashbang-dodge", 1, None),
        ("hurried-ready", "MOVE_AND_READY", "house.ready-maneuvers", -4, None),
        ("hurried-ready", "RAPID_STRIKE", "house.attack-for-ready", -6, None),
        ("grappling-modifiers", "STRONG_SWEEP", "house.sweep", 2, None),
        ("haggling", "LOWEST_PRICE", "house.haggling", 50, None),
    ],
)
def test_a_switch_changes_its_row_or_takes_it_away(look_up, table, value, switch, on, off):
    found, without = look_up(table, value), look_up(table, value, off=switch)
    assert (found["result"], found["rule"]) == (on, switch)
    assert without.get("result") == off
    assert off is not None or without["code"] == "OFF_TABLE"


def test_a_table_with_a_recalled_row_is_not_verified(client, look_up):
    assert not client.get("/v1/gurps/tables/reaction-modifiers").json()["verified"]
    assert look_up("reaction-modifiers", "CHARISMA")["verified"]
    assert not look_up("reaction-modifiers", "INTRUDING")["verified"]


def test_the_chase_roll_of_a_plain_move_is_marked_as_our_assumption(look_up):
    assert look_up("chase-maneuvers", "MOVE")["origin"] == "ASSUMED"


def test_the_injury_thresholds_are_those_of_a_ruling(look_up):
    row = look_up("injury-thresholds", 24)["result"]
    assert list(row.values()) == [2, 13, 7, -24, -120, -240]

    def hurt(injury):
        action = {"target": "bob", "damage": f"{injury} cr"}
        return quick("damage", action, [{"id": "bob", "hp": 24, "st": 200, "ht": 16}])

    assert hurt(3 * row["shock"]).who("bob")["shock"] == 3
    for rolled, injury in (("knockdown", row["majorWound"]), ("death", 24 - row["deathCheck"])):
        made = [any(k.startswith(rolled) for k in hurt(n).roll_keys) for n in (injury - 1, injury)]
        assert made == [False, True]
    assert "gurps.low-hp" in hurt(24 - row["halved"]).step_rules
    assert "gurps.low-hp" not in hurt(23 - row["halved"]).step_rules
    assert "DESTROYED" in hurt(24 - row["destroyed"]).who("bob")["conditions"]


@pytest.mark.parametrize(
    ("row", "leader", "second", "leaderless"),
    [
        ("LEADER_HAS_REFLEXES", {"traits": [{"name": "COMBAT_REFLEXES"}]}, {}, False),
        ("MEMBER_HAS_REFLEXES", {}, {"traits": [{"name": "COMBAT_REFLEXES"}]}, False),
        ("SMARTER", {"iq": 11}, {}, False),
        ("TACTICS", {"skills": [{"name": "Tactics", "level": 12}]}, {}, False),
        ("MASTER_TACTICS", {"skills": [{"name": "Tactics", "level": 20}]}, {}, False),
        ("LEADERLESS", {}, {}, True),
    ],
)
def test_the_surprise_table_agrees_with_a_ruling(look_up, row, leader, second, leaderless):
    cast = [{"id": "ann", **leader}, {"id": "cid", **second}, {"id": "bob"}]
    side = {"members": ["ann", "cid"], "leaderless": leaderless}
    ruling = quick("surprise", {"side": side, "opponents": {"members": ["bob"]}}, cast)
    assert sum(ruling.lines("initiative.ann").values()) == look_up("surprise", row)["result"]


@pytest.mark.parametrize(
    ("row", "given", "reach"),
    [
        ("HAND_ON_WEAPON", {"handOnWeapon": True}, 1),
        ("GREASED", {"greased": True}, 1),
        ("HEAVIER", {"heavier": True}, 1),
        ("LONGER", {}, 2),
    ],
)
def test_the_table_of_who_draws_first_agrees_with_a_ruling(look_up, row, given, reach):
    sword = {"id": "sword", "skill": 12, "damage": "sw cut", "reach": 1, "readiness": "STOWED"}
    cast = [
        {"id": "ann", "weapons": [{**sword, "reach": reach}]},
        {"id": "bob", "weapons": [sword]},
    ]
    action = {
        "fighter": {"who": "ann", "weapon": "sword", **given},
        "opponent": {"who": "bob", "weapon": "sword"},
    }
    lines = quick("who-draws-first", action, cast).lines("race.ann")
    assert lines["gurps.who-draws-first"] == look_up("who-draws-first", row)["result"]


def test_the_grappling_table_agrees_with_rulings(look_up):
    def listed(*rows):
        return sum(look_up("grappling-modifiers", row)["result"] for row in rows)

    pair = {"actor": "ann", "target": "bob"}
    held = {"id": "ann", "heldBy": [{"by": "bob", "hands": 3, "pinned": True}]}
    struggle = quick("break-free", pair, [held, {"id": "bob", "conditions": ["STUNNED"]}])
    grip = listed("GRIP_TWO_HANDS", "GRIP_PER_EXTRA_HAND", "GRIP_PIN", "GRIP_STUNNED")
    assert sum(struggle.lines("opposition").values()) == grip
    knife = {"id": "knife", "skill": 10, "damage": "thr imp", "reach": 1}
    down = {"id": "bob", "posture": "LYING", "heldBy": [{"by": "ann"}], "weapons": [knife]}
    pin = quick("pin", pair, [{"id": "ann", "sm": 1}, down])
    assert pin.lines(pin.roll_keys[0])["gurps.pin"] == listed("PIN_PER_SM", "PIN_FREE_HANDS")


@pytest.mark.parametrize(("row", "roll"), [("ACROBATIC_SUCCESS", 10), ("ACROBATIC_FAILURE", 15)])
def test_the_dodge_table_agrees_with_an_acrobatic_dodge(look_up, row, roll):
    acrobat = {"id": "bob", "maneuver": "MOVE", "skills": [{"name": "Acrobatics", "level": 14}]}
    rolls = {"attack": 9, "acrobatic-dodge": roll}
    action, answers = {"actor": "ann", "target": "bob"}, {"defense": "ACROBATIC_DODGE"}
    lines = quick("strike", action, [{"id": "ann"}, acrobat], rolls, answers).lines("defense.bob")
    assert lines["gurps.acrobatic-dodge"] == look_up("dodge-modifiers", row)["result"]


def test_the_movement_costs_are_those_of_a_ruling(look_up):
    path = {"forward": 1, "sideways": 2, "turns": 3, "obstructed": 1}
    rows = ("FORWARD", "SIDEWAYS", "TURN", "OBSTRUCTED")
    costs = [look_up("movement-costs", row)["result"] for row in rows]
    moved = quick("move", {"actor": "ann", **path}, [{"id": "ann", "basicMove": 12}])
    spent = sum(cost * count for cost, count in zip(costs, path.values(), strict=True))
    assert moved.who("ann")["turn"]["moved"] == spent == 9
