"""The roll against fatigue on a long run."""

from tableref.core.keys import RollKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.media import medium_of
from tableref.rulesets.gurps.basics.skills import attribute, best_score, known_skills
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS
from tableref.rulesets.gurps.harm.fatigue import tire
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.resilience import tires
from tableref.rulesets.gurps.state.stance import MoveMedium
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import SPRINT_BETWEEN_ROLLS
from tableref.rulesets.gurps.turns.move_allowance import move_of

LONG_RUN = GURPS.rule(
    "gurps.running-fatigue",
    Text("Fatigue from running", "Усталость от бега"),
    "B354",
    verified=False,
)
RUNNING = RollKind("running", LONG_RUN.title, LONG_RUN, under=True, shared=True)
# Any action may end a turn of sprinting.
GURPS.effects.rolls += [RUNNING, AFTERMATH_ROLLS]

_SKILLS = {MoveMedium.GROUND: "Running", MoveMedium.AIR: "Flight", MoveMedium.WATER: "Swimming"}


def sprinted_so_far(who: Combatant) -> int:
    """The seconds since the last roll, with the turn that is ending. A slower turn starts anew."""
    turn = who.turn
    return turn.sprinted + 1 if turn.running_start and turn.yards > max(1, move_of(who)) else 0


def end_a_sprinting_turn(play: Play, id: str) -> None:
    if sprinted_so_far(play[id]) == SPRINT_BETWEEN_ROLLS:
        roll_for_running(play, id)


def roll_for_running(play: Play, id: str) -> None:
    who = play[id]
    if not tires(who):
        return
    ways = [attribute(who, Attribute.HT), *known_skills(who, _SKILLS[medium_of(who)])]
    score = best_score(play, RUNNING, who, ways, deliberate=False)
    if not success_roll(play, score, success_alone).succeeded:
        tire(play, id, 1)
