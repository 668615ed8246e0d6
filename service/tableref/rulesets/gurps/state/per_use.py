"""What each use of a natural attack costs."""

from typing import Annotated

from tableref.core.model import Model, Whole

MOST_FP, LONGEST_RECHARGE = 999, 1_000_000


class PerUse(Model):
    """An attack's Costs Fatigue and Takes Recharge."""

    fp: Annotated[int, Whole(0, MOST_FP)] = 0
    """The FP that each attack costs, hit or miss.
    ru: FP | Сколько FP стоит каждая атака, даже неудачная."""
    recharge: Annotated[int, Whole(0, LONGEST_RECHARGE)] = 0
    """The seconds that must pass between two attacks.
    ru: Восстановление, секунд | Сколько секунд должно пройти между двумя атаками."""
    ready_in: Annotated[int, Whole(0, LONGEST_RECHARGE + 1)] = 0
    """The seconds left of that. They count while its user has the effect `recharging`.
    ru: До готовности | Сколько из них осталось. Учитывается, пока действует эффект `recharging`."""
