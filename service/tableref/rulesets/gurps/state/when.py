"""The conditions that a table's own modifier can have."""

from typing import Annotated

from pydantic import BeforeValidator

from tableref.core.custom import rules
from tableref.core.distance import Yards
from tableref.core.errors import Invalid, Misfit, one_of
from tableref.core.model import Choice, Location, Name, upper_snake
from tableref.core.text import Text
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.traits import TRAIT_NAMES
from tableref.rulesets.gurps.state.turn import Maneuver


def _one_option(given: object) -> object:
    """An action reads a bare All-Out Attack as Determined. A condition would miss the others."""
    name = upper_snake(given).replace("ALLOUT", "ALL_OUT") if isinstance(given, str) else ""
    options = [one.value for one in Maneuver if one.startswith(f"{name}_")]
    if len(options) > 1 and name not in Maneuver.__members__:
        raise Misfit(Invalid(_SEVERAL, accepted=one_of(options)))
    return given


class When(rules.When):
    """When a modifier counts. Posture, maneuver and trait are those of whoever makes the roll: the
    attacker for damage, the defender for a defense."""

    posture: Posture | None = None
    """The roller's posture.
    ru: Поза | Поза того, кто бросает."""
    maneuver: Annotated[Maneuver, BeforeValidator(_one_option)] | None = None
    """The roller's maneuver, of this turn or their last.
    ru: Манёвр | Манёвр того, кто бросает, в этом или последнем ходу."""
    trait: Annotated[Choice, TRAIT_NAMES] | None = None
    """A trait that the roller has, on the sheet or as an effect.
    ru: Черта | Черта того, кто бросает: из листа или как эффект."""
    skill: Name | None = None
    """The skill of the roller's weapon, such as `Guns` or `Guns (Rifle)`. For a roll with no
    weapon, the skill that is rolled.
    ru: Навык | Навык оружия того, кто бросает, например `Guns` или `Guns (Rifle)`. Для броска без
    оружия — навык, который проверяется."""
    location: Location | None = None
    """The hit location: where an attack is aimed, or for damage where it struck.
    ru: Зона | Зона попадания: куда нацелена атака, а для урона — куда она пришлась."""
    beyond: Yards | None = None
    """The attack comes from farther than this.
    ru: Дальше | Атака идёт с большего расстояния."""
    within: Yards | None = None
    """The attack comes from no farther than this.
    ru: Не дальше | Атака идёт с такого или меньшего расстояния."""


_SEVERAL = Text(
    "This maneuver has several options. Give a modifier for each that you mean.",
    "У этого манёвра несколько вариантов. Задайте по модификатору на каждый нужный.",
)
