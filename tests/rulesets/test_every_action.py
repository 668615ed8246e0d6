"""The catalogue's examples, held to the properties that every action has."""

import pytest

import tableref
from tableref.rulesets import RULESETS
from tests.support.properties import (
    assert_odds_sound,
    assert_resumes,
    assert_sound,
    resolved,
    seeded,
)
from tests.support.referees import GraphQL, Library, Rest

ACTIONS = [
    pytest.param(ruleset.id, kind.id, kind.example, id=f"{ruleset.id}-{kind.id}")
    for ruleset in RULESETS.values()
    for kind in ruleset.actions.values()
]
RULES = [
    pytest.param(ruleset.id, rule.example.kind, rule.example.request, id=rule.id)
    for ruleset in RULESETS.values()
    for rule in ruleset.rules.values()
    if rule.example
]
SWITCHES = [
    pytest.param(ruleset.id, rule, id=rule.id)
    for ruleset in RULESETS.values()
    for rule in ruleset.rules.values()
    if rule.switch
]
every_example = pytest.mark.parametrize(("ruleset", "kind", "example"), ACTIONS + RULES)


@every_example
def test_a_ruling_adds_up_and_its_events_explain_the_new_state(ruleset, kind, example):
    for seed in range(25):
        request = {**seeded(example, seed), "lang": "ru" if seed % 2 else "en"}
        assert_sound(ruleset, request, resolved(ruleset, kind, request))


@every_example
def test_odds_add_up_to_one_and_allow_whatever_is_rolled(ruleset, kind, example):
    assert_odds_sound(ruleset, kind, example)


@every_example
def test_pausing_and_resuming_equals_answering_up_front(ruleset, kind, example):
    for seed in range(5):
        assert_resumes(ruleset, kind, seeded(example, seed))


@pytest.mark.parametrize(("ruleset", "kind", "example"), ACTIONS)
@pytest.mark.parametrize("odds", [False, True], ids=["ruling", "odds"])
def test_the_library_rest_and_graphql_give_the_same_answer(client, ruleset, kind, example, odds):
    request = seeded(example, "same")
    library, rest, graphql = (
        referee(ruleset, client).send(kind, request, odds) for referee in (Library, Rest, GraphQL)
    )
    assert rest == library
    assert _without_nulls(graphql) == _without_nulls(library)


@pytest.mark.parametrize(("ruleset", "rule"), SWITCHES)
def test_a_switch_changes_the_result_of_its_example_whatever_the_seed(ruleset, rule):
    for seed in range(10):
        request = seeded(rule.example.request, seed)
        on = resolved(ruleset, rule.example.kind, request)
        rules = request.get("rules", {})
        without = {**request, "rules": {**rules, "off": [*rules.get("off", []), rule.id]}}
        try:
            off = resolved(ruleset, rule.example.kind, without)
        except tableref.Refusal as refusal:
            refused = refusal.code
        else:
            refused = None
            assert _result(on) != _result(off)
        assert refused in (None, tableref.Code.ILLEGAL_ACTION)


def _result(ruling):
    scores = [(roll["key"], roll["score"], roll["total"]) for roll in ruling["rolls"]]
    offered = ruling["prompt"] and [option["id"] for option in ruling["prompt"]["options"]]
    return ruling["outcome"], scores, offered, ruling["combatants"]


def _without_nulls(value):
    """GraphQL gives null for the fields that an event leaves out."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value
