"""Players cast known spells, and bear them, with no edit by the GM."""

from tests.rulesets.gurps.scenes.known_spells import borne, mage
from tests.support.encounters import RestSeat
from tests.support.referees import request


def act(seat, kind, rolls=None, **action):
    return seat.act(kind, action=action, dice={"rolls": request({}, None, rolls)["dice"]["rolls"]})


def test_a_player_scratches_an_itch_and_an_undo_brings_it_back(client):
    gm = RestSeat.create(client, "gurps", [mage("itch", dx=14), {"id": "bob"}])
    act(gm, "start-combat")
    act(gm, "cast", {"cast": 9, "withstand": 16}, actor="ann", spell="itch", target="bob")
    act(gm, "end-turn")
    gm.seat("bob").act("ready", action={"actor": "bob", "relieve": "itch"})
    assert (borne(gm.show()), gm.show().who("ann")["magic"]) == ({}, None)
    gm.undo()
    assert borne(gm.show()) == {"itch": (1, None)}


def test_healing_someone_hidden_tells_nothing_of_their_hp(client):
    ogre = {"id": "ogre", "hp": 37, "currentHp": 11}
    gm = RestSeat.create(client, "gurps", [mage("lend-vitality"), ogre], hidden=["ogre"])
    act(gm, "cast", {"cast": 9}, actor="ann", spell="lend-vitality", target="ogre", energy=7)
    assert gm.show().who("ogre")["currentHp"] == 32
    seen = gm.seat("ann").whole_log()
    (entry,) = [one for one in seen if one.get("outcome")]
    told = " ".join([entry["summary"], *(one["text"] for one in entry["steps"] + entry["events"])])
    assert entry["outcome"]["healed"] is None
    assert [number for number in ("37", "32", "21") if number in told] == []
