"""Effects are shown, undone and withheld like other state."""

import json

import pytest

from tableref.core.events import patched
from tests.encounters.table import ANN, BOB, ORC, shot
from tests.support.encounters import refused

CURSE = {"id": "Secret Curse", "seconds": 2, "modifiers": [{"roll": "attack", "value": -1}]}
WARD = {"id": "ward", "modifiers": [{"roll": "dodge", "value": 1}]}


def seconds(answer, id):
    return [effect["seconds"] for effect in answer.who(id)["effects"]]


def test_an_effect_runs_out_and_an_undo_brings_it_back_in_its_place(start):
    gm = start("gurps", [ANN, BOB])
    assert seconds(
        gm.edit("ann", combatant={"effects": [CURSE | {"seconds": 1}, WARD]}), "ann"
    ) == [1, None]
    gm.act("start-combat", action={"first": "ann"})
    assert gm.act("shoot", **shot(attack=16)).lines("attack")["gm.effect"] == -1
    assert seconds(gm.act("end-turn", action={}), "ann") == [None]
    assert seconds(gm.undo(), "ann") == [1, None]
    assert seconds(gm.undo(toVersion=1), "ann") == []
    assert seconds(gm.imported(gm.export()).undo(toVersion=2), "ann") == [1, None]


def test_an_event_reverts_to_the_same_order(rest):
    gm = rest("gurps", [ANN | {"effects": [CURSE | {"seconds": 1}, WARD]}])
    before = gm.show().who("ann")["effects"]
    ruling = gm.act("end-turn", action={"actor": "ann"})
    [event] = [event for event in ruling["events"] if event["kind"] == "effect-ended"]
    assert patched(ruling.who("ann"), event["after"], event["before"])["effects"] == before


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_player_learns_nothing_of_a_hidden_combatants_effects(start, lang):
    def seen(effects):
        gm = start("gurps", [ANN, ORC | {"effects": effects}], hidden=["orc"], seed="same")
        ann = gm.seat("ann")
        gm.act("start-combat", action={"first": "orc"})
        gm.act("shoot", **shot("orc", "ann", attack=16))
        for _ in range(3):
            gm.act("end-turn", action={})
        assert gm.show().who("orc")["effects"] == []
        told = [
            [e[part] for part in ("summary", "rolls", "steps", "events", "combatants")]
            for e in ann.whole_log(lang=lang)[2:]
        ]
        return json.dumps([told, ann.show().combatants])

    assert seen([CURSE]) == seen([])


def test_a_bad_effect_is_not_stored(start):
    gm = start("tempo", [{"id": "ann"}])
    with refused("UNKNOWN_NAME", field="combatant.effects[0].modifiers[0].roll"):
        gm.edit(
            "ann", combatant={"effects": [WARD | {"modifiers": [{"roll": "death", "value": 1}]}]}
        )
    assert gm.show()["version"] == 1
