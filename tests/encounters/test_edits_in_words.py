"""The log says what the GM changed, to those who may know."""

import json

import pytest

from tests.encounters.table import ANN, BOB, ORC


@pytest.mark.parametrize(("lang", "words"), [("en", "Fearlessness"), ("ru", "Бесстрашие")])
@pytest.mark.parametrize("by_patch", [False, True])
def test_a_hidden_combatants_changes_are_withheld(rest, lang, words, by_patch):
    gm = rest("gurps", [ANN, BOB, ORC], hidden=["orc"])
    ann, brave = gm.seat("ann"), [{"name": "FEARLESSNESS"}]
    for id in ("bob", "orc"):
        if by_patch:
            gm.edit(id, combatant={"traits": brave})
        else:
            gm.act("edit", action={"target": id, "addTraits": brave})
    assert [words in e["summary"] for e in gm.log(lang=lang)["entries"][-2:]] == [True, True]
    seen, withheld = ann.log(lang=lang)["entries"][-2:]
    assert words in seen["summary"]
    assert words.lower() not in json.dumps(withheld, ensure_ascii=False).lower()


def test_a_patch_in_tempo_says_what_changed(start):
    gm = start("tempo", [{"id": "chris", "melee": 1}])
    gm.edit("chris", combatant={"melee": 2})
    assert gm.log()["entries"][-1]["summary"] == "The GM edits chris: melee 1 → 2."
