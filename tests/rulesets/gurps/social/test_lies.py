"""Detecting lies."""

import pytest

from tests.rulesets.gurps.scenes.people import BOOK, person, quick


def detect(referee, ann, bob=None, **more):
    envelope = {key: more.pop(key) for key in ("rules", "rolls") if key in more}
    action = {"actor": "ann", "target": "bob", **more}
    return referee("detect-lies", action, [ann, bob or person("bob")], **envelope)


@pytest.mark.parametrize(
    ("skill", "known", "house", "book"),
    [
        ("DETECT_LIES", {}, 13, 13 - 6 + 3),
        ("DETECT_LIES", {"Detect Lies": 9}, 13, 12),
        ("DETECT_LIES", {"Detect Lies": 12}, 15, 15),
        ("BODY_LANGUAGE", {"Body Language": 9}, 13, 12),
        ("BODY_LANGUAGE", {"Detect Lies": 12}, 13, 12 - 4 + 3),
    ],
)
def test_an_empath_rolls_iq_in_place_of_the_skill_and_its_bonus(skill, known, house, book):
    ann = person("ann", ["EMPATHY"], known, iq=13)
    scores = [
        detect(quick, ann, skill=skill, rules=r).roll("detection")["score"] for r in (None, BOOK)
    ]
    assert scores == [house, book]


def test_iq_is_refused_without_the_house_rule_or_without_empathy(gurps):
    empath = person("ann", ["EMPATHY"])
    assert detect(gurps.forbidding_rule, empath, useIq=True, rules=BOOK) == "house.empathy-iq"
    assert detect(gurps.forbidding_rule, person("ann"), useIq=True) == "gurps.empathy"
    untrained = detect(gurps.forbidding_rule, person("ann"), skill="BODY_LANGUAGE")
    assert untrained == "gurps.untrained-skill"


def test_a_liar_resists_with_the_best_of_iq_acting_and_fast_talk_and_wins_a_tie(gurps):
    bob = person("bob", skills={"Acting": 12, "Fast-Talk": 14}, iq=13)
    ruling = detect(gurps, person("ann"), bob, level=14, rolls={"detection": 9, "deception": 9})
    assert (ruling.roll("deception")["score"], ruling.outcome["seenThrough"]) == (14, False)
