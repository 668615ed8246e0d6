"""What GraphQL has that REST does not."""

import base64
import zlib

import pytest

from tests.support.graphql import whole_query

HIT = """query($combatants: [GurpsCombatantInput!], $state: String) {
  gurpsDamage(request: {
    combatants: $combatants, state: $state, action: {target: "bob", damage: "7 pi"}, prompts: AUTO
  }) { state combatants { currentHp } }
}"""


def ask(client, query, **variables):
    return client.post("/graphql", json={"query": query, "variables": variables}).json()


def test_state_carries_the_armor_that_a_selection_left_out(client):
    first = ask(client, HIT, combatants=[{"id": "bob", "armor": [{"dr": 5}]}])["data"][
        "gurpsDamage"
    ]
    second = ask(client, HIT, state=first["state"])["data"]["gurpsDamage"]
    assert [hit["combatants"][0]["currentHp"] for hit in (first, second)] == [8, 6]


def test_a_state_of_format_one_opens(client):
    packed = base64.urlsafe_b64encode(zlib.compress(b'[{"id": "bob", "currentHp": 9}]')).decode()
    answer = ask(client, HIT, state=f"1.gurps.{packed}")
    assert answer["data"]["gurpsDamage"]["combatants"] == [{"currentHp": 2}]


@pytest.mark.parametrize(
    "state", ["", "1.gurps.", "1.gurps.###", "1.tempo.eJyLjgUAARUAuQ==", "1.gurps.я"]
)
def test_a_broken_or_foreign_state_is_refused(client, state):
    assert ask(client, HIT, state=state)["errors"][0]["extensions"]["field"] == "state"


def test_one_refused_field_leaves_the_others(client):
    query = """{ a: gurpsCheck(request: {action: {skill: 2}}) { status }
                 b: gurpsCheck(request: {action: {skill: 9}}) { status } }"""
    answer = ask(client, query)
    assert answer["data"] == {"a": None, "b": {"status": "RESOLVED"}}
    assert answer["errors"][0]["extensions"]["rule"] == "gurps.minimum-skill"


def test_a_misspelled_inline_field_is_coded_and_told_the_nearest(client):
    error = ask(client, "{ gurpsCheck(request: {action: {skill: 9, forcd: true}}) { status } }")[
        "errors"
    ][0]
    assert (error["extensions"]["code"], error["extensions"]["suggestion"]) == (
        "UNKNOWN_FIELD",
        "forced",
    )


@pytest.mark.parametrize(
    ("field", "path", "arguments"),
    [
        ("gurpsActions", "/v1/gurps/actions", {}),
        ("tempoRules", "/v1/tempo/rules", {"lang": "ru"}),
        ("gurpsRules", "/v1/gurps/rules", {"preset": "BOOK"}),
        ("gurpsTables", "/v1/gurps/tables", {}),
        ("gurpsTable", "/v1/gurps/tables/size", {"id": "size"}),
        (
            "gurpsTableLookup",
            "/v1/gurps/tables/damage-by-st/lookup",
            {"id": "damage-by-st", "value": "13"},
        ),
    ],
)
def test_the_catalogues_are_the_same_as_over_rest(client, field, path, arguments):
    rest = client.get(
        path, params={name: v for name, v in arguments.items() if name != "id"}
    ).json()
    assert ask(client, whole_query(field), **arguments) == {"data": {field: rest}}


@pytest.mark.parametrize(
    ("request_text", "variables", "field", "accepted"),
    [
        (
            "$r",
            {"r": {"action": {"skill": 9}, "rules": {"preset": "book"}}},
            "rules.preset",
            "BOOK",
        ),
        ("{action: {skill: 9, forcd: true}}", {}, "action.forcd", "forced"),
        ("{action: {}}", {}, "action.skill", "skill"),
        ("{action: {skill: 9, actor: ann}}", {}, "action.actor", "quotes"),
        (
            '{action: {skill: 9}, combatants: [{id: "a"}, {id: "b", posture: prone}]}',
            {},
            "combatants[1].posture",
            "LYING",
        ),
    ],
)
def test_what_graphql_turns_down_names_its_field(client, request_text, variables, field, accepted):
    declared = "query($r: GurpsCheckRequest!)" if variables else ""
    query = f"{declared} {{ gurpsCheck(request: {request_text}) {{ status }} }}"
    (error,) = client.post("/graphql", json={"query": query, "variables": variables}).json()[
        "errors"
    ]
    assert error["extensions"]["field"] == field
    assert accepted in error["extensions"]["accepted"]
    assert error["message"].count("Did you mean") <= 1
