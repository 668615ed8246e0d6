"""The columns and the shapes that several tables share."""

from collections.abc import Callable, Iterable

from tableref.core.rules import Rule
from tableref.core.tables import Column, ColumnType, ReadCustom, Row, Rows, keyed_table
from tableref.core.text import Text
from tableref.rulesets.tempo.ruleset import TEMPO
from tableref.rulesets.tempo.settings import Settings

KEY = Column("id", Text("Id", "Код"), ColumnType.ID)
NAME = Column("name", Text("Name", "Название"), ColumnType.TEXT)
MODIFIER = Column("modifier", Text("Modifier", "Модификатор"), ColumnType.INTEGER)
COST = Column("cost", Text("Cost", "Стоимость"), ColumnType.INTEGER, "IP")

Listed = tuple[str, Text, int, Rule]


def keyed(
    id: str,
    title: Text,
    rule: Rule,
    columns: tuple[Column, ...],
    rows: Rows,
    read_custom: ReadCustom | None = None,
) -> None:
    """Declare a table whose rows begin with an id and a name."""
    TEMPO.table(keyed_table(id, title, rule, (KEY, NAME, *columns), rows, read_custom))


def listed(
    id: str,
    title: Text,
    rule: Rule,
    entries: Callable[[Settings], Iterable[Listed]],
    column: Column = MODIFIER,
) -> None:
    """Declare a list of named numbers, each with the rule that gives it."""
    keyed(
        id,
        title,
        rule,
        (column,),
        lambda book: [
            Row((str(key), label, value), source)
            for key, label, value, source in entries(book.settings)
        ],
    )


def by_rule(rule: Rule, value: int, label: Text | None = None) -> Listed:
    """An entry that is named after its rule, as a roll's line is."""
    return (
        rule.id.removeprefix("tempo.").replace("-", "_").upper(),
        label or rule.title,
        value,
        rule,
    )
