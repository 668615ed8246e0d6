"""Influence rolls."""

import pytest

from tableref.core.model import upper_snake
from tests.rulesets.gurps.scenes.people import BOOK, person, quick


def influence(referee, skill, ann=None, bob=None, rolls=None, rules=None, **action):
    cast = [ann or person("ann", skills={skill: 12}), bob or person("bob")]
    action = {"actor": "ann", "target": "bob", "skill": upper_snake(skill), **action}
    return referee("influence", action, cast, rolls, rules=rules)


@pytest.mark.parametrize(
    ("skill", "ours", "reaction"),
    [("Streetwise", 11, "GOOD"), ("Sex Appeal", 11, "VERY_GOOD"), ("Streetwise", 12, "BAD")],
)
def test_a_win_gives_a_good_reaction_and_a_tie_a_bad_one(gurps, skill, ours, reaction):
    ruling = influence(gurps, skill, rolls={"influence": ours, "resistance": 10})
    assert ruling.outcome["reaction"] == reaction


@pytest.mark.parametrize(
    ("ours", "rolled", "reaction"), [(14, 11, "NEUTRAL"), (14, 3, "BAD"), (8, 16, "VERY_GOOD")]
)
def test_diplomacy_keeps_the_better_of_its_result_and_a_reaction_roll(ours, rolled, reaction):
    rolls = {"influence": ours, "resistance": 10, "reaction": rolled}
    assert influence(quick, "Diplomacy", rolls=rolls).outcome["reaction"] == reaction


def test_reaction_modifiers_and_complementary_skills_count_on_an_influence_roll(gurps):
    ann = person("ann", ["CHARISMA"], {"Carousing": 12}, iq=12)
    helping = [{"skill": "Carousing"}]
    ruling = influence(
        gurps,
        "Fast-Talk",
        ann,
        None,
        {"complementary": 4},
        reactionModifier=-2,
        complementary=helping,
    )
    assert ruling.roll("influence")["score"] == 12 - 5 + 1 - 2 + 2


@pytest.mark.parametrize(
    ("trait", "skill", "empath", "rolled"),
    [
        ("UNFAZEABLE", "Intimidation", True, False),
        ("UNFAZEABLE", "Streetwise", False, True),
        ("INDOMITABLE", "Streetwise", False, False),
        ("INDOMITABLE", "Streetwise", True, True),
    ],
)
def test_some_people_cannot_be_swayed(trait, skill, empath, rolled):
    ann = person("ann", ["EMPATHY"] * empath, {skill: 12})
    ruling = influence(
        quick, skill, ann, person("bob", [trait]), {"influence": 5, "resistance": 15}
    )
    assert ("influence" in ruling.roll_keys, ruling.outcome["influenced"]) == (rolled, rolled)


@pytest.mark.parametrize(
    ("skill", "known", "house"),
    [
        ("Diplomacy", {"Diplomacy": 13}, 13),
        ("Diplomacy", {"Diplomacy": 11, "Intimidation": 16}, 12),
        ("Fast-Talk", {"Fast-Talk": 16}, 12),
        ("Fast-Talk", {"Detect Lies": 14}, 14),
        ("Fast-Talk", {"Detect Lies": 14, "Body Language": 15}, 15),
    ],
)
def test_influence_is_resisted_with_a_skill_only_by_the_house_rule(skill, known, house):
    bob = person("bob", skills=known, will=12)
    scores = [
        influence(quick, skill, bob=bob, rules=rules).roll("resistance")["score"]
        for rules in (None, BOOK)
    ]
    assert scores == [house, 12]


def test_failed_intimidation_leads_to_a_reaction_roll_less_the_margin(gurps):
    ann = person("ann", ["CHARISMA"], {"Intimidation": 12})
    rolls = {"influence": 14, "resistance": 8, "reaction": 13}
    ruling = influence(gurps, "Intimidation", ann, None, rolls, intruding=True)
    assert ruling.lines("reaction") == {
        "gurps.charisma": 1,
        "gurps.combat-reaction": -2,
        "house.failed-intimidation": -3,
    }
    assert (ruling.outcome["reaction"], ruling.outcome["conduct"]) == ("POOR", "THREATENS")


@pytest.mark.parametrize(("bluff", "reaction"), [(False, "BAD"), (True, "VERY_BAD")])
def test_by_the_book_failed_intimidation_needs_no_reaction_roll(bluff, reaction):
    rolls = {"influence": 14, "resistance": 8}
    ruling = influence(quick, "Intimidation", rolls=rolls, rules=BOOK, bluff=bluff)
    assert (ruling.outcome["reaction"], ruling.roll_keys) == (reaction, ["influence", "resistance"])


@pytest.mark.parametrize(
    ("skill", "known", "off", "score"),
    [
        ("Fast-Talk", {}, [], 15),
        ("Fast-Talk", {"Detect Lies": 14}, [], 14 + 3),
        ("Fast-Talk", {"Body Language": 10}, ["house.empathy-iq"], 10 + 3),
        ("Fast-Talk", {}, ["house.empathy-iq"], 11),
        ("Fast-Talk", {"Detect Lies": 14}, ["house.resist-with-skill"], 11),
        ("Diplomacy", {}, [], 11),
    ],
)
def test_an_empath_resists_fast_talk_as_they_would_detect_a_lie(gurps, skill, known, off, score):
    bob = person("bob", ["EMPATHY"], known, iq=15, will=11)
    ruling = influence(gurps, skill, bob=bob, rules={"off": off})
    assert ruling.roll("resistance")["score"] == score


def test_the_blind_cannot_resist_with_body_language():
    bob = person("bob", ["BLINDNESS"], {"Body Language": 15})
    assert influence(quick, "Fast-Talk", bob=bob).roll("resistance")["base"] == 10


@pytest.mark.parametrize(
    ("rolled", "reaction", "conduct"),
    [
        (3, "DISASTROUS", None),
        (6, "VERY_BAD", None),
        (9, "BAD", None),
        (13, "NEUTRAL", "PARTS_WAYS"),
    ],
)
def test_the_gm_chooses_what_a_bad_reaction_to_a_threat_leads_to(gurps, rolled, reaction, conduct):
    rolls = {"influence": 14, "resistance": 9, "reaction": rolled}
    ruling = influence(gurps, "Intimidation", rolls=rolls)
    assert (ruling.outcome["reaction"], ruling.outcome["conduct"]) == (reaction, conduct)
    assert ("The GM chooses" in ruling["summary"]) == (conduct is None)
