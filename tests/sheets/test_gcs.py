"""GCS sheets, in each kind of variation."""

import pytest

from tests.support.sheets import (
    HUMANOID,
    attack_skill,
    body,
    defense_bonus,
    defenses,
    dr_at,
    gcs,
    imported,
    item,
    knight,
    melee,
    ranged,
    resolved,
    warned,
)


def only_weapon(weapon):
    answer = imported(gcs(equipment=[item("Thing", weapon)]))
    return answer["combatant"]["weapons"][0], warned(answer)


def test_a_plain_sheet_gives_no_warnings():
    assert imported(gcs())["warnings"] == []


def test_a_sheet_gives_its_scores_and_its_names_unchanged():
    who = imported(knight())["combatant"]
    assert (who["hp"], who["currentHp"], who["sm"], who["male"]) == (12, 9, 1, False)
    assert (who["name"], who["encumbrance"]) == ("Рыцарь Português", "LIGHT")
    assert who["skills"] == [{"name": "Драка", "level": 12, "attribute": "DX"}]


def test_reflexes_and_the_shield_count_once_in_each_defense():
    who = imported(knight())["combatant"]
    offered = defenses(who)
    assert (offered["DODGE"], offered["PARRY"], offered["BLOCK"]) == (10, 12, 12)
    assert (who["dodgeBonus"], who["parryBonus"], who["blockBonus"]) == (0, 0, 0)


def test_dropping_the_shield_takes_its_bonus_away():
    who = imported(knight())["combatant"]
    who["weapons"][1]["readiness"] = "DROPPED"
    assert (defenses(who)["DODGE"], defenses(who)["PARRY"]) == (8, 10)


def test_too_little_st_counts_once_in_an_attack():
    who = imported(knight())["combatant"]
    sword, _, pistol = who["weapons"]
    assert (attack_skill(who, sword), attack_skill(who, pistol)) == (12, 11)


def test_a_bonus_from_a_trait_in_another_language_is_kept():
    calc = {"basic_lift": "20 lb", "dodge": [9, 8, 7, 6, 5], "dodge_bonus": 1}
    sheet = gcs(traits=[{"name": "Reflexos em Combate"}], calc=calc)
    assert defenses(imported(sheet)["combatant"])["DODGE"] == 9


def test_dodge_that_was_saved_halved_is_not_halved_again():
    calc = {"basic_lift": "20 lb", "dodge": [4, 3, 2, 1, 1]}
    answer = imported(gcs({"hp": {"value": 10, "current": 2}}, calc=calc))
    assert answer["warnings"] == []
    assert defenses(answer["combatant"])["DODGE"] == 4
    assert defenses(answer["combatant"] | {"currentHp": 10})["DODGE"] == 8


def test_a_sheet_that_reels_at_exactly_a_third_is_warned_of():
    calc = {"basic_lift": "20 lb", "dodge": [4, 3, 2, 1, 1]}
    answer = imported(gcs({"hp": {"value": 12, "current": 4}}, calc=calc))
    assert warned(answer) == {("DIFFERS", "dodgeBonus", "4")}
    assert answer["combatant"]["dodgeBonus"] == 0


def test_an_early_sheet_has_its_dodge_and_load_derived():
    pack = item("Pack", weight="1 kg", children=[item("Brick", weight="5 lb", quantity=4)])
    reflexes = {"name": "Combat Reflexes", "features": defense_bonus(1)}
    settings = {"hit_locations": body(torso=3, vitals=3)["body_type"]}
    answer = imported(
        gcs(version=2, calc=None, advantages=[reflexes], equipment=[pack], settings=settings)
    )
    assert warned(answer) == {("DERIVED", "dodgeBonus", None), ("DERIVED", "encumbrance", None)}
    assert defenses(answer["combatant"])["DODGE"] == 8
    assert dr_at(answer["combatant"], "TORSO") == 3


@pytest.mark.parametrize(
    ("weight", "level"),
    [("20 lb", "NONE"), ("20.1 lb", "LIGHT"), ("30 kg", "MEDIUM"), ("1,200 lb", "EXTRA_HEAVY")],
)
def test_encumbrance_is_the_first_level_that_the_load_does_not_exceed(weight, level):
    pack = item("Pack", calc={"extended_weight": weight})
    assert (
        imported(gcs(equipment=[pack], other_equipment=[pack]))["combatant"]["encumbrance"] == level
    )


