"""Poisons: how they get in, and their course."""

import pytest

from tests.support.encounters import RestSeat
from tests.support.fights import Fight, traits
from tests.support.properties import assert_odds_sound
from tests.support.referees import request

HOUR = 3600
BITE = {"damage": "2 imp", "attacker": "ann"}
CLOUD = {"damage": "aff", "attacker": "ann", "largeArea": True}
GIVEN = {"damage": "aff"}
MAIL = {"armor": [{"dr": 2}]}
HIDE = {"armor": [{"dr": 2, "natural": True, "options": {"toughSkin": True}}]}


def resistant(level, *sources, name="RESISTANT"):
    return {"name": name, "level": level, "sources": list(sources)}


def wait(fight, rolls=None, **time):
    return fight("pass-time", rolls, targets=["bob"], resting=False, **time)


def poisoned(poison, bob=None, rolls=None, **rider):
    fight = Fight({}, {"hp": 60, **(bob or {})})
    fight("damage", rolls, damage="aff", riders=[{"poison": poison, **rider}])
    return fight


@pytest.mark.parametrize(
    ("delivery", "attack", "bob", "fate"),
    [
        ("FOLLOW_UP", BITE, {}, "TOOK_HOLD"),
        ("FOLLOW_UP", BITE, MAIL, "STOPPED"),
        ("FOLLOW_UP", BITE, HIDE, "TOOK_HOLD"),
        ("FOLLOW_UP", BITE | {"damage": "3 imp"}, MAIL, "TOOK_HOLD"),
        (
            "FOLLOW_UP",
            BITE,
            {"traits": [resistant(1, "METABOLIC_HAZARDS", name="IMMUNITY")]},
            "IMMUNE",
        ),
        ("FOLLOW_UP", BITE, {"traits": [resistant(1, "DISEASE", name="IMMUNITY")]}, "TOOK_HOLD"),
        ("BLOOD", BITE, {}, "TOOK_HOLD"),
        ("BLOOD", BITE | {"damage": "2 cr"}, {}, "STOPPED"),
        ("BLOOD", BITE, traits("NO_BLOOD"), "STOPPED"),
        ("BLOOD", CLOUD, traits("SEALED"), "STOPPED"),
        ("CONTACT", BITE, MAIL, "STOPPED"),
        ("CONTACT", BITE, HIDE, "TOOK_HOLD"),
        ("CONTACT", CLOUD, MAIL, "TOOK_HOLD"),
        ("CONTACT", CLOUD, traits("SEALED"), "STOPPED"),
        ("RESPIRATORY", CLOUD, MAIL, "TOOK_HOLD"),
        ("RESPIRATORY", CLOUD, traits("FILTER_LUNGS"), "STOPPED"),
        ("RESPIRATORY", CLOUD, traits("DOESNT_BREATHE"), "STOPPED"),
        ("RESPIRATORY", CLOUD, {"effects": [{"id": "holding-breath"}]}, "STOPPED"),
        ("DIGESTIVE", BITE, {}, "STOPPED"),
        ("DIGESTIVE", GIVEN, MAIL, "TOOK_HOLD"),
    ],
)
def test_what_stops_each_delivery_and_that_dr_then_plays_no_part(delivery, attack, bob, fate):
    ruling = Fight({}, bob)("damage", **attack, riders=[{"delivery": delivery, "damage": "3 tox"}])
    [result] = ruling.outcome["riders"]
    assert (result["fate"], result["injury"]) == (fate, 3 if fate == "TOOK_HOLD" else 0)


def test_a_known_poison_needs_an_edge_or_a_point():
    ruling = Fight()("damage", damage="3 cr", riders=[{"poison": "COBRA_VENOM"}])
    assert ruling.outcome["riders"][0]["fate"] == "STOPPED"


@pytest.mark.parametrize(("rolled", "dice", "injury"), [(11, [3, 4], 11), (10, [3], 7)])
def test_a_venom_may_do_less_on_a_success(rolled, dice, injury):
    venom = {"damage": "2d tox", "damageIfResisted": "1d tox"}
    fight = Fight({}, {"hp": 30})
    ruling = fight("damage", {"withstand": rolled, "ailment": dice}, **BITE, riders=[venom])
    assert (ruling.outcome["injury"], fight["bob"]["currentHp"]) == (injury, 30 - injury)


def test_cobra_venom_runs_until_a_roll_succeeds():
    both = [resistant(3, "POISON"), resistant(2, "METABOLIC_HAZARDS"), resistant(8, "DISEASE")]
    fight = poisoned("COBRA_VENOM", {"ht": 11, "traits": both})
    assert wait(fight, seconds=59).roll_keys == []
    rolls = {"withstand.1": 13, "withstand.2": 12, "withstand.3": 9}
    ruling = wait(fight, rolls | {"ailment.1": [3, 4], "ailment.2": [1, 1]}, hours=8)
    assert [roll["score"] for roll in ruling["rolls"] if "withstand" in roll["key"]] == [11] * 3
    assert (fight["bob"]["currentHp"], fight["bob"]["ailments"]) == (51, [])


