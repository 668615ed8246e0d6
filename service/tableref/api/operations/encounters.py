"""The operations on encounters. GraphQL has each once a ruleset; in REST they share a route."""

from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from starlette.responses import Response, StreamingResponse

from tableref.api.caller import Call
from tableref.api.headers import UNCACHED
from tableref.api.operation import Operation
from tableref.api.operations import encounter_arguments as takes
from tableref.api.operations import encounter_calls as calls
from tableref.api.operations.actions import ODDS_COST
from tableref.api.rest.events import EventStream, describe_events
from tableref.core.model import Schema
from tableref.core.ruleset import Ruleset
from tableref.core.schemas import REF
from tableref.encounters import answers, requests
from tableref.encounters.limits import MOST_FILE_BYTES
from tableref.encounters.stamps import stamped_answers_of
from tableref.encounters.state import State
from tableref.rulesets import RULESETS

CREATE_COST = 5
FILE_COST = 20

_ALL = "/v1/encounters"
_ONE = _ALL + "/{id}"
_COMBATANT = _ONE + "/combatants/{combatantId}"
_PLAYER = _ONE + "/players/{playerId}"
_IMPORT = "Make a new encounter, with new tokens, from an exported file."
_EXPORT = "For the GM: the encounter and its log as one JSON file."

_query = partial(Operation, tag="encounters", method="GET", arguments=takes.Reading)
_mutation = partial(
    Operation, tag="encounters", method="POST", arguments=takes.Changing, root="mutation"
)


def encounter_operations() -> Iterator[Operation]:
    yield from _files()
    for ruleset in RULESETS.values():
        yield from _beginnings(ruleset)
        for operation in (*_of_the_table(ruleset), *_of_combatants(ruleset), *_actions(ruleset)):
            run = calls.of_ruleset(ruleset, operation.run)
            yield replace(operation, ruleset=ruleset.id, run=run)
    yield from _of_any_ruleset()


def _beginnings(ruleset: Ruleset[Any, Any]) -> Iterator[Operation]:
    name, new = ruleset.id.capitalize(), stamped_answers_of(ruleset).new
    yield _mutation(
        name=f"create{name}Encounter",
        path=_ALL,
        description="Start an encounter. Its creator is the GM.",
        arguments=takes.Beginning,
        request=requests.typed(requests.CreateEncounterRequest, ruleset),
        answer=new,
        run=partial(calls.create, ruleset),
        example={"ruleset": ruleset.id, "combatants": [{"id": "ann"}, {"id": "orc"}]},
        status=201,
        ruleset=ruleset.id,
        cost=CREATE_COST,
    )
    yield _mutation(
        name=f"import{name}Encounter",
        path=f"{_ALL}/import",
        description=_IMPORT,
        arguments=takes.Beginning,
        request=requests.ImportEncounterRequest,
        answer=new,
        run=partial(calls.import_file, ruleset),
        in_rest=False,
        cost=FILE_COST,
    )


def _of_the_table(ruleset: Ruleset[Any, Any]) -> Iterator[Operation]:
    id, name, typed = ruleset.id, ruleset.id.capitalize(), stamped_answers_of(ruleset)
    yield _query(
        name=f"{id}Encounter",
        path=_ONE,
        description="An encounter as it stands.",
        answer=typed.encounter,
        run=calls.show,
    )
    yield _mutation(
        name=f"configure{name}Encounter",
        method="PATCH",
        path=_ONE,
        description="For the GM: change the house rules, the name, or whether the GM is asked.",
        request=requests.typed(requests.ConfigureEncounterRequest, ruleset),
        answer=typed.encounter,
        run=calls.configure,
    )
    yield _mutation(
        name=f"undo{name}Encounter",
        path=f"{_ONE}/undo",
        description="For the GM: put the encounter back as it was, at a higher version.",
        request=requests.UndoRequest,
        answer=typed.encounter,
        run=calls.undo,
        cost=2,
    )
    yield _mutation(
        name=f"answer{name}Prompt",
        path=f"{_ONE}/prompt",
        description="Answer the prompt. The paused action goes on with the same dice.",
        request=requests.AnswerPromptRequest,
        answer=typed.resumed,
        run=calls.answer,
    )
    yield _mutation(
        name=f"cancel{name}Prompt",
        method="DELETE",
        path=f"{_ONE}/prompt",
        description="For the GM: drop the paused action, which has changed nothing.",
        arguments=takes.Removing,
        answer=typed.encounter,
        run=calls.cancel,
    )
    yield _query(
        name=f"{id}EncounterLog",
        path=f"{_ONE}/log",
        description="A page of the log, which has one entry for each version.",
        arguments=takes.Paging,
        answer=typed.page,
        run=calls.read_log,
        cost=2,
    )
    yield _query(
        name=f"{id}EncounterEvents",
        path=f"{_ONE}/events",
        description="Each log entry after a version, in order, as it is made.",
        arguments=takes.Following,
        answer=typed.entry,
        run=calls.follow,
        root="subscription",
        respond=EventStream,
        amend_openapi=describe_events,
        cost=2,
    )


