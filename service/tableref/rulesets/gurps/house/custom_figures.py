"""Lines that cite another rule than the one that makes them. A table's own figure goes by the
rule that is cited."""

from tableref.core.tally import gives_lines
from tableref.rulesets.gurps.basics.contests import EXTREME_SCORES, TO_TEN
from tableref.rulesets.gurps.basics.sensing import SENSE_IN_USE
from tableref.rulesets.gurps.basics.view import MAKING_OUT
from tableref.rulesets.gurps.chase.attack import WEAVING
from tableref.rulesets.gurps.chase.maneuvers import maneuver_modifier
from tableref.rulesets.gurps.house import chases, melee, social, turns
from tableref.rulesets.gurps.melee.strike import MANEUVERS_DAMAGE
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.social.influence import LOST_BY
from tableref.rulesets.gurps.traits import dark_sight as sight
from tableref.rulesets.gurps.turns.maneuvers import (
    ALL_OUT_ATTACK,
    COMMITTED_ATTACK,
    DEFENSIVE_ATTACK,
)

_IN_THE_DARK = (
    sight.NIGHT_VISION,
    sight.INFRAVISION,
    sight.HYPERSPECTRAL_VISION,
    sight.DARK_VISION,
)
_OTHER_SENSES = (
    *(sight.SONAR, sight.SCANNING_SENSE, sight.DETECT_HEAT, sight.DETECT_LIFE),
    *(sight.VIBRATION_SENSE, sight.VIBRATION_SENSE_WATER),
)

gives_lines(MAKING_OUT, *(kind.rule for kind in (*_IN_THE_DARK, *_OTHER_SENSES)))
gives_lines(SENSE_IN_USE, *(kind.rule for kind in _OTHER_SENSES))
gives_lines(MANEUVERS_DAMAGE, ALL_OUT_ATTACK, COMMITTED_ATTACK, DEFENSIVE_ATTACK)
gives_lines(TO_TEN, EXTREME_SCORES, melee.PIN_NORMALIZED)
gives_lines(LOST_BY, social.FAILED_INTIMIDATION)
gives_lines(WEAVING, chases.CHASE_WEAVING)
gives_lines(maneuver_modifier)

GURPS.cited += [
    social.CONTACT_CURRENT_AFFAIRS,
    social.EMPATHY_IQ,
    social.RESIST_WITH_SKILL,
    turns.DRAW_FIRST_MODIFIERS,
]
