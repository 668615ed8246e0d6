"""Turn order, which each ruleset keeps on its combatants and an encounter enforces."""

from dataclasses import replace
from typing import Any

from tableref.core.action import ActionKind, Timing
from tableref.core.combatant import Combatant
from tableref.core.errors import Code, Refusal
from tableref.core.referee import Case
from tableref.core.ruleset import Ruleset
from tableref.core.text import Text
from tableref.encounters.state import State

# A combatant's place in the order, and what lets one act outside it, where a ruleset has them.
PLACE, WAIT = "place", "wait"
STRICT = "strict_turns"


def turn_rule(ruleset: Ruleset[Any, Any]) -> str:
    return f"{ruleset.id}.turn-order"


def out_of_turn(state: State, kind: ActionKind, actor: str | None) -> Refusal | None:
    if kind.timing is not Timing.OWN_TURN or actor is None or state.turn in (None, actor):
        return None
    if actor not in state.members or state.members[actor].get(WAIT):
        return None
    words = _NOT_THEIR_TURN(name=state.members[state.turn or ""]["name"])
    rule = turn_rule(state.ruleset)
    return Refusal(Code.ILLEGAL_ACTION, words, field="action.actor", rule=rule, accepted=_OVERRIDE)


def without_turns(case: Case) -> Case:
    """The same case as if no order were kept, for rules that check it themselves."""
    combatants = {
        id: who.but(**{PLACE: None}) if vars(who).get(PLACE) else who
        for id, who in case.combatants.items()
    }
    book = case.book
    if vars(book.settings).get(STRICT):
        book = replace(book, settings=book.settings.but(**{STRICT: False}))
    return replace(case, combatants=combatants, book=book)


def back_in_place(combatant: Combatant, state: State) -> Combatant:
    place = vars(state.members[combatant.id].model).get(PLACE)
    return combatant.but(**{PLACE: place}) if place else combatant


_NOT_THEIR_TURN = Text("It is the turn of {name}.", "Сейчас ходит {name}.")
_OVERRIDE = Text(
    "that combatant as the actor, or `override` from the GM",
    "действие этого участника либо `override` от ведущего",
)