def test_a_double_dose_is_faster_and_stronger():
    fight = poisoned("ARSENIC", dose=2)
    assert fight["bob"]["ailments"][0]["seconds"] == HOUR // 2
    ruling = wait(fight, {"withstand": 7, "ailment": [3]}, minutes=30)
    assert (ruling.roll("withstand.bob")["score"], fight["bob"]["currentHp"]) == (6, 54)
    assert fight["bob"]["ailments"][0]["seconds"] == HOUR // 2


@pytest.mark.parametrize(("sm", "seconds"), [(2, 240), (-1, 30)])
def test_size_changes_the_delay(sm, seconds):
    assert poisoned("COBRA_VENOM", {"sm": sm})["bob"]["ailments"][0]["seconds"] == seconds


@pytest.mark.parametrize(
    ("poison", "rider", "delay", "resist", "dice", "interval", "cycles"),
    [
        ("ARSENIC", {}, HOUR, -2, 1, HOUR, 8),
        ("COBRA_VENOM", {}, 60, -3, 2, HOUR, 6),
        ("CYANIDE", {"delivery": "DIGESTIVE"}, 900, None, 4, 0, 1),
        ("MUSTARD_GAS", {}, 2 * HOUR, -1, 1, HOUR, 6),
    ],
)
def test_every_cycle_of_a_known_poison(poison, rider, delay, resist, dice, interval, cycles):
    fight = poisoned(poison, **rider)
    rolls = {f"ailment.{n + 1}": [1] * dice for n in range(cycles)}
    rolls |= {f"withstand.{n + 1}": 11 + resist for n in range(cycles) if resist}
    wait(fight, rolls, seconds=delay + interval * (cycles - 1) - 1)
    assert fight["bob"]["currentHp"] == 60 - dice * (cycles - 1)
    wait(fight, {"ailment": [1] * dice, "withstand": 11 + (resist or 0)}, seconds=1)
    assert (fight["bob"]["currentHp"], fight["bob"]["ailments"]) == (60 - dice * cycles, [])


def test_the_known_poisons_that_act_at_once():
    assert poisoned("CYANIDE", rolls={"ailment": [2] * 4})["bob"]["currentHp"] == 52
    bob = poisoned("NERVE_GAS", rolls={"withstand": 5, "ailment": [2, 2]})["bob"]
    assert (bob["currentHp"], bob["ailments"][0]["seconds"]) == (56, 60)
    bob = poisoned("TEAR_GAS", rolls={"withstand.1": 9, "withstand.2": 11})["bob"]
    assert {e["id"]: e["seconds"] for e in bob["effects"]} == {"coughing": 60, "blinded": 180}


def test_a_poison_ticks_as_turns_end_and_wounds_like_any_injury():
    fight = Fight().start()
    fight("damage", damage="aff", riders=[{"damage": "6 tox", "delay": 1}])
    fight("end-turn")
    assert "knockdown.bob" in fight("end-turn").roll_keys
    assert (fight["bob"]["currentHp"], fight["bob"]["shock"]) == (4, 4)


def test_the_odds_of_passing_time_follow_how_long_a_condition_lasts():
    faint = {"resist": 0, "delay": 60, "conditions": [{"id": "unconsciousness"}]}
    fight = Fight()
    fight("damage", damage="aff", riders=[faint])
    action = {"targets": ["bob"], "minutes": 4}
    assert_odds_sound("gurps", "pass-time", request(action, fight.combatants), seeds=2)


def test_a_poison_runs_its_course_in_an_encounter(client):
    fangs = {"id": "fangs", "skill": 14, "damage": "2 imp", "reach": 1}
    snake = {"id": "snake", "weapons": [fangs | {"riders": [{"poison": "COBRA_VENOM"}]}]}
    gm = RestSeat.create(client, "gurps", [snake, {"id": "bob", "hp": 30}])

    def act(kind, action, rolls):
        return gm.act(kind, action=action, dice=request(action, None, rolls)["dice"])

    bite = {"actor": "snake", "target": "bob", "unaware": True}
    assert act("strike", bite, {"attack": 9}).outcome["afflicted"]
    act("pass-time", {"minutes": 1}, {"withstand": 8, "ailment": [2, 3]})
    act("pass-time", {"hours": 1}, {"withstand": 7})
    bob = gm.show()["combatants"][1]
    assert (bob["currentHp"], bob["ailments"]) == (21, [])
