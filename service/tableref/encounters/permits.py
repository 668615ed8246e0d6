"""Who may declare what, and when."""

from collections.abc import Callable, Iterable

from tableref.core.action import Action, ActionKind, Timing, references
from tableref.core.combatant import Combatant
from tableref.core.errors import Code, Refusal
from tableref.core.given_by import GivenBy
from tableref.core.keys import KeyPattern
from tableref.core.request import LuckUse
from tableref.core.text import Text
from tableref.encounters.access import Viewer
from tableref.encounters.fair_play import require_within_limits
from tableref.encounters.requests import EncounterDeclaration
from tableref.encounters.state import State
from tableref.encounters.stated import Stated, stated_in
from tableref.encounters.withholding import stand_in, withheld_refusal


def require_may_declare(
    state: State,
    viewer: Viewer,
    kind: ActionKind,
    declaration: EncounterDeclaration,
    *,
    planning: bool = False,
) -> None:
    """All that is asked of a player, apart from its being their turn. One who is only `planning`
    may suppose what has not happened yet, such as three seconds of aim."""
    if viewer.is_gm:
        return
    if kind.timing is Timing.GM_ONLY:
        viewer.require_gm("kind")
    if declaration.override:
        viewer.require_gm("override")
    named = list(references(declaration.action, "action"))
    if actor := vars(declaration.action).get("actor"):
        viewer.require_control(actor, "action.actor")
    elif kind.timing is Timing.OWN_TURN and state.turn:
        viewer.require_control(state.turn, "action")
    elif not any(map(viewer.controls, state.members)):
        viewer.require_control(None, "action")
    else:
        for id, field in named:
            viewer.require_control(id, field)
    dice = declaration.dice
    given = "dice.rolls" if dice.rolls else None if dice.seed is None else "dice.seed"
    require_may_give(viewer, given, "modifiers" if declaration.modifiers else None)
    require_own_luck(viewer, dice.luck, "dice.luck")
    fields = list(stated_in(declaration.action))
    for stated in fields:
        _require_may_state(viewer, kind, stated)
    require_within_limits(state, viewer, declaration.action, fields, planning=planning)
    others = not all(viewer.controls(id) for id, _ in named)
    for place, answer in enumerate(declaration.answers):
        field = f"answers[{place}].key"
        pattern = KeyPattern.parse(answer.key, kind.questions, state.members, field)
        if pattern.who:
            viewer.require_control(pattern.who, field)
        elif others and kind.questions[pattern.name].shared:
            example = f"{pattern.name}.{actor}" if actor else None
            raise Refusal(Code.FORBIDDEN, _WHOSE_ANSWER, field=field, accepted=example)


def require_own_luck(viewer: Viewer, luck: Iterable[LuckUse], field: str) -> None:
    for place, use in enumerate(luck):
        viewer.require_control(use.who, f"{field}[{place}].who")


def _require_may_state(viewer: Viewer, kind: ActionKind, stated: Stated) -> None:
    if stated.given_by is GivenBy.GM:
        viewer.require_gm(stated.path)
    elif stated.given_by is GivenBy.ITS_PLAYER:
        viewer.require_control(str(stated.value), stated.path)
    elif stated.given_by is GivenBy.DICE:
        require_may_give(viewer, stated.path, None)
    elif stated.is_modifier(any_own_level=kind.action.any_own_level):
        require_may_give(viewer, None, stated.path)


def require_no_guess(
    viewer: Viewer, state: State, action: Action, play: Callable[[list[Combatant]], object]
) -> None:
    """Of a hidden combatant's skills a player may name only what anyone has. Otherwise, being
    refused or not would tell them what is on the sheet."""
    hidden = viewer.hidden_in(state)
    if not hidden:
        return
    named = [stated.path for stated in stated_in(action) if stated.whose in hidden]
    try:
        if named:
            play(_with_stand_ins(state, viewer))
    except Refusal as refusal:
        if refusal.field in named:
            raise Refusal(
                Code.FORBIDDEN, _NO_GUESS, field=refusal.field, accepted=_ANYONES
            ) from None


def require_may_give(viewer: Viewer, dice_field: str | None, modifier_field: str | None) -> None:
    if viewer.player and dice_field and not viewer.player["mayGiveDice"]:
        raise Refusal(Code.FORBIDDEN, _NO_DICE, field=dice_field)
    if viewer.player and modifier_field and not viewer.player["mayGiveModifiers"]:
        raise Refusal(Code.FORBIDDEN, _NO_MODIFIERS, field=modifier_field)


def has_the_turn(state: State, viewer: Viewer, kind: ActionKind) -> bool:
    """Whether an action that names no actor is that of the viewer's combatant all the same."""
    return kind.timing is Timing.OWN_TURN and bool(state.turn) and viewer.controls(state.turn)


def paused(state: State) -> Refusal | None:
    """A paused action is played again from its start, so nothing that it reads may change."""
    if state.pending is None:
        return None
    name = state.members[state.pending["key"][1]]["name"]
    return Refusal(Code.CONFLICT, _PAUSED(name=name), accepted=_ANSWER_OR_CANCEL)


def _with_stand_ins(state: State, viewer: Viewer) -> list[Combatant]:
    hidden = viewer.hidden_in(state)
    return [stand_in(who) if who.id in hidden else who for who in state.combatants]


def fit_for(
    viewer: Viewer, state: State, refusal: Refusal, again: Callable[[list[Combatant]], object]
) -> Refusal:
    """A player reads a refusal only if it is the same with ordinary people for the hidden."""
    if not viewer.hidden_in(state):
        return refusal
    try:
        again(_with_stand_ins(state, viewer))
    except Refusal as plain:
        if (str(plain), plain.rule) == (str(refusal), refusal.rule):
            return plain
        if plain.field == refusal.field:  # Even the code could tell a right guess from a wrong one.
            return withheld_refusal(plain)
    return withheld_refusal(refusal)


_PAUSED = Text("An action is waiting for {name} to choose.", "Действие прервано: выбирает {name}.")
_ANSWER_OR_CANCEL = Text(
    "an answer to the prompt, or its cancellation by the GM",
    "ответ на вопрос либо отмена действия ведущим",
)
_WHOSE_ANSWER = Text(
    "A player answers only for their own combatants, and the key must name one.",
    "Игрок отвечает только за своих участников, и в ключе должен быть указан один из них.",
)
_NO_DICE = Text(
    "The GM has not let this player give dice.", "Ведущий не разрешил этому игроку задавать броски."
)
_NO_MODIFIERS = Text(
    "The GM has not let this player give modifiers, or levels in place of a sheet's.",
    "Ведущий не разрешил этому игроку задавать модификаторы и уровни вместо указанных в листе.",
)
_NO_GUESS = Text(
    "Only the GM may name a hidden combatant's skill.",
    "Навык скрытого участника может указать только ведущий.",
)
_ANYONES = Text("an attribute that everyone has", "характеристика, которая есть у всех")
