"""A grenade's fuse, from a player's throw to the GM's explosion."""

GRENADE = {"id": "grenade", "damage": "4d cr ex", "shots": "T", "fuse": 1, "spare": 2}


def test_a_players_grenade_falls_due_and_the_gm_sets_it_off(start):
    gm = start("gurps", [{"id": "ann", "weapons": [GRENADE]}, {"id": "bob"}])
    gm.act("start-combat", action={"first": "ann"})
    ann = gm.seat("ann")
    ann.act("attack-area", action={"actor": "ann", "distance": 5})
    due = ann.act("end-turn", action={"actor": "ann"})
    assert due.who("ann")["fuses"] == [{"weapon": "grenade", "seconds": 0, "inHand": False}]
    targets = [{"target": "bob", "distance": 3, "unaware": True}]
    after = gm.act("explode", action={"weapon": "grenade", "targets": targets}).who("ann")
    assert (after["fuses"], after["weapons"][0]["spare"]) == ([], 1)
