"""What medicine can do at each tech level."""

from tableref.core.tables import Cell, Column, ColumnType
from tableref.core.text import Text
from tableref.rulesets.gurps.recovery.dressing import FIRST_AID, medicine_at
from tableref.rulesets.gurps.ruleset import Rulebook
from tableref.rulesets.gurps.tables.columns import declare_scale, whole


def _cells(book: Rulebook, tl: int) -> tuple[Cell, ...]:
    medicine = medicine_at(tl)
    return medicine.minutes, str(medicine.hp)


declare_scale(
    "first-aid",
    FIRST_AID.title,
    FIRST_AID,
    (
        whole("tl", Text("TL", "TL")),
        whole("minutes", Text("Minutes", "Минуты")),
        Column("hp", Text("HP restored", "Возвращает HP"), ColumnType.DICE),
    ),
    range(10),
    _cells,
    least=0,
    most=12,
)
