"""A trait counts once, whether or not the sheet's numbers hold it."""

import pytest

from tests.support.sheets import (
    HUMANOID,
    actor,
    body,
    defenses,
    dr_at,
    gcs,
    imported,
    item,
    keyed,
    melee,
    resolved,
)


def skill_bonus(amount, **criteria):
    chosen = {key: {"compare": "is", "qualifier": value} for key, value in criteria.items()}
    return {"type": "skill_bonus", "amount": amount, **chosen}


def skill(name, level, *tags):
    return {"name": name, "difficulty": "dx/a", "tags": tags, "calc": {"level": level}}


def rolled(who, name):
    return resolved("check", {"actor": who["id"], "skill": name}, who)["rolls"][0]["score"]


@pytest.mark.parametrize("counted", [0, -6])
def test_blindness_leaves_a_skill_of_14_and_its_parry(counted):
    blind = {"name": "Blindness", "features": [skill_bonus(-6, tags="Combat")] * bool(counted)}
    calc = {"level": 14 + counted, "parry": str(10 + counted // 2)}
    sword = melee(calc, parry="0", defaults=[{"type": "skill", "name": "Broadsword"}])
    skills = [skill("Broadsword", 14 + counted, "Combat", "Weapon"), skill("Climbing", 11)]
    sheet = gcs(traits=[blind], skills=skills, equipment=[item("Sword", sword)])
    who = imported(sheet)["combatant"]
    assert [one["level"] for one in who["skills"]] == [14, 11]
    assert who["weapons"][0]["skill"] == 14
    assert defenses(who | {"traits": []})["PARRY"] == 10


@pytest.mark.parametrize("level", [8, 14])
def test_blindness_in_game_aid_is_told_by_skills_too_low_to_be_learned(level):
    file = actor(
        ads=keyed({"name": "Blindness"}),
        skills=keyed({"name": "Broadsword", "import": level}),
        melee=keyed({"name": "Broadsword", "import": level, "damage": "1d cut", "reach": "1"}),
    )
    assert imported(file)["combatant"]["weapons"][0]["skill"] == 14


def test_silence_is_taken_out_of_stealth():
    silence = {"name": "Silence", "levels": 2, "features": [skill_bonus(2, name="stealth")]}
    who = imported(gcs(traits=[silence], skills=[skill("Stealth", 14)]))["combatant"]
    assert who["skills"][0]["level"] == 12


@pytest.mark.parametrize("on_sheet", [0, 3])
def test_a_nictitating_membrane_in_game_aid(on_sheet):
    places = [
        {"where": name, "penalty": penalty, "roll": rolls, "import": on_sheet * (id == "eye")}
        for id, name, penalty, rolls in HUMANOID
    ]
    file = actor(ads=keyed({"name": "Nictitating Membrane 3"}), hitlocations=keyed(*places))
    assert dr_at(imported(file)["combatant"], "EYE", "imp") == 3


def test_a_nictitating_membrane_in_gcs():
    bonus = {"type": "dr_bonus", "locations": ["eye"], "amount": 3}
    membrane = {"name": "Nictitating Membrane", "levels": 3}
    counted = gcs(traits=[membrane | {"features": [bonus]}], settings=body(eye={"all": 3}))
    for sheet in (counted, gcs(traits=[membrane])):
        assert dr_at(imported(sheet)["combatant"], "EYE", "imp") == 3


@pytest.mark.parametrize(
    ("limitation", "written", "is_kept"),
    [("lifting_only", "1d+1", True), ("striking_only", "2d", True), (None, "2d", False)],
)
def test_arm_st_3_takes_a_swing_from_st_10_to_st_13(limitation, written, is_kept):
    bonus = {"type": "attribute_bonus", "attribute": "st", "amount": 3, "limitation": limitation}
    axe = item("Axe", melee({"damage": f"{written} cut"}, damage={"st": "sw"}))
    bite = melee({"damage": "1d-3 cr"}, damage={"st": "thr"}, usage="Bite")
    arms = {"name": "Arm ST", "levels": 3, "features": [bonus]}
    sheet = gcs(traits=[arms, {"name": "Jaws", "weapons": [bite]}], equipment=[axe])
    who = imported(sheet)["combatant"]
    assert [weapon["damage"] for weapon in who["weapons"]] == ["2d cut", "1d-3 cr"]
    assert bool(who["traits"]) is is_kept


def test_enhanced_parry_with_bare_hands_is_added_to_the_sheets_parry():
    punch = melee({"damage": "1d-3 cr", "parry": "8"}, usage="Punch", parry="0", reach="C")
    traits = [{"name": "Enhanced Parry (Bare hands)"}, {"name": "Fists", "weapons": [punch]}]
    assert defenses(imported(gcs(traits=traits))["combatant"], armed=False)["PARRY"] == 9


@pytest.mark.parametrize("counted", [0, -2])
def test_a_condition_carried_as_a_trait(counted):
    bonus = {"type": "attribute_bonus", "attribute": "dx", "amount": -2}
    drunk = {"name": "Drunk", "features": [bonus] * bool(counted)}
    assert rolled(imported(gcs({"dx": 10 + counted}, traits=[drunk]))["combatant"], "DX") == 8


@pytest.mark.parametrize("vision", [10, 12])
def test_an_acute_sense(vision):
    sheet = gcs({"vision": vision}, traits=[{"name": "Acute Vision", "levels": 2}])
    assert rolled(imported(sheet)["combatant"], "Vision") == 12


@pytest.mark.parametrize(
    ("name", "effects"),
    [("Wild Animal", ["unclothed"]), ("Quadruped", ["unclothed"]), ("Greed", [])],
)
def test_a_beast_with_a_humanoid_body_wears_no_clothes(name, effects):
    who = imported(gcs(traits=[{"name": name}]))["combatant"]
    assert [effect["id"] for effect in who["effects"]] == effects
