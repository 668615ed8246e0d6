"""Defaults, senses and a sheet's own attributes in an encounter."""

from tests.encounters.table import ANN, ORC
from tests.support.encounters import refused

SANITY = {"attributes": [{"name": "Sanity", "level": 13}]}


def test_a_player_sneaks_past_a_hidden_guard_and_learns_nothing_of_their_sheet(start):
    gm = start("gurps", [ANN | SANITY | {"dx": 14}, ORC | SANITY], hidden=["orc"])
    ann = gm.seat("ann")
    sneak = {"actor": "ann", "skill": "Скрытность", "opponent": "orc"}
    ruling = ann.act("contest", action=sneak | {"opponentSkill": "Слух"})
    assert (ruling.roll("check")["score"], ruling.roll("opposition")["score"]) == (9, None)
    with refused("FORBIDDEN"):
        ann.act("contest", action=sneak | {"opponentSkill": "Sanity"})
    with refused("FORBIDDEN"):
        ann.act("check", action={"actor": "ann", "skill": "Vision", "sight": {"plainSight": True}})
    reopened = gm.imported(gm.export())
    own = reopened.act("check", action={"actor": "ann", "skill": "Sanity"})
    assert own.roll("check")["score"] == 13
