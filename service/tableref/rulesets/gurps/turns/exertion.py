"""The Will roll before each maneuver, for whoever has no FP left."""

from tableref.core.cut_short import CutShort
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.contests import Winner
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import Result, success_alone, success_roll
from tableref.rulesets.gurps.harm.aftermath import PASSED_OUT
from tableref.rulesets.gurps.harm.death import collapse
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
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

_NOTHING: dict[type, object] = {
    Result: Result.FAILURE,
    Winner: Winner.OPPONENT,
    Maneuver: Maneuver.DO_NOTHING,
    Posture: Posture.LYING,
}


def exert(play: Play, id: str, maneuver: Maneuver) -> None:
    """Roll for a maneuver that is about to begin, if the rules call for it."""
    who = play[id]
    if who.current_fp > 0 or not who.fp or maneuver is Maneuver.DO_NOTHING:
        return
    # With no turn order, a choke can take the last FP as the turn before this one closes.
    if who.helpless or not _goes_on(play, who):
        play.emit(GAVE_OUT, id, maneuver=Maneuver.DO_NOTHING, concentration=0)
        if not who.helpless:
            collapse(play, id, PASSED_OUT, Condition.UNCONSCIOUS)
        raise CutShort(_COLLAPSES(name=who.name), _NOTHING)


def _goes_on(play: Play, who: Combatant) -> bool:
    score = score_for(play, EXERTION, who, attribute(who, Attribute.WILL), deliberate=False)
    return success_roll(play, score, success_alone).succeeded


_COLLAPSES = Text(
    "{name} collapses from exhaustion, and does nothing.",
    "{name} падает от изнеможения, ничего не успев сделать.",
)
