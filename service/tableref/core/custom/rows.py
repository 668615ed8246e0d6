"""Reading the rows that a custom rule gives for a table. Each refusal names its cell."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from tableref.core.errors import Invalid, Misfit, Unknown, clipped, one_of
from tableref.core.model import upper_snake
from tableref.core.notation import Notation, read_decimal, tidied
from tableref.core.rules import Rule, Rulebook
from tableref.core.tables import ColumnType, Table
from tableref.core.text import Text, Words

MOST_MODIFIER = 100

GivenCell = bool | int | float | str | None
K = TypeVar("K", bound=str)
N = TypeVar("N", bound=Notation)


@dataclass(frozen=True, slots=True)
class GivenRow:
    """One row's cells, and the path of each, by its column's id."""

    cells: Mapping[str, GivenCell]
    paths: Mapping[str, str]

    def wrong(self, column: str, why: Words, accepted: Words) -> Invalid:
        return Invalid(why, self.paths[column], accepted)

    def misfit(self, column: str, accepted: Words) -> Invalid:
        return self.wrong(
            column, _MISFIT(column=column, cell=_quoted(self.cells[column])), accepted
        )

    def whole(self, column: str, least: int = -MOST_MODIFIER, most: int = MOST_MODIFIER) -> int:
        cell = self.cells[column]
        if isinstance(cell, bool | str | None) or cell % 1 or not least <= cell <= most:
            raise self.misfit(column, _WHOLE(least=least, most=most))
        return int(cell)

    def whole_or_none(self, column: str, least: int, most: int) -> int | None:
        return None if self.cells[column] is None else self.whole(column, least, most)

    def number(self, column: str, least: Fraction | int, most: int) -> Fraction:
        """A number, or text such as "1/3". 0.3333, as CSV has it, is a third too."""
        cell, number = self.cells[column], None
        if isinstance(cell, str):
            with suppress(Misfit):
                number = read_ratio(cell)
        elif cell is not None and not isinstance(cell, bool):
            exact = Fraction(str(cell))
            near = exact.limit_denominator(_SIMPLEST)
            number = near if near and abs(near - exact) <= _ROUNDING else exact
        if number is None or not least <= number <= most:
            raise self.misfit(column, _NUMBER(least=least, most=most))
        return number

    def notation(self, column: str, kind: type[N]) -> N:
        if self.cells[column] is None:
            raise self.misfit(column, kind.accepted)
        try:
            return kind.parse(self.cells[column])
        except Misfit as misfit:
            misfit.refusal.field = self.paths[column]
            raise misfit.refusal from None

    def id(self, column: str, known: Iterable[K]) -> K:
        cell, ids = self.cells[column], {str(id): id for id in known}
        if not isinstance(cell, str):
            raise self.misfit(column, one_of(list(ids)))
        if upper_snake(cell) not in ids:
            raise Unknown(_ID, cell, ids, self.paths[column])
        return ids[upper_snake(cell)]

    def given_twice(self, column: str) -> Invalid:
        return self.wrong(column, _TWICE(cell=_quoted(self.cells[column])), _EACH_ONCE)


@dataclass(frozen=True, slots=True)
class GivenRows:
    """A custom rule's rows as they were sent. `book` is the rulebook without custom rules."""

    table: Table
    rule: Rule
    rows: Sequence[Sequence[GivenCell]]
    path: str
    book: Rulebook[Any]

    def __iter__(self) -> Iterator[GivenRow]:
        """A row has a cell for every column, or for all but those of text, which are not read."""
        every = [column.id for column in self.table.columns]
        needed = [column.id for column in self.table.columns if column.type is not ColumnType.TEXT]
        for place, cells in enumerate(self.rows):
            path = f"{self.path}[{place}]"
            if len(cells) not in (len(every), len(needed)):
                shapes = _ONE_SHAPE if needed == every else _TWO_SHAPES
                accepted = shapes(needed=needed, every=every)
                raise Invalid(_CELL_COUNT(count=len(cells)), path, accepted)
            ids = every if len(cells) == len(every) else needed
            paths = {id: f"{path}[{n}]" for n, id in enumerate(ids)}
            row = GivenRow(dict(zip(ids, cells, strict=True)), paths)
            for id in ids:
                if id not in needed and not isinstance(row.cells[id], str | None):
                    raise row.misfit(id, _TEXT_OR_NONE(needed=needed))
            yield row

    def by_id(self, known: Iterable[K]) -> dict[K, GivenRow]:
        """For a table whose first cell is an id. Its rows may come in any order."""
        column, ids = self.table.columns[0].id, list(known)
        rows: dict[K, GivenRow] = {}
        for row in self:
            if rows.setdefault(row.id(column, ids), row) is not row:
                raise row.given_twice(column)
        return rows

    def by_number(self, least: int, most: int) -> dict[int, GivenRow]:
        """For a table whose first cell is a whole number, which must rise."""
        column = self.table.columns[0].id
        rows: dict[int, GivenRow] = {}
        for row in self:
            number, last = row.whole(column, least, most), max(rows, default=None)
            if number in rows:
                raise row.given_twice(column)
            require_rising(row, column, number, last)
            rows[number] = row
        return rows

    def bands(self, least: int, most: int) -> Iterator[tuple[int | None, int | None, GivenRow]]:
        """The `lowest` and `highest` of rows that follow each other. None is no end."""
        last: int | None = None
        for place, row in enumerate(self):
            read_low = row.whole if place else row.whole_or_none
            read_high = row.whole if place < len(self.rows) - 1 else row.whole_or_none
            low, high = read_low("lowest", least, most), read_high("highest", least, most)
            if last is not None and low is not None and low != last + 1:
                why = _GAP if low > last else _OVERLAP
                raise row.wrong("lowest", why(last=last), str(last + 1))
            if low is not None and high is not None and high < low:
                raise row.wrong("highest", BACKWARDS, _WHOLE(least=low, most=most))
            last = high
            yield low, high, row


