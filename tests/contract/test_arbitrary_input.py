"""Whatever valid input an action gets, it gives a sound resolution or a coded refusal.

ARBITRARY_CASES sets how many requests each action gets.
"""

import json
import os
from fractions import Fraction
from random import Random

import jsonschema_rs
import pytest

import tableref
from tableref.api.operations import api_schemas
from tableref.api.problem import problem
from tableref.rulesets import RULESETS
from tests.support.arbitrary import Arbitrary
from tests.support.properties import assert_sound, resolved

CASES = int(os.environ.get("ARBITRARY_CASES", "40"))
KINDS = [kind for ruleset in RULESETS.values() for kind in ruleset.actions.values()]


def validator(answer):
    schemas = api_schemas()
    root = {"$ref": f"#/components/schemas/{schemas.names[answer]}"}
    return jsonschema_rs.validator_for(root | {"components": {"schemas": schemas.definitions}})


def assert_coded(refusal):
    found = problem(refusal)
    assert 400 <= found.status < 500
    assert found.rule if found.code == "ILLEGAL_ACTION" else found.field


def is_ruled_on(kind, request, schema):
    try:
        ruling = resolved(kind.ruleset.id, kind.id, request)
    except tableref.Refusal as refusal:
        assert_coded(refusal)
        return False
    schema.validate(ruling)
    assert_sound(kind.ruleset.id, request, ruling)
    return True


def check_odds(kind, request):
    try:
        odds = tableref.to_json(tableref.odds(kind.ruleset.id, kind.id, request, work=1_000))
    except tableref.Refusal as refusal:
        assert_coded(refusal)
    else:
        assert sum(Fraction(row["fraction"]) for row in odds["outcomes"]) == 1


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: f"{kind.ruleset.id}-{kind.id}")
def test_any_valid_request_gets_a_ruling_or_a_coded_refusal(kind):
    arbitrary, schema = Arbitrary(kind, Random(kind.name)), validator(kind.resolution)
    rulings = 0
    for case in range(CASES):
        request = arbitrary.request()
        try:
            rulings += is_ruled_on(kind, request, schema)
            if case % 4 == 0:
                check_odds(kind, request)
        except Exception as error:
            error.add_note(f"Request: {json.dumps(request, ensure_ascii=False)}")
            raise
    assert rulings >= CASES / 5, "Too few requests got as far as a ruling to have tested the rules"
