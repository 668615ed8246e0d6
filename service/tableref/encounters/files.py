"""An encounter as one JSON file. Files are kept, so every format must go on opening."""

import zlib
from collections.abc import Callable
from hashlib import sha256
from typing import Any

import orjson

from tableref.core.errors import Code, Refusal
from tableref.core.events import Json
from tableref.core.model import MOST_COMBATANTS
from tableref.core.referee import roster
from tableref.core.request import Prompts
from tableref.core.resolution import Prompt, Roll, RulesUsed, Status, Step
from tableref.core.ruleset import Ruleset
from tableref.core.text import LANGS, Text, Words
from tableref.encounters import file_text, inflating, limits, log, rulings, views
from tableref.encounters.access import GM, Viewer, hashed, player_token
from tableref.encounters.additions import additions_to
from tableref.encounters.log import Change, EntryType
from tableref.encounters.marks import has_sound_marks
from tableref.encounters.origins import Origin
from tableref.encounters.player_record import Player
from tableref.encounters.repository import Seen
from tableref.encounters.schema_check import fits
from tableref.encounters.state import (
    Newer,
    Part,
    State,
    dumps,
    format_of,
    opened_part,
    opened_parts,
)
from tableref.encounters.steps import NewlyMade
from tableref.encounters.stored import COMBATANT, FORMAT
from tableref.encounters.stores.base import Mark, now
from tableref.rulesets import RULESETS

FILE_TYPE = "tableref-encounter"
_HEAD_AND_SECRETS = limits.MEGABYTE // 16
_PART_MEMORY = 48 * limits.MEGABYTE

# What goes wrong when JSON of any shape is treated as a log entry.
_MISSHAPEN = (
    Refusal,
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    OSError,
    OverflowError,
    RecursionError,
    zlib.error,
)


def readable(state: State) -> bytes:
    """A file without its log. That is all that an import reads: this is for other programs."""
    file = {
        "type": FILE_TYPE,
        "format": format_of(state.ruleset, state.parts),
        "ruleset": state.ruleset.id,
        "name": state.parts["table"]["name"],
        **views.versioned(state),
        "seed": state.parts["secrets"]["seed"],
        "rules": additions_to(state.ruleset.rules_model).compact(state.parts["table"]["rules"]),
        "hidden": state.hidden,
        "combatants": additions_to(state.ruleset.combatant).compact(list(state.members.values())),
    }
    return dumps(file)


def afresh(state: State) -> bytes:
    """One entry that makes an encounter as it now stands."""
    parts = {name: part for name, part in state.parts.items() if name != "head"}
    parts["undo"] = Part({"version": 0})
    empty = State.empty(state.id, state.ruleset)
    new = empty.but(parts, Mark(1, ""))
    entry = log.entry_for(Change(EntryType.CREATED, parts), parts, empty, new, None)
    head = state.parts["head"]
    return log.pack(state.ruleset, entry | {"at": head["at"], "expires": head["expires"]})[0]


@inflating.forgetting
def opened(
    text: bytes | str,
    origin: Origin,
    gm_token: str,
    most_entries: int,
    go_on: Callable[[], None] = lambda: None,
) -> NewlyMade:
    """Replays the log, checking each entry: the file may have come from anywhere. `go_on` may
    raise to stop that."""
    try:
        file, memory = file_text.split(text, most_entries + limits.MOST_PLAYERS)
    except (ValueError, Refusal) as error:
        if isinstance(error, Refusal) and error.code is Code.MALFORMED_REQUEST:
            raise
        raise _unreadable(_NOT_AN_EXPORT, "type") from None
    if not isinstance(file, dict) or file.get("type") != FILE_TYPE:
        raise _unreadable(_NOT_AN_EXPORT, "type")
    if type(file.get("format")) is not int or not 1 <= file["format"] <= FORMAT:
        raise _unreadable(_OTHER_FORMAT(most=FORMAT), "format")
    for field, sound in (
        ("ruleset", isinstance(file.get("ruleset"), str) and file["ruleset"] in RULESETS),
        ("seed", isinstance(file.get("seed"), str) and len(file["seed"]) <= 200),
        ("log", isinstance(file.get("log"), file_text.Entries) and file["log"]),
    ):
        if not sound:
            raise _unreadable(_DAMAGED, field)
    ruleset = RULESETS[file["ruleset"]]
    entries, seed, claimed = file["log"], file["seed"], _digests(ruleset, file)
    del file
    state, weight, counted = State.empty(origin.id(ruleset), ruleset), 0, 0
    for place in range(len(entries)):
        go_on()
        try:
            state, type_, added = _replayed(state, entries[place], memory)
        except Newer:
            raise _unreadable(_NEWER_OR_DAMAGED, f"log[{place}]") from None
        except _MISSHAPEN:
            raise _unreadable(_DAMAGED, f"log[{place}]") from None
        weight += added
        # A full log still takes the revocation of each player.
        counted = counted + 1 if type_ == EntryType.PLAYER_REMOVED else 0
        if not 0 < counted <= limits.MOST_PLAYERS:
            limits.require_room_in_log(state.version, weight, most_entries)
        limits.require_room_for_state(state.size - _HEAD_AND_SECRETS)
    _require_unedited(claimed, state)
    tokens = {hashed(player_token(gm_token, p["id"])): p["id"] for p in state.players}
    kept = Part({"seed": seed, "tokens": tokens | {hashed(gm_token): GM}})
    return NewlyMade(state.but({"secrets": kept}), entries, weight, now())


