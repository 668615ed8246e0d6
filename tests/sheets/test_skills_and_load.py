"""A weapon's skill and weight, a sheet's own attributes, and the load that a sheet has counted."""

import pytest

from tests.support.sheets import (
    actor,
    attack_skill,
    defense_bonus,
    defenses,
    gca,
    gcs,
    imported,
    item,
    keyed,
    melee,
    ranged,
    resolved,
    warned,
)

MEDIUM_LOAD = {"description": "Pack", "calc": {"extended_weight": "50 lb"}}
BY_DX = {"type": "dx"}


def skill(name, level, load=0, specialty=None):
    row = {"name": name, "specialization": specialty, "calc": {"level": level}}
    return row | {"encumbrance_penalty_multiplier": load}


def by(name, modifier=0, specialty=None):
    return {"type": "skill", "name": name, "specialization": specialty, "modifier": modifier}


def rolled(who, name):
    return resolved("check", {"actor": who["id"], "skill": name}, who)["rolls"][0]["score"]


def attack_and_parry(who):
    return attack_skill(who, who["weapons"][0]), defenses(who, armed=False)["PARRY"]


def unloaded(who):
    return who | {"encumbrance": "NONE"}


def test_a_rapier_under_a_medium_load():
    rapier = item("Rapier", melee({"level": 14, "parry": "9F"}, parry="0F"))
    answer = imported(gcs(equipment=[rapier, MEDIUM_LOAD]))
    assert answer["warnings"] == []
    assert attack_and_parry(answer["combatant"]) == (14, 9)
    assert attack_and_parry(unloaded(answer["combatant"])) == (16, 11)


def test_karate_under_a_medium_load_parries_worse_than_the_sheet_says():
    punch = melee({"level": 14, "parry": "10"}, parry="0", defaults=[BY_DX, by("Karate")])
    fists = {"name": "Fists", "weapons": [punch]}
    answer = imported(gcs(traits=[fists], skills=[skill("Karate", 14, 1)], equipment=[MEDIUM_LOAD]))
    assert attack_and_parry(answer["combatant"]) == (14, 9)
    assert attack_and_parry(unloaded(answer["combatant"])) == (16, 11)
    assert ("DIFFERS", "weapons[0].parry", "10") in warned(answer)


def test_a_technique_of_karate_has_the_load_counted_once():
    kicking = skill("Kicking", 13) | {"default": by("Karate", -2)}
    sheet = gcs(skills=[skill("Karate", 14, 1), kicking], equipment=[MEDIUM_LOAD])
    who = imported(sheet)["combatant"]
    kick = {"actor": who["id"], "target": "dummy", "unarmed": "KICK"}
    assert resolved("strike", kick, who, {"id": "dummy"})["rolls"][0]["score"] == 13


@pytest.mark.parametrize(("name", "load"), [("Stealth", 1), ("Плавание", 2), ("Judo", 1)])
def test_the_load_on_a_skill_counts_once(name, load):
    who = imported(gcs(skills=[skill(name, 10, load)], equipment=[MEDIUM_LOAD]))["combatant"]
    assert (rolled(who, name), rolled(unloaded(who), name)) == (10, 10 + 2 * load)


@pytest.mark.parametrize(("source", "expected"), [("Bo.gcs", (12, 14)), ("Bo.gca5", (10, 12))])
def test_an_actor_has_the_load_counted_unless_it_came_from_gca(source, expected):
    sheet = actor(
        encumbrance=keyed({"level": 2, "dodge": 7, "current": True}),
        skills=keyed({"name": "Stealth", "import": 12}),
        additionalresources={"importname": source},
    )
    who = imported(sheet)["combatant"]
    assert (rolled(who, "Stealth"), rolled(unloaded(who), "Stealth")) == expected


