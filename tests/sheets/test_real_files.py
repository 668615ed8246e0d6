"""Real characters, which may not be shipped. They are tested where `../shared/characters` is."""

import json
import re
from functools import cache
from pathlib import Path

import pytest

from tableref import Refusal
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.notation.handling import Reach
from tableref.rulesets.gurps.notation.ranged import Accuracy, Bulk, Range, RateOfFire, Recoil, Shots
from tests.support.sheets import attack_skill, defenses, dr_at, imported, resolved

FOLDER = Path(__file__).parents[3] / "shared" / "characters"
# Without the files there is nothing to collect, and so nothing to skip.
__test__ = (FOLDER / "expected.json").exists()
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes()) if __test__ else {}
OBSOLETE = [name for name, values in EXPECTED.items() if values.get("expect") == "reject"]
SHEETS = [name for name in EXPECTED if name not in OBSOLETE]

SCORES = {"ST": "st", "DX": "dx", "IQ": "iq", "HT": "ht", "HP": "hp", "Will": "will", "Per": "per"}
SCORES |= {"basic_speed": "basicSpeed", "HP_current": "currentHp", "name": "name"}
STATS = {
    "reach": ("reach", Reach),
    "accuracy": ("acc", Accuracy),
    "range": ("range", Range),
    "rate_of_fire": ("rof", RateOfFire),
    "shots": ("shots", Shots),
    "bulk": ("bulk", Bulk),
    "recoil": ("rcl", Recoil),
}
# These sheets add DR that stops only electricity or fire to their totals against everything.
LIMITED_DR = {"v2-electric-jelly.gcs": 31, "v5-dragon-small-fire.gcs": 3}


def is_an_aura(weapon):
    return "Aura" in weapon["name"]


@cache
def answer_for(name):
    return imported((FOLDER / name).read_bytes())


def gcs_rows(rows):
    for row in rows or []:
        if not row.get("disabled"):
            yield row
            yield from gcs_rows(row.get("children"))


@pytest.mark.parametrize("name", OBSOLETE)
def test_an_obsolete_file_is_refused_with_what_to_do(name):
    with pytest.raises(Refusal, match=r"obsolete GCS file.*save it again"):
        answer_for(name)


@pytest.mark.parametrize("name", SHEETS)
def test_a_file_gives_its_scores_skills_dodge_and_dr(name):
    expected, who = EXPECTED[name], answer_for(name)["combatant"]
    for theirs, ours in SCORES.items():
        assert expected.get(theirs) in (None, who[ours]), theirs
    skills = {(skill["name"], skill["level"]) for skill in who["skills"]}
    for skill in expected["skills"]:
        specialty = f" ({skill['specialization']})" if skill.get("specialization") else ""
        assert (skill["name"].replace("/TL8", "") + specialty, skill["level"]) in skills
    assert expected["dodge"] in (None, defenses(who)["DODGE"])
    assert dr_at(who, "TORSO", "cut") == expected["torso_dr"] - LIMITED_DR.get(name, 0)
    for kind, dr in expected.get("torso_dr_vs", {}).items():
        assert dr_at(who, "TORSO", DamageType(kind).code) == dr


@pytest.mark.parametrize("name", SHEETS)
def test_a_file_gives_its_weapons(name):
    answer = answer_for(name)
    who, quoted = drawn(answer["combatant"]), [warning["text"] for warning in answer["warnings"]]
    for expected in EXPECTED[name]["weapons"]:
        title = expected["name"].replace("@Body Part@", "Tail")
        title += f" ({expected['usage']})" if expected.get("usage") else ""
        weapon = next(weapon for weapon in who["weapons"] if weapon["name"] == title)
        if title.startswith("Innate Attack") and weapon["damage"]:
            # The import works in the modifiers that the sheet only names.
            assert weapon["damage"].startswith(re.match(r"[\dd+-]+", expected["damage"])[0])
            continue
        for theirs, (ours, kind) in STATS.items():
            assert weapon[ours] == (expected.get(theirs) and str(kind.parse(expected[theirs])))
        if Damage.read(expected["damage"]) is None:
            assert expected["damage"] in quoted
            continue
        assert weapon["damage"] == expected["damage"]
        assert expected["level"] in (None, attack_skill(who, weapon))
        if parry := re.match(r"\d+", expected.get("parry") or ""):
            assert defense_with(who, weapon, "PARRY") == int(parry[0])


def drawn(who):
    """With every weapon in hand, those in an unequipped container too."""
    return who | {"weapons": [weapon | {"readiness": "READY"} for weapon in who["weapons"]]}


def defense_with(who, weapon, way):
    """With only that mode and any shield in hand. A bare hand is at -3 against the sword."""
    kept = [one for one in who["weapons"] if one is weapon or one["db"]]
    offered = defenses(who | {"weapons": kept}, armed=not weapon["natural"])
    return offered.get(f"{way}:{weapon['id']}", offered[way])


