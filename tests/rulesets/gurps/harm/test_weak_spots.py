"""Bodies with no weak spots, and the throat of those that have them."""

import pytest

from tableref import resolve
from tests.rulesets.gurps.scenes.victims import on_bob

SOLID = {"hp": 20, "st": 20, "injuryTolerance": "HOMOGENOUS"}


@pytest.mark.parametrize("location", ["FACE", "SKULL", "GROIN", "NECK"])
def test_a_homogenous_body_rolls_for_knockdown_only_at_a_major_wound_and_unmodified(location):
    major = on_bob("damage", SOLID, damage="14 cr", location=location)
    assert major.roll("knockdown.bob")["score"] == 10
    minor = on_bob("damage", SOLID, damage="4 cr", location=location)
    assert minor.roll_keys == ["damage"]


def test_a_homogenous_body_has_no_tender_neck_or_groin():
    assert on_bob("damage", SOLID, damage="4 cut", location="NECK").outcome["injury"] == 6
    assert on_bob("damage", SOLID, damage="4 cr", location="GROIN").outcome["shock"] == 2


def test_a_diffuse_body_is_never_crippled():
    swarm = {"hp": 3, "injuryTolerance": "DIFFUSE"}
    assert not on_bob("damage", swarm, damage="9 cut", location="LEFT_HAND").outcome["crippled"]


@pytest.mark.parametrize(
    ("lang", "part", "voice"), [("en", "throat", "voice"), ("ru", "горло", "голос")]
)
def test_the_ruling_tells_of_the_voice_that_a_throat_wound_takes(lang, part, voice):
    action = {"target": "bob", "damage": "3 cut", "location": "NECK"}
    request = {"combatants": [{"id": "bob"}], "action": action, "lang": lang}
    ruling = resolve("gurps", "damage", request)
    crippling, lost = [step.text for step in ruling.steps if step.rule == "house.throat-wound"]
    assert part in crippling
    assert voice in lost
    assert voice in ruling.summary
