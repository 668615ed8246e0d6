"""Rules that give one table other rows."""

from tableref.core.text import Voice
from tableref.rulesets import RULESETS
from tableref.tables.views import show_table


def own(table, rows, title="Ours", **rules):
    return {"custom": [{"id": "my.rows", "title": title, "table": table, "rows": rows}], **rules}


def served(ruleset, id, with_text=True):
    """The cells of a table, as the API gives them with no custom rules."""
    table = show_table(RULESETS[ruleset].tables[id], RULESETS[ruleset].rulebook(None), Voice())
    kept = [n for n, column in enumerate(table.columns) if with_text or column.type != "TEXT"]
    return [[row.cells[n] for n in kept] for row in table.rows]
