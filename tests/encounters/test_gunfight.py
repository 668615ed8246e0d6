"""A gunfight between players, from Cascading Waits to a reload."""

from tests.encounters.table import RIFLE, shot
from tests.support.encounters import refused
from tests.support.referees import faces

GUN = RIFLE | {"shots": "1(2)", "spare": 3}
FIGHTERS = [
    {"id": "ann", "weapons": [GUN]},
    {"id": "bob", "weapons": [GUN]},
    {"id": "cid", "basicSpeed": 7},
]


def test_shots_before_the_order_use_up_round_one_and_a_reload_can_be_undone(start):
    gm = start("gurps", FIGHTERS)
    ann, bob = gm.seat("ann"), gm.seat("bob")
    ann.act("wait", action={"actor": "ann"})
    bob.act("wait", action={"actor": "bob"})
    race = [{"key": "race.ann", "faces": faces(6)}, {"key": "race.bob", "faces": faces(12)}]
    waiters = [{"who": "ann"}, {"who": "bob"}]
    gm.act("cascading-waits", action={"waiters": waiters}, dice={"rolls": race})
    with refused("ILLEGAL_ACTION"):
        bob.act("shoot", **shot("bob", "ann"))
    gm.act("shoot", **shot("ann", "bob", attack=16))
    gm.act("shoot", **shot("bob", "ann", attack=16))
    assert gm.act("start-combat", action={}).outcome["turn"] == "cid"
    passed = gm.act("end-turn", action={}).outcome
    assert (passed["round"], passed["turn"]) == (2, "ann")

    reload = {"actor": "ann", "weapon": "rifle"}
    ann.act("reload", action=reload)
    for _ in FIGHTERS:
        gm.act("end-turn", action={})
    gun = ann.act("reload", action=reload).who("ann")["weapons"][0]
    assert (gun["loaded"], gun["spare"]) == (1, 2)
    gm.undo()
    gun = gm.show().who("ann")["weapons"][0]
    assert (gun["loaded"], gun["spare"]) == (0, 3)
