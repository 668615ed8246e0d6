"""The conditions that a table's own modifier can have."""

from typing import Annotated

from tableref.core.custom import rules
from tableref.core.distance import Yards
from tableref.core.model import Choice, Location, Name
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.traits import TRAIT_NAMES
from tableref.rulesets.gurps.state.turn import Maneuver


class When(rules.When):
    """When a modifier counts. Posture, maneuver and trait are those of whoever makes the roll: the
    attacker for damage, the defender for a defense."""

    posture: Posture | None = None
    """The roller's posture.
    ru: Поза | Поза того, кто бросает."""
    maneuver: Maneuver | None = None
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
