"""The conditions that a table's own modifier can have."""

from tableref.core.custom import rules
from tableref.core.distance import Meters
from tableref.core.model import Location, Name
from tableref.rulesets.tempo.state import Pace, Stance


class When(rules.When):
    """When a modifier counts. Stance and pace are those of whoever makes the roll."""

    stance: Stance | None = None
    """The roller's stance.
    ru: Положение | Положение того, кто бросает."""
    pace: Pace | None = None
    """How the roller last moved.
    ru: Темп | Как в последний раз двигался тот, кто бросает."""
    skill: Name | None = None
    """The skill that is tested. For an attack, that of the weapon.
    ru: Навык | Навык теста. Для атаки — навык оружия."""
    zone: Location | None = None
    """The zone: where an attack is aimed, or where direct damage falls.
    ru: Зона | Зона: куда нацелена атака, либо куда приходятся прямые повреждения."""
    beyond: Meters | None = None
    """The attack comes from farther than this.
    ru: Дальше | Атака идёт с большего расстояния."""
    within: Meters | None = None
    """The attack comes from no farther than this.
    ru: Не дальше | Атака идёт с такого или меньшего расстояния."""
