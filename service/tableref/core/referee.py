"""Runs a declared action: once for a ruling, or down every branch for its odds."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any

from tableref.core.action import Action, ActionKind, references
from tableref.core.branching import BranchingPlay, StandIn, Survey
from tableref.core.budget import Budget
from tableref.core.combatant import Combatant
from tableref.core.custom.effects import named_in, require_custom_effects
from tableref.core.cut_short import CutShort
from tableref.core.errors import Invalid, Unknown
from tableref.core.live import LivePlay
from tableref.core.odds import Odds, settled
from tableref.core.play import Pause, Play
from tableref.core.record import Outcome
from tableref.core.request import Declaration, Prompts, Request
from tableref.core.review import Review, ReviewedPlay
from tableref.core.rules import Rulebook
from tableref.core.script import Script
from tableref.core.text import Text, Words
from tableref.core.transcript import Transcript, rules_used


@dataclass(frozen=True, slots=True)
class Case:
    """A declaration before the referee, with every name in it checked."""

    kind: ActionKind
    declaration: Declaration
    combatants: dict[str, Combatant]
    book: Rulebook[Any]
    script: Script

    @classmethod
    def of(
        cls,
        kind: ActionKind,
        declaration: Declaration,
        combatants: Sequence[Combatant],
        book: Rulebook[Any],
    ) -> "Case":
        by_id = roster(combatants)
        for id, field in references(declaration.action, "action"):
            if id not in by_id:
                raise Unknown(_COMBATANT, id, by_id, field)
        for place, who in enumerate(combatants):
            if named := named_in(who):
                require_custom_effects(book, named, f"combatants[{place}]")
        if named := named_in(declaration.action):
            require_custom_effects(book, named, "action")
        script = Script(declaration, kind.rolls, kind.questions, by_id, book.effects)
        return cls(kind, declaration, by_id, book, script)

    @classmethod
    def from_request(cls, kind: ActionKind, request: Request) -> "Case":
        return cls.of(kind, request, request.combatants, kind.ruleset.rulebook(request.rules))

    def play(self, seed: str, asked: Container[str | None] | None = None) -> Transcript:
        """Play it out. `asked` says who is asked, in place of the declaration's `prompts`."""
        if asked is None:
            asked = self.combatants if self.declaration.prompts is Prompts.ASK else ()
        reviews = self._reviews()
        maker = ReviewedPlay if reviews else LivePlay
        play: LivePlay[Any, Any] = maker(self.combatants, self.book, self.script, seed, asked)
        ending: dict[str, Any]
        try:
            outcome, why = self._run(play)
        except Pause as pause:
            chooser = self.combatants[pause.key.who or ""]
            ending = {
                "pause": pause,
                "summary": _AWAITING(name=chooser.name, question=pause.question.label),
                "changes": [],
                "combatants": list(self.combatants.values()),
            }
        else:
            for review in reviews:
                review.run(play, self.kind.id, self.declaration.action)
            ending = {
                "outcome": outcome,
                "summary": why or self.declaration.action.summary(play, outcome),
                "changes": play.changes,
                "combatants": play.everyone,
            }
        return Transcript(
            kind=self.kind, book=self.book, seed=seed, rolls=play.rolls, notes=play.notes, **ending
        )

    def odds(self, budget: Budget, stand_in: StandIn = "lowest") -> Odds:
        shape = self.kind.odds
        start = BranchingPlay(self.combatants, self.book, self.script, Survey(budget, stand_in))
        chances = start.explore(lambda play: shape.row(self._run(play)[0]))
        return shape.odds(settled(chances, budget), rules_used(self.book))

    def _reviews(self) -> list[Review]:
        due = []
        for review in self.kind.ruleset.reviews:
            for who in self.combatants.values():
                if who.__dict__[review.field]:
                    due.append(review)
                    break
        return due

    def _run(self, play: Play[Any, Any]) -> tuple[Outcome, Words | None]:
        """The outcome and, for an action that was cut short, the reason."""
        action: Action = self.declaration.action
        if actor := vars(action).get("actor"):
            action.require(play, play[actor])
        try:
            return action.resolve(play), None
        except CutShort as cut:
            return cut.outcome(self.kind.outcome, action, play), cut.summary


def roster(combatants: Sequence[Combatant]) -> dict[str, Combatant]:
    """Combatants by id. Ids must differ, and so must the roll keys that are made from them."""
    by_id: dict[str, Combatant] = {}
    for place, combatant in enumerate(combatants):
        if combatant.id in by_id:
            raise Invalid(_SAME_ID(id=combatant.id), f"combatants[{place}].id", _OWN_ID)
        by_id[combatant.id] = combatant
    for place, id in enumerate(by_id):
        if "." in id and (other := re.sub(r"\.[0-9]+$", "", id)) != id and other in by_id:
            raise Invalid(_LIKE_A_COUNT(id=id, other=other), f"combatants[{place}].id", _OWN_ID)
    return by_id


_COMBATANT = Text("combatant", "участник")
_AWAITING = Text("Waiting for {name}: {question}", "Выбирает {name}: {question}")
_SAME_ID = Text('Two combatants have the id "{id}".', "У двух участников один id «{id}».")
_LIKE_A_COUNT = Text(
    'In a roll key, "{id}" would read as a later roll by "{other}".',
    "В ключе броска «{id}» читалось бы как очередной бросок участника «{other}».",
)
_OWN_ID = Text("an id unlike the others", "id, не похожий на остальные")
