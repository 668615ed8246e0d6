"""The levels and costs of techniques."""

import pytest

from tests.support.referees import Library

BOOK = {"preset": "BOOK"}
quick = Library("gurps")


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
