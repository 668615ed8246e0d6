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


class Report:
    """Collects warnings, each once."""

    def __init__(self) -> None:
        self._found: list[tuple[SheetWarningCode, str | None, str | None, Words]] = []
        self._more = 0

    def warn(
        self, code: SheetWarningCode, field: str | None, words: Words, text: str | None = None
    ) -> None:
        warning = (code, field, text and clipped(text), words)
        if len(self._found) >= MOST_WARNINGS:
            self._more += 1
        elif warning not in self._found:
            self._found.append(warning)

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

    def worded(self, voice: Voice) -> list[SheetWarning]:
        found = list(self._found)
        if self._more:
            found.append((SheetWarningCode.OUT_OF_RANGE, None, None, _MORE(count=self._more)))
        return [
            SheetWarning(code=code, field=field, text=text, message=say(words, voice))
            for code, field, text, words in found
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
