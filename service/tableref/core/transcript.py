"""What happened in one action, in no language yet, and how that becomes a resolution."""

from dataclasses import dataclass
from typing import Any

from tableref.core.action import ActionKind
from tableref.core.combatant import Combatant
from tableref.core.events import difference
from tableref.core.live import Changed, Noted, Rolled
from tableref.core.play import Pause
from tableref.core.record import Outcome
from tableref.core.resolution import (
    Event,
    Modifier,
    Prompt,
    PromptOption,
    Resolution,
    Roll,
    RulesUsed,
    Status,
    Step,
)
from tableref.core.rules import Rulebook
from tableref.core.tally import Line
from tableref.core.text import Voice, Words, say


@dataclass(slots=True, kw_only=True)
class Transcript:
    kind: ActionKind
    book: Rulebook[Any]
    seed: str
    rolls: list[Rolled]
    notes: list[Noted]
    changes: list[Changed]
    combatants: list[Combatant]
    summary: Words
    outcome: Outcome | None = None
    pause: Pause | None = None

    def resolution(self, voice: Voice) -> Resolution:
        keys = self._roll_keys()
        return self.kind.resolution(
            status=Status.AWAITING if self.pause else Status.RESOLVED,
            summary=say(self.summary, voice),
            outcome=self.outcome,
            rolls=[self._roll(*pair, voice) for pair in zip(self.rolls, keys, strict=True)],
            steps=[self._step(note, keys, voice) for note in self.notes],
            events=[self._event(change, voice) for change in self.changes],
            combatants=self.combatants,
            prompt=_prompt(self.pause, voice) if self.pause else None,
            seed=self.seed,
            rules=rules_used(self.book),
        )

    def _roll_keys(self) -> list[str]:
        keys = [(roll.key.stem, roll.key.count) for roll in self.rolls]
        repeated = {stem for stem, count in keys if count > 1}
        return [f"{stem}.{count}" if stem in repeated else stem for stem, count in keys]

    def _roll(self, roll: Rolled, key: str, voice: Voice) -> Roll:
        score, kind = roll.score, roll.score.kind
        return Roll(
            key,
            kind.label.say(voice),
            score.who,
            kind.rule.id,
            self.book.origin(kind.rule),
            kind.rule.page,
            str(roll.dice),
            roll.faces,
            roll.given,
            score.base,
            say(score.label, voice) if score.label else None,
            [self._modifier(line, voice) for line in score.lines],
            score.total,
            kind.under,
            roll.total,
            roll.result,
            roll.margin,
        )

    def _modifier(self, line: Line, voice: Voice) -> Modifier:
        return Modifier(
            line.rule.id,
            line.counted,
            say(line.label or line.rule.title, voice),
            self.book.origin(line.rule),
            line.rule.page,
            line.cap,
            line.overridden_by.id if line.overridden_by else None,
            line.value if line.overridden_by else None,
        )

    def _step(self, note: Noted, keys: list[str], voice: Voice) -> Step:
        return Step(
            note.rule.id,
            note.phrase.say(voice),
            self.book.origin(note.rule),
            note.rule.page,
            note.who,
            keys[note.rolls_before - 1] if note.rolls_before else None,
        )

    def _event(self, change: Changed, voice: Voice) -> Event:
        who, fact = change.old.id, change.fact
        before, after = difference(change.old, change.new, change.fields)
        return self.kind.event(
            fact.kind,
            who,
            fact.text.filled({"name": change.old.name, **fact.blanks}, voice),
            list(after),
            {"id": who, **before},
            {"id": who, **after},
        )


def rules_used(book: Rulebook[Any]) -> RulesUsed:
    return RulesUsed(preset=book.preset, fingerprint=book.fingerprint, custom=book.custom_ids)


def _prompt(pause: Pause, voice: Voice) -> Prompt:
    key = pause.key
    return Prompt(
        key=key.stem if key.count == 1 else f"{key.stem}.{key.count}",
        who=key.who or "",
        question=pause.question.label.say(voice),
        options=[
            PromptOption(id=o.id, label=say(o.label, voice), score=o.score, lasting=o.lasting)
            for o in pause.options
        ],
    )
