"""Actors of Game Aid 1.0, which keep skills, traits, gear and attacks in items."""

import pytest

from tests.support.sheets import HUMANOID, attack_skill, defenses, dr_at, imported, warned


def attack(kind, **stats):
    return {"actions": {"a": {"type": f"{kind}Attack", "importedLevel": 14, **stats}}}


def sword(**more):
    parry = {"canParry": True, "fencing": False, "unbalanced": True, "modifier": 1}
    stats = {"damage": ["sw+1 cut"], "reach": {"min": 1, "max": 0}, "parry": parry}
    return attack("melee", **stats, block={"canBlock": False, "modifier": 0}) | more


def thing(type, name, id=None, **system):
    return {"_id": id or name, "type": type, "name": name, "system": system}


def actor(*items, **changes):
    places = [
        {"where": name, "penalty": penalty, "rollText": rolls, "_dr": 0, "drCap": None}
        | {"importedDR": {"skull": 2, "torso": 4, "vitals": 4}.get(id, 0)}
        | {"split": {"cr": 2} if id in ("torso", "vitals") else {}}
        for id, name, penalty, rolls in HUMANOID
    ]
    scores = {"ST": 13, "DX": 12, "IQ": 9, "HT": 11, "WILL": 10, "PER": 11}
    system = {
        "attributes": {name: {"importedValue": score} for name, score in scores.items()},
        "HP": {"max": 15, "damage": 4},
        "FP": {"max": 11, "damage": 1},
        "basicspeed": {"value": 5.75},
        "basicmove": {"value": 5},
        "swing": "2d-1",
        "dodge": {"value": 9},
        "profile": {"sizemod": 1, "gender": "Female"},
        "hitlocationsV2": places,
    }
    return {"name": "Oda", "type": "character", "system": system | changes, "items": list(items)}


def test_scores_wounds_size_and_dr_are_read():
    answer = imported(actor(thing("equipment", "Sword", **sword())))
    who = answer["combatant"]
    assert (who["st"], who["iq"], who["currentHp"], who["currentFp"]) == (13, 9, 11, 10)
    assert (who["sm"], who["male"], answer["warnings"]) == (1, False, [])
    assert (dr_at(who, "TORSO", "cut"), dr_at(who, "TORSO"), dr_at(who, "SKULL")) == (4, 2, 2)


def test_combat_reflexes_counts_once_in_a_parry_that_is_stored_as_a_modifier():
    items = thing("feature", "Combat Reflexes"), thing("equipment", "Sword", **sword())
    who = imported(actor(*items))["combatant"]
    (weapon,) = who["weapons"]
    assert (weapon["damage"], weapon["parry"], attack_skill(who, weapon)) == ("2d cut", "0U", 14)
    assert (defenses(who)["PARRY"], defenses(who)["DODGE"]) == (3 + 7 + 1, 9)


def test_what_is_disabled_or_packed_goes_with_its_container():
    who = imported(
        actor(
            thing("feature", "Wolf form", "w", disabled=True),
            thing("feature", "Unfazeable", containedBy="w", **sword()),
            thing("feature", "Charisma", level=2),
            thing("skill", "Guns", importedLevel=13, specialization="Rifle", difficulty="DX/E"),
            thing("equipment", "Chest", "c", equipped=False),
            thing("equipment", "Sword", containedBy="c", equipped=True, **sword()),
        )
    )["combatant"]
    assert [(one["name"], one["level"]) for one in who["traits"]] == [("CHARISMA", 2)]
    assert [(one["name"], one["level"]) for one in who["skills"]] == [("Guns (Rifle)", 13)]
    assert [(one["name"], one["readiness"]) for one in who["weapons"]] == [("Sword", "STOWED")]


def test_an_attack_in_the_hidden_holder_goes_by_its_own_name():
    holder = thing("feature", "Holder", "h", **attack("melee", name="Bite", damage=["1d cut"]))
    (bite,) = imported(actor(holder, holderItemId="h"))["combatant"]["weapons"]
    assert (bite["name"], bite["natural"]) == ("Bite", True)


def test_the_load_is_taken_from_what_is_carried():
    answer = imported(actor(thing("equipment", "Ingot", weight=20, count=2, _carried=True)))
    assert (answer["combatant"]["encumbrance"], defenses(answer["combatant"])["DODGE"]) == (
        "LIGHT",
        8,
    )
    assert ("DERIVED", "encumbrance", None) in warned(answer)


@pytest.mark.parametrize(
    ("theirs", "parts", "ours", "written"),
    [
        ("reach", {"min": 0, "max": 1, "closeCombat": True}, "reach", "C,1"),
        ("reach", {"min": 0, "max": 0, "closeCombat": True}, "reach", "C"),
        ("reach", {"min": 1, "max": 3, "changeRequiresReady": True}, "reach", "1-3*"),
        ("acc", {"base": 5, "scope": 2, "jet": False}, "acc", "5+2"),
        ("range", {"halfDamage": 40, "min": 0, "max": 800}, "range", "40/800"),
        ("range", {"halfDamage": 15, "max": 20, "musclePowered": True}, "range", "x15/x20"),
        ("rateOfFire", {"mode1": {"shotsPerAttack": 3, "secondaryProjectiles": 9}}, "rof", "3x9"),
        ("rateOfFire", {"mode1": {"shotsPerAttack": 8, "fullAutoOnly": True}}, "rof", "8!"),
        (
            "shots",
            {"count": 5, "inChamber": 1, "reloadTime": 2, "reloadTimeIsPerShot": True},
            "shots",
            "5+1(2i)",
        ),
        ("shots", {"count": 1, "thrown": True}, "shots", "T(1)"),
        ("bulk", {"normal": -4, "giant": 0, "retractingStock": True}, "bulk", "-4*"),
        ("recoil", {"shot": 1, "slug": 5}, "rcl", "1/5"),
    ],
)
def test_a_statistic_in_parts_is_put_together(theirs, parts, ours, written):
    stats = attack("melee" if ours == "reach" else "ranged", damage=["1d pi"], **{theirs: parts})
    (weapon,) = imported(actor(thing("equipment", "Arm", **stats)))["combatant"]["weapons"]
    assert weapon[ours] == written
