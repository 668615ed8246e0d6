"""Game Aid actors and GCA 5 saves."""

from tests.support.sheets import actor, attack_skill, defenses, dr_at, gca, imported, keyed, warned

SHIELD = {"name": "Shield", "import": "12", "damage": "1d cr", "reach": "1", "block": "11"}
CLUB = {"name": "Club", "import": 12, "damage": "sw+2 cr", "reach": "1", "parry": "11U"}


def test_an_actor_is_read_from_its_imported_values():
    answer = imported(actor(conditions={"posture": "prone", "maneuver": "undefined"}))
    who = answer["combatant"]
    assert (answer["format"], answer["warnings"]) == ("FOUNDRY", [])
    assert (who["st"], who["per"], who["currentHp"], who["posture"]) == (12, 12, 7, "LYING")
    assert (who["skills"][0]["name"], dr_at(who, "SKULL")) == ("Guns (Rifle)", 2)


def test_the_old_root_and_a_bare_system_give_the_same_combatant():
    system, who = actor()["system"], imported(actor())["combatant"]
    assert imported({"name": "Bo", "data": system})["combatant"] == who
    assert imported(system, id="bo")["combatant"] == who | {"name": "bo"}


def test_a_live_actor_keeps_the_bonuses_that_were_worked_out():
    live = actor(skills=keyed({"name": "Stealth", "import": 12, "level": 14}))
    for score in live["system"]["attributes"].values():
        score["value"] = score["import"] + 1
    who = imported(live)["combatant"]
    assert (who["dx"], who["skills"][0]["level"]) == (14, 14)


def test_a_maneuver_is_taken_by_its_game_aid_id():
    who = imported(actor(conditions={"maneuver": "aoa_determined"}))["combatant"]
    assert who["maneuver"] == "ALL_OUT_ATTACK_DETERMINED"
    odd = imported(actor(conditions={"posture": "flying"}))
    assert warned(odd) == {("UNREADABLE", "posture", "flying")}


def test_a_shield_is_found_in_the_scores_and_counted_once():
    answer = imported(actor(melee=keyed(CLUB, SHIELD), currentdodge=11))
    who, offered = answer["combatant"], defenses(answer["combatant"])
    assert (offered["DODGE"], offered["PARRY"], offered["BLOCK"]) == (11, 11, 11)
    assert (who["weapons"][0]["damage"], who["weapons"][1]["db"]) == ("1d+4 cr", 2)
    assert warned(answer) == {("DERIVED", "weapons[1].db", None)}


def test_a_level_that_is_only_a_formula_is_worked_out():
    formula = 'dx-4|S:"Guns*(Rifle)"-2|S:"Guns*(Pistol)"'
    rifle = {"name": "Rifle", "damage": "5d pi", "range": "9/90", "st": "13â€ ", "otf": formula}
    answer = imported(actor(ranged=keyed(rifle)))
    weapon = answer["combatant"]["weapons"][0]
    assert (weapon["st"], attack_skill(answer["combatant"], weapon)) == ("13†", 11)
    assert warned(answer) == {("DERIVED", "weapons[0].skill", formula)}


def test_dr_adds_its_parts_and_a_split_is_absolute():
    armored = actor()
    for place in ("00005", "00012"):
        row = armored["system"]["hitlocations"][place]
        row |= {"import": "3", "drMod": 1, "drItem": 2, "split": {"cr": 2}}
    who = imported(armored)["combatant"]
    assert (dr_at(who, "TORSO", "cut"), dr_at(who, "TORSO", "cr")) == (6, 2)


def test_the_traits_of_a_disabled_form_are_left_out():
    form = {"name": "Wolf", "points": 0, "contains": keyed({"name": "Unfazeable", "points": 0})}
    who = imported(actor(ads=keyed(form, {"name": "Charisma 2", "points": 10})))["combatant"]
    assert [(one["name"], one["level"]) for one in who["traits"]] == [("CHARISMA", 2)]


def test_the_newer_shape_takes_its_weapons_from_its_items():
    newer = actor()
    del newer["system"]["melee"], newer["system"]["skills"]
    assert ("MISSING", "weapons", None) in warned(imported(newer))
    actions = {"a": {"type": "meleeAttack", "mel": CLUB}}
    newer["items"] = [{"name": "Club", "system": {"actions": actions}}]
    assert defenses(imported(newer)["combatant"])["PARRY"] == 9 + 2


def test_a_gca_save_gives_its_computed_values():
    answer = imported(gca())
    who = answer["combatant"]
    (pistol,) = who["weapons"]
    assert (answer["format"], answer["warnings"], who["body"]) == ("GCA5", [], [])
    assert (who["hp"], who["encumbrance"], defenses(who)["DODGE"]) == (13, "LIGHT", 7)
    assert (pistol["damage"], pistol["range"]) == ("2d(2) pi", "150/1900")
    assert attack_skill(who, pistol) == 13
    assert (dr_at(who, "VITALS", "pi"), dr_at(who, "TORSO", "cr")) == (12, 5)
    assert who["armor"][0]["flexible"]


def test_split_dr_in_gca_follows_the_armors_notes_or_is_warned_of():
    mail = imported(gca("4/2*", "Use the lower DR against crushing attacks."))["combatant"]
    assert (dr_at(mail, "TORSO", "imp"), dr_at(mail, "TORSO", "cr")) == (4, 2)
    assert warned(imported(gca("4/2", ""))) == {("ASSUMED", "armor", "4/2")}
