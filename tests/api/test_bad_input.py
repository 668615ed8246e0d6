"""Bad input gets a 4xx that names the field and what would do, the same over every transport."""

import pytest

HIT = {"target": "bob", "damage": "2d cut"}
BOB = [{"id": "bob"}]


@pytest.mark.parametrize(
    ("given", "code", "field", "suggestion"),
    [
        ({"action": HIT | {"locaton": "EYE"}}, "UNKNOWN_FIELD", "action.locaton", "location"),
        (
            {"combatants": [{"id": "bob", "current_hp": 3}]},
            "UNKNOWN_FIELD",
            "combatants[0].current_hp",
            "currentHp",
        ),
        ({"action": {"target": "bob"}}, "MISSING_FIELD", "action.damage", None),
        ({"action": HIT | {"target": "bop"}}, "UNKNOWN_NAME", "action.target", "bob"),
        ({"action": HIT | {"location": "SKUL"}}, "UNKNOWN_NAME", "action.location", "SKULL"),
        ({"action": HIT | {"location": "head"}}, "UNKNOWN_NAME", "action.location", "SKULL"),
        ({"action": HIT | {"actor": "bob"}}, "UNKNOWN_FIELD", "action.actor", "attacker"),
        ({"action": HIT | {"damage": "2d"}}, "INVALID_VALUE", "action.damage", None),
        ({"action": HIT | {"damage": "101d cr"}}, "INVALID_VALUE", "action.damage", None),
        ({"action": HIT | {"damage": "1d(0) cr"}}, "INVALID_VALUE", "action.damage", None),
        ({"rolls": {"damge": [1, 1]}}, "UNKNOWN_NAME", "dice.rolls[0].key", "damage"),
        ({"rolls": {"knockdown.bop": 9}}, "UNKNOWN_NAME", "dice.rolls[0].key", "knockdown.bob"),
        ({"rolls": {"damage": [1]}}, "INVALID_VALUE", "dice.rolls[0].faces", None),
        ({"rolls": {"damage": [1, 7]}}, "INVALID_VALUE", "dice.rolls[0].faces", None),
        (
            {"rolls": {"damage": [1, 1], "damage.1": [2, 2]}},
            "INVALID_VALUE",
            "dice.rolls[1].key",
            None,
        ),
        (
            {"modifiers": [{"roll": "nockdown", "value": 1}]},
            "UNKNOWN_NAME",
            "modifiers[0].roll",
            "knockdown",
        ),
        (
            {"rules": {"off": ["house.throat"]}},
            "UNKNOWN_NAME",
            "rules.off[0]",
            "house.throat-wound",
        ),
        ({"rules": {"off": ["house.divisors-multiply"]}}, "INVALID_VALUE", "rules.off[0]", None),
        (
            {"rules": {"settings": {"blindDirection": 4}}},
            "UNKNOWN_FIELD",
            "rules.settings.blindDirection",
            "blindDirections",
        ),
        ({"combatants": BOB * 2}, "INVALID_VALUE", "combatants[1].id", None),
        ({"combatants": BOB * 201}, "INVALID_VALUE", "combatants", None),
        ({"combatants": [{"id": "bob", "st": -1}]}, "INVALID_VALUE", "combatants[0].st", None),
        ({"combatants": [{"id": "bob", "st": True}]}, "INVALID_VALUE", "combatants[0].st", None),
        ({"combatants": [{"id": "bob", "st": 10**12}]}, "INVALID_VALUE", "combatants[0].st", None),
        (
            {"combatants": [{"id": "bob", "currentHp": 11}]},
            "INVALID_VALUE",
            "combatants[0].currentHp",
            None,
        ),
        (
            {"combatants": [{"id": "bob", "posture": "KNEELIN"}]},
            "INVALID_VALUE",
            "combatants[0].posture",
            "KNEELING",
        ),
        (
            {"combatants": [{"id": "bob", "armor": [{"dr": 1, "locations": ["TORS"]}]}]},
            "UNKNOWN_NAME",
            "combatants[0].armor[0].locations[0]",
            "TORSO",
        ),
        ({"lang": "de"}, "INVALID_VALUE", "lang", None),
    ],
)
def test_a_refusal_says_where_and_what_would_do(gurps, given, code, field, suggestion):
    problem = gurps.refusal("damage", **{"action": HIT, "combatants": BOB, **given})
    assert (problem["status"], problem["code"], problem["field"]) == (400, code, field)
    assert problem["suggestion"] == suggestion
    assert problem["accepted"]
    assert problem["detail"].startswith(field)


def test_every_fault_of_a_request_is_reported(gurps):
    problem = gurps.refusal("damage", HIT, [{"id": "bob", "st": -1, "dx": -1}])
    assert [problem["field"], problem["others"][0]["field"]] == [
        "combatants[0].st",
        "combatants[0].dx",
    ]


def test_null_is_not_given_and_a_whole_float_is_an_integer(gurps):
    bob = gurps("damage", HIT | {"location": None}, [{"id": "bob", "st": 12.0, "hp": None}]).who(
        "bob"
    )
    assert (bob["st"], bob["hp"]) == (12, 12)


@pytest.mark.parametrize("path", ["/v1/gurps/actions/check", "/graphql"])
@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"7",
        b"null",
        b"\xff\xfe",
        b"[" * 5000 + b"]" * 5000,
        b'{"action": "\\ud800"}',
        b'{"action": {"skill": 1%s}}' % (b"0" * 5000),
    ],
    ids=lambda body: repr(body[:12]),
)
def test_an_unreadable_body_is_a_400(client, path, body):
    response = client.post(path, content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 400


@pytest.mark.parametrize("path", ["/v1/gurps/actions/check", "/graphql"])
def test_a_huge_body_is_a_413(client, path):
    assert client.post(path, content=b" " * 600_000).status_code == 413


def test_an_unknown_route_is_told_the_nearest(client):
    response = client.post("/v1/gurps/actions/shot", json={})
    assert response.headers["content-type"] == "application/problem+json"
    assert (response.status_code, response.json()["suggestion"]) == (404, "/v1/gurps/actions/shoot")


def test_an_unknown_table_or_parameter_is_told_the_nearest(client):
    assert client.get("/v1/gurps/tables/speed-rang").json()["suggestion"] == "speed-range"
    assert client.get("/v1/gurps/tables/size?lng=ru").json()["suggestion"] == "lang"


def test_the_wrong_method_is_told_the_right_one(client):
    response = client.get("/v1/gurps/actions/check")
    assert (response.status_code, response.json()["accepted"]) == (405, "POST")


def test_a_query_parameter_on_an_action_is_not_ignored(client):
    response = client.post("/v1/gurps/actions/check?lang=ru", json={"action": {"skill": 12}})
    assert (response.status_code, response.json()["field"]) == (400, "lang")
