"""Each action of the catalogue, played in an encounter from its example."""

import json
from functools import cache

import pytest
from jsonschema_rs import Draft202012Validator

import tableref
from tableref.api.graphql.schema import build_schema
from tableref.api.rest.openapi import openapi_text
from tableref.core.action import Timing
from tableref.core.events import patched
from tableref.core.reading import read
from tableref.rulesets import RULESETS
from tests.support.encounters import RestSeat, refused
from tests.support.graphql import field_name, selection

KINDS = [kind for ruleset in RULESETS.values() for kind in ruleset.actions.values()]
every_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda k: f"{k.ruleset.id}-{k.id}")


@cache
def openapi():
    return json.loads(openapi_text())


@cache
def validator(path, method):
    described = openapi()["paths"]["/v1/encounters/{id}" + path][method]["responses"]["200"]
    schema = described["content"]["application/json"]["schema"]
    return Draft202012Validator(schema | {"components": openapi()["components"]})


def opened(client, kind, **options):
    example = dict(kind.example)
    combatants, rules = example.pop("combatants", []), example.pop("rules", None)
    gm = RestSeat.create(client, kind.ruleset.id, combatants, rules=rules, seed="s", **options)
    return gm, example | {"override": True}


def played(gm, kind, request):
    """Every choice is put to the GM, who takes the first option."""
    ruling = gm.act(kind.id, **request | {"prompts": "ASK"})
    answers = list(request.get("answers", []))
    while prompt := ruling["prompt"]:
        answers.append({"key": prompt["key"], "option": prompt["options"][0]["id"]})
        ruling = gm.answer(prompt["key"], option=answers[-1]["option"], lang=request.get("lang"))
    return ruling, answers


@every_kind
def test_it_rules_as_the_stateless_call_does_and_is_logged_exported_and_undone(client, kind):
    gm, request = opened(client, kind)
    ruling, answers = played(gm, kind, request | {"lang": "ru"})
    dice = kind.example.get("dice", {}) | {"seed": ruling["seed"]}
    alone = {**kind.example, "dice": dice, "answers": answers, "lang": "ru"}
    alone = tableref.to_json(tableref.resolve(kind.ruleset.id, kind.id, alone))
    assert {field: ruling[field] for field in alone} == alone
    validator("/prompt", "post").validate(dict(ruling))

    rebuilt = {who["id"]: who for who in gm.created.combatants}
    for event in gm.whole_log()[-1]["events"]:
        rebuilt[event["who"]] = patched(rebuilt[event["who"]], event["before"], event["after"])
    assert list(rebuilt.values()) == gm.show().combatants
    copy = gm.imported(gm.export())
    assert copy.whole_log() == gm.whole_log()
    assert copy.undo().combatants == gm.created.combatants


@every_kind
def test_its_graphql_mutation_gives_what_rest_does(client, kind):
    (gm, request), (twin, _) = (opened(client, kind) for _ in range(2))
    name = field_name(f"{kind.ruleset.id}Encounter", kind.id)
    field = build_schema()._schema.mutation_type.fields[name]
    outcome = selection(field.type.fields["outcome"].type)
    query = f"""mutation ($request: {field.args["request"].type}) {{
        ruling: {name}(id: "{gm.id}", token: "{gm.token}", request: $request) {{
            summary version turn outcome {outcome}
        }}
    }}"""
    answer = client.post("/graphql", json={"query": query, "variables": {"request": request}})
    ruling = twin.act(kind.id, **request)
    expected = {field: ruling[field] for field in ("summary", "version", "turn", "outcome")}
    assert answer.json() == {"data": {"ruling": expected}}


def numbers(value):
    if isinstance(value, dict):
        return numbers(list(value.values()))
    if isinstance(value, list):
        return [number for item in value for number in numbers(item)]
    return [value] if type(value) in (int, float) else []


@every_kind
def test_a_watcher_gets_no_number_of_whoever_is_hidden(client, kind):
    ids = [who["id"] for who in kind.example.get("combatants", [])]
    for hidden in {tuple(ids), *((id,) for id in ids[:2])} - {()}:
        gm, request = opened(client, kind, hidden=hidden)
        watcher = gm.seat()
        played(gm, kind, request)
        page = watcher.log()
        validator("/log", "get").validate(dict(page))
        for entry in page["entries"]:
            assert entry["seed"] is None
            theirs = [who for who in entry["combatants"] if who["id"] in hidden]
            theirs += [x for x in entry["rolls"] + entry["events"] if x["who"] in hidden]
            assert numbers(theirs) == []
            assert not any(step["who"] in hidden for step in entry["steps"])
            assert not (
                entry["prompt"] and entry["prompt"]["who"] in hidden and entry["prompt"]["options"]
            )


def tougher(combatant):
    """The same to look at, with other statistics."""
    changes = {"st": 17, "dx": 15, "ht": 14, "hp": 941, "basicSpeed": 8, "per": 15, "will": 15}
    changes |= {"melee": 11, "shooting": 11, "training": 9, "toughness": 7, "attention": 9}
    armor = {"dr": 9} if "hp" in combatant else {"rating": 5}
    return {name: value for name, value in changes.items() if name in combatant} | {
        "armor": [armor]
    }


@every_kind
def test_a_players_odds_do_not_move_with_a_hidden_combatants_statistics(client, kind):
    action = read(kind.request, kind.example).action
    actor = vars(action).get("actor")
    others = [who["id"] for who in kind.example.get("combatants", []) if who["id"] != actor]
    gm, request = opened(client, kind, hidden=others)
    request = {"action": request["action"]}
    if kind.timing is Timing.GM_ONLY:
        with refused("FORBIDDEN"):
            gm.seat(*[actor] if actor else others).odds(kind.id, **request)
    elif actor and others:
        player = gm.seat(actor, mayGiveDice=True, mayGiveModifiers=True)
        before = player.odds(kind.id, **request)
        validator(f"/actions/{kind.id}/odds", "post").validate(dict(before))
        for id in others:
            gm.edit(id, combatant=tougher(gm.created.who(id)))
        after = player.odds(kind.id, **request)
        moved = {field for field in before if before[field] != after[field]}
        assert moved <= {"version", "expiresAt"}
    else:
        assert gm.odds(kind.id, **request)["outcomes"]
