"""Haggles and chases as an encounter keeps them, and as a player sees them."""

import json

import pytest


@pytest.fixture
def table(client):
    """Calls to an encounter in which a player has Ann, and the dealer is hidden."""
    cast = [{"id": "ann", "skills": [{"name": "Merchant", "level": 14}]}, {"id": "dealer"}]
    opening = {"ruleset": "gurps", "combatants": cast, "hidden": ["dealer"]}
    made = client.post("/v1/encounters", json=opening).json()
    tokens = {"gm": made["gmToken"]}

    def call(who, path, body=None):
        url, headers = (
            f"/v1/encounters/{made['id']}{path}",
            {"Authorization": f"Bearer {tokens[who]}"},
        )
        answer = client.request("POST" if body else "GET", url, json=body, headers=headers)
        assert answer.is_success, answer.text
        return answer.json()

    seat = {"combatants": ["ann"], "prompts": "AUTO", "mayGiveModifiers": True}
    tokens["player"] = call("gm", "/players", seat)["token"]
    return call


def test_a_player_hears_the_prices_but_learns_neither_reaction_nor_best_offer(table):
    terms = {"mode": "HAGGLING", "fairPrice": 12_345, "offer": 9000, "reactionModifier": 50}
    opened = table(
        "player", "/actions/trade", {"action": {"actor": "ann", "target": "dealer", **terms}}
    )
    assert opened["outcome"]["npcPrice"] == "12345"
    played = table("player", "/actions/haggle", {"action": {"actor": "ann", "offer": 9100}})
    assert (played["outcome"]["round"], played["outcome"]["offer"]) == (1, "9100")
    seen = json.dumps([opened, played, table("player", ""), table("player", "/log")])
    assert "6172.5" not in seen
    assert "EXCELLENT" not in json.dumps([opened, played])
    assert table("gm", "")["combatants"][1]["haggles"][0]["bestOffer"] == "6172.5"


def test_a_player_declares_a_maneuver_without_learning_the_quarrys_skill(table):
    sides = {"quarry": {"runner": "dealer", "skill": 17}, "pursuer": {"runner": "ann"}}
    table("gm", "/actions/start-chase", {"action": {**sides, "band": "SHORT"}})
    table("gm", "/actions/chase-maneuver", {"action": {"actor": "dealer"}})
    move = {"actor": "ann", "maneuver": "MOVE_AND_ATTACK"}
    declared = table("player", "/actions/chase-maneuver", {"action": move})
    assert '"skill": 17' not in json.dumps([declared, table("player", ""), table("player", "/log")])
    assert table("gm", "/actions/chase-round", {"action": {}})["outcome"]["round"] == 1


def test_a_player_who_loses_a_round_does_not_learn_the_reaction(table):
    terms = {"mode": "HAGGLING", "fairPrice": 1000, "offer": 10, "reactionTotal": 7777}
    sides = {"actor": "ann", "target": "dealer"}
    table("gm", "/actions/trade", {"action": {**sides, **terms, "skill": 3, "npcSkill": 40}})
    lost = table("player", "/actions/haggle", {"action": {"actor": "ann", "offer": 20}})
    assert lost["outcome"]["winner"] == "OPPONENT"
    assert "from 7777" not in json.dumps([lost, table("player", "/log")])
