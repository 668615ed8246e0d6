"""schemathesis on both schemas: no 500, and no answer outside its schema.

SCHEMATHESIS_EXAMPLES sets how many requests each operation gets.
"""

import os

import httpx2
import pytest
import schemathesis
from graphql import (
    FloatValueNode,
    IntValueNode,
    StringValueNode,
    build_schema,
    execute_sync,
    parse,
)
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tableref.api.graphql.schema import build_schema as own_schema
from tableref.api.operations import api_schemas
from tableref.rulesets import RULESETS
from tests.support.server import forked

EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", "3"))
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
QUICK = settings(
    max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)
ENDLESS = "/events$"


@pytest.fixture(scope="module")
def url():
    with forked(TABLEREF_LOG_LEVEL="error") as server:
        yield server.url


@pytest.fixture(scope="module")
def rest(url):
    return schemathesis.openapi.from_url(f"{url}/openapi.json").exclude(path_regex=ENDLESS)


def new_encounter(url, ruleset="gurps", example=None):
    """Its id and the GM's header. A made-up id would never get past the door."""
    example = example or {"combatants": [{"id": "ann"}, {"id": "orc"}]}
    body = {"ruleset": ruleset} | {name: example.get(name) for name in ("combatants", "rules")}
    made = httpx2.post(f"{url}/v1/encounters", json=body, timeout=60).json()
    return made["id"], {"Authorization": f"Bearer {made['gmToken']}"}


def for_each(strategy, check):
    QUICK(given(strategy)(lambda case: check(case)))()


@pytest.mark.parametrize("mode", GenerationMode, ids=lambda mode: mode.value)
def test_every_route_answers_within_its_schema(url, rest, mode):
    id, token = new_encounter(url)

    def check(case):
        if case.path.startswith("/v1/encounters/{id}") and case.method != "DELETE":
            case.path_parameters["id"] = id
        case.call_and_validate(headers=token, checks=CHECKS)

    for result in rest.get_all_operations():
        operation = result.ok()
        # Odds take the same request as their ruling, and bad requests are slow to make.
        has_input = operation.body or operation.query
        if mode is GenerationMode.POSITIVE or (has_input and not operation.path.endswith("/odds")):
            for_each(operation.as_strategy(generation_mode=mode), check)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_example_is_answered_within_its_schema_alone_and_in_an_encounter(url, rest, ruleset):
    for kind in RULESETS[ruleset].actions.values():
        id, token = new_encounter(url, ruleset, kind.example)
        for tail in (f"{kind.id}/odds", kind.id):
            alone = rest[f"/v1/{ruleset}/actions/{tail}"]["POST"].Case(body=dict(kind.example))
            assert alone.call_and_validate(checks=CHECKS).status_code == 200
            within = rest[f"/v1/encounters/{{id}}/actions/{tail}"]["POST"].Case(
                path_parameters={"id": id}, body={"action": kind.example["action"]}
            )
            within.call_and_validate(headers=token, checks=CHECKS)


def test_sequences_of_encounter_calls_are_answered_within_their_schemas(rest):
    changed = set()
    chosen = rest.include(path_regex=r"^/v1/encounters(?!.*/actions/(?!check$))")

    class Table(chosen.as_state_machine()):
        def before_call(self, case):
            # A repeated key would bring back an earlier sequence's encounter.
            if "{id}" not in case.path and case.headers:
                case.headers.pop("Idempotency-Key", None)

        def validate_response(self, response, case, **_):
            case.validate_response(response, checks=CHECKS)
            if response.status_code < 300:
                changed.add(case.operation.label)

    Table.run(settings=settings(QUICK, max_examples=10 * EXAMPLES, stateful_step_count=12))
    assert len(changed) >= 6, "The sequences never got hold of an encounter"


def with_arguments(query, **values):
    """The query, with these strings in place of the ones that its root fields were given."""
    (operation,) = parse(query).definitions
    given = [node for field in operation.selection_set.selections for node in field.arguments or ()]
    for node in reversed(given):
        if value := values.get(node.name.value):
            query = f'{query[: node.value.loc.start]}"{value}"{query[node.value.loc.end :]}'
    return query


def test_every_graphql_field_answers_within_its_schema_or_with_a_coded_refusal(url):
    scalar = st.one_of(
        st.integers(-2, 30).map(lambda number: IntValueNode(value=str(number))),
        st.sampled_from(["0.5", "1e300"]).map(lambda number: FloatValueNode(value=number)),
        (st.sampled_from(["2d cut", "3x9", "25 m", "1"]) | st.text(max_size=9)).map(
            lambda text: StringValueNode(value=text)
        ),
    )
    for name, definition in api_schemas().definitions.items():
        if definition.get("x-scalar"):
            schemathesis.graphql.scalar(name, scalar)
    text = str(own_schema())
    published, answered = build_schema(text), set()
    encounters = {ruleset: new_encounter(url, ruleset) for ruleset in RULESETS}

    def check(case):
        name = case.operation.label
        id, token = encounters["tempo" if "tempo" in name.lower() else "gurps"]
        query = case.body
        if "delete" not in name and "Table" not in name:
            query = with_arguments(query, id=id, token=token["Authorization"].split()[1])
        response = client.post("/graphql", json={"query": query}, headers=token)
        answer = response.json()
        assert response.status_code < 500, query
        assert all(error["extensions"]["status"] < 500 for error in answer.get("errors", ())), query
        if "data" in answer:
            answered.update(name for value in answer["data"].values() if value)
            # An answer within the published schema comes through a stock executor unchanged.
            again = execute_sync(published, parse(query), answer["data"])
            assert again.formatted == {"data": answer["data"]}, query

    with httpx2.Client(base_url=url, timeout=60) as client:
        for result in schemathesis.graphql.from_file(text).get_all_operations():
            for_each(result.ok().as_strategy(), check)
    assert "Query.gurpsEncounter" in answered, "No encounter was reached"
