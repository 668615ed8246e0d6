"""The conditions that a table's own modifier can have."""

from tableref.core import custom_rules
from tableref.core.distance import Meters
from tableref.core.model import Location, Name
from tableref.rulesets.tempo.state import Pace, Stance


class When(custom_rules.When):
    """When a modifier counts. Stance and pace are those of whoever makes the roll: the attacker
    for damage, the defender for a defense."""

    stance: Stance | None = None
    """The roller's stance.
    ru: Положение | Положение того, кто бросает."""
    pace: Pace | None = None
    """How the roller last moved.
    ru: Темп | Как в последний раз двигался тот, кто бросает."""
    skill: Name | None = None
    """The skill that is tested or, for damage, that the attack was made with.
    ru: Навык | Навык теста, а для урона — навык, которым атаковали."""
    zone: Location | None = None
    """The zone: where an attack is aimed, or for damage where it struck.
    ru: Зона | Зона: куда нацелена атака, а для урона — куда она пришлась."""
    beyond: Meters | None = None
    """The attack comes from farther than this.
    ru: Дальше | Атака идёт с большего расстояния."""
    within: Meters | None = None
    """The attack comes from no farther than this.
    ru: Не дальше | Атака идёт с такого или меньшего расстояния."""
