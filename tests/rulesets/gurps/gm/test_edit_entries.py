"""Edits of single entries, and what an edit says."""

import pytest

from tableref.rulesets import RULESETS
from tests.rulesets.gurps.scenes.victims import gurps, on_bob
from tests.support.fights import Fight, traits
from tests.support.referees import Library

FIRE = {"name": "VULNERABILITY", "level": 2, "sources": ["FIRE"]}
SILVER = {"name": "VULNERABILITY", "level": 3, "sources": ["SILVER"]}
WARD = {"id": "ward", "modifiers": [{"roll": "attack", "value": 1}]}
VENOM = {"id": "venom", "kind": "CYCLES", "seconds": 5, "rider": {"poison": "COBRA_VENOM"}}
WEB = {"id": "web", "kind": "BINDING", "rider": {"binding": 12}}


def test_every_field_of_a_combatant_can_be_edited():
    ruleset = RULESETS["gurps"]
    editable = ruleset.actions["edit"].action.model_fields.keys()
    assert ruleset.combatant.model_fields.keys() - editable == {"id"}


def test_newer_fields_are_set_and_reset():
    bob = on_bob("edit", leftHanded=True, motion={"speed": 4}, name="Rob").who("bob")
    assert (bob["leftHanded"], bob["motion"]["speed"], bob["name"]) == (True, 4, "Rob")
    bob = on_bob("edit", bob | {"currentHp": 2}, reset=["motion", "currentHp"]).who("bob")
    assert (bob["motion"], bob["currentHp"], bob["leftHanded"]) == (None, 10, True)


def test_one_entry_changes_and_the_others_stay(gurps):
    bob = {"id": "bob", "traits": [FIRE, SILVER], "conditions": ["STUNNED", "MUTE"]}
    action = {
        "target": "bob",
        "removeTraits": [{"name": "VULNERABILITY", "sources": ["FIRE"]}],
        "addTraits": [{"name": "LUCK"}],
        "removeConditions": ["STUNNED"],
        "addEffects": [{"id": "drunk"}],
        "addOtherTraits": [{"name": "Magery"}],
    }
    bob = gurps("edit", action, [bob | {"effects": [WARD], "stunPenalty": 3}]).who("bob")
    assert [(t["name"], t["level"]) for t in bob["traits"]] == [("VULNERABILITY", 3), ("LUCK", 1)]
    assert (bob["conditions"], bob["stunPenalty"]) == (["MUTE"], 0)
    assert [effect["id"] for effect in bob["effects"]] == ["ward", "drunk"]
    assert on_bob("edit", bob, removeOtherTraits=["magery"]).who("bob")["otherTraits"] == []


@pytest.mark.parametrize(("change", "left"), [(-20, -14), (3, 9), (9, 10)])
def test_points_change_by_an_amount_with_no_roll(change, left):
    ruling = on_bob("edit", {"currentHp": 6, "currentFp": 6}, hpChange=change, fpChange=change)
    bob = ruling.who("bob")
    assert (bob["currentHp"], bob["currentFp"], bob["shock"], ruling["rolls"]) == (
        left,
        left,
        0,
        [],
    )


def test_a_new_trait_moves_a_finished_score():
    fight = Fight({"attributes": [{"name": "Fright Check", "level": 10}]})
    fight("edit", target="ann", addTraits=[{"name": "FEARLESSNESS", "level": 2}])
    assert fight("fright-check", targets=["ann"]).roll("fright.ann")["score"] == 12


def test_a_condition_begins_at_once_and_leaves_with_no_after_effect():
    fight = Fight()
    fight("edit", addEffects=[{"id": "seizure", "seconds": 60}])
    assert fight["bob"]["posture"].startswith("LYING")
    fight("edit", removeEffects=["seizure"])
    fight("pass-time", minutes=2)
    assert (fight["bob"]["currentFp"], fight["bob"]["ailments"]) == (10, [])


