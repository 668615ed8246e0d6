"""From a file's bytes to its text."""

import re
from json import detect_encoding

from tableref.core.errors import Code, Refusal
from tableref.core.text import Text
from tableref.sheets.report import Report, SheetWarningCode

_DECLARED = re.compile(rb"\s*<\?xml[^>]{0,100}encoding=[\"']([-\w]{1,30})")
_CODE_PAGE = re.compile(r"(windows|cp)-?125[0-8]|iso-8859-([1-9]|1[3-5])|koi8-[ru]")
_SIGNATURES = {
    b"%PDF": Text("a PDF document", "документ PDF"),
    b"PK\x03\x04": Text("a ZIP archive or office document", "архив ZIP или офисный документ"),
    b"\x1f\x8b": Text("a gzip archive", "архив gzip"),
    b"\x89PNG": Text("a PNG image", "изображение PNG"),
    b"\xff\xd8\xff": Text("a JPEG image", "изображение JPEG"),
}


def binary_kind(file: bytes) -> Text | None:
    return next((kind for start, kind in _SIGNATURES.items() if file.startswith(start)), None)


def as_text(file: bytes | str, report: Report) -> str:
    content = file if isinstance(file, str) else _decoded(file, report)
    # Old Windows tools end a file with NULs or Ctrl-Z.
    return content.strip("\ufeff\0\x1a \t\r\n")


def _decoded(file: bytes, report: Report) -> str:
    encoding: str = detect_encoding(file)
    try:
        return file.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise Refusal(Code.UNREADABLE_FILE, _DAMAGED(encoding=encoding.upper())) from None
    declared = _DECLARED.match(file)
    if declared and _CODE_PAGE.fullmatch(name := declared[1].decode().lower()):
        return file.decode(name.replace("cp-", "cp").replace("windows1", "cp1"), "replace")
    # Russian words are runs of high bytes, while Western accents stand alone.
    sample = file[:1_000_000]
    in_runs = sum(map(len, re.findall(rb"[\xc0-\xff]{3,}", sample)))
    russian = 2 * in_runs > len(re.findall(rb"[\xc0-\xff]", sample))
    encoding = "Windows-1251" if russian else "Windows-1252"
    report.warn(SheetWarningCode.ASSUMED, None, _CODE_PAGE_ASSUMED(encoding=encoding))
    return file.decode(encoding, "replace")


_DAMAGED = Text(
    "The file starts as {encoding} but is damaged or cut short. Save it again.",
    "Файл начинается в кодировке {encoding}, но повреждён или оборван. Сохраните его заново.",
)
_CODE_PAGE_ASSUMED = Text(
    "The file is not Unicode, so it is read as {encoding}. If names look wrong, save it as UTF-8.",
    "Файл не в Юникоде и прочитан как {encoding}. Если названия искажены, сохраните его в UTF-8.",
)
