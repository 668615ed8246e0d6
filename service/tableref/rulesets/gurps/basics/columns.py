"""The columns of a table that lists modifiers."""

from tableref.core.tables import Column, ColumnType
from tableref.core.text import Text

MODIFIER_COLUMNS = (
    Column("circumstance", Text("Circumstance", "Обстоятельство"), ColumnType.ID),
    Column("name", Text("Name", "Название"), ColumnType.TEXT),
    Column("modifier", Text("Modifier", "Модификатор"), ColumnType.INTEGER),
)
