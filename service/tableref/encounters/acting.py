"""Declaring an action in an encounter, and answering or canceling its prompt."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import blake2b
from typing import Any

from tableref.core.action import ActionKind
from tableref.core.combatant import Combatant
from tableref.core.dice import Dice
from tableref.core.errors import Code, Refusal, one_of
from tableref.core.events import Json
from tableref.core.keys import Key, KeyPattern
from tableref.core.luck import Faces, LuckyRoll
from tableref.core.reading import read
from tableref.core.referee import Case
from tableref.core.request import Prompts
from tableref.core.script import Given, Script
from tableref.core.tally import Score
from tableref.core.text import LANGS, Text
from tableref.core.transcript import Transcript
from tableref.encounters import marks, permits, rulings, turns
from tableref.encounters.access import Viewer
from tableref.encounters.limits import limit_reached
from tableref.encounters.log import Change, EntryType
from tableref.encounters.requests import AnswerPromptRequest, EncounterDeclaration, declaration_of
from tableref.encounters.state import Part, State, combatant_part
from tableref.encounters.stored import COMBATANT
from tableref.encounters.withholding import is_withheld

MOST_REPLIES = 1000


@dataclass(frozen=True, slots=True)
class ActionInPlay:
    """An action under way. Playing it again gives the same dice, so any process can resume it."""

    kind: ActionKind
    declaration: EncounterDeclaration
    seed: str
    own: Collection[str] | None
    """The combatants of the player who declared it. None if the GM did."""
    replies: Sequence[Json] = ()
    """The answers to its pauses so far."""
    without_luck: Collection[str] = ()
    """Those whose Luck keeps its first throw, which is the one that was seen."""

    def overrides(self, state: State) -> bool:
        """Whether the GM has let it go out of turn."""
        actor = vars(self.declaration.action).get("actor")
        return self.declaration.override and turns.out_of_turn(state, self.kind, actor) is not None

    def case(self, state: State, combatants: Sequence[Combatant] | None = None) -> Case:
        present = state.combatants if combatants is None else combatants
        case = Case.of(self.kind, self.declaration, present, state.book)
        if self.overrides(state):
            case = turns.without_turns(case)
        if self.own is None and not self.replies and not self.without_luck:
            return case
        return replace(case, script=_Script(self, case))

    def play(self, state: State, combatants: Sequence[Combatant] | None = None) -> Transcript:
        return self.case(state, combatants).play(self.seed, _Asked(state, self))


class _Script(Script):
    """Replies come first. A player's answers up front count only for their own combatants."""

    def __init__(self, attempt: ActionInPlay, case: Case) -> None:
        kind = attempt.kind
        super().__init__(
            attempt.declaration, kind.rolls, kind.questions, case.combatants, case.book.effects
        )
        self._own, self._without_luck = attempt.own, attempt.without_luck
        self._replies = {tuple(reply["key"]): reply["option"] for reply in attempt.replies}

    def answer(self, key: Key) -> Given[str] | None:
        if option := self._replies.get((key.name, key.who, key.count)):
            return Given(KeyPattern(key.name, key.who, key.count), option, "reply")
        return super().answer(key) if self._own is None or key.who in self._own else None

    def luck(self, key: Key, score: Score, dice: Dice) -> LuckyRoll | None:
        lucky = super().luck(key, score, dice)
        if lucky and lucky.who in self._without_luck:
            return _FirstThrow(lucky.rules, lucky.who, lucky.low, lucky.given)
        return lucky


class _FirstThrow(LuckyRoll):
    def kept(self, throws: Sequence[Faces]) -> Faces:
        return throws[0]


@dataclass(frozen=True, slots=True)
class _Asked:
    state: State
    attempt: ActionInPlay
    also: Collection[str] = ()

    def __contains__(self, who: Any) -> bool:
        wanted, own = self.attempt.declaration.prompts, self.attempt.own
        if who in self.also:
            return True
        if wanted and own and who in own:
            return wanted is Prompts.ASK
        if players := self.state.players_of(who):
            return any(player["prompts"] == Prompts.ASK for player in players)
        standing = self.state.parts["table"]["prompts"]
        # A player cannot take the GM's choices away.
        return Prompts.ASK in ((wanted or standing,) if own is None else (wanted, standing))


