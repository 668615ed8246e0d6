"""A look back over a finished ruling, which may add steps to it. Odds have none."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from tableref.core.action import Action
from tableref.core.keys import RollKind
from tableref.core.live import LivePlay
from tableref.core.play import C, S
from tableref.core.tags import skill_tags
from tableref.core.tally import Line, Score
from tableref.core.text import Words


class ReviewedPlay(LivePlay[C, S]):
    """Also keeps what each roll answered to, which other rulings are spared the cost of."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._tallied: dict[tuple[str, str | None, str], tuple[str | None, set[str]]] = {}

    def tally(
        self,
        kind: RollKind,
        who: str | None = None,
        base: int = 0,
        label: Words | None = None,
        lines: Iterable[Line] = (),
        *,
        tags: tuple[str, ...] = (),
        skill: str | None = None,
        bearer: str | None = None,
        about: object = None,
    ) -> Score:
        score = super().tally(
            kind, who, base, label, lines, tags=tags, skill=skill, bearer=bearer, about=about
        )
        # A score is copied as lines are added, and some are offered but never rolled.
        _, names = self._tallied.setdefault(_identity(score), (bearer or who, set()))
        names.update(tags, skill_tags(skill) if skill else ())
        return score

    def names_of_rolls(self) -> Iterator[tuple[str | None, set[str]]]:
        """For each roll, whom it was about, and its name, tags, skill and modifiers' rules."""
        for roll in self.rolls:
            score = roll.score
            bearer, names = self._tallied.get(_identity(score), (score.who, set()))
            rules = ((line.rule.replaces or line.rule).id for line in score.lines if line.value)
            yield bearer, {score.kind.name, *score.kind.tags, *names, *rules}


def _identity(score: Score) -> tuple[str, str | None, str]:
    return score.kind.name, score.who, f"{score.base} {score.label!r}"


@dataclass(frozen=True, slots=True)
class Review:
    field: str
    """It runs only if some combatant has something in this field."""
    run: Callable[[Any, str, Action], None]
    """Given the `ReviewedPlay`, the action's id and the action."""
