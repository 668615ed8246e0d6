"""Readying in close combat, or in a foe's grip."""

from tableref.core.errors import Illegal
from tableref.core.given_by import Anyone
from tableref.core.keys import RollKind
from tableref.core.model import Flag, Model
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.holds import is_slack, shield_lines
from tableref.rulesets.gurps.basics.limbs import grip, hands_in_holds, parts_of, sound_hands
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.basics.weapons import is_strapped_on, set_readiness
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Hand
from tableref.rulesets.gurps.state.stance import Hold
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon

UP_CLOSE = GURPS.rule(
    "gurps.ready-in-close-combat",
    Text("Readying in close combat", "Подготовка в бою вплотную"),
    "B391",
    verified=False,
)
WHILE_HELD = GURPS.rule(
    "gurps.ready-while-held",
    Text("Readying while held", "Подготовка в захвате"),
    "B371",
    verified=False,
)

JOSTLED = RollKind("close-ready", UP_CLOSE.title, UP_CLOSE, under=True)


class Crowded(Model):
    """The field that says whether a foe is in the way."""

    close_combat: Anyone[Flag] = False
    """Whether a foe shares the actor's hex, so that it takes a DX roll. That is always so for one
    who is held, or holds a foe.
    ru: Вплотную | Противник в одном гексе с действующим, и нужен бросок DX. Для того, кто в захвате
    или держит противника, это всегда так."""


def require_a_free_hand(
    play: Play, who: Combatant, weapon: Weapon | None = None, field: str = "action.actor"
) -> None:
    """Someone who is held needs a hand that the foe does not have: with a weapon, its own."""
    if not (holds := _holds_on(play, who)):
        return
    free = [hand for hand in sound_hands(who) if not _is_gripped(who, hand, holds)]
    needed = grip(weapon) if weapon else ()
    if not free or not set(needed) <= set(free):
        instead = _OTHER_HAND if free and len(needed) == 1 else _BREAK_FREE
        raise Illegal(WHILE_HELD, _NO_HAND(name=who.name), field, instead)


def gets_it_done(
    play: Play, id: str, given: Crowded, weapon: Weapon | None, kind: RollKind = JOSTLED
) -> bool:
    """Make the DX roll, if one is needed. Someone who is held and fails drops the weapon."""
    who = play[id]
    held = bool(_holds_on(play, who))
    if not (held or given.close_combat or hands_in_holds(who, play.everyone)):
        return True
    # A shield is no hindrance on the turn of entry, which one who has moved is taken to be on.
    lines = [] if who.turn.moved else shield_lines(play.book, who)
    score = score_for(play, kind, who, attribute(who, Attribute.DX), lines)
    if success_roll(play, score, success_alone).succeeded:
        return True
    if (
        held
        and weapon
        and not weapon.natural
        and not (weapon.in_hand and is_strapped_on(who, weapon))
    ):
        play.note(WHILE_HELD, _SLIPS, id, weapon=weapon.name)
        set_readiness(play, id, weapon, Readiness.DROPPED)
    return False


def _holds_on(play: Play, who: Combatant) -> list[Hold]:
    return [hold for hold in who.held_by if hold.by not in play or not is_slack(play, hold)]


def _is_gripped(who: Combatant, hand: Hand, holds: list[Hold]) -> bool:
    return any(hold.location in parts_of(who, hand) for hold in holds)


_NO_HAND = Text(
    "{name} is held, and has no free hand for this.",
    "{name} в захвате, и свободной руки для этого нет.",
)
_OTHER_HAND = Text(
    "the other hand, or first break-free", "другая рука; либо сначала вызовите break-free"
)
_BREAK_FREE = Text("first break-free", "сначала вызовите break-free")
_SLIPS = Text(
    "{name} is held, so the failure drops {weapon}.",
    "{name} в захвате, поэтому при провале «{weapon}» падает.",
)
