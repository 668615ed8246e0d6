"""The GM's changes to an encounter: its making, its settings, its combatants, and undo."""

import secrets
from typing import Any

from tableref.core.custom.effects import named_in, require_custom_effects, require_none_orphaned
from tableref.core.errors import Code, Invalid, Refusal, Unknown
from tableref.core.model import MOST_COMBATANTS, camel
from tableref.core.reading import read
from tableref.core.referee import roster
from tableref.core.ruleset import Ruleset
from tableref.core.text import Text
from tableref.encounters import log
from tableref.encounters.access import GM, Viewer, hashed
from tableref.encounters.acting import require_no_pause
from tableref.encounters.history import History
from tableref.encounters.inflating import forgetting
from tableref.encounters.limits import limit_reached, require_room_for_state
from tableref.encounters.log import Change, EntryType
from tableref.encounters.requests import (
    AddCombatantRequest,
    ConfigureEncounterRequest,
    CreateEncounterRequest,
    EditCombatantRequest,
    UndoRequest,
)
from tableref.encounters.state import Part, State, combatant_part, is_undone, opened_parts
from tableref.encounters.stored import COMBATANT


@forgetting
def creation(ruleset: Ruleset[Any, Any], request: CreateEncounterRequest, gm_token: str) -> Change:
    combatants = roster(request.combatants)
    for place, id in enumerate(request.hidden):
        if id not in combatants:
            raise Unknown(_COMBATANT, id, combatants, f"hidden[{place}]")
    seed = secrets.token_hex(16) if request.seed is None else request.seed
    parts = {
        "secrets": Part({"seed": seed, "tokens": {hashed(gm_token): GM}}),
        "table": _table(ruleset, request.name, request.prompts.value, request.rules),
        "roster": _roster(list(combatants), set(request.hidden)),
        "players": Part({"all": []}),
        "undo": Part({"version": 0}),
    }
    for place, combatant in enumerate(request.combatants):
        require_custom_effects(parts["table"].model, named_in(combatant), f"combatants[{place}]")
    size = 0
    for id, combatant in combatants.items():
        parts[COMBATANT + id] = part = combatant_part(combatant)
        # Defaults can make a request 30 times as large, so this does not wait for the last one.
        require_room_for_state(size := size + len(part.text))
    return Change(EntryType.CREATED, parts)


def configure(request: ConfigureEncounterRequest, state: State, viewer: Viewer) -> Change:
    _require_gm_between_actions(state, viewer)
    was = state.parts["table"]
    rules = request.rules or read(state.ruleset.rules_model, was["rules"])
    prompts = request.prompts.value if request.prompts else was["prompts"]
    table = _table(state.ruleset, request.name or was["name"], prompts, rules)
    require_none_orphaned(table.model, state.combatants)
    return Change(EntryType.CONFIGURED, {"table": table}, undoable=True)


def add_combatant(request: AddCombatantRequest, state: State, viewer: Viewer) -> Change:
    _require_gm_between_actions(state, viewer)
    joiner = request.combatant
    if len(state.members) >= MOST_COMBATANTS:
        raise limit_reached(_FULL(most=MOST_COMBATANTS), field="combatant")
    try:
        roster([*state.combatants, joiner])
    except Refusal as refusal:
        refusal.field = "combatant.id"
        raise
    require_custom_effects(state.book, named_in(joiner), "combatant")
    hidden = {*state.hidden, *([joiner.id] if request.hidden else [])}
    parts = {
        COMBATANT + joiner.id: combatant_part(joiner),
        "roster": _roster([*state.order, joiner.id], hidden),
    }
    # Players keep the id of one who left, for an undo. A newcomer with that id is not theirs.
    if state.players_of(joiner.id):
        players = [
            player | {"combatants": [id for id in player["combatants"] if id != joiner.id]}
            for player in state.players
        ]
        parts["players"] = Part({"all": players})
    return Change(EntryType.COMBATANT_ADDED, parts, {"subject": joiner.name}, undoable=True)


