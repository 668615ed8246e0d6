"""Everything that the service offers."""

from functools import cache

from tableref.api.operation import Operation
from tableref.api.operations.actions import action_operations
from tableref.api.operations.catalogue import catalogue_operations
from tableref.api.operations.characters import character_operations
from tableref.api.operations.encounters import encounter_operations
from tableref.api.operations.health import health_operations
from tableref.api.operations.tables import table_operations
from tableref.api.problem import Problem
from tableref.core.schemas import Schemas, schemas
from tableref.rulesets import RULESETS

OPERATIONS: list[Operation] = [
    *(
        operation
        for ruleset in RULESETS.values()
        for declare in (action_operations, catalogue_operations, table_operations)
        for operation in declare(ruleset)
    ),
    *character_operations(),
    *encounter_operations(),
    *health_operations(),
]


@cache
def api_schemas() -> Schemas:
    """The JSON Schemas of all that the operations take and give."""
    inputs = [model for op in OPERATIONS for model in (op.arguments, op.request) if model]
    return schemas(inputs, [*(op.answer for op in OPERATIONS), Problem])
