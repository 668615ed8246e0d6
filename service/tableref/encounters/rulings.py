"""A ruling as the log keeps it: English JSON, and its other wordings."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import orjson

from tableref.core.action import references
from tableref.core.events import Json
from tableref.core.request import Declaration
from tableref.core.text import Lang, Phrase, Voice, Words, say
from tableref.core.transcript import Transcript
from tableref.library import to_json


def recorded(transcript: Transcript) -> Json:
    ruling = to_json(replace(transcript, combatants=[]).resolution(Voice()))
    del ruling["combatants"]
    russian = [say(words, _RUSSIAN) for words in (*_prose(transcript), *_labels(transcript))]
    return {"kind": transcript.kind.id, "ruling": ruling, "wordings": {"ru": russian}}


def worded(entry: Json, lang: Lang) -> Json:
    """A copy of an entry's ruling, in a language."""
    ruling: Json = orjson.loads(orjson.dumps(entry["ruling"]))
    if lang != "en":
        for (holder, name), text in zip(slots(ruling), entry["wordings"][lang], strict=True):
            holder[name] = text
    return ruling


def veiled_prose(entry: Json, lang: Lang) -> list[str]:
    """The texts of `prose_slots`, with "?" for each number. If nobody in them was hidden at the
    time, they are the plain ones, which were no secret then and are left for the caller to mask."""
    if f"{lang}?" in entry["wordings"]:
        return list(entry["wordings"][f"{lang}?"])
    return [holder[name] for holder, name in prose_slots(worded(entry, lang))]


def prose_slots(ruling: Json) -> Iterator[tuple[Json, str]]:
    yield ruling, "summary"
    for told in (*ruling["steps"], *ruling["events"]):
        yield told, "text"


def slots(ruling: Json) -> Iterator[tuple[Json, str]]:
    """Where each text of a ruling stands, in the order of `_prose` and `_labels`."""
    yield from prose_slots(ruling)
    for roll in ruling["rolls"]:
        yield roll, "label"
        if roll["baseLabel"] is not None:
            yield roll, "baseLabel"
        for line in roll["modifiers"]:
            yield line, "label"
    if prompt := ruling["prompt"]:
        yield prompt, "question"
        for option in prompt["options"]:
            yield option, "label"


def involved(declaration: Declaration, transcript: Transcript, outcome: Any) -> set[str]:
    """Every combatant whom an action names, rolls for, changes or speaks of."""
    ids = {id for id, _ in references(declaration.action, "")}
    ids.update(roll.score.who or "" for roll in transcript.rolls)
    ids.update(note.who or "" for note in transcript.notes)
    ids.update(change.old.id for change in transcript.changes)
    if transcript.pause:
        ids.add(transcript.pause.key.who or "")
    blanks = [change.fact.blanks for change in transcript.changes]
    spoken = _strings([outcome, transcript.summary, blanks, [n.phrase for n in transcript.notes]])
    return ids | {c.id for c in transcript.combatants if c.id in spoken or c.name in spoken}


def _strings(values: list[Any]) -> set[str]:
    """All those among some JSON and phrases. The list grows as it is read."""
    strings = set()
    for value in values:
        kind = type(value)
        if kind is Phrase:
            values += value.blanks.values()
        elif kind is dict:
            values += value.values()
        elif kind is list or kind is tuple:
            values += value
        elif kind is not int and isinstance(value, str):
            strings.add(value)
    return strings


def _prose(transcript: Transcript) -> Iterator[Words]:
    yield transcript.summary
    for note in transcript.notes:
        yield note.phrase
    for change in transcript.changes:
        yield Phrase(change.fact.text, {"name": change.old.name, **change.fact.blanks})


def _labels(transcript: Transcript) -> Iterator[Words]:
    for roll in transcript.rolls:
        yield roll.score.kind.label
        if roll.score.label:
            yield roll.score.label
        for line in roll.score.lines:
            yield line.label or line.rule.title
    if transcript.pause:
        yield transcript.pause.question.label
        for option in transcript.pause.options:
            yield option.label


_RUSSIAN = Voice("ru")
