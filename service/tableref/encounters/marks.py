"""What a log entry keeps under `marks`, so that each player can be told all that they may know.

An entry that lacks them, or a release that does not read them, withholds every number in prose.
"""

import re
from collections.abc import Collection, Iterator, Mapping

from tableref.core.action import Action
from tableref.core.events import Json
from tableref.core.model import Reference, camel
from tableref.core.telling import Telling, told_of
from tableref.core.text import LANGS, Phrase, Voice, Words, say
from tableref.core.transcript import Transcript
from tableref.encounters.state import State
from tableref.encounters.veiled import Veil, has_marks, masking

_VEILED = [Voice(lang, veiled=True) for lang in LANGS]
_DIGIT = re.compile(r"\d")
_PLAIN = [Voice(lang) for lang in LANGS]


def add_marks(
    details: Json, action: Action, transcript: Transcript, involved: set[str], state: State
) -> None:
    """Add to a recorded ruling. Numbers are marked even if nobody is hidden, as they may be yet."""
    marks: Json = {"numbers": numbers} if (numbers := dict(_marked_numbers(transcript))) else {}
    if hidden := involved.intersection(state.hidden):
        roles = {camel(name): str(id) for name, id in vars(action).items() if type(id) is Reference}
        players = [hidden.difference(player["combatants"]) for player in state.players]
        from_all = hidden.intersection(*players)
        prose = list(_prose(transcript, from_all))
        mask = masking([*involved, *(one.name for one in transcript.combatants)])

        def veil_of(ids: Collection[str]) -> Veil:
            return Veil({*ids, *(state.members[id]["name"] for id in ids)}, roles, mask)

        # A marked blank may hold a name, such as a spell's, which a veiled voice would say.
        veil = veil_of(hidden)
        nameless = [veil.over(words) if has_marks(words) else words for words in prose]
        details["wordings"] |= {
            f"{voice.lang}?": [say(words, voice) for words in nameless] for voice in _VEILED
        }
        audiences = []
        for ids in sorted({tuple(sorted(ids)) for ids in (hidden, *players) if ids}, key=len):
            veil = veil_of(ids)
            reworded = dict(_reworded(transcript, prose, details["wordings"]["en?"], ids, veil))
            audiences.append({"hidden": list(ids), "prose": reworded})
        marks |= {"roles": roles, "audiences": audiences}
    if marks:
        details["marks"] = marks


def marks_of_prompt(details: Json) -> Json:
    """What a paused action keeps beside its prompt."""
    numbers = details.get("marks", {}).get("numbers", {})
    options = {place: ids for place, ids in numbers.items() if place.startswith("option")}
    return {"marks": {"numbers": options}} if options else {}


def _marked_numbers(transcript: Transcript) -> Iterator[tuple[str, list[str]]]:
    """Whom each tells of, by its place in the ruling."""
    for place, roll in enumerate(transcript.rolls):
        if type(roll.margin) is Telling:
            yield f"margin {place}", sorted(roll.margin.of)
        if type(roll.score.total) is Telling:
            yield f"score {place}", sorted(roll.score.total.of)
            if ids := told_of(roll.score.base):
                yield f"base {place}", sorted(ids)
            for row, line in enumerate(roll.score.lines):
                if type(line.value) is Telling:
                    part = "line" if line.value.unlisted else "value"
                    yield f"{part} {place} {row}", sorted(line.value.of)
    for place, option in enumerate(transcript.pause.options if transcript.pause else ()):
        if ids := told_of(option.score):
            yield f"option {place}", sorted(ids)
        if ids := _told_in(option.label):
            yield f"option label {place}", sorted(ids)


def _told_in(value: object) -> frozenset[str]:
    if isinstance(value, Phrase):
        return _told_in(list(value.blanks.values()))
    if isinstance(value, list | tuple):
        return frozenset().union(*map(_told_in, value))
    return told_of(value)


def _prose(transcript: Transcript, from_all: Collection[str]) -> Iterator[Words]:
    """In the order of `prose_slots`. A step that no player will ever read needs no words."""
    yield transcript.summary
    for note in transcript.notes:
        yield "" if note.who in from_all else note.phrase
    for change in transcript.changes:
        yield Phrase(change.fact.text, {"name": change.old.name, **change.fact.blanks})


def _reworded(
    transcript: Transcript, prose: list[Words], veiled: list[str], ids: Collection[str], veil: Veil
) -> Iterator[tuple[str, list[str] | None]]:
    """By its place, each sentence that marks change, in each language. None if it must go."""
    places = [0]
    for place, note in enumerate(transcript.notes, 1):
        if note.who in ids:
            continue
        if veil.hides(note.phrase, note.who):
            yield str(place), None
        else:
            places.append(place)
    events = enumerate(transcript.changes, 1 + len(transcript.notes))
    places += [place for place, change in events if change.old.id in ids]
    for place in places:
        # A digit that is left is a rule's own, as in "a miss by 1", unless it is masked here too.
        if has_marks(prose[place]) or _DIGIT.search(veiled[place]):
            told = veil.over(prose[place])
            yield str(place), [say(told, voice) for voice in _PLAIN]


class Marks:
    """The marks of a log entry or a paused action, as they bear on one player."""

    def __init__(self, holder: Json, hidden: Collection[str]) -> None:
        marks = holder.get("marks", {})
        self.hidden = frozenset(hidden)
        self.roles: Mapping[str, str] = marks.get("roles", {})
        self._numbers: Mapping[str, list[str]] = marks.get("numbers", {})
        fitting = (one for one in marks.get("audiences", ()) if self.hidden <= set(one["hidden"]))
        self.prose: Mapping[str, list[str] | None] = next(fitting, {"prose": {}})["prose"]

    def tells(self, place: str) -> bool:
        return not self.hidden.isdisjoint(self._numbers.get(place, ()))

    def is_plain(self, place: str) -> bool:
        return place in self._numbers and not self.tells(place)


def has_sound_marks(holder: Json) -> bool:
    """For an imported file. What is of another shape altogether raises."""
    marks = holder.get("marks", {})
    audiences = marks.get("audiences", [])
    wordings = [texts for one in audiences for texts in one["prose"].values() if texts is not None]
    lists = [
        list(marks.get("roles", {}).values()),
        *marks.get("numbers", {}).values(),
        *(one["hidden"] for one in audiences),
        *wordings,
    ]
    return all(len(texts) == len(LANGS) for texts in wordings) and all(
        type(texts) is list and all(type(text) is str for text in texts) for texts in lists
    )
