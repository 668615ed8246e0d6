"""Skills outside a fight, named in Russian."""

import pytest

from tests.rulesets.gurps.scenes.people import person, quick
from tests.rulesets.gurps.scenes.traders import PAIR, haggle, opened, trade


def test_a_russian_merchant_trades_at_their_level():
    cast = [person("ann", skills={"Торговое дело": 15}), person("bob")]
    assert trade(quick, "FLOATING", cast=cast).roll("merchant")["score"] == 15


def test_a_skill_helps_a_haggle_once_in_whichever_language():
    helping = {"complementary": [{"skill": "Carousing"}]}
    helped = haggle(quick, opened(), 4600, rolls={"complementary": 8}, **helping)
    for skill in ("Пирушки", "Торговое дело"):
        again = {"complementary": [{"skill": skill}]}
        assert haggle(quick.forbidding_rule, helped, 4700, **again) == "house.haggling"


@pytest.mark.parametrize(
    ("listed", "asked"), [("Streetwise", "Знание улиц"), ("Finance", "Текущие события (бизнес)")]
)
def test_a_contact_is_asked_in_russian(listed, asked):
    contact = {"name": "Vera", "skill": listed, "level": 15, "field": "Business"}
    cast, rolls = [person("ann", contacts=[contact])], {"appearance": 5}
    ruling = quick("consult-contact", {"actor": "ann", "skill": asked}, cast, rolls)
    assert ruling.roll("knowledge")["score"] == 15


def test_a_technique_knows_its_skills_in_russian():
    cast = [person("ann", skills={"Драка": 14, "Борьба": 14})]
    sweep = {"actor": "ann", "technique": "SWEEP", "skill": "Драка"}
    assert quick("technique-level", sweep, cast).outcome["default"] == 11
    kick = {**sweep, "technique": "KICKING", "skill": "Борьба"}
    assert quick.forbidding_rule("technique-level", kick, cast) == "gurps.technique"


def test_a_russian_skill_resists_influence():
    cast = [person("ann"), person("bob", skills={"Дипломатия": 13}, will=12)]
    ruling = quick("influence", {**PAIR, "skill": "DIPLOMACY"}, cast)
    assert ruling.roll("resistance")["score"] == 13


@pytest.mark.parametrize(
    ("kind", "typed", "skill", "roll"),
    [
        ("influence", "Дипломатия", "Diplomacy", "influence"),
        ("influence", "заговаривание зубов", "Fast-Talk", "influence"),
        ("influence", "Этикет", "Savoir-Faire", "influence"),
        ("detect-lies", "Язык тела", "Body Language", "detection"),
    ],
)
def test_a_choice_of_skill_takes_its_russian_name(kind, typed, skill, roll):
    cast = [person("ann", skills={skill: 15}), person("bob")]
    ruling = quick(kind, {"actor": "ann", "target": "bob", "skill": typed}, cast)
    assert ruling.roll(roll)["score"] == 15


def test_a_technique_is_chosen_in_russian():
    ruling = quick("technique-level", {"technique": "Быстрый выстрел", "skill": 14})
    assert ruling.outcome["default"] == 8
