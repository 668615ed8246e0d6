"""Traits whose form, count or source a sheet gives in an unusual way, or not at all."""

import pytest

from tableref import Refusal
from tests.sheets.test_trait_spellings import in_game_aid, in_gca, in_gcs, others, traits
from tests.support.sheets import gcs, imported, resolved, warned


@pytest.mark.parametrize("written", [in_gcs, in_game_aid, in_gca])
@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (["Weakness (Sunlight)"], "WEAKNESS_PER_MINUTE SUNLIGHT"),
        (["Weakness (Contact with holy water)", "1d per 5 minutes"], "WEAKNESS_PER_5_MINUTES HOLY"),
        (["Fragile", "Type|Unnatural"], "FRAGILE_UNNATURAL"),
        (["Injury Tolerance (No Brain and No Vitals)"], "NO_BRAIN, NO_VITALS"),
        (["Injury Tolerance", "Damage Reduction|4"], "DAMAGE_REDUCTION 4"),
        (["Vulnerability (x3 from crushing)"], "VULNERABILITY 3 CRUSHING"),
        (["Vulnerability (Cold x3)", "Fatigue Only"], "VULNERABILITY_FATIGUE_ONLY 3 COLD"),
        (["Extra Arms (4 arms)"], "EXTRA_ARM 2"),
        (["Extra Arms (4)"], "EXTRA_ARM 4"),
        (["Bad Sight (Low Resolution)"], ""),
        (["High Pain Treshold"], "HIGH_PAIN_THRESHOLD"),
        (["Invincibility"], ""),
    ],
)
def test_a_form_is_found_wherever_it_stands(written, row, expected):
    assert traits(written(*row)) == expected


@pytest.mark.parametrize(
    ("name", "points", "expected"),
    [
        ("Fragile", -50, "FRAGILE_UNNATURAL"),
        ("Unhealing", -20, "UNHEALING_PARTIAL"),
        ("Lame", -10, "LAME_CRIPPLED_LEGS"),
        ("Bad Sight", -25, "BAD_SIGHT_NEARSIGHTED"),
    ],
)
def test_a_bare_trait_goes_by_its_price(name, points, expected):
    file = in_gcs(name, calc={"points": points})
    assert traits(file) == expected
    assert warned(imported(file)) == {("ASSUMED", "traits", name)}


def injury(who, damage):
    action = {"target": who["id"], "damage": damage, "location": "TORSO"}
    return resolved("damage", action, who)["outcome"]["injury"]


def test_a_bane_does_not_limit_damage_reduction_to_itself():
    file = in_gcs("Injury Reduction 2", "Bane|Silver")
    assert injury(imported(file)["combatant"], "4 cr") == 2
    assert others(file) == [("Injury Reduction 2", "Bane (Silver)", True)]


def test_damage_may_name_a_source_of_the_sheets_own():
    who = imported(in_gcs("Vulnerability", "Jade Arrowheads", "Wounding x3"))["combatant"]
    assert who["traits"][0]["otherSources"] == ["Jade Arrowheads"]
    hits = ("2 imp", '2 imp "garlic"', '2 imp "jade arrowhead"', "2 прон «Jade Arrowheads»")
    assert [injury(who, damage) for damage in hits] == [4, 4, 12, 12]
    immune = imported(in_gcs("Immunity to Shadow Fire"))["combatant"]
    assert [injury(immune, damage) for damage in ("2 burn", '2 burn "shadow fire"')] == [2, 0]


@pytest.mark.parametrize(
    ("trait", "damage"),
    [
        ({"name": "IMMUNITY", "otherSources": ["silvre"]}, "1 cr"),
        ({"name": "FIT", "otherSources": ["jade"]}, "1 cr"),
        ({"name": "FIT"}, '1 cr "silvre"'),
        ({"name": "FIT"}, "1 cr jade"),
    ],
)
def test_a_misspelled_or_misplaced_source_is_refused(trait, damage):
    with pytest.raises(Refusal):
        injury({"id": "imp", "traits": [trait]}, damage)


def test_edit_tells_entries_apart_by_their_other_sources():
    jade, salt = ({"name": "IMMUNITY", "otherSources": [name]} for name in ("Jade", "Salt"))
    action = {"target": "imp", "addTraits": [salt]}
    (who,) = resolved("edit", action, {"id": "imp", "traits": [jade]})["combatants"]
    assert len(who["traits"]) == 2
    (who,) = resolved("edit", {"target": "imp", "removeTraits": [jade]}, who)["combatants"]
    assert [trait["otherSources"] for trait in who["traits"]] == [["Salt"]]


@pytest.mark.parametrize(
    ("row", "effects"),
    [
        (["Invisibility"], []),
        (["Invisibility", "Switchable"], ["visible"]),
        (["Insubstantiality"], []),
        (["Insubstantiality", "Usually On"], ["insubstantial"]),
    ],
)
def test_a_switch_starts_as_the_sheet_says(row, effects):
    who = imported(in_gcs(*row))["combatant"]
    assert ([effect["id"] for effect in who["effects"]], who["otherTraits"]) == (effects, [])


def test_a_sheet_with_no_fp_does_not_tire():
    file = gcs()
    file["attributes"] = [one for one in file["attributes"] if one["attr_id"] != "fp"]
    assert (traits(file), warned(imported(file))) == ("NOT_SUBJECT_TO_FATIGUE", set())


