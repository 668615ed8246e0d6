"""Holding concentration through a distraction."""

from typing import NamedTuple

from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.occasions import Occasion
from tableref.core.tally import NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import Result, result_alone, success_alone, success_roll
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Maneuver

CONCENTRATING = GURPS.rule("gurps.concentrate", Text("Concentrate", "Концентрация"), "B366")

CONCENTRATION = RollKind(
    "concentration", CONCENTRATING.title, CONCENTRATING, under=True, shared=True
)

DISTRACTED = Fact(
    "concentration-lost", Text("{name} loses concentration.", "{name} теряет концентрацию.")
)

DISTRACTION = NamedModifier(CONCENTRATING)


class Distracted(NamedTuple):
    who: Combatant
    critically: bool


CONCENTRATION_LOST = Occasion[Distracted]("concentration is lost")


def keep_concentration(play: Play, id: str) -> None:
    """Call it after a defense, an injury, a fall or a grapple, and list the roll
    `CONCENTRATION`."""
    who = play[id]
    if not who.concentration:
        return
    # A casting goes on between the start of a turn and its Concentrate.
    if who.maneuver is not Maneuver.CONCENTRATE and not (who.magic and who.maneuver is None):
        return
    critically = False
    if not who.helpless and not who.stunned:
        will = attribute(who, Attribute.WILL)
        lines = DISTRACTION.lines(play.book, who, -3)
        score = score_for(play, CONCENTRATION, who, will, lines, deliberate=False)
        verdict = success_roll(play, score, result_alone if who.magic else success_alone)
        if verdict.succeeded:
            return
        critically = verdict.result is Result.CRITICAL_FAILURE
    play.emit(DISTRACTED, id, concentration=0)
    CONCENTRATION_LOST(play, Distracted(play[id], critically))
