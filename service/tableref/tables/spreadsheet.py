"""A table as CSV that a spreadsheet opens unchanged."""

import csv
import io
import re
from enum import auto

from tableref.core.model import Choice
from tableref.core.text import Text, Voice, decimal
from tableref.tables.views import Table

# Without it, Excel reads the file in the system's code page and garbles Cyrillic.
_BYTE_ORDER_MARK = "\ufeff"
# What a spreadsheet would run as a formula, or turn into a number, date or time.
_WOULD_CHANGE = re.compile(r"\s*[-+=@−].*|[\t\r].*|[0-9 .,:/%–-]*[0-9][0-9 .,:/%–-]*", re.DOTALL)

_ORIGIN = Text("Origin", "Источник")
_RULE = Text("Rule", "Правило")


class Separator(Choice):
    """What separates the cells of CSV. With `SEMICOLON`, numbers have a decimal comma, as
    spreadsheets set to Russian expect."""

    COMMA = auto()
    SEMICOLON = auto()


def as_csv(table: Table, voice: Voice, separator: Separator = Separator.COMMA) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="," if separator is Separator.COMMA else ";")
    headings = [column.heading for column in table.columns]
    rows = [[*row.cells, row.origin, row.rule] for row in table.rows]
    writer.writerow(_cell(h, separator) for h in (*headings, _ORIGIN.say(voice), _RULE.say(voice)))
    for row in rows:
        writer.writerow(_cell(cell, separator) for cell in row)
    return _BYTE_ORDER_MARK + text.getvalue()


def _cell(cell: object, separator: Separator) -> object:
    if isinstance(cell, str):
        return f"'{cell}" if _WOULD_CHANGE.fullmatch(cell) else cell
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float):
        return decimal(cell).replace(".", "." if separator is Separator.COMMA else ",")
    return cell
