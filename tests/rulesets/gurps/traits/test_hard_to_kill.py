"""Hard to Kill (B58), in every place that one declaration must reach."""

import json
from fractions import Fraction

import pytest

from tests.support.referees import chance

TOUGH = {"id": "bob", "ht": 12, "currentHp": -9, "traits": [{"name": "HARD_TO_KILL", "level": 2}]}
ONE_MORE = {"target": "bob", "damage": "1 cr"}


@pytest.mark.parametrize(
    ("rolled", "conditions", "event"),
    [
        (12, [], None),
        (13, ["UNCONSCIOUS"], "seems-dead"),
        (14, ["UNCONSCIOUS"], "seems-dead"),
        (15, ["MORTALLY_WOUNDED"], "mortally-wounded"),
        (17, ["DEAD"], "died"),
    ],
)
def test_whoever_lives_by_the_bonus_alone_seems_dead(gurps, rolled, conditions, event):
    ruling = gurps("damage", ONE_MORE, [TOUGH], {"death": rolled})
    assert ruling.lines("death.bob") == {"gurps.hard-to-kill": 2}
    assert ruling.who("bob")["conditions"] == conditions
    assert [e["kind"] for e in ruling["events"] if "conditions" in e["fields"]] == [event][
        : bool(event)
    ]
    assert ("gurps.hard-to-kill" in ruling.step_rules) == (event == "seems-dead")


def test_it_is_worded_in_russian(gurps):
    ruling = gurps("damage", ONE_MORE, [TOUGH], {"death": 14}, lang="ru")
    assert ruling.roll("death.bob")["modifiers"][0]["label"] == "Трудно убить"
    assert "не подаёт признаков жизни" in ruling["steps"][-1]["text"]


def test_the_odds_of_outliving_a_mortal_wound_are_those_of_14_on_three_dice(gurps):
    dying = TOUGH | {"conditions": ["MORTALLY_WOUNDED"]}
    survived = gurps.odds("mortal-wound", {"target": "bob"}, [dying])["survived"]
    assert chance(survived) == Fraction(196, 216)


@pytest.mark.parametrize("name", ["Hard to Kill", "Трудно убить"])
def test_an_import_reads_it_with_no_warning(client, name):
    sheet = {
        "version": 5,
        "profile": {"name": "Bob"},
        "attributes": [{"attr_id": "ht", "calc": {"value": 12}}],
        "traits": [{"name": name, "can_level": True, "levels": 2}],
    }
    imported = client.post("/v1/gurps/characters/import", content=json.dumps(sheet)).json()
    (trait,) = imported["combatant"]["traits"]
    assert trait == TOUGH["traits"][0] | {"sources": [], "otherSources": []}
    assert name not in str(imported["warnings"])


def test_the_catalogue_lists_it(client):
    effects = client.get("/v1/gurps/rules?lang=ru").json()["effects"]
    [entry] = [entry for entry in effects if entry["trait"] == "HARD_TO_KILL"]
    assert (entry["title"], entry["page"]) == ("Трудно убить", "B58")
    assert entry["modifiers"] == [{"roll": "death", "value": 0, "eachLevel": 1, "onSheet": False}]
