import json
from functools import partial

import pytest

from tests.support.custom import ANN, BLESSED, BOB, KNIGHT, SHOT, STRIKE, figure, own
from tests.support.encounters import GraphQLSeat, RestSeat, refused

ROWS = {"id": "my.rows", "title": "Rows", "table": "speed-range", "rows": [["10 m", 1], [20.5, 0]]}
RULES = own(BLESSED, figure("gurps.laser-sight", 2), ROWS)
BEARS = {"effects": [{"id": "my.blessed"}]}
DODGES = {"key": "defense", "option": "DODGE"}
FIRE = {
    "action": SHOT | {"laserSight": True},
    "dice": {"rolls": [{"key": "attack", "faces": [5, 5, 5]}]},
}


@pytest.fixture(params=[RestSeat, GraphQLSeat], ids=["rest", "graphql"])
def start(request, client):
    return partial(request.param.create, client, "gurps")


def test_they_hold_through_changes_undo_and_a_file(start):
    gm = start([ANN | BEARS, BOB], rules=RULES)
    assert gm.act("shoot", **FIRE).roll("attack")["score"] == 14 + 1 + 2 + 1
    gm.configure(rules=own(BLESSED))
    assert gm.act("shoot", **FIRE).roll("attack")["score"] == 14 + 1 + 1
    gm.undo(toVersion=1)
    gm.configure(name="Renamed")
    copy = gm.imported(gm.export())
    assert copy.show()["rules"] == gm.show()["rules"]
    assert copy.act("shoot", **FIRE).roll("attack")["score"] == 18
    copy.undo(toVersion=3)
    assert copy.act("shoot", **FIRE)["rules"]["custom"] == ["my.blessed"]


def test_undoing_a_step_that_left_its_bearer_as_they_were_keeps_an_effect(client):
    gm = RestSeat.create(client, "gurps", [ANN | BEARS, BOB], rules=RULES)
    for _ in range(2):
        gm.act("shoot", **FIRE)
    gm.undo()
    assert gm.show().who("ann")["effects"][0]["id"] == "my.blessed"


def test_no_effect_is_ever_left_without_its_rule(start):
    with refused("UNKNOWN_NAME", field="combatants[1].effects[0].id"):
        start([BOB, ANN | BEARS])
    gm = start([ANN, BOB])
    with refused("UNKNOWN_NAME", field="combatant.effects[0].id"):
        gm.edit("ann", combatant=BEARS)
    with refused("UNKNOWN_NAME", field="combatant.effects[0].id"):
        gm.add(combatant={"id": "eve"} | BEARS)
    gm.configure(rules=RULES)
    gm.edit("ann", combatant=BEARS)
    assert "Blessed" in gm.whole_log()[-1]["summary"]
    for rules in ({}, own(BLESSED | {"effect": False})):
        with refused("CONFLICT", field="rules.custom") as problem:
            gm.configure(rules=rules)
        assert "my.blessed" in problem["detail"]


def test_a_player_sees_the_rules_but_not_who_of_the_hidden_bears_one(client):
    gm = RestSeat.create(client, "gurps", [ANN | BEARS, BOB], rules=RULES, hidden=["ann"])
    player = gm.seat("bob")
    gm.act("shoot", action=SHOT, dice={"rolls": [{"key": "attack", "faces": [6, 6, 5]}]})
    assert player.show()["rules"]["custom"][0]["title"] == "Blessed"
    seen = player.whole_log()[-1] | {"rules": None}
    assert "Blessed" not in json.dumps([seen, player.show()["combatants"]])


@pytest.mark.parametrize(("was", "score"), [(-3, 7), (-4, 5)])
def test_a_figure_does_not_tell_a_player_a_withheld_number(client, was, score):
    """Hidden Ann wins her feint by 3."""

    def dice(**faces):
        return {"rolls": [{"key": key, "faces": three} for key, three in faces.items()]}

    rules = own(figure("gurps.feint", -1, was=was))
    gm = RestSeat.create(client, "gurps", [KNIGHT, BOB], rules=rules, hidden=["ann"])
    player = gm.seat("bob")
    gm.act("feint", action=STRIKE, dice=dice(feint=[3, 4, 4], opposition=[5, 5, 5]))
    blow = dice(attack=[3, 3, 3], defense=[5, 5, 5])
    ruling = gm.act("strike", action=STRIKE, dice=blow, answers=[DODGES])
    assert ruling.roll("defense.bob")["score"] == score
    (roll,) = (one for one in player.whole_log()[-1]["rolls"] if one["who"] == "bob")
    lines = [(line["rule"], line["value"], line["overriddenBy"]) for line in roll["modifiers"]]
    assert lines == [("gurps.feint", None, None)]


def test_a_file_is_of_format_1_unless_it_has_some(client):
    for rules, format in ((own(), 1), (RULES, 2)):
        gm = RestSeat.create(client, "gurps", [{"id": "ann"}], rules=rules)
        gm.act("check", action={"skill": 10})
        file = gm.export()
        assert (file["format"], "custom" in file["rules"]) == (format, format == 2)
