"""What a check or a contest adds to a roll to see, or to go unnoticed."""

from typing import Annotated, NamedTuple

from tableref.core.claims import Limit
from tableref.core.model import Flag, Model
from tableref.core.tally import Line
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.borne import BorneTally
from tableref.rulesets.gurps.basics.claims import PlayersClaim
from tableref.rulesets.gurps.basics.skills import VISION, Ability
from tableref.rulesets.gurps.basics.view import Look, Surroundings
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.senses.vision import SIGHT_TRAITS, Sight, Spotting, sight_lines
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.skill_names import covers


def _has_not_moved(claim: PlayersClaim) -> Words | None:
    """In a contest it may be the opponent who keeps still."""
    name = claim.action.skill and claim.action.skill.name
    if not claim.action.actor or not name or not covers("Stealth", name):
        return None
    return _MOVED if claim.actor.place and claim.actor.turn.yards else None


_MOVED = Text(
    "The roller has moved since their turn began. Leave this out.",
    "Тот, кто бросает, двигался с начала своего хода. Уберите это поле.",
)


class Stillness(Model):
    still: Annotated[Flag, Limit(_has_not_moved)] = False
    """For Silence on a Stealth roll, whether the roller keeps still.
    ru: Неподвижно | Для Тишины при броске Скрытности: тот, кто прячется, не двигается."""


class Sneaking(NamedTuple):
    who: Combatant
    against: str | None
    """The sense or skill that opposes it, if one does."""
    opponent: Combatant | None
    still: bool


STEALTH_TRAITS = BorneTally[Sneaking]()


def noticing_lines(
    play: Play,
    who: Combatant | None,
    ability: Ability,
    *,
    sight: Sight | None = None,
    against: Ability | None = None,
    opponent: Combatant | None = None,
    still: bool = False,
) -> list[Line]:
    if sight:
        return sight_lines(play, who, sight)
    if who and ability.name == VISION:
        look = Look(who, opponent, Surroundings())
        return SIGHT_TRAITS.lines(play.book, Spotting(who, look, within_a_yard=False))
    if who and ability.name == "Stealth":
        sneaking = Sneaking(who, against.name if against else None, opponent, still)
        return STEALTH_TRAITS.lines(play.book, sneaking)
    return []
