"""The limit on the work that exact odds may take. It counts work, not time, so replicas agree."""

from tableref.core.errors import Code, Refusal
from tableref.core.text import Text

DEFAULT_WORK = 60_000


class Budget:
    """One unit is about one roll on one branch. Several calls may share a budget."""

    def __init__(self, limit: int = DEFAULT_WORK) -> None:
        self.limit = limit
        self.spent = 0

    def spend(self, work: int) -> None:
        self.spent += work
        if self.spent > self.limit:
            raise Refusal(
                Code.ODDS_OVER_BUDGET, _OVER(limit=self.limit), field="action", accepted=_SMALLER
            )


_OVER = Text(
    "Exact odds for this would take more than {limit} units of work, and they are never sampled.",
    "Точный расчёт потребует более {limit} единиц работы, а приближённый не выполняется.",
)
_SMALLER = Text(
    "fewer shots, dice or targets, a called location, or some of the dice given",
    "меньше выстрелов, кубиков или целей, выбранная зона либо часть бросков, заданная заранее",
)
