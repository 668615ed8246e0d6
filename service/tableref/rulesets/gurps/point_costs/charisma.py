"""What Charisma costs."""

from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.errors import Code, Refusal
from tableref.core.given_by import Anyone, OwnCombatant
from tableref.core.model import CombatantId, Whole
from tableref.core.record import Outcome, record
from tableref.core.rules import named
from tableref.core.tables import Column, ColumnType, Found, Row, Table, whole_number
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.social.reactions import REACTION
from tableref.rulesets.gurps.traits.social import CHARISMA

MOST_LEVELS = 100

_TITLE = Text("Cost of Charisma", "Стоимость Харизмы")


@named(CHARISMA.rule)
def charisma_cost(levels: int) -> int:
    return 5 * levels


@record
class CharismaCostOutcome(Outcome):
    """What some levels of Charisma cost and give."""

    levels: int
    """The levels."""
    points: int
    """Their cost in character points.
    ru: Очки | Их стоимость в очках персонажа."""
    bonus: int
    """What they add to reactions and Influence rolls."""

    odds_over = ("points",)


@GURPS.action("charisma-cost", _TITLE, timing=Timing.ANY_TIME, example={"action": {"levels": 3}})
class CharismaCost(Action):
    """Price some levels of Charisma in character points.
    ru: Сколько очков персонажа стоят уровни Харизмы."""

    levels: Anyone[Annotated[int, Whole(0, MOST_LEVELS)] | None] = None
    """How many levels. Defaults to the actor's.
    ru: Уровни | Сколько уровней. По умолчанию как у действующего."""
    actor: OwnCombatant[CombatantId | None] = None
    """Whose Charisma to price.
    ru: Кто действует | Чью Харизму оценить."""

    def resolve(self, play: Play) -> CharismaCostOutcome:
        if self.levels is not None:
            levels = self.levels
        elif self.actor:
            levels = CHARISMA.level(play[self.actor])
        else:
            raise Refusal(Code.MISSING_FIELD, _HOW_MANY, field="action.levels", accepted=_EITHER)
        each = charisma_cost.ruling(play.book, 1)
        play.note(each.rule, _A_LEVEL, points=each.value)
        points = charisma_cost(play.book, levels)
        return CharismaCostOutcome(
            levels=levels, points=points, bonus=CHARISMA.adds_to(REACTION.name, levels)
        )

    def summary(self, play: Play, outcome: CharismaCostOutcome) -> Words:
        return _COSTS(levels=outcome.levels, points=outcome.points)


def _row(book: Rulebook, levels: int) -> Row:
    ruling = charisma_cost.ruling(book, levels)
    return Row((levels, ruling.value), ruling.rule)


def _look_up(book: Rulebook, value: str) -> Found:
    row = _row(book, whole_number(value, 0, MOST_LEVELS))
    return Found(str(row.cells[0]), row.cells[1], row.rule)


_HOW_MANY = Text("Say how many levels to price.", "Укажите число уровней.")
_EITHER = Text("a number of levels, or an actor", "число уровней либо участник в поле actor")
_A_LEVEL = Text("A level costs {points:point|points}.", "Уровень стоит {points:очко|очка|очков}.")
_COSTS = Text(
    "Charisma {levels} costs {points:point|points}.",
    "Харизма {levels} стоит {points:очко|очка|очков}.",
)

GURPS.table(
    Table(
        "charisma-cost",
        _TITLE,
        CHARISMA.rule,
        (
            Column("levels", Text("Levels", "Уровни"), ColumnType.INTEGER),
            Column("points", Text("Points", "Очки"), ColumnType.INTEGER),
        ),
        lambda book: (_row(book, levels) for levels in range(1, 11)),
        _look_up,
        Text("a whole number of levels from 0 to 100", "целое число уровней от 0 до 100"),
    )
)
