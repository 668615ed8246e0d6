"""FP lost to exertion, which depend on fitness. Fatigue damage and spells do not."""

from typing import NamedTuple

from tableref.core.hooks import quality
from tableref.rulesets.gurps.harm.aftermath import lose_fp
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant


class Exertion(NamedTuple):
    who: Combatant
    points: int


@quality
def fp_for(exertion: Exertion) -> int:
    return exertion.points


def tire(play: Play, id: str, points: int) -> None:
    """Like `lose_fp`, it needs `AFTERMATH_ROLLS`."""
    lose_fp(play, id, fp_for(Exertion(play[id], points)))
