"""What neither side of a grapple can do."""

from tableref.core.errors import Illegal
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.holds import is_slack
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import Deed, Maneuver

IN_A_GRAPPLE = GURPS.rule(
    "gurps.grapple-maneuvers", Text("Maneuvers in a grapple", "Манёвры в захвате"), "B371"
)

_BARRED = frozenset(
    {
        Maneuver.AIM,
        Maneuver.FEINT,
        Maneuver.CONCENTRATE,
        Maneuver.WAIT,
        Maneuver.ALL_OUT_ATTACK_FEINT,
        Maneuver.ALL_OUT_ATTACK_SUPPRESSION,
        Deed.FEINT,
        Deed.RANGED,
        Deed.SUPPRESSION,
    }
)


def require_unentangled(play: Play, who: Combatant, doing: Maneuver | Deed) -> None:
    if doing not in _BARRED:
        return
    # A holder who is left out of the request still holds.
    for hold in who.held_by:
        if hold.by not in play or not is_slack(play, hold):
            raise Illegal(IN_A_GRAPPLE, _HELD(name=who.name), "action.actor", _BREAK_FREE)
    for foe in play.everyone:
        if foe.held_by and not foe.pinned and not foe.helpless:
            for hold in foe.held_by:
                if hold.by == who.id and not is_slack(play, hold):
                    raise Illegal(IN_A_GRAPPLE, _HOLDING(name=who.name), "action.actor", _LET_GO)


_HELD = Text(
    "{name} is held, and cannot Aim, Feint, Concentrate, Wait or make a ranged attack.",
    "{name} в захвате: прицеливание, финт, концентрация, ожидание и дистанционные атаки "
    "недоступны.",
)
_HOLDING = Text(
    "{name} is holding a foe, and cannot Aim, Feint, Concentrate, Wait or make a ranged attack.",
    "{name} держит противника: прицеливание, финт, концентрация, ожидание и дистанционные атаки "
    "недоступны.",
)
_BREAK_FREE = Text(
    "an attack unarmed or at reach C, or first the action `break-free`",
    "атака без оружия или оружием с досягаемостью C; либо сначала вырваться (`break-free`)",
)
_LET_GO = Text(
    "first the action `let-go` or `pin`",
    "сначала отпустить противника (`let-go`) или провести удержание (`pin`)",
)
