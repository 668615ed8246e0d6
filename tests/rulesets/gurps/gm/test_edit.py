"""The GM's edits."""

import pytest

from tests.rulesets.gurps.scenes.victims import gurps, on_bob


def test_an_edit_changes_only_what_it_names_and_runs_no_rule():
    gun = {"weapons": [{"id": "gun", "shots": 8}], "shock": 2}
    ruling = on_bob("edit", gun, currentHp=-15, weapons=[{"id": "gun", "loaded": 3}])
    bob = ruling.who("bob")
    assert (bob["currentHp"], bob["weapons"][0]["loaded"], bob["shock"]) == (-15, 3, 2)
    assert (ruling["rolls"], ruling.outcome["changed"]) == ([], ["currentHp", "weapons"])


@pytest.mark.parametrize(
    ("change", "field"),
    [({"currentHp": 11}, "action.currentHp"), ({"crippled": ["WING"]}, "action.crippled[0]")],
)
def test_an_edit_cannot_make_an_invalid_combatant(change, field):
    refusal = gurps.refusal("edit", {"target": "bob", **change}, [{"id": "bob"}])
    assert (refusal["status"], refusal["field"]) == (400, field)


def test_an_edit_sets_attributes_and_skills_that_later_rolls_use():
    ruling = on_bob("edit", st=14, ht=12, hp=8, skills=[{"name": "Stealth", "level": 13}])
    bob = ruling.who("bob")
    assert (bob["st"], bob["ht"], bob["hp"], bob["currentHp"], bob["fp"]) == (14, 12, 8, 8, 10)
    check = gurps("check", {"actor": "bob", "skill": "Stealth"}, ruling.combatants)
    assert check.roll("check")["score"] == 13


def test_an_edit_restocks_and_fixes_a_weapon():
    gun = {"id": "gun", "shots": 8, "spare": 0, "stoppage": {"kind": "JAM"}}
    change = {"id": "gun", "spare": 16, "malf": 16, "fixed": True}
    [gun] = on_bob("edit", {"weapons": [gun]}, weapons=[change]).who("bob")["weapons"]
    assert (gun["spare"], gun["malf"], gun["stoppage"]) == (16, 16, None)


def test_an_edit_sets_a_sense_that_later_rolls_use():
    ruling = on_bob("edit", attributes=[{"name": "Vision", "level": 14}])
    check = gurps("check", {"actor": "bob", "skill": "Vision"}, ruling.combatants)
    assert check.roll("check")["score"] == 14


def test_an_edit_gives_skill_and_damage_to_the_one_mode_named():
    modes = [{"id": "jet", "item": "gun"}, {"id": "butt", "item": "gun", "damage": "1d cr"}]
    change = {"id": "jet", "skill": 12, "damage": "2d burn"}
    jet, butt = on_bob("edit", {"weapons": modes}, weapons=[change]).who("bob")["weapons"]
    assert (jet["skill"], jet["damage"]) == (12, "2d burn")
    assert (butt["skill"], butt["damage"]) == (None, "1d cr")
