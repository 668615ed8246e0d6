"""Resolving each action, and its odds."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tableref.api.caller import Call
from tableref.api.hosting.batches import next_stage
from tableref.api.operation import Operation
from tableref.core.action import ActionKind
from tableref.core.odds import Odds
from tableref.core.resolution import Resolution
from tableref.core.ruleset import Ruleset
from tableref.core.text import Voice
from tableref.library import odds_of_request, play_request, resolve_request

ODDS_COST = 5
_CROWD = 20
"""With more combatants than this, a ruling may be slow enough to hold up others."""


def action_operations(ruleset: Ruleset[Any, Any]) -> Iterator[Operation]:
    for id, kind in sorted(ruleset.actions.items()):
        name = ruleset.id + kind.name[len(ruleset.id) :]
        path = f"/v1/{ruleset.id}/actions/{id}"
        post = partial(
            Operation, method="POST", tag=ruleset.id, request=kind.request, example=kind.example
        )
        yield post(
            name=name,
            path=path,
            description=kind.description,
            answer=kind.resolution,
            run=partial(_resolve, kind),
        )
        yield post(
            name=f"{name}Odds",
            path=f"{path}/odds",
            description=f"The exact odds of `{id}`. Given dice are held fixed.",
            answer=kind.odds.type,
            run=partial(_odds, kind),
            cost=ODDS_COST,
        )


async def _resolve(kind: ActionKind, call: Call) -> Resolution:
    if len(call.request.combatants) > _CROWD or call.caller.rules_slowly:
        return await call.caller.heavy(resolve_request, kind, call.request)
    transcript = call.caller.rule(play_request, kind, call.request)
    await next_stage()
    return call.caller.rule(transcript.resolution, Voice(call.request.lang))


async def _odds(kind: ActionKind, call: Call) -> Odds:
    return await call.caller.heavy(odds_of_request, kind, call.request, call.caller.budget)
