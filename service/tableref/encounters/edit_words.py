"""What the log says of the GM's change to a combatant, worked out from the entry's parts."""

from collections.abc import Collection

from tableref.core.changes import changes_in_words
from tableref.core.custom.effects import titled
from tableref.core.errors import Refusal
from tableref.core.events import Json
from tableref.core.reading import read
from tableref.core.text import Words
from tableref.encounters import log
from tableref.encounters.state import State
from tableref.encounters.stored import COMBATANT


def edits_in(state: State, entry: Json, hidden: Collection[str]) -> Words:
    ids = [id for id in log.changed_combatants(entry["changes"]) if id not in hidden]
    if entry["type"] != log.EntryType.COMBATANT_EDITED or not ids:
        return ""
    part = COMBATANT + ids[0]
    try:
        old = read(state.ruleset.combatant, log.before(entry)[part])
        new = read(state.ruleset.combatant, entry["changes"][part]["after"])
    except Refusal:  # An imported log is not checked as closely as the combatants themselves.
        return ""
    return changes_in_words(titled(state.book, old), titled(state.book, new))