def require_rising(
    row: GivenRow,
    column: str,
    value: Fraction | int,
    last: Fraction | int | None,
    last_written: Words | None = None,
) -> None:
    if last is not None and value <= last:
        raise row.wrong(column, _OUT_OF_ORDER, _MORE_THAN(last=last_written or last))


def read_ratio(text: str) -> Fraction | None:
    """A number from 0 up, such as `2.5` or `1/4`."""
    above, slash, below = tidied(text).partition("/")
    number, divisor = read_decimal(above.strip()), read_decimal(below.strip()) if slash else 1
    return None if number is None or not divisor else number / divisor


def _quoted(cell: GivenCell) -> str:
    if isinstance(cell, str):
        return f'"{clipped(cell)}"'
    return "null" if cell is None else str(cell).lower()


_SIMPLEST = 12
_ROUNDING = Fraction(1, 10_000)

_ID = Text("row", "строка")
_MISFIT = Text(
    "The column `{column}` cannot hold {cell}.", "В столбце `{column}` не может быть {cell}."
)
_WHOLE = Text("a whole number from {least} to {most}", "целое число от {least} до {most}")
_NUMBER = Text(
    'a number from {least} to {most}, or a fraction such as "1/3"',
    "число от {least} до {most} или дробь вида «1/3»",
)
_CELL_COUNT = Text("This row has {count:cell|cells}.", "В этой строке {count:ячейка|ячейки|ячеек}.")
_ONE_SHAPE = Text("[{every}]", "[{every}]")
_TWO_SHAPES = Text("[{needed}] or [{every}]", "[{needed}] или [{every}]")
_TEXT_OR_NONE = Text(
    "text or null, or the row as [{needed}]", "текст или null, либо строка вида [{needed}]"
)
_TWICE = Text("There is a row for {cell} already.", "Строка для {cell} уже есть.")
_EACH_ONCE = Text("one row for each", "по одной строке для каждого")
_OUT_OF_ORDER = Text(
    "The rows must go from the least to the greatest.", "Строки должны идти по возрастанию."
)
_MORE_THAN = Text("more than {last}", "больше, чем {last}")
_GAP = Text(
    "This leaves a gap after the row before, which ends at {last}.",
    "После предыдущей строки остаётся пропуск: она кончается на {last}.",
)
_OVERLAP = Text(
    "This must come after the row before, which ends at {last}.",
    "Эта строка должна идти после предыдущей, а та кончается на {last}.",
)
BACKWARDS = Text("The row ends before it begins.", "Строка кончается раньше, чем начинается.")
