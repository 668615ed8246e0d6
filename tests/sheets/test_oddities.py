"""Odd sheets, where a silent guess would change a ruling."""

import pytest

from tableref import Refusal
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.notation.ranged import Range
from tests.support.sheets import (
    actor,
    attack_skill,
    body,
    defenses,
    gcs,
    imported,
    item,
    melee,
    ranged,
    resolved,
    warned,
)


def armed_with(weapon):
    return imported(gcs(equipment=[item("Thing", weapon)]))


@pytest.mark.parametrize("points", [0, -2])
def test_an_unhurt_spirit_with_no_hp_or_fp_is_still_unhurt(points):
    who = imported(gcs({"st": 0, "hp": points, "fp": points}))["combatant"]
    assert (who["hp"], who["currentHp"], who["fp"], who["currentFp"]) == (1, 1, 0, 0)
    assert defenses(who)["DODGE"] == 8


def test_empathy_that_the_sheet_has_added_counts_once():
    bonus = {"type": "skill_bonus", "name": {"qualifier": "detect lies"}, "amount": 3}
    skill = {"name": "Detect Lies", "difficulty": "per/h", "calc": {"level": 15}}
    answer = imported(gcs(traits=[{"name": "Empathy", "features": [bonus]}], skills=[skill]))
    who = answer["combatant"]
    ruling = resolved("detect-lies", {"actor": who["id"], "target": "liar"}, who, {"id": "liar"})
    assert [roll["score"] for roll in ruling["rolls"] if roll["who"] == who["id"]] == [15]
    assert warned(answer) == {("DERIVED", "skills[0].level", "15")}


def test_a_load_that_the_sheet_has_taken_off_acrobatics_counts_once():
    skill = {"name": "Acrobatics", "encumbrance_penalty_multiplier": 1, "calc": {"level": 11}}
    pack = item("Pack", calc={"extended_weight": "50 lb"})
    who = imported(gcs(skills=[skill], equipment=[pack]))["combatant"]
    action = {"actor": who["id"], "skill": "Acrobatics"}
    assert resolved("check", action, who, rules={"preset": "HOUSE"})["rolls"][0]["score"] == 11


def test_mastery_that_only_a_modifier_limits_is_warned_of():
    trait = {"name": "Weapon Master", "modifiers": [{"name": "One weapon"}]}
    assert warned(imported(gcs(traits=[trait]))) == {
        ("NOT_APPLIED", "otherTraits", "Weapon Master")
    }


def test_an_injury_tolerance_may_have_a_remark():
    who = imported(gcs(traits=[{"name": "Diffuse (Swarm)"}]))["combatant"]
    assert who["injuryTolerance"] == "DIFFUSE"


def test_a_head_is_not_taken_for_a_skull_in_silence():
    places = [("head", "Head", -5, "3-6"), ("torso", "Torso", 0, "7-18")]
    assert warned(imported(gcs(settings=body(places)))) == {("ASSUMED", "body", "Head")}


@pytest.mark.parametrize(
    ("written", "damage", "follow_up"),
    [
        ("2d+1 cut+1d burn", "2d+1 cut", "1d burn"),
        ("2d cut +2 burn", "2d cut", "2 burn"),
        ("2d pi+ + 1d tox", "2d pi+", "1d tox"),
        ("2d pi + 1d tox", "2d pi", "1d tox"),
        ("1d + 2 cut + 1d tox", "1d+2 cut", "1d tox"),
        ("sw+2 cut+1 burn", "sw+2 cut", "1 burn"),
        ("2d pi + Paralysis", "2d pi", None),
    ],
)
def test_a_follow_up_is_found_however_it_is_spaced(written, damage, follow_up):
    weapon = armed_with(melee({"damage": written}))["combatant"]["weapons"][0]
    assert (weapon["damage"], weapon["followUp"]) == (damage, follow_up)


def test_abbreviations_may_have_full_stops_and_a_range_a_dash_for_half_damage():
    assert str(Damage.parse("2к+1 реж.")) == "2d+1 cut"
    assert str(Damage.parse("1d pi +")) == "1d pi+"
    assert str(Range.parse("–/100")) == "100"


def test_an_unreadable_reach_or_range_gives_one_warning_that_says_what_was_taken():
    [reach] = armed_with(melee(reach="Special"))["warnings"]
    [span] = armed_with(ranged(range="Sight"))["warnings"]
    assert reach["message"].endswith('"Special", so it is taken as 1.')
    assert span["message"].endswith('"Sight", so it has no limit.')


def test_too_little_st_for_a_mounted_melee_weapon_counts_once():
    who = armed_with(melee(strength="14M"))["combatant"]
    assert attack_skill(who, who["weapons"][0]) == 10


def test_a_stale_attribute_of_an_actor_is_warned_of():
    sheet = actor()
    sheet["system"]["attributes"]["ST"]["import"] = None
    assert ("ASSUMED", "st", "10") in warned(imported(sheet))


@pytest.mark.parametrize(
    ("file", "said"),
    [
        ('--x\r\nContent-Disposition: form-data; name="file"\r\n\r\n{}\r\n--x--', "multipart form"),
        ('{"id": "ann", "st": 10}', "a combatant already"),
        ("[Settings]\nName=Ann", "neither JSON nor XML"),
    ],
)
def test_a_likely_mistake_is_named(file, said):
    with pytest.raises(Refusal, match=said):
        imported(file)


def test_combat_reflexes_count_once_in_fast_draw():
    skill = {"name": "Fast-Draw", "specialization": "Sword", "calc": {"level": 13}}
    sword = item("Sword", melee(), equipped=False)
    sheet = gcs(traits=[{"name": "Combat Reflexes"}], skills=[skill], equipment=[sword])
    who = imported(sheet)["combatant"]
    ruling = resolved("fast-draw", {"actor": who["id"], "weapon": "sword"}, who)
    assert ruling["rolls"][0]["score"] == 13
