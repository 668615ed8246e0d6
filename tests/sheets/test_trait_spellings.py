"""Each kind of spelling of a trait, in each format."""

import pytest

from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.on_sheets import META_TRAITS, ON_SHEETS
from tableref.sheets.draft import TraitRow
from tableref.sheets.trait_names import key, spellings
from tableref.sheets.trait_reading import read_trait
from tests.support.sheets import actor, gca, gcs, imported, keyed, melee, warned


def in_gcs(name, *modifiers, **more):
    listed = [dict(zip(("name", "notes"), one.split("|"), strict=False)) for one in modifiers]
    return gcs(traits=[{"name": name, "modifiers": listed, **more}])


def in_game_aid(name, *modifiers):
    notes = (f"{one.replace('|', ' (')})" if "|" in one else one for one in modifiers)
    return actor(ads=keyed({"name": name, "notes": "; ".join(["As in the book.", *notes])}))


def in_gca(name, *modifiers):
    listed = "".join(
        f"<modifier><name>{head}</name><nameext>{note}</nameext><level>1</level></modifier>"
        for head, _, note in (one.partition("|") for one in modifiers)
    )
    trait = f"<trait><name>{name}</name><modifiers>{listed}</modifiers></trait>"
    return gca().replace("<skills>", f"<advantages>{trait}</advantages><skills>")


def traits(file):
    who = imported(file)["combatant"]
    listed = [
        " ".join([t["name"], *[str(t["level"])] * (t["level"] > 1), *t["sources"]])
        for t in who["traits"]
    ]
    return ", ".join(listed + [who["injuryTolerance"]] * (who["injuryTolerance"] != "LIVING"))


def others(file):
    listed = imported(file)["combatant"]["otherTraits"]
    return [(one["name"], one["note"], one["partlyApplied"]) for one in listed]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Fit, Very", "VERY_FIT"),
        ("Luck, Extraordinary", "EXTRAORDINARY_LUCK"),
        ("Striker, Crushing (Tail)", "STRIKER"),
        ("360° Vision", "ALL_ROUND_VISION"),
        ("Doesn’t Breathe", "DOESNT_BREATHE"),
        ("Hard to Kill+2", "HARD_TO_KILL 2"),
        ("Poison Immunity", "IMMUNITY POISON"),
        ("Сопротивление яду +3", "RESISTANT 3 POISON"),
        ("Homogenous (No Blood)", "NO_BLOOD, HOMOGENOUS"),
        ("Feature: Not Subject to Fatigue", "NOT_SUBJECT_TO_FATIGUE"),
        ("Fire Resistance", ""),
        ("Enhanced Move (Space)", ""),
        ("Night Vision 5", "NIGHT_VISION 5"),
        ("Injury Tolerance (No Blood, No Vitals)", "NO_BLOOD, NO_VITALS"),
        ("Injury Tolerance (Homogeneous; Damage Reduction 4)", "DAMAGE_REDUCTION 4, HOMOGENOUS"),
        ("Injury Tolerance: Unliving", "UNLIVING"),
        ("Immunity to Metabolic Hazards", "IMMUNITY METABOLIC_HAZARDS"),
        ("Immunity to Disease and Poison", "IMMUNITY DISEASE POISON"),
        ("Resistant to Poison (+8)", "RESISTANT 8 POISON"),
        ("Resistant to Disease 5", "RESISTANT 5 DISEASE"),
        ("Resistant (Poison +3)", "RESISTANT 3 POISON"),
        ("Vulnerability (Heat/Fire x3)", "VULNERABILITY 3 FIRE"),
        ("Vulnerability (Crushing Attacks, ×2)", "VULNERABILITY 2 CRUSHING"),
        ("Extra Legs (Eight Legs)", "EXTRA_LEGS 8"),
        ("Enhanced Move 1.5 (Ground)", "ENHANCED_MOVE_GROUND, ENHANCED_MOVE_GROUND_HALF"),
        ("Enhanced Move (Water) 1/2", "ENHANCED_MOVE_WATER_HALF"),
        ("Enhanced Move (Air) 2", "ENHANCED_MOVE_AIR 2"),
        ("Enhanced Move (Ground Speed 12)", "ENHANCED_MOVE_GROUND"),
        ("Flight (Winged; Slow, Move 1)", "FLIGHT_WINGED, FLIGHT_MOVE_1"),
        ("Regeneration (2 HP/second)", "REGENERATION_PER_SECOND 2"),
        ("Regeneration (Very Fast)", "REGENERATION_VERY_FAST"),
        ("Weakness (Sunlight; 1d/5 minutes)", "WEAKNESS_PER_5_MINUTES SUNLIGHT"),
        ("Unkillable (Total)", "UNKILLABLE 2"),
        ("Berserk (9)", "BERSERK 9"),
        ("Terror 2", "TERROR 3"),
        ("Protected Sense (Vision)", "PROTECTED_VISION"),
        ("Meta-Trait: Quadruped", "QUADRUPED"),
        ("Machine", "MACHINE, IMMUNITY METABOLIC_HAZARDS, NO_BLOOD, UNHEALING_TOTAL, UNLIVING"),
        ("Уязвимость к огню (х3)", "VULNERABILITY 3 FIRE"),
        ("Иммунитет к ядам и болезням", "IMMUNITY POISON DISEASE"),
        ("Устойчивость к ранениям (неживой, нет крови)", "NO_BLOOD, UNLIVING"),
        ("Устойчивость к магии 2", "MAGIC_RESISTANCE 2"),
        ("Быстрая реакция (Combat Reflexes)", "COMBAT_REFLEXES"),
        ("Unnatural Features", ""),
        ("Unluckiness", ""),
        ("No Combustible", ""),
        ("Sea Legs", ""),
        ("Bad Sight (Low Resolution)", ""),
        ("Terrain Adaptation (Slippery)", ""),
        ("Resistant to Ingested Poison", "RESISTANT 3"),
    ],
)
def test_a_name_gives_the_form_level_and_sources(name, expected):
    assert traits(in_gcs(name)) == expected


