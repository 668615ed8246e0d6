"""Lack of air, and the traits that change the need for it."""

import pytest

from tests.rulesets.gurps.scenes.patients import OUT, after, bearing, each, effect_ids, trait
from tests.support.effects import by_brute_force
from tests.support.fights import Fight
from tests.support.properties import odds_table
from tests.support.referees import request

ROLL = "suffocation.bob"
STRANGLED = {"heldBy": [{"by": "ann", "location": "NECK", "strangling": True}]}


def test_no_air_costs_1_fp_a_second_and_then_a_will_roll():
    assert after(bearing("suffocating"), seconds=9).outcome["fp"] == -9
    ruling = after({**bearing("suffocating"), "will": 12}, each(ROLL, 12, 13), seconds=60)
    bob = ruling.who("bob")
    assert (bob["currentFp"], bob["currentHp"], bob["conditions"]) == (-1, 9, ["UNCONSCIOUS"])


@pytest.mark.parametrize(("seconds", "survived"), [(239, True), (240, False)])
def test_four_minutes_kill_whatever_the_hp(seconds, survived):
    ruling = after({**OUT, **bearing("suffocating"), "hp": 500}, seconds=seconds)
    assert ruling.outcome["survived"] is survived


def test_a_table_may_let_it_drain_the_unconscious():
    bob = {**OUT, **bearing("suffocating"), "currentFp": 0}
    assert (
        after(bob, settings={"suffocationDrainsUnconscious": True}, seconds=5).outcome["hp"] == -5
    )


@pytest.mark.parametrize(("seconds", "rolled", "iq"), [(120, 11, 10), (121, 10, 10), (121, 11, 9)])
def test_over_two_minutes_risk_the_brain(seconds, rolled, iq):
    fight = Fight({}, {**OUT, "effects": [{"id": "suffocating", "seconds": seconds}]})
    assert fight("pass-time", {ROLL: rolled}, hours=1).outcome["awake"]
    assert fight("check", actor="bob", skill="IQ").roll("check")["score"] == iq


@pytest.mark.parametrize(
    ("effects", "more", "resting", "held"),
    [
        ((), {}, True, 100),
        ((), {}, False, 40),
        (("no-deep-breath",), {}, True, 50),
        ((), trait("BREATH_HOLDING", level=2), True, 400),
        ((), trait("DOESNT_BREATHE_OXYGEN_STORAGE", level=2), False, 2000),
    ],
)
def test_how_long_a_breath_is_held(effects, more, resting, held):
    bob = {**bearing("holding-breath", *effects), **more}
    assert after(bob, seconds=held + 3, resting=resting).outcome["fp"] == -3


def test_in_combat_a_breath_lasts_ht_seconds():
    fight = Fight({}, {"ht": 3, "fp": 10, **bearing("underwater")}).start()
    for _ in range(4):
        fight.next_round()
    assert fight["bob"]["currentFp"] == 9


def test_air_starts_the_count_anew():
    fight = Fight({}, {"effects": [{"id": "holding-breath", "seconds": 90}]})
    fight("pass-time", seconds=91)
    assert fight["bob"]["recuperation"] is None


def test_drowning_is_a_swimming_roll_every_5_seconds():
    ruling = after(bearing("drowning"), each(ROLL, 7, 6, 7), seconds=19)
    assert (ruling.roll(f"{ROLL}.1")["score"], ruling.outcome["fp"]) == (6, -2)


def test_whoever_drowns_dies_even_out_of_the_water():
    bob = {"currentFp": 1, "effects": [{"id": "drowning", "seconds": 30}]}
    ruling = after(bob, each(ROLL, 12, 11), minutes=10)
    assert "not-breathing" in effect_ids(ruling.who("bob"))
    assert ruling["steps"][-1]["text"] == "bob dies after 4 minutes 5 seconds."


@pytest.mark.parametrize(("resting", "survived"), [(True, True), (False, False)])
def test_a_strangle_goes_on_only_if_nobody_rests(resting, survived):
    assert after(STRANGLED, minutes=5, resting=resting).outcome["survived"] is survived


@pytest.mark.parametrize(
    ("name", "suffers"),
    [
        ("DOESNT_BREATHE", [False, False, False]),
        ("DOESNT_BREATHE_GILLS", [True, False, True]),
        ("DOESNT_BREATHE_OXYGEN_ABSORPTION", [False, False, True]),
        ("DOESNT_BREATHE_OXYGEN_COMBUSTION", [False, True, True]),
    ],
)
def test_doesnt_breathe_in_a_strangle_in_water_and_with_no_oxygen(name, suffers):
    lacks = (STRANGLED, bearing("underwater"), bearing("suffocating"))
    rulings = [after({**lack, **trait(name)}, seconds=45, resting=False) for lack in lacks]
    assert [ruling.outcome["fp"] < 0 for ruling in rulings] == suffers


def test_odds_agree_with_brute_force():
    action, bob = {"seconds": 2}, [{"id": "bob", "currentFp": 1, **bearing("suffocating")}]
    expected = by_brute_force("gurps", "pass-time", action, bob, {}, each(ROLL, 3, 3))
    assert odds_table("gurps", "pass-time", request(action, bob)) == expected
