"""After a fight, a player gives First Aid and the GM passes the night."""

from tests.support.encounters import refused

ANN = {"id": "ann", "skills": [{"name": "First Aid/TL3", "level": 16}]}
BOB = {"id": "bob", "currentHp": 3, "currentFp": 2, "conditions": ["UNCONSCIOUS"]}
AID = {"actor": "ann", "target": "bob"}


def test_a_player_treats_and_the_gm_passes_time_and_undoes_it(start):
    gm = start("gurps", [ANN, BOB])
    ann = gm.seat("ann")
    with refused("FORBIDDEN"):
        ann.act("pass-time", action={"hours": 8})
    with refused("FORBIDDEN", field="action.tl"):
        ann.act("first-aid", action=AID | {"tl": 12})
    assert ann.act("first-aid", action=AID).outcome["seconds"] == 1800
    treated = gm.show().who("bob")
    assert (treated["currentFp"], treated["conditions"]) == (5, [])
    with refused("ILLEGAL_ACTION"):
        ann.act("first-aid", action=AID)
    assert gm.act("pass-time", action={"hours": 8}).who("bob")["currentFp"] == 10
    gm.undo()
    assert gm.show().who("bob") == treated
