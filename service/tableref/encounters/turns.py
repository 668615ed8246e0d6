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


def turn_rule(ruleset: Ruleset[Any, Any]) -> str:
    return f"{ruleset.id}.turn-order"


def out_of_turn(state: State, kind: ActionKind, actor: str | None) -> Refusal | None:
    if kind.timing is not Timing.OWN_TURN or actor is None or state.turn in (None, actor):
        return None
    if actor not in state.members or state.ruleset.turn_order.may_interrupt(
        state.members[actor].model
    ):
        return None
    words = _NOT_THEIR_TURN(name=state.members[state.turn or ""]["name"])
    rule = turn_rule(state.ruleset)
    return Refusal(Code.ILLEGAL_ACTION, words, field="action.actor", rule=rule, accepted=_OVERRIDE)


def without_turns(case: Case) -> Case:
    """The same case as if no order were kept, for rules that check it themselves."""
    order, book = case.kind.ruleset.turn_order, case.book
    combatants = {id: order.out_of_order(who) for id, who in case.combatants.items()}
    book = replace(book, settings=order.without_order(book.settings))
    return replace(case, combatants=combatants, book=book)


def back_in_place(combatant: Combatant, state: State) -> Combatant:
    placed: Combatant = state.ruleset.turn_order.back_in_order(
        combatant, state.members[combatant.id].model
    )
    return placed


_NOT_THEIR_TURN = Text("It is the turn of {name}.", "Сейчас ходит {name}.")
_OVERRIDE = Text(
    "that combatant as the actor, or `override` from the GM",
    "действие этого участника либо `override` от ведущего",
)
