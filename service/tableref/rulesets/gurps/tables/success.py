"""The success table, and a custom rule's own ranges of critical success and failure."""

from collections.abc import Iterator

from tableref.core.custom.rows import GivenRow, GivenRows
from tableref.core.custom.tables import CustomRows
from tableref.core.tables import Found, Row, Table, whole_number
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.success import (
    CUSTOM_THRESHOLDS,
    PRINTED_SKILLS,
    SUCCESS_ROLL,
    Result,
    Thresholds,
    custom_thresholds,
    judge,
)
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.tables.columns import MOST, scale_covers, whole

_LEAST_SKILL, _MOST_CUSTOM_SKILL = -1000, 100
_COLUMNS = (
    whole("skill", Text("Effective skill", "Эффективный навык")),
    whole("criticalSuccess", Text("Critical success, up to", "Критический успех, до")),
    whole("success", Text("Success, up to", "Успех, до")),
    whole("criticalFailure", Text("Critical failure, from", "Критический провал, от")),
)


def _row(book: Rulebook, skill: int) -> Row:
    own = CUSTOM_THRESHOLDS.of(book)
    if own and (thresholds := custom_thresholds(own.rows, skill)):
        return Row((skill, *thresholds), own.rule)
    verdicts = [judge(skill, rolled) for rolled in range(3, 19)]
    return Row(
        (
            skill,
            max(v.rolled for v in verdicts if v.result is Result.CRITICAL_SUCCESS),
            max(v.rolled for v in verdicts if v.succeeded),
            min(v.rolled for v in verdicts if v.result is Result.CRITICAL_FAILURE),
        )
    )


def _rows(book: Rulebook) -> Iterator[Row]:
    own = CUSTOM_THRESHOLDS.of(book)
    return (_row(book, skill) for skill in sorted({*PRINTED_SKILLS, *(own.rows if own else ())}))


def _look_up(book: Rulebook, value: str) -> Found:
    skill = whole_number(value, _LEAST_SKILL, MOST)
    row = _row(book, skill)
    cells = {column.id: cell for column, cell in zip(_COLUMNS[1:], row.cells[1:], strict=True)}
    return Found(str(skill), cells, row.rule)


def _read(given: GivenRows) -> CustomRows[dict[int, Thresholds]]:
    rows: dict[int, Thresholds] = {}
    for skill, row in reversed(given.by_number(PRINTED_SKILLS[0], _MOST_CUSTOM_SKILL).items()):
        widest = max((higher.critical_success for higher in rows.values()), default=0)
        rows[skill] = _thresholds(row, widest)
    return CustomRows(given.rule, rows, _PAST_CUSTOM_ROWS(covers=given.table.covers))


def _thresholds(row: GivenRow, at_higher_skills: int) -> Thresholds:
    """A 3 always succeeds and an 18 always fails, so that a roll that repeats comes to an end."""
    critical = row.whole("criticalSuccess", 2, 17)
    success, failure = row.whole("success", 3, 17), row.whole("criticalFailure", 4, 19)
    # A critical range that higher skills have too succeeds at any skill, as the book's 4 does.
    most = min(max(success, at_higher_skills), failure - 1)
    if critical > most:
        raise row.wrong("criticalSuccess", _CRITICAL_FAILS(roll=critical), _UP_TO(most=most))
    if failure <= success:
        raise row.wrong(
            "criticalFailure", _FAILURE_SUCCEEDS(roll=failure), _FROM(least=success + 1)
        )
    return Thresholds(critical, max(critical, success), failure)


_CRITICAL_FAILS = Text(
    "A roll of {roll} would be both a critical success and a failure.",
    "Бросок {roll} оказался бы и критическим успехом, и провалом.",
)
_FAILURE_SUCCEEDS = Text(
    "A roll of {roll} would be both a success and a critical failure.",
    "Бросок {roll} оказался бы и успехом, и критическим провалом.",
)
_UP_TO = Text("from 2, which is never, to {most}", "от 2 (никогда) до {most}")
_FROM = Text("from {least} to 19, which is never", "от {least} до 19 (никогда)")
_PAST_CUSTOM_ROWS = Text(
    "{covers}; above 18, the nearest row below holds",
    "{covers}; выше 18 действует ближайшая меньшая строка",
)

GURPS.table(
    Table(
        CUSTOM_THRESHOLDS.id,
        Text("Success and critical results", "Успех и критические результаты"),
        SUCCESS_ROLL,
        _COLUMNS,
        _rows,
        _look_up,
        scale_covers(_COLUMNS[0], _LEAST_SKILL, MOST),
        _read,
    )
)
