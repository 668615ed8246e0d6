"""What makes something easier or harder to see."""

from typing import Annotated

from tableref.core.distance import Yards
from tableref.core.given_by import Anyone, GmBonus, GmOnly
from tableref.core.model import Bonus, Flag, Model, Whole
from tableref.core.tally import Tally
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.speed_range import SIZE, SPEED_RANGE, range_penalty
from tableref.rulesets.gurps.ruleset import GURPS

PLAIN_SIGHT = GURPS.rule("gurps.plain-sight", Text("In plain sight", "На виду"), "B358")
DIM_LIGHT = GURPS.rule("gurps.vision-darkness", Text("Darkness", "Темнота"), "B358")


class Sight(Model):
    """What there is to see, and how well."""

    distance: Anyone[Yards | None] = None
    """How far off it is.
    ru: Расстояние | Как далеко объект."""
    sm: GmBonus[Bonus] = 0
    """Its Size Modifier.
    ru: SM | Модификатор размера объекта."""
    darkness: Anyone[Annotated[int, Whole(0, 9)]] = 0
    """The penalty for partial darkness, as a positive number. Total darkness allows no roll.
    ru: Темнота | Штраф за полумрак, положительным числом. В полной темноте броска нет."""
    plain_sight: GmOnly[Flag] = False
    """Whether nothing hides it, for +10.
    ru: На виду | Объект ничем не скрыт: +10."""


SIGHT = Tally[Sight]()


@SIGHT.line(PLAIN_SIGHT)
def in_plain_sight(sight: Sight) -> int | None:
    return 10 if sight.plain_sight else None


@SIGHT.line(SIZE)
def size_of_what_is_seen(sight: Sight) -> int | None:
    return sight.sm or None


@SIGHT.line(SPEED_RANGE)
def distance_to_what_is_seen(sight: Sight) -> int | None:
    return range_penalty(sight.distance.yards) or None if sight.distance else None


@SIGHT.line(DIM_LIGHT)
def dim_light(sight: Sight) -> int | None:
    return -sight.darkness or None