@pytest.mark.parametrize("name", [name for name in SHEETS if EXPECTED[name]["format"] == "gcs"])
def test_every_mode_and_location_of_a_gcs_file_plays_as_the_sheet_says(name):
    sheet, who = json.loads((FOLDER / name).read_bytes()), drawn(answer_for(name)["combatant"])
    lists = ("equipment", "traits", "advantages", "skills", "spells")
    modes = [w for key in lists for row in gcs_rows(sheet.get(key)) for w in row.get("weapons", [])]
    for mode, weapon in zip([m for m in modes if not m.get("hide")], who["weapons"], strict=True):
        if weapon["damage"] and "level" in mode["calc"] and not is_an_aura(weapon):
            assert attack_skill(who, weapon) == mode["calc"]["level"], weapon["id"]
        for way in ("parry", "block"):
            if score := re.match(r"\d+", mode["calc"].get(way, "")):
                assert defense_with(who, weapon, way.upper()) == int(score[0]), weapon["id"]
    table = sheet["settings"].get("body_type") or sheet["settings"]["hit_locations"]
    for place in table["locations"]:
        dr = place["calc"]["dr"]
        dr = dr if isinstance(dr, dict) else {"all": dr}
        part = {"wing": "LIMB"}.get(place["id"], place["id"].upper())
        traits = {trait["name"]: trait["level"] for trait in who["traits"]}
        if f"NO_{part}" in traits:
            continue
        if part != "EYE":
            dr = dr | {"all": dr["all"] - LIMITED_DR.get(name, 0)}
        if part == "EYE" and not dr["all"]:
            dr = {"all": traits.get("NICTITATING_MEMBRANE", 0)}
        assert dr_at(who, part, "imp") == dr["all"] + dr.get("impaling", 0), part
        if part != "VITALS":
            assert dr_at(who, part, "cr") == dr["all"] + dr.get("crushing", 0), part


@pytest.mark.parametrize("name", SHEETS)
def test_a_character_can_attack_with_each_usable_weapon_and_be_shot(name):
    who = answer_for(name)["combatant"]
    for weapon in who["weapons"]:
        usable = weapon["damage"] and weapon["skill"] and weapon["readiness"] == "READY"
        if usable and not is_an_aura(weapon):
            assert attack_skill(who, weapon) > 0
    foe = {"id": "foe", "weapons": [{"id": "gun", "skill": 16, "damage": "7d pi"}]}
    action = {"actor": "foe", "target": who["id"], "distance": 2, "location": "RANDOM"}
    assert resolved("shoot", action, foe, who)["status"] == "RESOLVED"


def creature(name):
    return answer_for(f"creatures/{name}.gcs")["combatant"]


@pytest.mark.parametrize(
    ("name", "trait", "level", "sources"),
    [
        ("aberrant-head", "IMMUNITY", 1, ["METABOLIC_HAZARDS", "MIND_CONTROL"]),
        ("c31r07", "EXTRA_LEGS", 4, []),
        ("couatl", "DOUBLE_JOINTED", 1, []),
        ("dragon-large-acid", "ENHANCED_MOVE_AIR", 1, []),
        ("hydra", "EXTRA_LEGS", 4, []),
        ("ice-wyrm", "RESISTANT", 3, ["METABOLIC_HAZARDS"]),
        ("janos-telkozep", "UNKILLABLE", 2, ["WOOD"]),
        ("pudding-green", "DAMAGE_REDUCTION", 2, []),
        ("skeleton", "VULNERABILITY", 2, ["CRUSHING"]),
        ("void-brute", "VERY_FIT", 1, []),
    ],
)
def test_a_creature_has_the_trait_that_its_sheet_spells(name, trait, level, sources):
    expected = {"name": trait, "level": level, "sources": sources, "otherSources": []}
    assert expected in creature(name)["traits"]


def test_the_skeleton_has_no_vitals_and_breaks_under_a_club():
    def injury(damage, location):
        hit = {"target": who["id"], "damage": damage, "location": location}
        return resolved("damage", hit, who | {"armor": []})["outcome"]["injury"]

    who = creature("skeleton")
    assert (injury("9 pi", "VITALS"), injury("3 cr", "TORSO")) == (3, 6)


CASTERS = {
    "creatures/artillery-mage.gcs": (22, {"MAGERY": 3, "ENERGY_RESERVE": 3}),
    "creatures/healing-cleric.gcs": (9, {"POWER_INVESTITURE": 3}),
    "v2-rudolf-vautour.gcs": (5, {"MAGERY": 1}),
    "v5-test-mctesterson.gcs": (5, {"MAGERY_0": 1, "POWER_INVESTITURE": 6}),
}


@pytest.mark.parametrize("name", CASTERS)
def test_a_caster_can_cast_every_spell(name):
    who, (count, traits) = answer_for(name)["combatant"], CASTERS[name]
    assert len(who["spells"]) == count
    assert traits.items() <= {(trait["name"], trait["level"]) for trait in who["traits"]}
    assert all(weapon["damage"] and weapon["skill"] for weapon in who["weapons"] if weapon["spell"])
    dice = {"seed": "a", "rolls": [{"key": "cast", "faces": [1, 2, 2]}]}
    for spell in who["spells"]:
        action = {"actor": who["id"], "spell": spell["id"], "target": "bob", "distance": 1}
        if not isinstance(spell["cost"], int) and spell["cost"] != "None":
            action["energy"] = int(spell["cost"][0])
        ruling = resolved("cast", action, who, {"id": "bob", "currentHp": 5}, dice=dice)
        assert ruling["status"] == "RESOLVED", spell["id"]
