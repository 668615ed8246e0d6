"""The Will roll before each maneuver, for whoever has no FP left."""

from tableref.core.cut_short import CutShort
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.occasions import Occasion
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import MINUTE
from tableref.rulesets.gurps.basics.contests import Winner
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import Result, Verdict, success_alone, success_roll
from tableref.rulesets.gurps.harm.death import collapse
from tableref.rulesets.gurps.harm.knockdown import PASSED_OUT
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.resilience import tires
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Maneuver

NO_FP_LEFT = GURPS.rule(
    "gurps.exertion", Text("Acting with no FP left", "Действия без запаса FP"), "B426"
)
EXERTION = RollKind(
    "exertion", Text("Will to go on", "Воля, чтобы продолжать"), NO_FP_LEFT, under=True, shared=True
)
OVEREXERTED = Occasion[Combatant]("a critical failure of the Will to go on")
# Any action may begin a maneuver, just as any may bring a moment.
GURPS.effects.rolls += [EXERTION, OVEREXERTED.rolls]

USUAL_FAINT = 15 * MINUTE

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
    if who.current_fp > 0 or maneuver is Maneuver.DO_NOTHING or _has_rolled_in_a_chase(play, id):
        return
    if not goes_on(play, id):
        raise gave_out(who)


def goes_on(play: Play, id: str) -> bool:
    """Whether there is strength for a maneuver. Whoever has none collapses."""
    who = play[id]
    if who.current_fp > 0 or not tires(who):
        return True
    # With no turn order, a choke can take the last FP as the turn before this one closes.
    verdict = None if who.helpless else _roll_will(play, who)
    if verdict and verdict.succeeded:
        return True
    # Where only FP keep them down, the usual wait to wake counts as over.
    only_tired = verdict and who.current_hp > 0
    counted = who.counting(unconscious=USUAL_FAINT) if only_tired else who.recuperation
    play.emit(GAVE_OUT, id, maneuver=Maneuver.DO_NOTHING, concentration=0, recuperation=counted)
    if verdict:
        collapse(play, id, PASSED_OUT, Condition.UNCONSCIOUS)
        if verdict.result is Result.CRITICAL_FAILURE:
            play.afterwards(OVEREXERTED, play, play[id])
    return False


def gave_out(who: Combatant) -> CutShort:
    return CutShort(_COLLAPSES(name=who.name), _NOTHING)


def _roll_will(play: Play, who: Combatant) -> Verdict:
    score = score_for(play, EXERTION, who, attribute(who, Attribute.WILL), deliberate=False)
    return success_roll(play, score, success_alone)


def _has_rolled_in_a_chase(play: Play, id: str) -> bool:
    """A runner's attack is part of the maneuver that they declared for the round."""
    chases = (who.chase for who in play.everyone if who.chase and not who.chase.ending)
    sides = (side for chase in chases for side in (chase.quarry, chase.pursuer))
    return any(side.runner == id and side.plan for side in sides)


_COLLAPSES = Text(
    "{name} collapses from exhaustion, and does nothing.",
    "{name} падает от изнеможения, ничего не успев сделать.",
)
