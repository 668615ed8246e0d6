"""Crushing a foe in one's coils."""

from tableref.core.errors import Illegal
from tableref.core.hooks import quality
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.contests import Winner, quick_contest
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.special_st import GRAPPLING_ST
from tableref.rulesets.gurps.basics.success import CHECK
from tableref.rulesets.gurps.grappling.choking import crush, endurance, held_part
from tableref.rulesets.gurps.harm.hit import Wound
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Hold
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Deed

CONSTRICTING = GURPS.rule(
    "gurps.constricting", Text("Crushing a held foe", "Сдавливание в захвате"), "B43"
)


@quality
def can_constrict(who: Combatant) -> bool:
    return False


def constrict(
    play: Play, who: Combatant, foe: Combatant, hold: Hold
) -> tuple[Winner, Wound | None]:
    if foe.sm > who.sm:
        raise Illegal(CONSTRICTING, _TOO_BIG(name=who.name, foe=foe.name), "action.target")
    if who.turn.deeds.count(Deed.MELEE) > 1:
        raise Illegal(CONSTRICTING, _FIRST_OF_A_TURN, "action.actor")
    st = attribute(who, Attribute.ST)
    ours = score_for(play, CHECK, who, st, tags=(GRAPPLING_ST,))
    won = quick_contest(play, ours, endurance(play, foe))
    return won.winner, crush(play, who, foe, held_part(foe, hold), won)


_TOO_BIG = Text(
    "{name} can crush only a foe of no greater SM, and {foe} is larger.",
    "{name} может сдавить лишь противника, чей SM не больше, а {foe} крупнее.",
)
_FIRST_OF_A_TURN = Text(
    "A foe is crushed once a turn, from the turn after the grapple, and before any other attack.",
    "Сдавливать можно раз за ход, со следующего хода после захвата и до прочих атак.",
)
