"""The heart attack of someone who goes on with no FP left."""

from tableref.rulesets.gurps.basics.resistance import WITHSTAND
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.conditions.mortal import HEART_ATTACK
from tableref.rulesets.gurps.harm.courses import COURSES
from tableref.rulesets.gurps.harm.inflicting import inflict
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.turns.exertion import OVEREXERTED


@OVEREXERTED.then(priority=17, rolls=[WITHSTAND])
def risks_a_heart_attack(play: Play, who: Combatant) -> None:
    if COURSES[HEART_ATTACK.id].spares(who):
        return
    score = score_for(play, WITHSTAND, who, attribute(who, Attribute.HT), deliberate=False)
    if not success_roll(play, score, success_alone).succeeded:
        inflict(play, who.id, HEART_ATTACK)