@pytest.mark.parametrize("written", [in_gcs, in_game_aid, in_gca])
@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (("Resistant", "Metabolic Hazzards", "Immunity"), "IMMUNITY METABOLIC_HAZARDS"),
        (("Resistant", "Poison", "+8 to all HT rolls to resist"), "RESISTANT 8 POISON"),
        (("Immunity", "DIsease", "+3 to all HT rolls to resist"), "RESISTANT 3 DISEASE"),
        (("Vulnerability", "Silver", "Wounding x4"), "VULNERABILITY 4 SILVER"),
        (
            ("Vulnerability", "Cold", "Wounding x2", "Fatigue Only"),
            "VULNERABILITY_FATIGUE_ONLY 2 COLD",
        ),
        (("Injury Tolerance", "No Head|No brain to hit", "Diffuse"), "NO_HEAD, DIFFUSE"),
        (("Regeneration", "Fast|1 HP per minute", "Bane|Silver"), "REGENERATION_FAST SILVER"),
        (
            ("Unkillable 2", "Achilles' Heal|Burning or corrosion damage"),
            "UNKILLABLE 2 BURNING CORROSION",
        ),
        (("Doesn't Breathe", "Oxygen Storage|100 times"), "DOESNT_BREATHE_OXYGEN_STORAGE 4"),
        (("Extra Legs", "5 or 6"), "EXTRA_LEGS 6"),
        (("Extra Arm 2", "Extra-Flexible"), "EXTRA_ARM 2, EXTRA_FLEXIBLE_ARMS"),
        (("Insubstantiality", "Affect Substantial"), "INSUBSTANTIALITY, AFFECT_SUBSTANTIAL"),
        (("Insubstantiality", "Magical"), "INSUBSTANTIALITY"),
        (("Berserk", "Battle Rage"), "BATTLE_RAGE 12"),
        (("Fragile", "Brittle", "Unnatural"), "FRAGILE_BRITTLE, FRAGILE_UNNATURAL"),
        (("Bad Sight", "Nearsighted", "Mitigator|Glasses"), ""),
        (("Regeneration", "Extreme", "Radiation Only"), ""),
        (("Injury Reduction 2", "Limited|Jade"), ""),
    ],
)
def test_modifiers_give_them_in_every_format(written, row, expected):
    assert traits(written(*row)) == expected


@pytest.mark.parametrize(
    ("name", "notes", "expected"),
    [
        ("Resistant", "Immune to metabolic hazards", "IMMUNITY METABOLIC_HAZARDS"),
        ("Injury Tolerance", "No blood (never bleeds). Unliving", "NO_BLOOD, UNLIVING"),
        ("Regeneration (Fast)", "Not vs. fire or acid", "REGENERATION_FAST FIRE ACID"),
        ("Supernatural Durability", "Can be killed by silver", "SUPERNATURAL_DURABILITY SILVER"),
        ("Unhealing", "Heals only in moonlight", "UNHEALING_PARTIAL"),
        ("Hard to Kill 3", "+1/level to HT rolls", "HARD_TO_KILL 3"),
    ],
)
def test_notes_give_them(name, notes, expected):
    assert traits(in_gcs(name, notes=notes)) == expected


