"""The two shapes that these tables take."""

from collections.abc import Callable, Iterable

from tableref.core.rules import Rule
from tableref.core.tables import (
    Cell,
    Column,
    ColumnType,
    Found,
    Row,
    Rows,
    Table,
    keyed_table,
    whole_number,
)
from tableref.core.tally import Line
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook

MOST = 1_000_000

ID = Column("id", Text("Id", "Код"), ColumnType.ID)
NAME = Column("name", Text("Name", "Название"), ColumnType.TEXT)
MODIFIER = Column("modifier", Text("Modifier", "Модификатор"), ColumnType.INTEGER)


def whole(id: str, label: Text, unit: str | None = None) -> Column:
    return Column(id, label, ColumnType.INTEGER, unit)


def declare_list(id: str, title: Text, rule: Rule, rows: Rows, figure: Column = MODIFIER) -> None:
    """A list of named figures."""
    GURPS.table(keyed_table(id, title, rule, (ID, NAME, figure), rows))


def declare_scale(
    id: str,
    title: Text,
    rule: Rule,
    columns: tuple[Column, ...],
    printed: Iterable[int],
    cells: Callable[[Rulebook, int], tuple[Cell, ...]],
    least: int = 1,
    most: int = MOST,
) -> None:
    """A table of what follows from one whole number, which goes on past its printed rows."""
    keys = tuple(printed)

    def look_up(book: Rulebook, value: str) -> Found:
        number = whole_number(value, least, most)
        found = dict(zip((column.id for column in columns[1:]), cells(book, number), strict=True))
        return Found(str(number), found if len(found) > 1 else found[columns[1].id])

    def rows(book: Rulebook) -> Iterable[Row]:
        return (Row((key, *cells(book, key))) for key in keys)

    covers = scale_covers(columns[0], least, most)
    GURPS.table(Table(id, title, rule, columns, rows, look_up, covers))


def scale_covers(column: Column, least: int, most: int) -> Words:
    return _COVERS(column=column.label, least=least, most=most)


def counted_row(id: str, name: Words, lines: Iterable[Line]) -> list[Row]:
    """The row for the last line that counts, if these rules have one."""
    counting = [line for line in lines if not line.overridden_by]
    return [Row((id, name, line.value), line.rule) for line in counting[-1:]]


_COVERS = Text(
    "{column}: a whole number from {least} to {most}", "{column}: целое число от {least} до {most}"
)
