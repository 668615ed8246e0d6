"""Weakness: injury from mere exposure to something."""

from dataclasses import replace

from tableref.core.dice import ONE_DIE
from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import EffectKind
from tableref.core.keys import RollKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import (
    HALF_AN_HOUR,
    MINUTE,
    STEP_ENDS,
    Spent,
    Step,
    comes_due_as_spent,
    count,
)
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS, suffer
from tableref.rulesets.gurps.harm.wound import direct_harm
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.ruleset import GURPS, Play, entries
from tableref.rulesets.gurps.state.combatant import Combatant

EXPOSURE = GURPS.rule(
    "gurps.exposed", Text("Exposed to a Weakness", "Под действием Слабости"), "B161", verified=False
)

WEAKNESS_INJURY = RollKind("weakness", Text("Weakness", "Слабость"), EXPOSURE, shared=True)

EXPOSED = GURPS.effect(
    "exposed",
    EXPOSURE,
    does=Text(
        "Every Weakness of the bearer does its injury as time passes.",
        "Каждая Слабость носителя со временем наносит ему ранения.",
    ),
    levels=NO_LEVELS,
)


def _weakness(id: str, minutes: int, every: Text, *also_called: str) -> tuple[EffectKind, int]:
    kind = GURPS.trait(
        f"weakness-{id}",
        Text(f"Weakness (1d {every.en})", f"Слабость (1d {every.ru})"),
        "B161",
        verified=False,
        does=Text(
            f"Loses 1d HP {every.en}, whatever the DR, under the effect `exposed`, or while"
            " `pass-time` names one of its `sources` in `exposedTo`.",
            f"Теряет 1d HP {every.ru} без учёта DR под эффектом `exposed` или пока `exposedTo` в"
            " `pass-time` называет что-то из `sources`.",
        ),
        levels=NO_LEVELS,
        sources=tuple(HarmSource),
        also_called=also_called,
    )
    return kind, minutes * MINUTE


_PERIODS = dict(
    [
        _weakness("per-minute", 1, Text("per minute", "в минуту")),
        _weakness("per-5-minutes", 5, Text("per 5 minutes", "за 5 минут")),
        _weakness("per-30-minutes", 30, Text("per 30 minutes", "за 30 минут")),
    ]
)


def _at_work(who: Combatant, spent: Spent) -> list[tuple[int, tuple[HarmSource, ...]]]:
    """The period and the sources of each Weakness that they are exposed to."""
    to_all = bool(who.effects and EXPOSED.level(who))
    if not (to_all or spent.exposed_to) or who.dead:
        return []
    return [
        (period, sources)
        for kind, period in _PERIODS.items()
        if kind.level(who)
        for sources in [entry.sources for entry in entries(who, kind)] or [()]
        if to_all or not spent.exposed_to.isdisjoint(sources)
    ]


@comes_due_as_spent
def the_next_die(play: Play, who: Combatant, spent: Spent) -> int | None:
    periods = [period for period, _ in _at_work(who, spent)]
    return min((period - who.counted.exposure % period for period in periods), default=None)


@STEP_ENDS.then(priority=26, rolls=[WEAKNESS_INJURY, AFTERMATH_ROLLS])
def takes_its_toll(play: Play, step: Step) -> None:
    id, at_work = step.who.id, _at_work(step.who, step.spent)
    seconds = step.who.counted.exposure + step.seconds if at_work else 0
    count(play, id, exposure=seconds % HALF_AN_HOUR)
    for period, sources in at_work:
        if seconds % period == 0 and not play[id].dead:
            points = play.roll(play.tally(WEAKNESS_INJURY, id), ONE_DIE)
            harm = direct_harm(play, play[id], max(0, points))
            # A bane or an Achilles' Heel may be the same thing.
            harm.blow.hit.damage = replace(harm.blow.hit.damage, sources=frozenset(sources))
            suffer(play, harm)