def _replayed(old: State, packed: bytes, memory: int) -> tuple[State, str, int]:
    """The next state, and the entry's type and weight."""
    text = inflating.inflated(packed)
    weight, entry = log.weight(packed, text), log.parsed(old.ruleset, text, memory)
    del text
    return _after(old, entry), entry["type"], weight


def _digests(ruleset: Ruleset[Any, Any], file: Json) -> dict[str, bytes]:
    """Of the readable part, which is too large to keep open while the log is read. A damaged one
    has none."""
    try:
        _expect(len(file["combatants"]) <= MOST_COMBATANTS)
        listed = [_digest(opened_part(ruleset, COMBATANT, json)) for json in file["combatants"]]
        rules = opened_part(ruleset, "table", {"rules": file["rules"]})["rules"]
        others = {name: _digest(file.get(name)) for name in ("format", "hidden", "name")}
        return {"combatants": b"".join(listed), "rules": _digest(rules), **others}
    except _MISSHAPEN:
        return {}


def _digest(json: object) -> bytes:
    return sha256(orjson.dumps(json, option=orjson.OPT_SORT_KEYS)).digest()


def _require_unedited(claimed: dict[str, bytes], state: State) -> None:
    """An edit to the readable part would be lost without a word."""
    if not claimed:
        raise _unreadable(_DAMAGED, "combatants")
    for field, logged in (
        ("combatants", b"".join(map(_digest, state.members.values()))),
        ("rules", _digest(state.parts["table"]["rules"])),
        ("format", _digest(format_of(state.ruleset, state.parts))),
        ("hidden", _digest(state.hidden)),
        ("name", _digest(state.parts["table"]["name"])),
    ):
        if claimed[field] != logged:
            raise _unreadable(_EDITED, field)


def _after(old: State, entry: Json) -> State:
    ruleset, changes = old.ruleset, entry["changes"]
    _expect(entry["format"] in range(1, FORMAT + 1) and type(entry["version"]) is int)
    _expect(entry["version"] == old.version + 1 and entry["type"] in set(EntryType))
    _expect(not changes.keys() & {"head", "secrets"})
    for name, was in log.before(entry).items():
        part = old.parts.get(name)
        _expect(was == part or (was and opened_part(ruleset, name, was) == part))
    after = {name: change["after"] for name, change in changes.items()}
    parts, size = dict[str, Part | None](), 0
    for name, json in after.items():  # One at a time, as defaults can make each far larger.
        parts |= opened_parts(ruleset, {name: json})
        if part := parts[name]:
            _expect((size := size + len(part.text)) <= 2 * limits.MOST_STATE_BYTES)
            if not name.startswith(COMBATANT):
                inflating.require_openable(part.text, _PART_MEMORY)
    new = old.but(parts, Mark(entry["version"], ""))
    for name, json in after.items():
        _expect(json is None or _is_sound(new, name, json))
    if not old.version or "roster" in after or None in after.values():
        ids = {name.removeprefix(COMBATANT) for name in new.parts if name.startswith(COMBATANT)}
        _expect(ids == set(roster(new.combatants)) and set(new.hidden) <= ids)
        _expect(len(ids) <= MOST_COMBATANTS and {"table", "players", "undo"} <= new.parts.keys())
    _expect(not new.pending or new.pending["key"][1] in new.members)
    _expect(
        _are_texts([*entry["names"].values()]) and all(map(_are_texts, entry["hidden"].values()))
    )
    _expect(_are_texts([entry[name] for name in ("by", "turn") if entry[name] is not None]))
    _expect(_are_texts([entry[name] for name in ("kind", "subject") if name in entry]))
    if "ruling" in entry:
        _expect(_is_a_ruling(entry, ruleset))
    else:
        views.log_entry(Seen(new, Viewer(None)), entry, "en")
    views.moment(entry["at"]), views.moment(entry["expires"])
    return new