def attempt_by(
    viewer: Viewer, state: State, kind: ActionKind, declaration: EncounterDeclaration
) -> ActionInPlay:
    given = declaration.dice.seed
    source = f"{state.parts['secrets']['seed'] if given is None else given}\0{state.version}"
    seed = blake2b(source.encode(), digest_size=16).hexdigest()
    return ActionInPlay(kind, declaration, seed, viewer.player and viewer.player["combatants"])


def declare(
    kind: ActionKind, declaration: EncounterDeclaration, state: State, viewer: Viewer
) -> Change:
    permits.require_may_declare(state, viewer, kind, declaration)
    require_no_pause(state)
    actor = vars(declaration.action).get("actor")
    if not declaration.override and (refusal := turns.out_of_turn(state, kind, actor)):
        raise refusal
    attempt = attempt_by(viewer, state, kind, declaration)
    permits.require_no_guess(viewer, state, declaration.action, partial(attempt.play, state))
    attempt, transcript = _played(attempt, state, viewer, forgiving=not viewer.is_gm)
    if actor is None and not permits.has_the_turn(state, viewer, kind):
        for change in transcript.changes:
            viewer.require_control(change.old.id, "action")
    return _change(EntryType.ACTION, attempt, transcript, state)


def answer(request: AnswerPromptRequest, state: State, viewer: Viewer) -> Change:
    pending = _paused(state)
    prompt = pending["prompt"]["en"]
    viewer.require_control(prompt["who"], "key")
    permits.require_may_give(
        viewer, "rolls" if request.rolls else None, "modifiers" if request.modifiers else None
    )
    permits.require_own_luck(viewer, request.luck, "luck")
    if request.key not in (prompt["key"], pending["key"][0]):
        raise Refusal(Code.CONFLICT, _ANOTHER_PROMPT, field="key", accepted=prompt["key"])
    if len(pending["replies"]) >= MOST_REPLIES:
        raise limit_reached(_TOO_MANY_PAUSES(most=MOST_REPLIES))
    kind = state.ruleset.find_action(pending["kind"])
    declaration = read(declaration_of(kind), pending["declaration"])
    if request.rolls or request.modifiers or request.luck:
        # The new ones go first, so that an error gives their places in this request.
        dice = declaration.dice.but(
            rolls=(*request.rolls, *declaration.dice.rolls),
            luck=(*request.luck, *declaration.dice.luck),
        )
        modifiers = (*request.modifiers, *declaration.modifiers)
        if len(modifiers) > 100 or len(dice.rolls) > 1000 or len(dice.luck) > 20:
            raise limit_reached(_TOO_MUCH_GIVEN)
        declaration = declaration.but(dice=dice, modifiers=modifiers)
    replies = [*pending["replies"], {"key": pending["key"], "option": request.option}]
    attempt = ActionInPlay(kind, declaration, pending["seed"], pending["own"], replies)
    try:
        attempt, transcript = _played(attempt, state, viewer, forgiving=True)
        as_seen = transcript
        if request.luck:
            # Luck may change a roll that was seen and all that follows, but nothing else may.
            lucky = [use.who for use in request.luck]
            as_seen = replace(attempt, replies=pending["replies"], without_luck=lucky).play(state)
    except Refusal as refusal:
        refusal.field = refusal.field and re.sub(r"^(reply|dice)\.", "", refusal.field)
        offered = [option["id"] for option in prompt["options"]]
        if is_withheld(refusal) and refusal.field == "option" and request.option not in offered:
            # The reason may tell of a hidden attacker, but the player has the list already.
            refusal.words, refusal.accepted = _NOT_OFFERED, one_of(offered)
        raise
    if _rolled(as_seen)[: len(pending["rolled"])] != pending["rolled"]:
        field = "rolls" if request.rolls else "modifiers"
        raise Refusal(Code.CONFLICT, _ALREADY_ROLLED, field=field)
    return _change(EntryType.ANSWER, attempt, transcript, state)


def cancel(state: State, viewer: Viewer) -> Change:
    viewer.require_gm()
    return Change(EntryType.CANCELED, {"pending": None}, {"kind": _paused(state)["kind"]})


def require_no_pause(state: State) -> None:
    if refusal := permits.paused(state):
        raise refusal