def test_a_placeholder_counts_by_what_fills_it():
    blank = "Very Common: Metabolic Hazards, etc."
    assert traits(in_gcs("Immunity", f"@{blank}@")) == ""
    filled = in_gcs("Immunity", f"@{blank}@", replacements={blank: "Mind Control"})
    assert traits(filled) == "IMMUNITY MIND_CONTROL"
    assert traits(in_gcs("Extra Legs", "@3 or 4@")) == "EXTRA_LEGS 4"


def test_levels_come_from_the_row():
    assert traits(in_gcs("Enhanced Move (Air)", levels=0.5)) == "ENHANCED_MOVE_AIR_HALF"
    assert traits(in_gcs("Berserk", cr=6)) == "BERSERK 6"
    assert traits(in_gcs("Terror", levels=0, can_level=True, calc={"points": 30})) == "TERROR"
    assert traits(in_gcs("Night Vision", levels=0, can_level=True)) == ""
    too_high = in_gcs("Night Vision", levels=12)
    assert traits(too_high) == "NIGHT_VISION 9"
    assert warned(imported(too_high)) == {("OUT_OF_RANGE", "traits", "12")}


def test_vulnerabilities_of_different_levels_stay_apart():
    rows = [{"name": f"Vulnerability ({what})"} for what in ("Fire x2", "Silver x4", "Acid x2")]
    assert traits(gcs(traits=rows)) == "VULNERABILITY 2 FIRE ACID, VULNERABILITY 4 SILVER"


def test_a_meta_trait_that_lists_its_parts_gets_no_others():
    machine = {"name": "Meta-Trait: Machine", "children": [{"name": "No Blood"}]}
    assert traits(gcs(traits=[machine])) == "MACHINE, NO_BLOOD"


def test_an_attack_or_a_group_named_after_a_trait_is_not_that_trait():
    attack = {"name": "Paralysis", "weapons": [melee()]}
    power = {"name": "Agony", "calc": {"points": 20}}
    group = {"name": "Flight", "children": [{"name": "Greed"}]}
    who = imported(gcs(traits=[attack, power, group]))["combatant"]
    assert (who["traits"], who["effects"]) == ([], [])


def test_a_source_that_the_rules_lack_does_not_lose_the_trait():
    jade = in_gcs("Vulnerability", "Jade", "Wounding x2")
    assert others(jade) == [("Vulnerability", "Jade", True)]
    assert warned(imported(jade)) == {("NOT_APPLIED", "otherTraits", "Jade")}
    both = in_gcs("Vulnerability", "Fire or jade", "Wounding x2")
    assert traits(both) == "VULNERABILITY 2 FIRE"
    assert others(both) == [("Vulnerability", "jade", True)]


@pytest.mark.parametrize("written", [in_gcs, in_game_aid, in_gca])
def test_a_limitation_that_no_rule_applies_is_kept(written):
    file = written("Dark Vision", "Costs Fatigue", "Magical")
    assert traits(file) == "DARK_VISION"
    assert others(file) == [("Dark Vision", "Costs Fatigue", True)]


def test_a_bane_that_is_no_source_is_kept():
    file = in_gcs("Supernatural Durability", notes="Dies only once its arms are crippled")
    assert others(file) == [
        ("Supernatural Durability", "Dies only once its arms are crippled", True)
    ]


def test_every_declared_name_is_read_as_its_own_trait():
    owners = {}
    for name, known in spellings():
        assert owners.setdefault(key(name), known) is known, name
        source = " (Fire)" * getattr(known, "needs_source", False)
        is_a_half_level = getattr(known, "id", "").endswith("-half")
        row = TraitRow(name + source, level=1 if getattr(known, "id", "") == "magery" else None)
        assert is_a_half_level or known in read_trait(row).found, name


def test_what_is_told_of_sheets_is_about_declared_traits():
    assert set(ON_SHEETS) <= set(GURPS.effects.kinds)
    for part in {part for parts in META_TRAITS.values() for part in parts}:
        assert read_trait(TraitRow(part)).found, part
