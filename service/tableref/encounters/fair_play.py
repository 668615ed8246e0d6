"""Holding what a player states to what the encounter tracks."""

from collections.abc import Iterable

from tableref.core.action import Action, references
from tableref.core.claims import Claim
from tableref.core.errors import Code, Refusal
from tableref.core.text import Text
from tableref.encounters.access import Viewer
from tableref.encounters.state import State
from tableref.encounters.stated import Stated


def require_within_limits(
    state: State, viewer: Viewer, action: Action, fields: Iterable[Stated], *, planning: bool
) -> None:
    if viewer.player is None:
        return
    lifted = planning or viewer.player["mayGiveModifiers"]
    limited = [
        (stated, limit)
        for stated in fields
        if (limit := stated.limit) and (limit.keeps_a_secret or not lifted)
    ]
    if not limited:
        return
    if any(id not in state.members for id, _ in references(action, "")):
        return  # The referee refuses an unknown id, and suggests the right one.
    combatants = {who.id: who for who in state.combatants}
    table = (combatants, state.book.settings, viewer.player["combatants"], viewer.hidden_in(state))
    for stated, limit in limited:
        if why := limit.objection(Claim(stated.value, stated.part, action, *table)):
            raise Refusal(Code.FORBIDDEN, _OR_THE_GM(why=why), field=stated.path)


_OR_THE_GM = Text(
    "{why} Or ask the GM, who may declare it as it is.",
    "{why} Либо обратитесь к ведущему: он может заявить это как есть.",
)