def test_what_the_sheets_notes_say_of_a_durability_is_kept():
    told = "Supernatural Durability ends with the last head"
    file = in_gcs("Supernatural Durability") | {"notes": [{"markdown": f"It hisses. {told}"}]}
    assert others(file) == [("Supernatural Durability", told, True)]


def test_a_renamed_attack_is_known_by_its_notes():
    file = in_gcs("Gale", "Double Knockback", local_notes="Crushing Attack 3d")
    assert [one["damage"] for one in imported(file)["combatant"]["weapons"]] == ["3d cr dkb"]


@pytest.mark.parametrize(
    ("kind", "weapon", "dr"),
    [
        ("shoot", {"damage": "6 imp", "range": "100"}, 4),
        ("throw", {"damage": "6 imp", "range": "10", "shots": "T"}, 4),
        ("shoot", {"damage": "6 burn", "range": "100"}, 0),
        ("strike", {"damage": "6 imp", "reach": "1"}, 0),
    ],
)
def test_dr_against_projectiles_meets_only_what_flies(kind, weapon, dr):
    file = in_gcs("Damage Resistance", "Limited|Physical Projectiles", levels=4)
    who, foe = imported(file)["combatant"], {"id": "foe", "weapons": [{"id": "w", "skill": 14}]}
    foe["weapons"][0] |= weapon
    action = {"actor": "foe", "target": who["id"], "weapon": "w", "location": "TORSO"}
    action |= {} if kind == "strike" else {"distance": 2}
    rolls = [{"key": "attack", "faces": [3, 3, 3]}]
    helpless = who | {"maneuver": "ALL_OUT_ATTACK"}
    ruling = resolved(kind, action, foe, helpless, dice={"seed": "s", "rolls": rolls})
    multiplier = 2 if "imp" in weapon["damage"] else 1
    assert ruling["combatants"][1]["currentHp"] == 10 - (6 - dr) * multiplier


def reminders(ruling):
    return [step["text"] for step in ruling["steps"] if step["rule"] == "gurps.unapplied-traits"]


@pytest.mark.parametrize("written", [in_gcs, in_game_aid, in_gca])
def test_a_source_is_recalled_only_when_the_damage_does_not_name_it(written):
    who = imported(written("Vulnerability", "Jade", "Wounding x2"))["combatant"]
    plain, named = (
        resolved("damage", {"target": who["id"], "damage": damage, "location": "FACE"}, who)
        for damage in ("1 cr", '1 cr "jade"')
    )
    assert (plain["outcome"]["injury"], named["outcome"]["injury"]) == (1, 2)
    assert "Jade" in reminders(plain)[0]
    assert reminders(named) == []


def struck(foe, who):
    action = {"actor": foe["id"], "target": who["id"], "weapon": foe["weapons"][0]["id"]}
    dice = {"seed": "s", "rolls": [{"key": "attack", "faces": [3, 3, 3]}]}
    return resolved("strike", action, foe, who | {"maneuver": "ALL_OUT_ATTACK"}, dice=dice)


@pytest.mark.parametrize(("name", "effects"), [("Transformation", []), ("Hex", ["paralysis"])])
def test_a_rider_answers_to_its_name(name, effects):
    who = imported(in_gcs("Resistant", "Transformation", "Immunity"))["combatant"]
    rider = {"name": name, "conditions": [{"id": "paralysis"}]}
    touch = {"id": "touch", "skill": 14, "reach": "1", "damage": "aff", "riders": [rider]}
    after = struck({"id": "hag", "weapons": [touch]}, who)["combatants"][1]
    assert [effect["id"] for effect in after["effects"]] == effects


def test_a_hit_tells_of_an_unapplied_rider_once():
    row = ("Crushing Attack 1d", "Melee Attack|Reach 1", "Takes Recharge")
    steps = struck(imported(in_gcs(*row))["combatant"], {"id": "bob"})["steps"]
    assert sum("Takes Recharge" in step["text"] for step in steps) == 1


@pytest.mark.parametrize("written", [in_gcs, in_game_aid, in_gca])
def test_regeneration_may_be_of_the_heads_alone(written):
    found = traits(written("Regeneration", "Very Fast", "Limited: Heads Only"))
    assert found == "REGENERATION_VERY_FAST, REGENERATION_HEADS_ONLY"


@pytest.mark.parametrize(
    ("modifier", "cost"),
    [
        ("Costs Fatigue 2", (2, 0)),
        ("Costs Fatigue|3 FP per use", (3, 0)),
        ("Takes Recharge|15 seconds, or 5x the time required to use it", (0, 15)),
        ("Takes Recharge|1 hour", (0, 3600)),
        ("Costs Fatigue|1 FP/second", None),
    ],
)
def test_an_attack_may_cost_fp_or_time(modifier, cost):
    row = ("Crushing Attack 1d", "Melee Attack|Reach 1", modifier)
    (weapon,) = imported(in_gcs(*row))["combatant"]["weapons"]
    found = weapon["perUse"] and (weapon["perUse"]["fp"], weapon["perUse"]["recharge"])
    assert (found, bool(weapon["riders"])) == (cost, cost is None)
