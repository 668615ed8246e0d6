"""The warnings of an import."""

from enum import auto

from tableref.core.errors import clipped
from tableref.core.model import Choice
from tableref.core.record import Record, record
from tableref.core.text import Text, Voice, Words, say

MOST_WARNINGS = 300


class SheetWarningCode(Choice):
    """Why a warning is given. The sheet's text is `UNREADABLE`, in whole or part; a value is
    `MISSING` from it or `OUT_OF_RANGE`; one was `DERIVED` from others, or `ASSUMED`; something on
    the sheet is `NOT_APPLIED`; or the rules give a score that `DIFFERS` from the sheet's."""

    UNREADABLE = auto()
    MISSING = auto()
    OUT_OF_RANGE = auto()
    DERIVED = auto()
    ASSUMED = auto()
    NOT_APPLIED = auto()
    DIFFERS = auto()


class SheetWarningSeverity(Choice):
    """How much a warning matters. With a `HIGH` one, rulings will differ from the sheet until it
    is dealt with. A `MEDIUM` one is a guess that is worth checking, and a `LOW` one only tells
    what was done."""

    HIGH = auto()
    MEDIUM = auto()
    LOW = auto()


_USUAL_SEVERITY = {
    SheetWarningCode.ASSUMED: SheetWarningSeverity.MEDIUM,
    SheetWarningCode.MISSING: SheetWarningSeverity.MEDIUM,
    SheetWarningCode.DERIVED: SheetWarningSeverity.LOW,
}


@record
class SheetWarning(Record):
    """Something about an imported character that its user should check."""

    code: SheetWarningCode
    """The kind of warning."""
    field: str | None
    """The path in the combatant, such as `weapons[2].parry`. Null for the file as a whole."""
    text: str | None
    """What the sheet says there."""
    message: str
    """What is wrong and what was done, in one line."""
    severity: SheetWarningSeverity
    """How much it matters. Warnings come in this order, the highest first."""


_Warning = tuple[SheetWarningCode, str | None, str | None, Words]


class Report:
    """Collects warnings, each once, and ranks them."""

    def __init__(self) -> None:
        self._found: dict[SheetWarningSeverity, list[_Warning]] = {
            severity: [] for severity in SheetWarningSeverity
        }
        self._more = 0

    def warn(
        self,
        code: SheetWarningCode,
        field: str | None,
        words: Words,
        text: str | None = None,
        severity: SheetWarningSeverity | None = None,
    ) -> None:
        found = self._found[severity or _USUAL_SEVERITY.get(code, SheetWarningSeverity.HIGH)]
        warning = (code, field, text and clipped(text), words)
        if len(found) >= MOST_WARNINGS:
            self._more += 1
        elif warning not in found:
            found.append(warning)

    def unreadable(self, field: str, what: Words, text: str, taken: object = None) -> None:
        words = _LEFT_OUT if taken is None else _TAKEN_AS
        said = words(what=what, text=clipped(text), taken=str(taken))
        self.warn(SheetWarningCode.UNREADABLE, field, said, text)

    def missing(self, field: str, what: Words, taken: object) -> None:
        self.warn(SheetWarningCode.MISSING, field, _MISSING(what=what, taken=str(taken)))

    def within(self, field: str, value: int, low: int, high: int) -> int:
        """The nearest value that a combatant can have."""
        fitting = min(max(value, low), high)
        if fitting != value:
            words = _OUT_OF_RANGE(field=field, value=value, taken=fitting)
            self.warn(SheetWarningCode.OUT_OF_RANGE, field, words, str(value))
        return fitting

    def too_many(self, field: str, most: int) -> None:
        self.warn(SheetWarningCode.OUT_OF_RANGE, field, _TOO_MANY(field=field, most=most))

    def not_applied(self) -> list[tuple[str, str]]:
        """The field and the sheet's text of each warning so far of something left to the GM."""
        return [
            (field, text)
            for found in self._found.values()
            for code, field, text, _ in found
            if code is SheetWarningCode.NOT_APPLIED and field and text
        ]

    def worded(self, voice: Voice) -> list[SheetWarning]:
        ranked = [(severity, one) for severity, found in self._found.items() for one in found]
        if more := self._more + len(ranked[MOST_WARNINGS:]):
            last = (SheetWarningCode.OUT_OF_RANGE, None, None, _MORE(count=more))
            ranked[MOST_WARNINGS:] = [(SheetWarningSeverity.LOW, last)]
        return [
            SheetWarning(
                code=code, field=field, text=text, message=say(words, voice), severity=severity
            )
            for severity, (code, field, text, words) in ranked
        ]


_LEFT_OUT = Text(
    '{what}: cannot read "{text}", so it is left out.',
    "{what}: не удаётся прочитать «{text}», значение пропущено.",
)
_TAKEN_AS = Text(
    '{what}: cannot read "{text}", so it is taken as {taken}.',
    "{what}: не удаётся прочитать «{text}», принято значение {taken}.",
)
_MISSING = Text(
    "{what}: the sheet has none, so it is taken as {taken}.",
    "{what}: на листе не указано, принято значение {taken}.",
)
_OUT_OF_RANGE = Text(
    "{field}: {value} is out of range, so it is taken as {taken}.",
    "{field}: {value} вне допустимых пределов, принято значение {taken}.",
)
_TOO_MANY = Text("{field}: only the first {most} are kept.", "{field}: оставлены первые {most}.")
_MORE = Text("Warnings not shown: {count}.", "Не показано предупреждений: {count}.")
