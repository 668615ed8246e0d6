"""A table's own named effects."""

import pytest

from tests.support.custom import ANN, BLESSED, BOB, HITS, RIFLE, SHOT, adding, own

RULES = own(BLESSED)
RIDER = {"conditions": [{"id": "my.blessed", "level": 2, "seconds": 5}], "delivery": "DIRECT"}
SPELL = {
    "id": "boon",
    "skill": 15,
    "cost": 1,
    "duration": "1 min",
    "result": {"effect": "my.blessed"},
}


def test_only_its_bearer_gets_it_once_for_each_level(gurps):
    ann = ANN | {"effects": [{"id": "my.blessed", "level": 3}]}
    assert gurps("shoot", SHOT, [ann, BOB], rules=RULES).lines("attack")["my.blessed"] == 3
    assert "my.blessed" not in gurps("shoot", SHOT, [ANN, BOB], rules=RULES).lines("attack")


def test_tempo(rule_tempo):
    ann = {"id": "ann", "effects": [{"id": "my.blessed"}]}
    ruling = rule_tempo(
        "strike", {"actor": "ann", "target": "bob"}, [ann, {"id": "bob"}], rules=RULES
    )
    assert ruling.lines("attack")["my.blessed"] == 1


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_it_is_given_and_runs_out_under_its_title(rule, lang):
    title = "{name} {0} <b>=1+1</b> {"
    rules = own(BLESSED | {"title": title})
    edit = {"target": "ann", "addEffects": [{"id": "my.blessed", "seconds": 2}]}
    given = rule("edit", edit, [ANN, BOB], rules=rules, lang=lang)
    assert title in given["summary"]
    shot = rule("shoot", SHOT, given.combatants, rules=rules, lang=lang)
    assert shot.roll("attack")["modifiers"][-1]["label"] == title
    later = rule("pass-time", {"seconds": 2}, given.combatants, rules=rules, lang=lang)
    assert not later.who("ann")["effects"]
    assert any(title in event["text"] for event in later["events"])


def test_a_rider_gives_it(rule):
    ann = {"id": "ann", "weapons": [RIFLE | {"riders": [RIDER]}]}
    (effect,) = rule("shoot", SHOT, [ann, BOB], HITS, rules=RULES).who("bob")["effects"]
    assert (effect["id"], effect["level"], effect["seconds"]) == ("my.blessed", 2, 5)


def test_a_spell_gives_it(rule):
    mage = {"id": "bob", "traits": [{"name": "MAGERY"}], "spells": [SPELL]}
    cast = {"actor": "bob", "spell": "boon", "target": "ann", "distance": 1}
    blessed = rule("cast", cast, [ANN, mage], {"cast": 9}, rules=RULES)
    assert rule("shoot", SHOT, blessed.combatants, rules=RULES).lines("attack")["my.blessed"] == 1


@pytest.mark.parametrize("rules", [None, own(adding("attack", id="my.blessed"))])
@pytest.mark.parametrize(
    ("ann", "path"),
    [
        ({"effects": [{"id": "my.blessed"}]}, "effects[0].id"),
        ({"weapons": [RIFLE | {"riders": [RIDER]}]}, "weapons[0].riders[0].conditions[0].id"),
        ({"spells": [SPELL]}, "spells[0].result.effect"),
    ],
)
def test_one_that_the_rules_lack_is_refused(rule, rules, ann, path):
    found = rule.refusal("shoot", SHOT, [BOB, ANN | ann], rules=rules)
    assert (found["code"], found["field"]) == ("UNKNOWN_NAME", f"combatants[1].{path}")


def test_a_misspelled_one_in_an_edit(gurps):
    edit = {"target": "bob", "addEffects": [{"id": "my.blesed"}]}
    found = gurps.refusal("edit", edit, [BOB], rules=RULES)
    assert (found["field"], found["suggestion"]) == ("action.addEffects[0].id", "my.blessed")


def test_an_effect_with_modifiers_may_still_have_any_id(rule):
    ann = ANN | {"effects": [{"id": "my.own", "modifiers": [{"roll": "attack", "value": 2}]}]}
    assert rule("shoot", SHOT, [ann, BOB]).lines("attack")["gm.effect"] == 2
