"""Attacking what cannot be seen."""

from enum import auto
from typing import NamedTuple

from tableref.core.dice import Dice
from tableref.core.hooks import quality
from tableref.core.keys import RollKind
from tableref.core.model import Choice
from tableref.core.tally import NamedModifier, Tally
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import HEARING_SENSE, score_for, sense
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition

VISIBILITY = GURPS.rule("gurps.visibility", Text("Visibility", "Видимость"), "B394")
FINDING = GURPS.rule(
    "gurps.find-by-ear", Text("Finding a foe by ear", "Поиск противника на слух"), "B394"
)
OTHER_SENSE = GURPS.assumed(
    "gurps.other-sense", Text("Finding a foe without sight", "Поиск противника без зрения")
)
GUESSING = GURPS.assumed(
    "gurps.random-direction",
    Text("Attacking in a random direction", "Атака в случайном направлении"),
    setting="blind_directions",
)

HEARING = RollKind("hearing", Text("Hearing", "Слух"), FINDING, under=True)
DIRECTION = RollKind(
    "direction", Text("Direction; 1 is right", "Направление; верное — 1"), GUESSING
)
SENSING = RollKind("sense", OTHER_SENSE.title, OTHER_SENSE, under=True, shared=True)
VISIBILITY_ROLLS = [SENSING, HEARING, DIRECTION]
GURPS.terms.update(
    RIGHT_WAY=Text("the right way", "верное направление"),
    WRONG_WAY=Text("the wrong way", "неверное направление"),
)

WORST_VISIBILITY = -10

BY_EAR = NamedModifier(FINDING)


class Listening(NamedTuple):
    who: Combatant
    shots: int
    """The rounds or pellets of the burst that the foe has just fired."""


BY_SOUND = Tally[Listening]()


class Visibility(Choice):
    """How well the attacker sees the target. `LOCATED` is unseen but known to a yard (-4);
    `UNSEEN` is when only the target is invisible (-6); `HIDDEN` is whole cover, or anything else
    that no trait sees through (-10). For total darkness give `darkness` 10."""

    VISIBLE = auto()
    """ru: Видна"""
    LOCATED = auto()
    """ru: Место известно"""
    UNSEEN = auto()
    """ru: Не видна"""
    HIDDEN = auto()
    """ru: Скрыта"""


PENALTIES = {
    Visibility.VISIBLE: 0,
    Visibility.LOCATED: -4,
    Visibility.UNSEEN: -6,
    Visibility.HIDDEN: WORST_VISIBILITY,
}


@quality
def can_see(who: Combatant) -> bool:
    return True


@quality
def is_used_to_blindness(who: Combatant) -> bool:
    """Whether seeing nothing costs -6, and not -10."""
    return False


def last_burst(who: Combatant) -> int:
    """The most rounds or pellets in one attack of the combatant's current or last turn."""
    bursts = [(fired.weapon, fired.rounds) for fired in who.fired]
    if who.suppression:
        bursts = [(who.suppression.weapon, zone.shots) for zone in who.suppression.zones]
    pellets = {w.id: w.rof.pellets for w in who.weapons if w.rof and not w.shoots_slowly}
    return max((rounds * pellets.get(weapon, 0) for weapon, rounds in bursts), default=0)


def points_the_right_way(
    play: Play, attacker: Combatant, foe: Combatant | None = None, shots: int | None = None
) -> bool:
    """Listen for a foe whose place is not known and, failing that, pick a direction."""
    if Condition.DEAFENED not in attacker.conditions:
        ears = sense(attacker, HEARING_SENSE)
        heard = last_burst(foe) if foe and shots is None else shots or 0
        lines = BY_EAR.lines(play.book, attacker, -2)
        lines += BY_SOUND.lines(play.book, Listening(attacker, heard))
        score = score_for(play, HEARING, attacker, ears, lines)
        if success_roll(play, score, success_alone).succeeded:
            return True
    die = Dice(1, sides=play.settings.blind_directions)
    right = play.roll(play.tally(DIRECTION, attacker.id), die, lambda total: total <= 1) <= 1
    play.judge("RIGHT_WAY" if right else "WRONG_WAY")
    return right