def _of_combatants(ruleset: Ruleset[Any, Any]) -> Iterator[Operation]:
    name = ruleset.id.capitalize()
    change = partial(_mutation, answer=stamped_answers_of(ruleset).encounter)
    yield change(
        name=f"add{name}Combatant",
        path=f"{_ONE}/combatants",
        description="For the GM: bring a combatant in.",
        request=requests.typed(requests.AddCombatantRequest, ruleset),
        run=calls.add_combatant,
    )
    yield change(
        name=f"edit{name}Combatant",
        method="PATCH",
        path=_COMBATANT,
        description="For the GM: set some of a combatant's fields, or hide or reveal them.",
        arguments=takes.ChangingCombatant,
        request=requests.typed(requests.EditCombatantRequest, ruleset),
        run=calls.edit_combatant,
    )
    yield change(
        name=f"remove{name}Combatant",
        method="DELETE",
        path=_COMBATANT,
        description="For the GM: take a combatant out.",
        arguments=takes.RemovingCombatant,
        run=calls.remove_combatant,
    )


def _actions(ruleset: Ruleset[Any, Any]) -> Iterator[Operation]:
    for id, kind in sorted(ruleset.actions.items()):
        name = ruleset.id + requests.in_encounter(kind)[len(ruleset.id) :]
        shared = {"request": requests.declaration_of(kind), "kind": id}
        yield _mutation(
            name=name,
            path=f"{_ONE}/actions/{id}",
            description=kind.description,
            answer=answers.resolution_of(kind),
            run=partial(calls.act, kind),
            **shared,  # type: ignore[arg-type]
        )
        yield _query(
            name=f"{name}Odds",
            method="POST",
            path=f"{_ONE}/actions/{id}/odds",
            description=f"The exact odds of `{id}` in an encounter, which is not changed.",
            arguments=takes.Addressed,
            answer=answers.odds_of(kind),
            run=partial(calls.odds, kind),
            cost=ODDS_COST,
            **shared,  # type: ignore[arg-type]
        )


def _of_any_ruleset() -> Iterator[Operation]:
    yield _query(
        name="encounterInfo",
        path=_ONE,
        description="An encounter of any ruleset, without its combatants and rules.",
        answer=answers.EncounterInfo,
        run=calls.show_info,
        in_rest=False,
    )
    yield _mutation(
        name="deleteEncounter",
        method="DELETE",
        path=_ONE,
        description="For the GM: delete the encounter and its log, for good.",
        arguments=takes.Reading,
        answer=answers.Deleted,
        run=calls.delete,
    )
    yield _query(
        name="legalActions",
        path=f"{_COMBATANT}/actions",
        description="The kinds of action that a combatant may declare now, and why not the others.",
        arguments=takes.ReadingCombatant,
        answer=answers.LegalActions,
        run=calls.legal_actions,
    )
    yield _mutation(
        name="addPlayer",
        path=f"{_ONE}/players",
        description="For the GM: issue a player's token for some combatants.",
        request=requests.AddPlayerRequest,
        answer=answers.IssuedPlayer,
        run=calls.add_player,
        status=201,
    )
    yield _mutation(
        name="editPlayer",
        method="PATCH",
        path=_PLAYER,
        description="Change whom a player plays, what they may send, or whether they are asked.",
        arguments=takes.ChangingPlayer,
        request=requests.EditPlayerRequest,
        answer=answers.PlayerChange,
        run=calls.edit_player,
    )
    yield _mutation(
        name="removePlayer",
        method="DELETE",
        path=_PLAYER,
        description="For the GM: revoke a player's token, and end their streams.",
        arguments=takes.RemovingPlayer,
        answer=answers.PlayerChange,
        run=calls.remove_player,
    )


def _files() -> Iterator[Operation]:
    yield _mutation(
        name="importEncounter",
        path=f"{_ALL}/import",
        description=_IMPORT,
        arguments=takes.Importing,
        answer=stamped_answers_of(next(iter(RULESETS.values()))).new,
        run=partial(calls.import_file, None),
        file_bytes=MOST_FILE_BYTES,
        status=201,
        in_graphql=False,
        amend_openapi=_describe_import,
        cost=FILE_COST,
    )
    export = partial(
        _query,
        name="exportEncounter",
        path=f"{_ONE}/export",
        description=_EXPORT,
        arguments=takes.Exporting,
        answer=answers.Exported,
        cost=FILE_COST,
    )
    yield export(run=calls.export_text, in_rest=False)
    yield export(
        run=calls.export_file, in_graphql=False, respond=_download, amend_openapi=_describe_export
    )


def _download(call: Call, answer: tuple[State, AsyncIterator[bytes]]) -> Response:
    state, file = answer
    saved_as = f'attachment; filename="{state.ruleset.id}-encounter-{state.version}.json"'
    headers = UNCACHED | {"Content-Disposition": saved_as}
    return StreamingResponse(file, 200, headers, "application/json")


_FILE = {
    "application/json": {
        "schema": {
            "type": "object",
            "description": "An encounter's file. Keep it as it is.",
            "required": ["type", "format", "ruleset", "seed", "combatants", "log"],
            "additionalProperties": True,
        }
    }
}


def _describe_import(operation: Schema) -> None:
    operation["requestBody"]["content"] = _FILE
    options = [{"$ref": REF + stamped_answers_of(r).new.__name__} for r in RULESETS.values()]
    operation["responses"]["201"]["content"] = {"application/json": {"schema": {"anyOf": options}}}


def _describe_export(operation: Schema) -> None:
    operation["responses"]["200"]["content"] = _FILE
