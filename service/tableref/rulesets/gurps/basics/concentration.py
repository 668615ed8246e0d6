"""Holding concentration through a distraction."""

from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.tally import NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.ruleset import GURPS, Play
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


def keep_concentration(play: Play, id: str) -> None:
    """Call it after a defense or an injury, and list the roll `CONCENTRATION`."""
    who = play[id]
    if who.maneuver is not Maneuver.CONCENTRATE or not who.concentration:
        return
    if not who.helpless and not who.stunned:
        will = attribute(who, Attribute.WILL)
        lines = DISTRACTION.lines(play.book, who, -3)
        score = score_for(play, CONCENTRATION, who, will, lines, deliberate=False)
        if success_roll(play, score, success_alone).succeeded:
            return
    play.emit(DISTRACTED, id, concentration=0)