def edit_combatant(id: str, request: EditCombatantRequest, state: State, viewer: Viewer) -> Change:
    _require_gm_between_actions(state, viewer)
    was = state.member(id, "combatantId", Code.NOT_FOUND)
    model = state.ruleset.combatant
    given = {} if request.combatant is None else request.combatant
    if not isinstance(given, dict):
        raise Invalid(_NOT_AN_OBJECT, "combatant", _SOME_FIELDS)
    if given.get("id") not in (None, id):
        raise Invalid(_ID_IS_FIXED, "combatant.id", id)
    fields = [camel(name) for name in model.model_fields]
    for place, name in enumerate(request.reset):
        if name not in fields:
            raise Unknown(_FIELD, name, fields, f"reset[{place}]", Code.UNKNOWN_FIELD)
    kept = {} if request.replace else {k: v for k, v in was.items() if k not in request.reset}
    try:
        edited = read(model, kept | {k: v for k, v in given.items() if v is not None} | {"id": id})
    except Refusal as refusal:
        for fault in (refusal, *refusal.others):
            fault.field = ".".join(filter(None, ["combatant", fault.field]))
        raise
    require_custom_effects(state.book, named_in(edited), "combatant")
    parts = {COMBATANT + id: combatant_part(edited)}
    if request.hidden is not None and request.hidden != (id in state.hidden):
        parts["roster"] = _roster(state.order, set(state.hidden) ^ {id})
    return Change(EntryType.COMBATANT_EDITED, parts, {"subject": edited.name}, undoable=True)


def remove_combatant(id: str, state: State, viewer: Viewer) -> Change:
    _require_gm_between_actions(state, viewer)
    name = state.member(id, "combatantId", Code.NOT_FOUND)["name"]
    rest = _roster([other for other in state.order if other != id], set(state.hidden))
    parts = {COMBATANT + id: None, "roster": rest}
    return Change(EntryType.COMBATANT_REMOVED, parts, {"subject": name}, undoable=True)


async def undo(history: History, request: UndoRequest, state: State, viewer: Viewer) -> Change:
    """Puts stored parts back, and runs no rule. Tokens stay as they are."""
    viewer.require_gm()
    last = state.parts["undo"]["version"]
    if request.to_version is not None:
        if request.to_version > state.version:
            raise Invalid(_NOT_YET, "toVersion", _UP_TO(version=state.version))
        earlier = await history.parts_at(state, request.to_version)
    elif state.pending:
        earlier = {}
    elif last:
        earlier = opened_parts(state.ruleset, log.before(await history.entry(state, last)))
    else:
        raise Refusal(Code.CONFLICT, _NOTHING_TO_UNDO)
    parts = {
        name: part
        for name, part in earlier.items()
        if is_undone(name) and (part or name in state.parts)
    }
    if state.pending:
        parts["pending"] = None
    # Whoever is revealed by it is written again, so that players get their statistics.
    for id in set(state.hidden).symmetric_difference(state.but(parts).hidden):
        parts.setdefault(COMBATANT + id, state.parts.get(COMBATANT + id))
    return Change(EntryType.UNDONE, parts)


def _require_gm_between_actions(state: State, viewer: Viewer) -> None:
    viewer.require_gm()
    require_no_pause(state)


def _table(ruleset: Ruleset[Any, Any], name: str | None, prompts: str, rules: Any) -> Part:
    rules = rules or ruleset.rules_model()
    json = {"name": name, "prompts": prompts, "rules": rules.model_dump(mode="json")}
    return Part(json, ruleset.rulebook(rules))


def _roster(order: list[str], hidden: set[str]) -> Part:
    return Part({"order": order, "hidden": [id for id in order if id in hidden]})


_COMBATANT = Text("combatant", "участник")
_FIELD = Text("field", "поле")
_FULL = Text(
    "An encounter holds at most {most} combatants.",
    "В сцене может быть не более {most} участников.",
)
_NOT_AN_OBJECT = Text("This is not an object.", "Это не объект.")
_SOME_FIELDS = Text("an object with some of a combatant's fields", "объект с полями участника")
_ID_IS_FIXED = Text("A combatant's id cannot change.", "Изменить id участника нельзя.")
_NOTHING_TO_UNDO = Text("There is nothing to undo.", "Отменять нечего.")
_NOT_YET = Text("There is no such version yet.", "Такой версии ещё нет.")
_UP_TO = Text("a version up to {version}", "версия не выше {version}")
