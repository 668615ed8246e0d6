"""Quick-Shot and the Ranged Rapid Strike."""

import pytest

from tests.rulesets.gurps.ranged.test_shoot import scene
from tests.rulesets.gurps.scenes.shooters import GUN, KNIVES, SWORD, armed, gurps, hasty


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
