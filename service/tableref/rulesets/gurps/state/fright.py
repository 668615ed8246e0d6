"""What a combatant's Fright Checks have left behind."""

from typing import Annotated

from tableref.core.model import Flag, Id, Model, Whole, at_most
from tableref.rulesets.gurps.state.recuperation import Counted

FIRST_ROW, LAST_ROW = 4, 40
MOST_REMEMBERED = 50
MOST_MODIFIER = 1000


class FrightRecovery(Model):
    """A condition in `effects` that fright caused, and whose row says how it ends."""

    row: Annotated[int, Whole(FIRST_ROW, LAST_ROW)]
    """The row of the Fright Check table.
    ru: Строка | Строка таблицы проверок страха."""
    modifier: Annotated[int, Whole(-MOST_MODIFIER, MOST_MODIFIER)] = 0
    """All that modified the check, for a roll against modified Will.
    ru: Модификатор | Сумма модификаторов проверки, для броска модифицированной Воли."""
    lasted: Counted = 0
    """The seconds that a catatonia has lasted.
    ru: Длится | Сколько секунд длится кататония."""


class FrightExposure(Model):
    """A Fright Check of the last 24 hours that another combatant caused."""

    source: Id
    """That combatant's id.
    ru: Источник | Id этого участника."""
    ago: Counted = 0
    """The seconds since.
    ru: Давность | Сколько секунд прошло."""
    passed: Flag = False
    """Whether it was passed.
    ru: Пройдена | Проверка была успешной."""


class Fright(Model):
    """The conditions that fright has caused, and the checks that still count."""

    recoveries: Annotated[tuple[FrightRecovery, ...], at_most(MOST_REMEMBERED)] = ()
    """The conditions that have yet to end.
    ru: Последствия | Состояния, которые ещё не прошли."""
    exposures: Annotated[tuple[FrightExposure, ...], at_most(MOST_REMEMBERED)] = ()
    """Earlier checks. Each gives +1 against the same source.
    ru: Прежние проверки | Каждая даёт +1 против того же источника."""


NO_FRIGHT = Fright()


class Frightened(Model):
    fright: Fright | None = None
    """What Fright Checks have left behind. The rules keep it up as time passes.
    ru: Страх | Последствия проверок страха. Правила сами ведут им счёт времени."""

    @property
    def frights(self) -> Fright:
        return self.fright or NO_FRIGHT

    def fright_with(self, **changes: object) -> Fright | None:
        """`fright` with these changes. It is None again once it holds nothing."""
        changed = self.frights.but(**changes)
        return None if changed == NO_FRIGHT else changed
