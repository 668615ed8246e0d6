"""Healing, crippling and mortal wounds."""

import pytest

from tests.rulesets.gurps.scenes.victims import gurps, on_bob


def test_healing_stops_at_the_maximum_and_ends_only_what_it_is_told():
    hurt = {"currentHp": 4, "conditions": ["STUNNED", "DEAFENED"], "crippled": ["LEFT_ARM"]}
    ruling = on_bob("heal", hurt, hp=20, ends=["STUNNED"])
    bob = ruling.who("bob")
    assert (ruling.outcome["hp"], bob["conditions"], bob["crippled"]) == (
        6,
        ["DEAFENED"],
        ["LEFT_ARM"],
    )


def test_a_mended_throat_gives_the_voice_back():
    bob = on_bob("heal", {"conditions": ["MUTE"], "crippled": ["NECK"]}, mends=["NECK"]).who("bob")
    assert (bob["conditions"], bob["crippled"]) == ([], [])


def test_the_dead_are_not_healed():
    dead = [{"id": "bob", "conditions": ["DEAD"]}]
    assert gurps.forbidding_rule("heal", {"target": "bob", "hp": 1}, dead) == "gurps.healing"


@pytest.mark.parametrize(
    ("rolled", "duration", "months", "mends"),
    [(10, "TEMPORARY", 0, True), (11, "LASTING", 4, False), (18, "PERMANENT", 0, False)],
)
def test_only_temporary_crippling_ends_at_full_hp(rolled, duration, months, mends):
    hurt, rolls = {"currentHp": 4, "crippled": ["LEFT_ARM"]}, {"recovery": rolled, "months": [4]}
    ruling = on_bob("crippling-duration", hurt, rolls, location="LEFT_ARM")
    assert ruling.outcome == {"duration": duration, "months": months}
    assert on_bob("heal", ruling.who("bob"), hp=6).outcome["mended"] == ["LEFT_ARM"] * mends


@pytest.mark.parametrize(("rolled", "dead"), [(10, False), (11, True)])
def test_a_mortal_wound_kills_on_a_failed_roll(rolled, dead):
    ruling = on_bob("mortal-wound", {"conditions": ["MORTALLY_WOUNDED"]}, {"death": rolled})
    assert ("DEAD" in ruling.who("bob")["conditions"]) == dead


def test_a_lasting_injury_mends_when_its_months_have_passed():
    lasting = {"crippled": ["LEFT_ARM"], "recoveries": [{"location": "LEFT_ARM", "months": 4}]}
    waiting = on_bob("heal", {"currentHp": 4, **lasting}, months=3).who("bob")
    assert (waiting["crippled"], waiting["recoveries"][0]["months"]) == (["LEFT_ARM"], 1)
    mended = on_bob("heal", waiting, months=1).who("bob")
    assert (mended["crippled"], mended["recoveries"]) == ([], [])
