"""The catalogues of actions and rules, and checking a set of rules."""

from collections.abc import Iterator
from typing import Any

from tableref.api.caller import Call
from tableref.api.operation import Operation
from tableref.api.operations.choice import UnderRules, Wording, for_ruleset
from tableref.api.rest.caching import cacheable, describe_caching
from tableref.catalogue import ActionCatalogue, RuleCatalogue, list_actions, list_rules
from tableref.core.custom.check import RulesCheck, check_request
from tableref.core.ruleset import Ruleset
from tableref.library import check_of_request

_EXAMPLE = {"id": "my.keen", "title": "Keen", "modifiers": [{"roll": "attack", "value": 1}]}


def catalogue_operations(ruleset: Ruleset[Any, Any]) -> Iterator[Operation]:
    async def actions(call: Call) -> ActionCatalogue:
        return list_actions(ruleset, call.arguments.voice)

    async def rules(call: Call) -> RuleCatalogue:
        return list_rules(ruleset, call.arguments.rulebook, call.arguments.voice)

    async def check(call: Call) -> RulesCheck:
        return check_of_request(ruleset, call.request)

    yield Operation(
        name=f"{ruleset.id}Actions",
        method="GET",
        path=f"/v1/{ruleset.id}/actions",
        description="Every action, with its roll keys and a request that runs as it is.",
        tag=ruleset.id,
        arguments=Wording,
        answer=ActionCatalogue,
        run=actions,
        respond=cacheable,
        amend_openapi=describe_caching,
    )
    yield Operation(
        name=f"{ruleset.id}Rules",
        method="GET",
        path=f"/v1/{ruleset.id}/rules",
        description="Every rule and setting, with its origin.",
        tag=ruleset.id,
        arguments=for_ruleset(UnderRules, ruleset),
        answer=RuleCatalogue,
        run=rules,
        respond=cacheable,
        amend_openapi=describe_caching,
    )
    yield Operation(
        name=f"{ruleset.id}RulesCheck",
        method="POST",
        path=f"/v1/{ruleset.id}/rules/check",
        description="Check a set of rules with no action. A mistake is refused with its path.",
        tag=ruleset.id,
        request=check_request(ruleset),
        answer=RulesCheck,
        run=check,
        example={"rules": {"custom": [_EXAMPLE]}},
    )