@pytest.mark.parametrize(
    ("natural", "defaults", "skills", "name"),
    [
        (False, [by("Broadsword"), by("Shortsword", -2)], [skill("Shortsword", 15)], "Broadsword"),
        (False, [by("Gun!"), by("Guns", 0, "Pistol")], [], "Guns (Pistol)"),
        (False, [by("Shield", 0, "Buckler"), by("Shield", 0, "Shield")], [], "Shield"),
        (False, [BY_DX, by("Karate"), by("Brawling")], [], "Brawling"),
        (True, [BY_DX, by("Karate")], [], None),
        (True, [BY_DX, by("Karate")], [skill("Karate", 9)], None),
        (True, [by("Karate"), by("Boxing")], [skill("Karate", 11), skill("Бокс", 12)], "Бокс"),
        (
            True,
            [by("Karate", -2), by("Kicking", 0, "Karate")],
            [skill("Karate", 12), skill("Kicking", 12, specialty="Karate")],
            "Karate",
        ),
    ],
)
def test_the_skill_that_a_weapon_is_used_with(natural, defaults, skills, name):
    owners = {"traits" if natural else "equipment": [item("Thing", melee(defaults=defaults))]}
    assert imported(gcs(skills=skills, **owners))["combatant"]["weapons"][0]["skillName"] == name


def test_weights_bucklers_and_what_notes_say_of_guns():
    def shield(name):
        return item(name, melee({"block": "9"}, block="0"), features=defense_bonus(1))

    gear = [
        item("Very Fine Knife", melee(), quantity=3, weight="8 oz"),
        shield("Small Buckler"),
        shield("Small Shield"),
        item("Revolver", ranged(), local_notes="Unreliable. Malf. 16."),
        item("Bow", ranged(), rated_strength=13),
    ]
    knife, buckler, strapped, gun, bow = imported(gcs(equipment=gear))["combatant"]["weapons"]
    assert (knife["weight"], knife["build"], gun["weight"]) == (0.5, "VERY_FINE", None)
    assert (buckler["buckler"], strapped["buckler"]) == (True, False)
    assert (gun["malf"], gun["revolver"], bow["malf"], bow["ratedSt"]) == (16, True, None, 13)


def test_an_actors_weapon_has_the_weight_of_its_gear_and_the_skill_of_its_formula():
    rifle = {"name": "Rifle", "import": 14, "damage": "5d pi", "otf": 'S:"Guns*(Rifle)"|dx-4'}
    gear = {"carried": keyed({"name": "Rifle", "weight": "8.5", "count": 2})}
    weapon = imported(actor(ranged=keyed(rifle), equipment=gear))["combatant"]["weapons"][0]
    assert (weapon["weight"], weapon["skillName"]) == (8.5, "Guns (Rifle)")


def test_a_gca_weapon_has_its_weight_and_skill_and_the_sheet_its_senses():
    used = '<skillused>SK:Gun!, "SK:Guns (Pistol)", ST:DX-4, SK:Guns (Rifle)-2</skillused>'
    vision = "<trait><name>Vision</name><score>13</score></trait>"
    sheet = gca().replace("<charrof>", f"{used}<charrof>").replace("</attrib", f"{vision}</attrib")
    sheet = sheet.replace("<weight>2<", "<calcs><baseweight>2</baseweight></calcs><weight>2<")
    who = imported(sheet)["combatant"]
    assert (who["weapons"][0]["weight"], who["weapons"][0]["skillName"]) == (2, "Guns (Pistol)")
    assert rolled(who, "Vision") == 13


def test_senses_and_custom_attributes_roll_as_the_sheet_says():
    scores = {"vision": 12, "hearing": 13, "touch": 10, "fright_check": 12, "san": 14, "mana": 9}
    sheet = gcs(scores, traits=[{"name": "Acute Hearing", "levels": 3}])
    sheet["settings"]["attributes"] = [
        {"id": "san", "type": "integer", "name": "San", "full_name": "Sanity"},
        {"id": "mana", "type": "pool", "name": "Mana"},
    ]
    who = imported(sheet)["combatant"]
    assert [own["name"] for own in who["attributes"]] == ["Vision", "Fright Check", "Sanity"]
    names = ("Vision", "Hearing", "Touch", "Fright Check", "Sanity")
    assert [rolled(who, name) for name in names] == [12, 13, 10, 12, 14]


def test_an_actors_senses():
    who = imported(actor(vision=12, hearing=15, touch=0, frightcheck=13))["combatant"]
    names = ("Vision", "Hearing", "Touch", "Fright Check")
    assert [rolled(who, name) for name in names] == [12, 15, 12, 13]
