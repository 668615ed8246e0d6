"""Staying conscious with no HP left."""

from tableref.core.keys import RollKind
from tableref.core.tally import NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.body_tags import UNCONSCIOUSNESS_TAG
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.harm.death import LOW_HP, collapse
from tableref.rulesets.gurps.harm.knockdown import PASSED_OUT
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.traits import Attribute

STAYING_CONSCIOUS = GURPS.rule(
    "gurps.consciousness", Text("Staying conscious", "Сохранение сознания"), "B419", verified=False
)

CONSCIOUSNESS = RollKind(
    "consciousness",
    STAYING_CONSCIOUS.title,
    STAYING_CONSCIOUS,
    under=True,
    shared=True,
    tags=(UNCONSCIOUSNESS_TAG,),
)

FAR_BELOW_ZERO = NamedModifier(LOW_HP)


def stays_conscious(play: Play, id: str) -> bool:
    who = play[id]
    multiples = -who.current_hp // who.hp
    lines = FAR_BELOW_ZERO.lines(play.book, who, min(0, -multiples))
    score = score_for(play, CONSCIOUSNESS, who, attribute(who, Attribute.HT), lines)
    if success_roll(play, score, success_alone).succeeded:
        return True
    collapse(play, id, PASSED_OUT, Condition.UNCONSCIOUS)
    return False
