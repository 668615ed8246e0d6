"""A move out of a spell's area, or into one. What that does is for the rules of magic to say."""

from typing import NamedTuple

from tableref.core.errors import Invalid
from tableref.core.given_by import Anyone
from tableref.core.model import Flag, Id, Model
from tableref.core.occasions import Occasion
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant


class Crossing(NamedTuple):
    who: Combatant
    leaves: bool
    enters: str | None


AREA_CROSSED = Occasion[Crossing]("a move across the edge of a spell's area")


class CrossingAreas(Model):
    leaves_area: Anyone[Flag] = False
    """Whether the move takes the actor out of every area that a spell fills, as Create Fire does.
    ru: Выйти из области | Участник покидает все области, заполненные заклинаниями вроде Создания
    огня."""
    enters_area: Anyone[Id | None] = None
    """The id or name of such a spell, in whose area the move ends.
    ru: Войти в область | Id или название такого заклинания, в области которого кончается путь."""

    def cross_areas(self, play: Play, actor: str, yards: int) -> None:
        if not (self.leaves_area or self.enters_area):
            return
        if not yards:
            raise Invalid(_TAKES_A_YARD, "action.forward")
        AREA_CROSSED(play, Crossing(play[actor], self.leaves_area, self.enters_area))


_TAKES_A_YARD = Text(
    "Leaving or entering an area takes a move of at least a yard.",
    "Чтобы выйти из области или войти в неё, нужно пройти хотя бы ярд.",
)
