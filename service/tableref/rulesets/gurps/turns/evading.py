"""Getting past a foe who stands in the way."""

from enum import auto

from tableref.core.errors import Illegal
from tableref.core.model import Choice
from tableref.core.tally import NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.contests import OPPOSITION, Winner, quick_contest
from tableref.rulesets.gurps.basics.holds import RESISTING_WHILE_HELD, is_slack
from tableref.rulesets.gurps.basics.skills import attribute, is_held_by, score_for
from tableref.rulesets.gurps.basics.success import CHECK
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.traits import Attribute

EVADING = GURPS.rule(
    "gurps.evade", Text("Evading", "Проход мимо противника"), "B368", verified=False
)


class Approach(Choice):
    """The side of a foe that one comes at."""

    FRONT = auto()
    """ru: Спереди"""
    SIDE = auto()
    """ru: Сбоку"""
    REAR = auto()
    """ru: Сзади"""


FOES_POSTURE = NamedModifier(EVADING, Text("Foe's posture", "Положение противника"))
FROM_THE_FLANK = NamedModifier(EVADING, Text("From the side or behind", "Сбоку или сзади"))

BY_POSTURE = {
    Posture.STANDING: -5,
    Posture.CROUCHING: -5,
    Posture.KNEELING: -2,
    Posture.SITTING: -2,
    Posture.CRAWLING: 5,
    Posture.LYING: 5,
}
BY_APPROACH = {Approach.FRONT: 0, Approach.SIDE: 2, Approach.REAR: 5}


def gets_past(play: Play, id: str, foe_id: str, approach: Approach) -> bool:
    who, foe = play[id], play[foe_id]
    if any(not is_slack(play, hold) for hold in who.held_by):
        raise Illegal(EVADING, _HELD(name=who.name), "action.evade")
    if foe.helpless or foe.pinned:
        play.note(EVADING, _UNOPPOSED, foe_id)
        return True
    lines = FOES_POSTURE.lines(play.book, who, BY_POSTURE[foe.posture])
    lines += FROM_THE_FLANK.lines(play.book, who, BY_APPROACH[approach])
    held = RESISTING_WHILE_HELD.lines(play.book, foe, -4 * is_held_by(foe))
    ours = score_for(play, CHECK, who, attribute(who, Attribute.DX), lines)
    theirs = score_for(play, OPPOSITION, foe, attribute(foe, Attribute.DX), held, deliberate=False)
    return quick_contest(play, ours, theirs).winner is Winner.ACTOR


_HELD = Text(
    "{name} is held, and must break free before evading.",
    "{name} в захвате: чтобы пройти мимо противника, сначала нужно вырваться.",
)
_UNOPPOSED = Text("{name} cannot bar the way.", "{name} не может преградить путь.")
