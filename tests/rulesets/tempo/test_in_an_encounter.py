"""Tempo's turns and secrets, as an encounter keeps them."""

from tests.rulesets.tempo.scenes import SMG
from tests.support.referees import request


class Table:
    def __init__(self, client, combatants, **fields):
        body = {"ruleset": "tempo", "combatants": combatants, **fields}
        created = client.post("/v1/encounters", json=body).json()
        self.client, self.id, self.gm = client, created["id"], created["gmToken"]

    def post(self, path, body, token=None):
        headers = {"Authorization": f"Bearer {token or self.gm}"}
        return self.client.post(
            f"/v1/encounters/{self.id}/{path}", json=body, headers=headers
        ).json()

    def act(self, kind, action, **rolls):
        dice = request(action, rolls={key.replace("_", "."): v for key, v in rolls.items()})["dice"]
        return self.post(f"actions/{kind}", {"action": action, "dice": dice})


def test_the_corridor_plays_in_turn_and_only_in_turn(client):
    gunner = {"id": "gunner", "shooting": 4, "weapons": [SMG | {"loaded": 0}]}
    table = Table(client, [gunner, {"id": "chris"}])
    assert (
        table.act("start-round", {}, initiative_gunner=[4], initiative_chris=[3])["turn"]
        == "gunner"
    )
    run = {"actor": "chris", "distance": 24, "pace": "RUN", "toward": "gunner"}
    assert table.act("move", run)["rule"] == "tempo.turn-order"
    assert table.act("reload", {"actor": "gunner"})["turn"] == "chris"
    assert table.act("move", run)["turn"] == "gunner"
    spray = {"targets": [{"id": "chris"}], "distance": 6, "sector": 2, "pace": "WALK"}
    assert table.act("suppress", {"actor": "gunner", **spray}, attack=13)["outcome"]["wounds"] == 3
    assert table.act("pass", {"actor": "gunner"})["turn"] is None
    assert table.act("move", run)["rule"] == "tempo.initiative"


def test_a_searching_player_cannot_work_out_a_hidden_threshold(client):
    chris = {"id": "chris", "hiding": {"threshold": 98765}}
    table = Table(client, [{"id": "guard"}, chris], hidden=["chris"])
    token = table.post("players", {"combatants": ["guard"]})["token"]
    seen = table.post("actions/search", {"action": {"actor": "guard", "target": "chris"}}, token)
    assert (seen["outcome"]["found"], seen["outcome"]["needed"]) == (False, None)
    assert (seen["rolls"][0]["result"], seen["rolls"][0]["margin"]) == ("FAILURE", None)
    assert "9876" not in str([seen["steps"], seen["summary"], seen["combatants"]])


def test_anyone_may_choose_a_tactic_for_free_before_the_first_round(client):
    table = Table(client, [{"id": "ann"}, {"id": "bob"}])
    for actor, enemy in (("bob", "ann"), ("ann", "bob")):
        choice = {"actor": actor, "against": enemy, "approach": "CAUTIOUS"}
        assert table.act("set-tactic", choice)["outcome"]["cost"] == 0
