"""Questions that change nothing: an action's odds, and what a combatant may do."""

from functools import partial
from typing import Any

from tableref.core.action import ActionKind, Timing, references
from tableref.core.budget import Budget
from tableref.core.combatant import Combatant
from tableref.core.errors import Code, Refusal
from tableref.core.events import Json
from tableref.core.live import LivePlay
from tableref.core.request import Declaration
from tableref.core.script import Script
from tableref.core.text import Lang, Voice, say
from tableref.encounters import permits, turns
from tableref.encounters.access import GM_ONLY
from tableref.encounters.acting import attempt_by
from tableref.encounters.repository import Seen, require_version
from tableref.encounters.requests import EncounterDeclaration
from tableref.encounters.views import versioned
from tableref.encounters.withholding import withheld_odds
from tableref.library import to_json


def odds(seen: Seen, kind: ActionKind, declaration: EncounterDeclaration, budget: Budget) -> Json:
    """Whose turn it is does not matter, so that a player can plan."""
    state, viewer = seen.state, seen.viewer
    require_version(state, declaration.expected_version)
    permits.require_may_declare(state, viewer, kind, declaration, planning=True)
    attempt = attempt_by(viewer, state, kind, declaration.but(override=True))
    permits.require_no_guess(viewer, state, declaration.action, partial(attempt.play, state))

    def among(combatants: list[Combatant]) -> Json:
        return to_json(attempt.case(state, combatants).odds(Budget(budget.limit)))

    try:
        found = to_json(attempt.case(state).odds(budget))
    except Refusal as refusal:
        if refusal.code is Code.ODDS_OVER_BUDGET:
            raise
        raise permits.fit_for(viewer, state, refusal, among) from None
    if hidden := viewer.hidden_in(state):
        # An action may draw on someone whom it does not name, such as the other side of a haggle.
        try:
            named = any(id in hidden for id, _ in references(declaration.action, ""))
            telling = named or among([c for c in state.combatants if c.id not in hidden]) != found
        except (Refusal, LookupError):
            telling = True
        if telling:
            found = withheld_odds(found, kind)
    return found | versioned(state)


def legal_actions(seen: Seen, id: str, lang: Lang) -> Json:
    state, voice = seen.state, Voice(lang)
    state.member(id, "combatantId", Code.NOT_FOUND)
    seen.viewer.require_control(id, "combatantId")
    legal, barred = [], []
    for _, kind in sorted(state.ruleset.actions.items()):
        if "actor" in kind.action.model_fields:
            listed = {"kind": kind.id, "title": kind.title.say(voice)}
            if refusal := _bar(seen, kind, id):
                barred.append(listed | {"rule": refusal.rule, "reason": say(refusal.words, voice)})
            else:
                legal.append(listed)
    found = {"combatant": id, "turn": state.turn, "actions": legal, "barred": barred}
    return found | versioned(state)


def _bar(seen: Seen, kind: ActionKind, id: str) -> Refusal | None:
    state, viewer = seen.state, seen.viewer
    if kind.timing is Timing.GM_ONLY and not viewer.is_gm:
        return Refusal(Code.FORBIDDEN, GM_ONLY)
    if refusal := permits.paused(state) or turns.out_of_turn(state, kind, id):
        return refusal

    def require(combatants: list[Combatant]) -> None:
        by_id = {combatant.id: combatant for combatant in combatants}
        script = Script(_NOTHING_GIVEN, kind.rolls, kind.questions, by_id, state.book.effects)
        play: LivePlay[Any, Any] = LivePlay(by_id, state.book, script, "", ())
        kind.action.require(play, by_id[id])

    try:
        require(state.combatants)
    except Refusal as refusal:
        return permits.fit_for(viewer, state, refusal, require)
    return None


_NOTHING_GIVEN = Declaration(action=None)
