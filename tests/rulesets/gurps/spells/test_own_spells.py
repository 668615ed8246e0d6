"""A request's own spells, and what is left to the GM."""

import pytest

from tests.rulesets.gurps.scenes.known_spells import (
    BOB,
    borne,
    cast,
    gurps,
    later,
    mage,
    on_bob,
    said,
)
from tests.support.effects import by_brute_force
from tests.support.properties import odds_table
from tests.support.referees import request

LASTS = {"id": "own", "cost": "1-5", "duration": "10 sec"}
BLESSING = {"modifiers": [{"roll": "attack", "value": 1}]}


def attack(ruling, **envelope):
    blow = gurps("strike", {"actor": "bob", "target": "ann"}, ruling.combatants, **envelope)
    return blow.roll("attack")["score"]


@pytest.mark.parametrize(
    ("cost", "per_level", "energy", "bonus"),
    [("1-5", None, 3, 3), (3, None, None, 1), ("2 per +1", None, 4, 2), ("1-9", 4, 9, 2)],
)
def test_energy_buys_levels_of_a_modifier(cost, per_level, energy, bonus):
    spell = LASTS | {"cost": cost, "result": BLESSING | {"energyPerLevel": per_level}}
    ruling = on_bob(spell, energy=energy)
    assert (attack(ruling), attack(later(ruling, seconds=10))) == (10 + bonus, 10)


def test_the_same_spell_twice_does_not_add_up():
    strong = on_bob(LASTS | {"result": BLESSING}, energy=3)
    assert attack(cast("own", strong.combatants, energy=2)) == 13


def test_an_effect_of_the_catalogue_or_a_trait():
    for effect, level in (("dx-penalty", 3), ("hard-to-kill", 3), ("daze", 1)):
        ruling = on_bob(LASTS | {"result": {"effect": effect}}, energy=3)
        assert borne(ruling) == {effect: (level, 10)}


def test_an_effect_that_was_there_before_outlasts_the_spell():
    poisoned = {"effects": [{"id": "paralysis", "seconds": 600}]}
    ruling = on_bob(LASTS | {"result": {"effect": "paralysis"}}, poisoned, energy=1)
    assert borne(later(ruling, seconds=20)) == {"paralysis": (1, 580)}


def test_a_tables_own_effect():
    rules = {"custom": [{"id": "my.zeal", "title": "Zeal", "effect": True, **BLESSING}]}
    everyone = [mage(LASTS | {"result": {"effect": "my.zeal"}}), BOB]
    ruling = cast("own", everyone, rules=rules, energy=2)
    assert (borne(ruling), attack(ruling, rules=rules)) == ({"my.zeal": (2, 10)}, 12)


def test_a_spells_own_result_wins_over_the_known_one():
    ruling = on_bob({"id": "lend-vitality", "result": {"hp": 3}}, {"currentHp": 1}, energy=2)
    assert later(ruling, hours=2).who("bob")["currentHp"] == 7


def test_an_area_spell_harms_each_who_does_not_resist():
    spell = {"id": "own", "class": "Area", "cost": "1-3", "resist": "HT"}
    armored = {"id": "dan", "armor": [{"dr": 4, "locations": ["TORSO"]}]}
    everyone = [mage(spell | {"result": {"damage": "1d+1 cor"}}), BOB, {"id": "cid"}, armored]
    rolls = {"withstand.bob": 16, "withstand.cid": 4, "withstand.dan": 16}
    rolls |= {"damage": [1, 1], "damage.2": [1, 1]}
    ruling = cast("own", everyone, rolls, energy=2, radius=3, targets=["cid", "dan"])
    assert [ruling.who(id)["currentHp"] for id in ("bob", "cid", "dan")] == [6, 10, 8]
    assert (ruling.outcome["paid"], ruling.outcome["injury"]) == (6, 6)


def test_a_modifier_on_a_skill_reaches_only_those_who_have_it():
    spell = LASTS | {"result": {"modifiers": [{"roll": "Physician", "value": 2}]}}
    assert "no skill Physician" in said(on_bob(spell, energy=1))
    sneak = on_bob(spell, {"skills": [{"name": "Physician", "level": 12}]}, energy=1)
    check = gurps("check", {"actor": "bob", "skill": "Physician"}, sneak.combatants)
    assert check["rolls"][0]["score"] == 14


@pytest.mark.parametrize(
    ("spell", "words"),
    [
        ({"id": "own", "cost": 2}, "left to the GM"),
        ({"id": "own", "cost": 2, "result": {}}, "left to the GM"),
        ({"id": "own", "cost": 2, "result": {"notes": "Blinds"}}, "left to the GM: own: Blinds"),
        ({"id": "own", "cost": 2, "result": {"damage": "1d cr ex"}}, "use `explode`"),
        ({"id": "own", "cost": 2, "result": BLESSING}, "until the GM takes it off"),
        (LASTS | {"cost": 2, "result": {"damage": "1 burn"}}, "Later seconds are left to the GM"),
        (LASTS | {"cost": 2, "result": BLESSING | {"energyPerLevel": 3}}, "too little energy"),
        ({"id": "deflect-missile", "cost": 2}, "choose it as the defense"),
        ("sense-emotion", "left to the GM: Sense Emotion: what the subject feels"),
    ],
)
def test_nothing_is_silent(spell, words):
    ruling = on_bob(spell)
    assert (words in said(ruling), ruling.outcome["paid"]) == (True, 2)


@pytest.mark.parametrize(
    ("result", "field"),
    [
        ({"effect": "paralisys"}, "effect"),
        ({"effect": "immunity"}, "effect"),
        ({"effect": "my.zeal"}, "effect"),
        ({"modifiers": [{"roll": "atack", "value": 1}]}, "modifiers[0].roll"),
        ({"damage": "sw cut"}, "damage"),
        ({"acc": 2}, "acc"),
    ],
)
def test_a_mistake_is_refused_with_its_path(result, field):
    action = {"actor": "ann", "spell": "own", "energy": 1}
    refused = gurps.refusal("cast", action, [BOB, mage("light", LASTS | {"result": result})])
    assert refused["field"] == f"combatants[1].spells[1].result.{field}"


@pytest.mark.parametrize(
    ("spell", "given", "thrown"),
    [
        ({"result": {"damage": "1d imp"}}, {}, {"cast": 3, "damage": 1}),
        (
            {"result": {"damage": "1d tox"}, "resist": "HT"},
            {"cast": 10},
            {"withstand": 3, "damage": 1},
        ),
        ({"result": {"effect": "sleep"}, "resist": "HT"}, {"cast": 10}, {"withstand": 3}),
        ({"id": "major-healing", "cost": "1-4"}, {}, {"cast": 3}),
    ],
)
def test_odds_are_those_of_ruling_on_every_throw(spell, given, thrown):
    spell = {"id": "own", "cost": 1} | spell
    everyone = [mage(spell), BOB | {"currentHp": 9, "armor": [{"dr": 2}]}]
    action = {"actor": "ann", "spell": spell["id"], "target": "bob", "energy": 1}
    odds = odds_table("gurps", "cast", request(action, everyone, given))
    assert odds == by_brute_force("gurps", "cast", action, everyone, given, thrown)
