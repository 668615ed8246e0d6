"""Finding an unseen foe by a sense that stands in for sight."""

from fractions import Fraction
from typing import NamedTuple

from tableref.core.tally import NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.borne import BorneTally
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.speed_range import RANGES, SIZE, SPEED_RANGE, range_penalty
from tableref.rulesets.gurps.basics.success import LEAST_SKILL, success_alone, success_roll
from tableref.rulesets.gurps.basics.view import OtherSense
from tableref.rulesets.gurps.basics.visibility import SENSING
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import Attribute

FOES_SIZE = NamedModifier(SIZE)
FOES_RANGE = NamedModifier(SPEED_RANGE)
SENSE_IN_USE = NamedModifier(SENSING.rule, shows_zero=True)


class Sensing(NamedTuple):
    who: Combatant
    sense: OtherSense


SENSING_TRAITS = BorneTally[Sensing]()


def senses_the_foe(
    play: Play,
    who: Combatant,
    foe: Combatant,
    sense: OtherSense,
    yards: Fraction | int,
    *,
    deliberate: bool = True,
) -> bool:
    """`yards` is the distance plus the foe's speed."""
    lines = SENSE_IN_USE.lines(play.book, who, 0, rule=sense.rule)
    lines += SENSING_TRAITS.lines(play.book, Sensing(who, sense))
    if sense.rough:
        lines += FOES_SIZE.lines(play.book, who, foe.sm)
        penalty = range_penalty(yards, play.book)
        lines += FOES_RANGE.lines(play.book, who, penalty, rule=RANGES.rule_in(play.book))
    per = attribute(who, Attribute.PER)
    score = score_for(play, SENSING, who, per, lines, deliberate=deliberate)
    return score.total >= 3 and success_roll(play, score, success_alone).succeeded


def can_still_hit(play: Play, who: Combatant, score: int) -> bool:
    """For an attack that has lost the help of a sense. It is too late to refuse it."""
    if score < 3:
        play.note(LEAST_SKILL, _NO_CHANCE, who.id, score=score)
    return score >= 3


_NO_CHANCE = Text(
    "{name} does not sense the foe. Effective skill is {score}, so the attack misses.",
    "{name} не обнаруживает противника. Эффективный навык {score}: атака идёт мимо.",
)