def _is_sound(state: State, name: str, json: Json) -> bool:
    match name:
        case "table":
            named = json["name"] is None or isinstance(json["name"], str)
            return (
                named
                and json["prompts"] in set(Prompts)
                and fits(json["rules"], state.ruleset.rules_model)
            )
        case "roster":
            return _are_texts(json["order"]) and _are_texts(json["hidden"])
        case "undo":
            version = json["version"]
            return type(version) is int and 0 <= version <= state.version and version != 1
        case "players":
            ids = {player["id"] for player in json["all"]} - {GM}
            return len(ids) == len(json["all"]) <= limits.MOST_PLAYERS and all(
                fits(player, Player) for player in json["all"]
            )
        case "pending":
            return _is_a_pause(json)
    # What this version would write itself has the right shape. As text, since 10.0 == 10.
    as_written = orjson.dumps(json) == state.parts[name].text
    return name == COMBATANT + json["id"] and (as_written or fits(json, state.ruleset.combatant))


def _is_a_pause(pending: Json) -> bool:
    keys = [pending["key"], *(reply["key"] for reply in pending["replies"])]
    return (
        _are_texts([pending["kind"], pending["seed"], *(r["option"] for r in pending["replies"])])
        and _are_texts(pending["rolled"])
        and (pending["own"] is None or _are_texts(pending["own"]))
        and isinstance(pending["declaration"], dict)
        and has_sound_marks(pending)
        and isinstance(pending["replies"], list)
        and all([type(item) for item in key] == [str, str, int] for key in keys)
        and all(fits(pending["prompt"][lang], Prompt) for lang in LANGS)
    )


def _is_a_ruling(entry: Json, ruleset: Ruleset[Any, Any]) -> bool:
    ruling, wordings = entry["ruling"], entry["wordings"]
    lists = {"rolls": Roll, "steps": Step, "events": ruleset.event}
    prose = len(list(rulings.prose_slots(ruling)))
    return (
        ruling.keys() == {*lists, "status", "summary", "outcome", "prompt", "seed", "rules"}
        and ruling["status"] in set(Status)
        and _are_texts([entry["kind"], ruling["summary"], ruling["seed"]])
        and all(type(ruling[name]) is list for name in lists)
        and all(fits(item, kind) for name, kind in lists.items() for item in ruling[name])
        and all(event["before"] and event["after"] for event in ruling["events"])
        and (ruling["prompt"] is None or fits(ruling["prompt"], Prompt))
        and fits(ruling["rules"], RulesUsed)
        and all(map(_are_texts, wordings.values()))
        and has_sound_marks(entry)
        and len(wordings["ru"]) == len(list(rulings.slots(ruling)))
        and all(len(rulings.veiled_prose(entry, lang)) == prose for lang in LANGS)
    )


def _are_texts(values: object) -> bool:
    return isinstance(values, list) and all(isinstance(value, str) for value in values)


def _expect(sound: object) -> None:
    if not sound:
        raise ValueError


def _unreadable(words: Words, field: str) -> Refusal:
    return Refusal(Code.UNREADABLE_FILE, words, field=field, accepted=_AN_EXPORT)


_AN_EXPORT = Text("an exported encounter, unchanged", "файл экспорта сцены без изменений")
_NOT_AN_EXPORT = Text("This is not an encounter's file.", "Это не файл сцены.")
_OTHER_FORMAT = Text(
    "This service opens formats up to {most}.", "Этот сервис открывает форматы не выше {most}."
)
_DAMAGED = Text("The file is damaged here.", "В этом месте файл повреждён.")
_NEWER_OR_DAMAGED = Text(
    "This holds something that this version of the service does not know. The file comes from a"
    " newer version, or is damaged.",
    "Здесь есть то, чего эта версия сервиса не знает. Файл создан более новой версией или"
    " повреждён.",
)
_EDITED = Text(
    "This differs from what the log leads to. Edit the encounter after importing it.",
    "Это расходится с журналом. Вносите правки в сцену после импорта.",
)
