"""An encounter's JSON, as one viewer may see it. Nothing reaches a player but through here."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime

from tableref.core.events import Json
from tableref.core.text import Lang, Text, Voice
from tableref.encounters import withholding
from tableref.encounters.edit_words import edits_in
from tableref.encounters.log import EntryType, changed_combatants
from tableref.encounters.marks import Marks
from tableref.encounters.repository import Seen, Written
from tableref.encounters.rulings import worded
from tableref.encounters.schema_check import fits
from tableref.encounters.state import State
from tableref.encounters.stored import COMBATANT

_NO_RULING: Json = {
    **dict.fromkeys(("status", "outcome", "prompt", "seed")),
    **{name: [] for name in ("rolls", "steps", "events")},
}


def moment(milliseconds: int) -> str:
    when = datetime.fromtimestamp(milliseconds / 1000, UTC)
    return when.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def versioned(state: State) -> Json:
    return {"version": state.version, "expiresAt": moment(state.parts["head"]["expires"])}


def info(seen: Seen, lang: Lang) -> Json:
    state, viewer = seen.state, seen.viewer
    table, pending = state.parts["table"], state.pending
    prompt = pending["prompt"][lang] if pending else None
    return {
        "id": state.id,
        "ruleset": state.ruleset.id,
        "name": table["name"],
        **versioned(state),
        "hidden": state.hidden,
        "turn": state.turn,
        "prompt": withholding.withheld_prompt(
            prompt, Marks(pending or {}, viewer.hidden_in(state))
        ),
        "pausedAction": pending["kind"] if pending else None,
        "prompts": table["prompts"],
        "players": state.players,
        "you": viewer.id,
        "canUndo": bool(pending or state.parts["undo"]["version"]),
        "seed": state.parts["secrets"]["seed"] if viewer.is_gm else None,
    }


def encounter(seen: Seen, lang: Lang) -> Json:
    rules = seen.state.parts["table"]["rules"]
    return info(seen, lang) | {"combatants": _everyone(seen), "rules": rules}


def resolution(written: Written, lang: Lang) -> Json:
    state, entry = written.state, written.entry
    return _ruling(written, entry, lang) | {
        "combatants": _everyone(written),
        "kind": entry["kind"],
        "turn": state.turn,
        **versioned(state),
    }


def player(written: Written) -> Json:
    return {**written.entry["player"], **versioned(written.state)}


def log_entry(seen: Seen, entry: Json, lang: Lang) -> Json:
    after = {name: change["after"] for name, change in entry["changes"].items()}
    changed = {id: after[COMBATANT + id] for id in changed_combatants(after)}
    roster = after.get("roster") or {}
    if "ruling" in entry:
        told = _ruling(seen, _as_of_today(seen.state, entry), lang)
        # That a hidden combatant changed at all is told only if an event says how.
        for id in _hidden(seen, entry).difference(event["who"] for event in told["events"]):
            changed.pop(id, None)
    else:
        edits = edits_in(seen.state, entry, _hidden(seen, entry))
        summary = _SUMMARIES[entry["type"]](name=entry.get("subject") or "", changes=edits)
        told = _NO_RULING | {"summary": summary.say(Voice(lang))}
    return told | {
        "version": entry["version"],
        "expiresAt": moment(entry["expires"]),
        "type": entry["type"],
        "at": moment(entry["at"]),
        "by": entry["by"],
        "kind": entry.get("kind"),
        "combatants": _shown(seen, filter(None, changed.values()), _hidden(seen, entry)),
        "removed": [id for id, combatant in changed.items() if combatant is None],
        "order": roster.get("order"),
        "hidden": roster.get("hidden"),
        "rules": after["table"]["rules"] if "table" in after else None,
        "players": after["players"]["all"] if "players" in after else None,
        "turn": entry["turn"],
    }


def _everyone(seen: Seen) -> list[Json]:
    return _shown(seen, seen.state.members.values(), seen.viewer.hidden_in(seen.state))


def _shown(seen: Seen, combatants: Iterable[Json], hidden: Collection[str]) -> list[Json]:
    if seen.viewer.is_gm:
        return list(combatants)
    others = {*hidden, *seen.viewer.hidden_in(seen.state)}
    return [
        withholding.withheld_combatant(combatant)
        if combatant["id"] in hidden
        else withholding.without_traces(seen.state.ruleset.combatant, combatant, others)
        for combatant in combatants
    ]


def _hidden(seen: Seen, entry: Json) -> set[str]:
    """Those of an entry's combatants who were hidden from the viewer then, or are now."""
    if seen.viewer.is_gm:
        return set()
    then = {id for id, players in entry["hidden"].items() if seen.viewer.id not in players}
    return then | seen.viewer.hidden_in(seen.state).intersection(entry["names"])


def _ruling(seen: Seen, entry: Json, lang: Lang) -> Json:
    if seen.viewer.is_gm and lang == "en":
        return dict(entry["ruling"])
    ruling = worded(entry, lang)
    if seen.viewer.is_gm:
        return ruling
    hidden = _hidden(seen, entry)
    others = hidden | seen.viewer.hidden_in(seen.state)
    for event in ruling["events"]:
        for side in ("before", "after"):
            event[side] = withholding.without_traces(
                seen.state.ruleset.combatant, event[side], others
            )
    if hidden:
        return withholding.withheld_ruling(ruling, entry, seen.state.ruleset, hidden, lang)
    return ruling | {"seed": None}


def _as_of_today(state: State, entry: Json) -> Json:
    """An old entry's outcome is left out if its action's type has changed since."""
    kind, ruling = state.ruleset.actions.get(entry["kind"]), entry["ruling"]
    if ruling["outcome"] is None or (kind and fits(ruling["outcome"], kind.outcome)):
        return entry
    return entry | {"ruling": ruling | {"outcome": None}}


_SUMMARIES: dict[str, Text] = {
    EntryType.CREATED: Text("The encounter begins.", "Сцена начинается."),
    EntryType.CANCELED: Text(
        "The GM cancels the paused action.", "Ведущий отменяет прерванное действие."
    ),
    EntryType.UNDONE: Text(
        "The GM takes the encounter back to how it was.",
        "Ведущий возвращает сцену к прежнему состоянию.",
    ),
    EntryType.CONFIGURED: Text(
        "The GM changes the encounter's settings.", "Ведущий меняет настройки сцены."
    ),
    EntryType.COMBATANT_ADDED: Text("{name} joins.", "{name} появляется в сцене."),
    EntryType.COMBATANT_EDITED: Text(
        "The GM edits {name}{changes}.", "Ведущий меняет участника: {name}{changes}."
    ),
    EntryType.COMBATANT_REMOVED: Text("{name} leaves.", "{name} покидает сцену."),
    EntryType.PLAYER_ADDED: Text("A player joins: {name}.", "Новый игрок: {name}."),
    EntryType.PLAYER_EDITED: Text(
        "A player's settings change: {name}.", "Изменены настройки игрока: {name}."
    ),
    EntryType.PLAYER_REMOVED: Text(
        "A player's token is revoked: {name}.", "Отозван токен игрока: {name}."
    ),
}