def test_split_dr_is_added_to_the_whole_and_the_skull_counts_once():
    answer = imported(knight())
    who = answer["combatant"]
    found = [dr_at(who, *hit) for hit in [("TORSO", "cr"), ("TORSO", "cut"), ("VITALS", "imp")]]
    assert (*found, dr_at(who, "SKULL"), dr_at(who, "LEFT_ARM")) == (2, 4, 4, 2, 0)
    assert [layer["name"] for layer in who["armor"]] == ["Mail"]
    assert (who["armor"][0]["flexible"], warned(answer)) == (True, set())


def test_dr_against_free_text_is_matched_to_types_or_warned_of():
    dr = {"all": 5, "Piercing and cutting": 7, "jade": 3}
    answer = imported(gcs(settings=body(torso=dr, vitals=dr)))
    found = [dr_at(answer["combatant"], "TORSO", code) for code in ("pi-", "pi++", "cut", "imp")]
    assert found == [12, 12, 12, 5]
    assert warned(answer) == {("NOT_APPLIED", "armor", "jade")}


def test_the_vitals_may_have_more_dr_than_the_torso_but_not_less():
    plated = imported(gcs(settings=body(torso={"all": 2}, vitals={"all": 9})))["combatant"]
    assert (dr_at(plated, "TORSO"), dr_at(plated, "VITALS", "imp")) == (2, 9)
    assert warned(imported(gcs(settings=body(torso={"all": 2})))) == {("DIFFERS", "armor", "0")}


def test_a_translated_humanoid_is_still_a_humanoid():
    places = [
        (id, f"Зона {n}", penalty, rolls) for n, (id, _, penalty, rolls) in enumerate(HUMANOID)
    ]
    who = imported(gcs(settings=body(places, arm={"all": 3})))["combatant"]
    assert (who["body"], dr_at(who, "LEFT_ARM")) == ([], 3)


def test_an_odd_body_keeps_its_parts_and_their_own_dr():
    places = [
        ("torso", "Torso", 0, "3-8"),
        ("wing", "Wing", -2, "9-10"),
        ("shell", "Shell", 0, "11-16"),
        ("torso", "Torso", 0, "17-18"),
    ]
    answer = imported(gcs(settings=body(places, torso={"all": 1}, shell={"all": 8})))
    who = answer["combatant"]
    assert {part["id"]: part["rolls"] for part in who["body"]} == {
        "TORSO_1": [3, 4, 5, 6, 7, 8, 17, 18],
        "RIGHT_WING": [9, 10],
        "LEFT_WING": [9, 10],
        "SHELL": [11, 12, 13, 14, 15, 16],
    }
    assert [dr_at(who, part) for part in ("TORSO_1", "SHELL", "LEFT_WING")] == [1, 8, 0]
    assert warned(answer) == {("ASSUMED", "body", "Shell")}


def test_a_spirit_with_no_st_hp_or_torso_can_be_hit():
    sheet = gcs({"st": {}, "hp": {}, "fp": {}}, settings=body([("skull", "Skull", 0, "3-18")]))
    answer = imported(sheet)
    who = answer["combatant"]
    assert (who["st"], who["hp"], who["fp"]) == (0, 1, 0)
    assert ("OUT_OF_RANGE", "hp", "0") in warned(answer)
    for location in ("TORSO", "RANDOM"):
        hit = resolved("damage", {"target": who["id"], "damage": "3 cr", "location": location}, who)
        assert hit["outcome"]["location"] == "SKULL"


def test_traits_are_read_with_their_levels_unless_disabled():
    form = {"name": "Other form", "disabled": True, "children": [{"name": "Combat Reflexes"}]}
    tolerance = {
        "name": "Injury Tolerance",
        "modifiers": [{"name": "Diffuse", "disabled": True}, {"name": "Homogeneous"}],
    }
    race = {"name": "Race", "children": [{"name": "Extra Attack", "levels": 2}, tolerance]}
    traits = [form, race, {"name": "Высокий болевой порог"}, {"name": "Post-Combat Reflexes"}]
    who = imported(gcs(traits=traits))["combatant"]
    assert [(t["name"], t["level"]) for t in who["traits"]] == [
        ("EXTRA_ATTACK", 2),
        ("HIGH_PAIN_THRESHOLD", 1),
    ]
    assert who["injuryTolerance"] == "HOMOGENOUS"


