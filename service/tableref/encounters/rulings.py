"""A ruling as the log keeps it: English JSON, and its wording in every other voice."""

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
    prose, labels = list(_prose(transcript)), list(_labels(transcript))
    russian = Voice("ru")
    wordings = {
        "ru": [say(words, russian) for words in (*prose, *labels)],
        "en?": [say(words, _VEILED_EN) for words in prose],
        "ru?": [say(words, _VEILED_RU) for words in prose],
    }
    return {"kind": transcript.kind.id, "ruling": ruling, "wordings": wordings}


def worded(entry: Json, lang: Lang) -> Json:
    """A copy of an entry's ruling, in a language."""
    ruling: Json = orjson.loads(orjson.dumps(entry["ruling"]))
    if lang != "en":
        for (holder, name), text in zip(slots(ruling), entry["wordings"][lang], strict=True):
            holder[name] = text
    return ruling


def veiled_prose(entry: Json, lang: Lang) -> list[str]:
    """The texts of `prose_slots`, with "?" for each number."""
    return list(entry["wordings"][f"{lang}?"])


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
    spoken: set[str] = set()
    _gather([outcome, *_prose(transcript)], spoken)
    return ids | {c.id for c in transcript.combatants if c.id in spoken or c.name in spoken}


def _gather(value: object, strings: set[str]) -> None:
    if isinstance(value, str):
        strings.add(value)
    elif isinstance(value, Phrase):
        _gather(list(value.blanks.values()), strings)
    elif isinstance(value, dict):
        _gather(list(value.values()), strings)
    elif isinstance(value, _LISTS):
        for item in value:
            if type(item) is not int:
                _gather(item, strings)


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


_LISTS = (list, tuple)
_VEILED_EN, _VEILED_RU = Voice("en", veiled=True), Voice("ru", veiled=True)
