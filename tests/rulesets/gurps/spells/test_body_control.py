"""Itch, Spasm, Pain, Clumsiness, Stun and Total Paralysis."""

import pytest

from tests.rulesets.gurps.scenes.known_spells import (
    BOB,
    FAILS_TO_RESIST,
    borne,
    cast,
    gurps,
    later,
    mage,
    on_bob,
    spells_on,
)

SWORD = {"id": "sword", "skill": 14, "damage": "sw cut", "reach": "1"}
ARMED = {"weapons": [SWORD]}


def bob_strikes(combatants):
    action = {"actor": "bob", "target": "ann", "weapon": "sword"}
    return gurps("strike", action, combatants, {"attack": 16})


def attack(combatants):
    return bob_strikes(combatants).roll("attack")["score"]


def next_turn(combatants):
    return gurps("end-turn", {}, combatants).combatants


def test_an_itch_lasts_until_it_is_scratched_and_does_not_stack():
    once = on_bob("itch", ARMED, FAILS_TO_RESIST)
    twice = cast("itch", once.combatants, FAILS_TO_RESIST)
    assert attack(bob_strikes(twice.combatants).combatants) == 12
    scratched = gurps("ready", {"actor": "bob", "relieve": "itch"}, twice.combatants)
    assert (attack(scratched.combatants), spells_on(scratched)) == (14, [])
    assert borne(later(once, seconds=2)) == {}


def test_a_ready_ends_only_what_a_ready_can():
    bob = BOB | ARMED | {"effects": [{"id": "itch"}, {"id": "clumsiness"}]}
    refused = gurps.refusal("ready", {"actor": "bob", "relieve": "clumsiness"}, [bob])
    assert (refused["field"], "itch" in refused["accepted"]) == ("action.relieve", True)
    both = {"actor": "bob", "relieve": "itch", "weapon": "sword"}
    assert gurps.refusal("ready", both, [bob])["field"] == "action.relieve"


def test_whoever_resists_is_untouched():
    assert borne(on_bob("clumsiness", rolls={"withstand": 4}, energy=3)) == {}


def test_spasm_opens_the_weapon_hand():
    knife = SWORD | {"id": "knife", "hand": "LEFT"}
    bob = on_bob("spasm", {"weapons": [knife, SWORD]}, FAILS_TO_RESIST).who("bob")
    assert [weapon["readiness"] for weapon in bob["weapons"]] == ["READY", "DROPPED"]


def casting_slowly(skill, **sheet):
    slow = {"id": "slow", "skill": skill, "cost": 1, "time": "10 sec"}
    under_way = {"maneuver": "CONCENTRATE", "concentration": 1}
    return {"spells": [slow], "magic": {"begun": {"spell": "slow"}}, **under_way, **sheet}


@pytest.mark.parametrize(
    ("spell", "sheet", "score"),
    [
        ("spasm", {"dx": 12}, 12),
        ("pain", {"will": 11}, 11),
        ("pain", {"traits": [{"name": "HIGH_PAIN_THRESHOLD"}]}, 13),
        ("pain", {"traits": [{"name": "LOW_PAIN_THRESHOLD"}]}, 6),
    ],
)
def test_a_gesturing_caster_rolls_or_starts_over(spell, sheet, score):
    for rolled, goes_on in ((score, True), (score + 1, False)):
        rolls = FAILS_TO_RESIST | {"gestures": rolled}
        bob = on_bob(spell, casting_slowly(14, **sheet), rolls).who("bob")
        assert bool(bob["magic"]) is goes_on


def test_a_caster_who_needs_no_gesture_makes_no_roll():
    assert "gestures" not in on_bob("spasm", casting_slowly(15), FAILS_TO_RESIST).roll_keys


@pytest.mark.parametrize("has_acted", [False, True])
def test_pain_hinders_the_next_turn_only(has_acted):
    everyone = [mage("pain"), BOB | ARMED]
    everyone = bob_strikes(everyone).combatants if has_acted else everyone
    first = bob_strikes(cast("pain", everyone, FAILS_TO_RESIST).combatants)
    assert (first.roll("attack")["score"], attack(first.combatants)) == (11, 14)


def test_pain_outlasts_the_casters_turn():
    everyone = gurps("start-combat", {}, [mage("pain", skill=20, dx=14), BOB | ARMED]).combatants
    first = bob_strikes(next_turn(cast("pain", everyone, FAILS_TO_RESIST).combatants))
    assert first.roll("attack")["score"] == 11
    assert attack(next_turn(next_turn(first.combatants))) == 14


def test_clumsiness_lowers_skills_for_a_minute_but_no_defense():
    ruling = on_bob("clumsiness", ARMED, FAILS_TO_RESIST, energy=3)
    assert (attack(ruling.combatants), ruling.outcome["maintenance"]) == (11, 2)
    blow = gurps("strike", {"actor": "ann", "target": "bob"}, ruling.combatants, {"attack": 8})
    assert blow.roll("defense.bob")["score"] == 10
    assert attack(later(ruling, minutes=1).combatants) == 14


def test_stun():
    assert on_bob("stun", rolls=FAILS_TO_RESIST).who("bob")["conditions"] == ["STUNNED"]


def test_total_paralysis_needs_the_head():
    everyone = [mage("total-paralysis", dx=18), BOB | {"armor": [{"dr": 8}]}]
    action = {"actor": "ann", "spell": "total-paralysis"}
    held = gurps("cast", action, everyone, {"cast": 9}).combatants
    touch = action | {"target": "bob", "location": "TORSO"}
    assert gurps.refusal("cast", touch, held)["field"] == "action.location"
    rolls = {"attack": 8, "defense": 15, "cast": 9} | FAILS_TO_RESIST
    ruling = gurps("cast", touch | {"location": "FACE"}, held, rolls)
    assert borne(ruling) == {"paralysis": (1, 60)}
    assert ruling.who("bob")["posture"] != "STANDING"
    assert later(ruling, minutes=1).who("bob")["effects"] == []
