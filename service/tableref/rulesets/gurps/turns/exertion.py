"""The Will roll before each maneuver, for whoever has no FP left."""

from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import wraps
from typing import Any, get_args, get_origin, get_type_hints

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.model import Model
from tableref.core.record import Outcome
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.contests import Winner
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import Result, success_alone, success_roll
from tableref.rulesets.gurps.harm.aftermath import PASSED_OUT
from tableref.rulesets.gurps.harm.death import collapse
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Maneuver

NO_FP_LEFT = GURPS.rule(
    "gurps.exertion", Text("Acting with no FP left", "Действия без запаса FP"), "B426"
)
EXERTION = RollKind(
    "exertion", Text("Will to go on", "Воля, чтобы продолжать"), NO_FP_LEFT, under=True, shared=True
)
# Any action may begin a maneuver, just as any may bring a moment.
GURPS.effects.rolls.append(EXERTION)

GAVE_OUT = Fact("gave-out", Text("{name}'s strength gives out.", "{name} выбивается из сил."))

_NOTHING: dict[object, object] = {
    Result: Result.FAILURE,
    Winner: Winner.OPPONENT,
    Maneuver: Maneuver.DO_NOTHING,
    Posture: Posture.LYING,
}


class Collapsed(Illegal):
    """Unwinds the action of someone who failed the roll. `Exerting` makes a ruling of it."""


def exert(play: Play, id: str, maneuver: Maneuver) -> None:
    """Roll for a maneuver that is about to begin, if the rules call for it."""
    who = play[id]
    if who.current_fp > 0 or not who.fp or maneuver is Maneuver.DO_NOTHING:
        return
    score = score_for(play, EXERTION, who, attribute(who, Attribute.WILL), deliberate=False)
    if not success_roll(play, score, success_alone).succeeded:
        play.emit(GAVE_OUT, id, maneuver=Maneuver.DO_NOTHING, concentration=0)
        collapse(play, id, PASSED_OUT, Condition.UNCONSCIOUS)
        raise Collapsed(NO_FP_LEFT, _COLLAPSES(name=who.name), "action.actor")


class Exerting(Model):
    """Mixed into each action that can begin a maneuver. If its actor collapses instead, its
    outcome says that nothing was done, and its summary says why."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        super().__pydantic_init_subclass__(**kwargs)
        for name, wrap in (("resolve", _or_nothing), ("summary", _or_collapse)):
            if name in vars(cls):
                setattr(cls, name, wrap(vars(cls)[name]))

    def left_as_it_was(self, play: Play) -> dict[str, object]:
        """The fields of the outcome that a collapse does not leave false, 0 or empty."""
        return {}


def _or_nothing(resolve: Callable[[Any, Play], Outcome]) -> Callable[[Any, Play], Outcome]:
    @wraps(resolve)
    def wrapped(action: Any, play: Play) -> Outcome:
        try:
            return resolve(action, play)
        except Collapsed:
            kind = get_type_hints(resolve)["return"]
            outcome: Outcome = kind(**_nothing_done(kind, action, action.left_as_it_was(play)))
            return outcome

    return wrapped


def _or_collapse(summary: Callable[[Any, Play, Any], Words]) -> Callable[[Any, Play, Any], Words]:
    @wraps(summary)
    def wrapped(action: Any, play: Play, outcome: Any) -> Words:
        who = play[action.actor]
        if who.helpless and who.maneuver is Maneuver.DO_NOTHING:
            return _COLLAPSES(name=who.name)
        return summary(action, play, outcome)

    return wrapped


def _nothing_done(outcome: Any, action: Model, known: dict[str, object]) -> dict[str, object]:
    hints = get_type_hints(outcome)
    return known | {
        field.name: _blank(hints[field.name], vars(action).get(field.name))
        for field in fields(outcome)
        if field.name not in known and field.default is MISSING and field.default_factory is MISSING
    }


def _blank(kind: Any, declared: object) -> object:
    """Text, such as the target's id, repeats the action's field of the same name."""
    if type(None) in get_args(kind):
        return None
    if kind is str:
        return "" if declared is None else str(declared)
    return _NOTHING[kind] if kind in _NOTHING else (get_origin(kind) or kind)()


_COLLAPSES = Text(
    "{name} collapses from exhaustion, and does nothing.",
    "{name} падает от изнеможения, ничего не успев сделать.",
)