def test_modes_get_their_own_ids_and_follow_their_item():
    knife = item(
        "Knife", melee(usage="Swung"), melee(usage="Swung"), melee(hide=True), equipped=False
    )
    tail = {"name": "Striker (@Part@)", "replacements": {"Part": "Tail"}, "weapons": [melee()]}
    weapons = imported(gcs(equipment=[knife], traits=[tail]))["combatant"]["weapons"]
    assert [(w["id"], w["item"], w["readiness"], w["natural"], w["swung"]) for w in weapons] == [
        ("knife-swung", "knife", "STOWED", False, True),
        ("knife-swung-2", "knife", "STOWED", False, True),
        ("striker-tail", None, "READY", True, None),
    ]


def test_a_second_barrel_keeps_its_own_ammunition():
    gun = item("Gun", ranged(shots="9(3i)"), ranged(shots="1(15i)"))
    who = imported(gcs(equipment=[gun]))["combatant"]
    action = {"actor": who["id"], "target": "bob", "weapon": "gun", "distance": 2}
    after = resolved("shoot", action, who, {"id": "bob"})["combatants"][0]
    assert [weapon["loaded"] for weapon in after["weapons"]] == [8, 1]


@pytest.mark.parametrize("calc", [{}, {"range": ""}])
def test_a_range_with_no_computed_value_is_the_raw_one(calc):
    assert only_weapon(ranged(calc, range="40/800"))[0]["range"] == "40/800"


def test_junk_in_a_field_is_warned_of_and_the_rest_imports():
    weapon, warnings = only_weapon(melee(parry="0U / 0"))
    assert (weapon["parry"], warnings) == ("0U", {("UNREADABLE", "weapons[0].parry", "0U / 0")})
    weapon, warnings = only_weapon(ranged(shots="3/day"))
    assert (weapon["shots"], warnings) == (None, {("UNREADABLE", "weapons[0].shots", "3/day")})
    assert weapon["damage"] == "2d pi"


def test_a_translated_sheet_with_no_computed_parry_uses_the_raw_modifier():
    sword = melee({"level": 10}, parry="0", defaults=[{"type": "skill", "name": "Меч"}])
    assert defenses(imported(gcs(equipment=[item("Меч", sword)]))["combatant"])["PARRY"] == 8


def test_a_weapon_with_no_parry_cannot_parry():
    assert only_weapon(melee())[0]["parry"] == "No"


@pytest.mark.parametrize(
    ("written", "damage", "follow_up"),
    [
        ("1d+2(5)", None, None),
        ("Special", "aff", None),
        ("1d burn per second", None, None),
        ("1d cut + 2 burn", "1d cut", "2 burn"),
    ],
)
def test_damage_that_cannot_be_resolved_as_it_is_keeps_its_text(written, damage, follow_up):
    weapon, warnings = only_weapon(melee({"damage": written}))
    assert (weapon["damage"], weapon["followUp"]) == (damage, follow_up)
    assert [warning[1:] for warning in warnings] == [("weapons[0].damage", written)]


@pytest.mark.parametrize("counted", [0, 2])
def test_gear_in_an_unequipped_container_is_not_in_use(counted):
    block = melee({"block": str(8 + counted)}, block="0")
    shield = item("Shield", block, features=defense_bonus(2))
    calc = {"basic_lift": "20 lb", "dodge": [8 + counted]}
    calc |= dict.fromkeys(["dodge_bonus", "parry_bonus", "block_bonus"], counted)
    who = imported(gcs(equipment=[item("Chest", equipped=False, children=[shield])], calc=calc))[
        "combatant"
    ]
    assert (who["weapons"][0]["readiness"], defenses(who)["DODGE"]) == ("STOWED", 8)
    who["weapons"][0]["readiness"] = "READY"
    assert (defenses(who)["DODGE"], defenses(who)["BLOCK"]) == (10, 10)


def test_an_optional_specialty_tells_two_skills_apart():
    skill = {"name": "Chemistry", "calc": {"level": 12}}
    who = imported(gcs(skills=[skill, skill | {"optional_specialization": "Dyes"}]))["combatant"]
    assert [one["name"] for one in who["skills"]] == ["Chemistry", "Chemistry (Dyes)"]
