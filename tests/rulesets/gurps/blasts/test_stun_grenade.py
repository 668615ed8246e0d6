"""Stun grenades."""

import pytest

from tests.support.referees import Library

gurps = Library("gurps")
DIVE = {"defense": "DIVE_FOR_COVER"}


def flash(yards=2, **bob):
    return {"targets": [{"target": "bob", "distance": yards}]}, [{"id": "bob", **bob}]


@pytest.mark.parametrize(
    ("dodge", "off", "traits", "score"),
    [
        (8, [], [], 6),
        (9, [], [], 5),
        (8, ["house.flashbang-dodge"], [], 5),
        (9, [], ["PROTECTED_VISION", "PROTECTED_HEARING"], 15),
    ],
)
def test_resisting_a_stun_grenade(dodge, off, traits, score):
    given = flash(traits=[{"name": name} for name in traits])
    ruling = gurps(
        "stun-grenade", *given, {"defense": dodge, "resist": score + 1}, rules={"off": off}
    )
    bob = ruling.who("bob")
    assert ruling.roll("resist.bob")["score"] == score
    assert (bob["conditions"], bob["stunPenalty"]) == (["STUNNED"], 5)


def test_one_dodge_both_braces_and_dives():
    assert gurps("stun-grenade", *flash(), {"defense": 11}, DIVE).roll("resist.bob")["score"] == 6
    assert gurps("stun-grenade", *flash(10), {"defense": 11}, DIVE).roll_keys == ["defense.bob"]


def test_bracing_is_refused_with_its_switch():
    rules = {"off": ["house.flashbang-dodge"]}
    refused = gurps.forbidding_rule("stun-grenade", *flash(), {}, {"defense": "DODGE"}, rules=rules)
    assert refused == "house.flashbang-dodge"