def _paused(state: State) -> Part:
    if state.pending is None:
        raise Refusal(Code.CONFLICT, _NO_PROMPT)
    return state.pending


def _played(
    attempt: ActionInPlay, state: State, viewer: Viewer, *, forgiving: bool
) -> tuple[ActionInPlay, Transcript]:
    try:
        return attempt, attempt.play(state)
    except Refusal as refusal:
        if forgiving and (paused := _paused_instead(attempt, state, refusal)):
            return paused
        raise permits.fit_for(viewer, state, refusal, lambda c: attempt.play(state, c)) from None


def _paused_instead(
    attempt: ActionInPlay, state: State, refusal: Refusal
) -> tuple[ActionInPlay, Transcript] | None:
    """If an answer given up front proves not to be open once dice have fallen, ask. A refusal
    would let a player throw away any roll that leads to that question."""
    found = re.fullmatch(r"answers\[(\d+)\]\.(option|key)", refusal.field or "")
    if not found:
        return None
    try:
        attempt.case(state)
    except Refusal:
        return None
    answers = list(attempt.declaration.answers)
    del answers[int(found[1])]
    attempt = replace(attempt, declaration=attempt.declaration.but(answers=tuple(answers)))
    asked = _Asked(state, attempt, state.members if attempt.own is None else attempt.own)
    try:
        transcript = attempt.case(state).play(attempt.seed, asked)
    except Refusal as another:
        return _paused_instead(attempt, state, another)
    return (attempt, transcript) if transcript.rolls or attempt.replies else None


def _rolled(transcript: Transcript) -> list[str]:
    return [f"{roll.key.stem} {roll.faces} {roll.score.total}" for roll in transcript.rolls]


def _change(type: EntryType, attempt: ActionInPlay, transcript: Transcript, state: State) -> Change:
    details = rulings.recorded(transcript)
    involved = rulings.involved(attempt.declaration, transcript, details["ruling"]["outcome"])
    marks.add_marks(details, attempt.declaration.action, transcript, involved, state)
    if pause := transcript.pause:
        pending = {
            "kind": attempt.kind.id,
            "declaration": attempt.declaration.model_dump(
                mode="json", exclude_unset=True, exclude_defaults=True
            ),
            "seed": attempt.seed,
            "own": attempt.own,
            "replies": attempt.replies,
            "rolled": _rolled(transcript),
            "key": [pause.key.name, pause.key.who, pause.key.count],
            "prompt": {lang: rulings.worded(details, lang)["prompt"] for lang in LANGS},
            **marks.marks_of_prompt(details),
        }
        return Change(type, {"pending": Part(pending)}, details, involved=involved)
    changed = {change.new.id: change.new for change in transcript.changes}
    if attempt.overrides(state):
        changed = {id: turns.back_in_place(new, state) for id, new in changed.items()}
    parts: dict[str, Part | None] = {COMBATANT + id: _storable(new) for id, new in changed.items()}
    if state.pending:
        parts["pending"] = None
    return Change(type, parts, details, undoable=True, involved=involved)


def _storable(combatant: Combatant) -> Part:
    """Read back as another process would: one that it could not read would lock everyone out."""
    part = combatant_part(combatant)
    try:
        part.model = read(type(combatant), dict(part))
    except Refusal:
        raise limit_reached(_OUT_OF_BOUNDS(name=combatant.name), field="action") from None
    return part


_NO_PROMPT = Text("No action awaits an answer.", "Ни одно действие не ждёт ответа.")
_ANOTHER_PROMPT = Text(
    "The encounter awaits another answer.", "Сцена ждёт ответа на другой вопрос."
)
_NOT_OFFERED = Text("This is not among the options.", "Такого варианта среди предложенных нет.")
_ALREADY_ROLLED = Text(
    "This would change a roll that was made before the pause.",
    "Это изменило бы бросок, сделанный до паузы.",
)
_TOO_MANY_PAUSES = Text(
    "An action may pause at most {most} times.", "У действия может быть не более {most} пауз."
)
_TOO_MUCH_GIVEN = Text(
    "The action has as many given dice or modifiers as it can take.",
    "У действия уже задано предельное число бросков или модификаторов.",
)
_OUT_OF_BOUNDS = Text(
    "This would take {name} past the limits of a combatant's fields.",
    "{name}: после этого значения полей вышли бы за допустимые пределы.",
)
