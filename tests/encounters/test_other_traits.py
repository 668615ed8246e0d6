"""Traits that are left to the GM, in an encounter."""

import json

from tests.encounters.table import ANN, ORC, shot


def test_only_the_gm_is_reminded_of_a_hidden_combatants_traits(start):
    orc = ORC | {"otherTraits": [{"name": "Jade Aura"}]}
    gm = start("gurps", [ANN, orc], hidden=["orc"])
    ann = gm.seat("ann")
    ruling = gm.act("shoot", **shot("orc", "ann", attack=16))
    assert [step["who"] for step in ruling["steps"] if "Jade Aura" in step["text"]] == ["orc"]
    assert "Jade" not in json.dumps([ann.whole_log(), ann.show().combatants])
