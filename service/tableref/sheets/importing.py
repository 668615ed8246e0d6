"""The whole of an import."""

from tableref.core.errors import Code, Refusal
from tableref.core.record import Record, record
from tableref.core.text import Lang, Text, Voice
from tableref.library import refusals_in
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.sheets.assembly import assemble
from tableref.sheets.formats import SheetFormat, read_sheet
from tableref.sheets.report import Report, SheetWarning

MOST_FILE_BYTES = 8 * 1024 * 1024


@record
class CharacterImport(Record):
    """A character file, read."""

    combatant: Combatant
    """The character, ready for any action."""
    warnings: list[SheetWarning]
    """All that was not understood, or had to be worked out or assumed. The gravest comes first."""
    format: SheetFormat
    """What kind of file it was."""


def import_character(
    file: bytes | str, lang: Lang = "en", id: str | None = None, actor: str | None = None
) -> CharacterImport:
    """Read a GCS, Game Aid or GCA 5 character. Any other file raises `Refusal`.

    Of a list of actors, `actor` gives the name, id or number of the one to read.
    """
    with refusals_in(lang):
        if len(file) > MOST_FILE_BYTES:
            raise Refusal(Code.TOO_LARGE, _TOO_LARGE, accepted=_AT_MOST(most=MOST_FILE_BYTES))
        report = Report()
        format, draft = read_sheet(file, actor, report)
        combatant = assemble(draft, id, report)
    return CharacterImport(combatant=combatant, warnings=report.worded(Voice(lang)), format=format)


_TOO_LARGE = Text("The file is too large.", "Файл слишком велик.")
_AT_MOST = Text("at most {most} bytes", "не более {most} байт")
