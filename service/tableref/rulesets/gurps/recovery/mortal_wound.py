"""Living with a mortal wound, half an hour at a time."""

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.model import CombatantId
from tableref.core.record import Outcome, record
from tableref.core.tally import Score
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.clock import (
    HALF_AN_HOUR,
    STEP_ENDS,
    Spent,
    Step,
    comes_due_as_spent,
    count,
    left_of,
    pass_time,
)
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import Result, success_roll
from tableref.rulesets.gurps.harm.death import DEATH, DEATH_MODIFIERS, DIED, collapse
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.traits import Attribute

MORTAL_WOUND = GURPS.rule(
    "gurps.mortal-wound", Text("Mortal wound", "Смертельная рана"), "B423", verified=False
)

STABILIZED = Fact(
    "stabilized",
    Text(
        "{name} is no longer dying, but is still unconscious.",
        "{name} больше не при смерти, но остаётся без сознания.",
    ),
)


def is_dying(who: Combatant) -> bool:
    return Condition.MORTALLY_WOUNDED in who.conditions and not who.dead


def stabilize(play: Play, id: str) -> None:
    who = play[id]
    states = who.and_also(Condition.UNCONSCIOUS)
    play.emit(
        STABILIZED,
        id,
        conditions=tuple(state for state in states if state is not Condition.MORTALLY_WOUNDED),
        recuperation=who.counting(dying=0, failed_surgeries=0),
    )


@comes_due_as_spent
def the_next_roll(play: Play, who: Combatant, spent: Spent) -> int | None:
    return left_of(HALF_AN_HOUR, who.counted.dying) if spent.at_leisure and is_dying(who) else None


@STEP_ENDS.then(priority=56, rolls=[DEATH])
def each_half_hour(play: Play, step: Step) -> None:
    who = play[step.who.id]
    if not (is_dying(step.who) and is_dying(who)):
        count(play, who.id, dying=0, failed_surgeries=0)
    elif (seconds := who.counted.dying + step.slow_seconds) < HALF_AN_HOUR:
        count(play, who.id, dying=seconds)
    else:
        _roll_to_live(play, who.id)


def score_to_live(play: Play, who: Combatant) -> Score:
    lines = DEATH_MODIFIERS.lines(play.book, who)
    return score_for(play, DEATH, who, attribute(who, Attribute.HT), lines, deliberate=False)


def _roll_to_live(play: Play, id: str) -> None:
    count(play, id, dying=0)
    score = score_to_live(play, play[id])
    verdict = success_roll(
        play, score, lambda v: (v.succeeded, v.result is Result.CRITICAL_SUCCESS)
    )
    if verdict.result is Result.CRITICAL_SUCCESS:
        stabilize(play, id)
    elif not verdict.succeeded:
        collapse(play, id, DIED, Condition.DEAD)


@record
class MortalWoundOutcome(Outcome):
    """How half an hour with a mortal wound ended."""

    survived: bool
    """Whether they are still alive.
    ru: Жизнь сохранена | Жив ли он ещё."""

    odds_over = ("survived",)


@GURPS.action(
    "mortal-wound",
    MORTAL_WOUND.title,
    timing=Timing.GM_ONLY,
    rolls=[DEATH],
    example={
        "combatants": [{"id": "bob", "currentHp": -10, "conditions": ["MORTALLY_WOUNDED"]}],
        "action": {"target": "bob"},
    },
)
class MortalWound(Action):
    """Roll HT for someone mortally wounded to live through another half hour. A critical success
    ends the danger.
    ru: Бросок HT, чтобы при смертельной ране прожить ещё полчаса. Критический успех снимает
    угрозу жизни."""

    target: CombatantId
    """Who is dying.
    ru: Цель | Кто при смерти."""

    def resolve(self, play: Play) -> MortalWoundOutcome:
        who = play[self.target]
        if not is_dying(who):
            raise Illegal(MORTAL_WOUND, _NOT_DYING(name=who.name), "action.target")
        seconds = left_of(HALF_AN_HOUR, who.counted.dying)
        play.note(MORTAL_WOUND, _HALF_AN_HOUR if seconds == HALF_AN_HOUR else _THE_REST_OF_IT)
        pass_time(play, who.id, seconds)
        if is_dying(play[who.id]):
            _roll_to_live(play, who.id)
        return MortalWoundOutcome(survived=not play[who.id].dead)

    def summary(self, play: Play, outcome: MortalWoundOutcome) -> Words:
        who = play[self.target]
        lives = _HOLDS_ON if is_dying(who) else STABILIZED.text
        return (lives if outcome.survived else DIED.text)(name=who.name)


_NOT_DYING = Text(
    "{name} is not dying of a mortal wound. For someone unconscious, use wake-up.",
    "{name} не при смерти. Для тех, кто без сознания, есть действие «Пробуждение».",
)
_HALF_AN_HOUR = Text("Half an hour passes.", "Проходит полчаса.").in_plain_sight()
_HOLDS_ON = Text("{name} holds on for another half hour.", "{name} держится ещё полчаса.")
_THE_REST_OF_IT = Text(
    "The rest of the half hour passes.", "Проходит остаток получаса."
).in_plain_sight()