def test_one_poison_or_binding_ends():
    fight = Fight({}, {"ailments": [VENOM, WEB]})
    fight("edit", endAilments=["venom"])
    assert not fight("pass-time", minutes=5)["rolls"]
    assert fight.forbids("move", actor="bob", forward=1) == "gurps.binding"
    fight("edit", endAilments=["web"])
    assert fight("move", actor="bob", forward=1)["status"] == "RESOLVED"


@pytest.mark.parametrize(
    ("change", "field", "named"),
    [
        ({"removeTraits": [{"name": "LUCK"}]}, "removeTraits[0]", "Luck"),
        ({"removeConditions": ["STUNNED"]}, "removeConditions[0]", "stunned"),
        ({"removeEffects": ["agony"]}, "removeEffects[0]", "Agony"),
        ({"removeOtherTraits": ["Magery"]}, "removeOtherTraits[0]", "Magery"),
        ({"removeWeapons": ["axe"]}, "removeWeapons[0]", "axe"),
        ({"endAilments": ["venom"]}, "endAilments[0]", "venom"),
        ({"addTraits": [{"name": "NO_VITALS"}]}, "addTraits[0]", "No Vitals"),
        ({"addTraits": [{"name": "LUCK", "level": 4}]}, "addTraits[0].level", "Luck"),
        ({"addConditions": ["MUTE"]}, "addConditions[0]", "mute"),
        ({"addEffects": [{"id": "agonny"}]}, "addEffects[0].id", "agonny"),
        ({"addEffects": [{"id": "heart-attack"}]}, "addEffects[0].id", "Heart Attack"),
        ({"hpChange": 1, "currentHp": 3}, "hpChange", "HP"),
        ({"reset": ["mood"]}, "reset[0]", "mood"),
        ({"reset": ["st"], "st": 12}, "reset[0]", "st"),
    ],
)
def test_nonsense_is_refused_by_name(change, field, named):
    bob = {"id": "bob", "conditions": ["MUTE"], **traits("NO_VITALS")}
    refusal = gurps.refusal("edit", {"target": "bob", **change}, [bob])
    assert (refusal["status"], refusal["field"]) == (400, f"action.{field}")
    assert named in refusal["detail"]


@pytest.mark.parametrize(
    ("change", "english", "russian"),
    [
        ({"hpChange": -3}, "current HP 10 → 7", "текущие HP: 10 → 7"),
        (
            {"addTraits": [{"name": "FEARLESSNESS", "level": 2}]},
            "Fearlessness 2 added to traits",
            "черты: добавлено «Бесстрашие 2»",
        ),
        (
            {"addEffects": [{"id": "drunk", "seconds": 5}]},
            "Drunk for 5 seconds added to effects",
            "на 5 секунд",
        ),
        ({"armor": [{"dr": 2}]}, "DR 2 added to armor", "DR 2"),
        ({"crippled": ["LEFT_ARM"]}, "left arm added to crippled", "левая рука"),
        (
            {"weapons": [{"id": "axe", "skill": 12, "damage": "2d cut"}]},
            "axe (skill none → 12, damage none → 2d cut)",
            "axe (навык: нет → 12, повреждения: нет → 2d cut)",
        ),
    ],
)
def test_the_summary_and_the_event_say_what_changed(change, english, russian):
    bob = {"id": "bob", "weapons": [{"id": "axe"}]}
    for lang, words in (("en", english), ("ru", russian)):
        ruling = gurps("edit", {"target": "bob", **change}, [bob], lang=lang)
        assert words in ruling["summary"]
        assert ruling["events"][0]["text"] == ruling["summary"]


def test_tempo_adds_and_removes_one_effect():
    tempo, chris = Library("tempo"), {"id": "chris", "effects": [WARD, WARD | {"id": "hex"}]}
    action = {"target": "chris", "removeEffects": ["hex"], "addEffects": [WARD | {"id": "luck"}]}
    ruling = tempo("edit-effects", action, [chris])
    assert [effect["id"] for effect in ruling.who("chris")["effects"]] == ["ward", "luck"]
    assert "hex removed from effects" in ruling["summary"]
    assert (
        tempo.refusal("edit-effects", action, ruling.combatants)["field"]
        == "action.removeEffects[0]"
    )
