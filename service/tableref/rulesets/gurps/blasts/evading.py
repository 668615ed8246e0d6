"""Getting away from what covers an area."""

from dataclasses import dataclass
from typing import NamedTuple

from tableref.core.errors import Illegal
from tableref.core.permission import bar_to
from tableref.core.play import Bar
from tableref.core.rules import named
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.success import success_alone
from tableref.rulesets.gurps.blasts.exposure import Bystander
from tableref.rulesets.gurps.defenses.defend import DEFENSE_ROLLS, defend
from tableref.rulesets.gurps.defenses.options import DIVE_FOR_COVER, WHICH_DEFENSE
from tableref.rulesets.gurps.defenses.threat import Danger, Facing, Threat
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.turns.move_allowance import step_of

EVASION_ROLLS = DEFENSE_ROLLS
EVASION_QUESTIONS = [WHICH_DEFENSE]


@dataclass(frozen=True, slots=True)
class Peril:
    """Someone in the area of a blast, or of a stun grenade's flash."""

    who: Combatant
    flash: bool = False


class Escape(NamedTuple):
    defense: str | None = None
    succeeded: bool = False
    yards: int = 0
    """How much farther from the center it ends."""


@named(DIVE_FOR_COVER)
def may_dodge_an_area(peril: Peril) -> bool:
    """Whether a plain Dodge is any use."""
    return False


def bar_to_dodging(play: Play, peril: Peril) -> Bar | None:
    return bar_to(may_dodge_an_area, play.book, peril, _NO_DODGING)


def evade(
    play: Play, one: Bystander, *, flash: bool = False, facing: Facing = Facing.FRONT
) -> Escape:
    who = play[one.target]
    bar = bar_to_dodging(play, Peril(who, flash))
    threat = Threat(who, facing, unaware=one.unaware, danger=Danger.AREA, plain_dodge=bar is None)
    try:
        defended = defend(play, threat, success_alone)
    except Illegal as refusal:
        if bar and refusal.rule == DIVE_FOR_COVER.id:
            refusal.rule = bar.rule.id
        raise
    if defended is None or not defended.verdict.succeeded:
        return Escape(defended.id if defended else None)
    yards = 1 if who.vehicle else step_of(who) if defended.id.endswith("DIVE_FOR_COVER") else 0
    return Escape(defended.id, True, yards)


_NO_DODGING = Text("An area attack cannot be dodged.", "От атаки по площади не уклониться.")
