"""From a file's bytes to its text."""

from tableref.core.errors import Code, Refusal
from tableref.core.text import Text
from tableref.sheets.report import Report, SheetWarningCode

_CODE_PAGES = ("cp1252", "cp1251")
_DECLARABLE = (
    *(f"cp{number}" for number in range(1250, 1259)),
    *(f"iso8859_{part}" for part in (*range(1, 10), 13, 14, 15)),
    *("koi8_r", "koi8_u"),
)
_UNICODE = ("utf_8", "utf_8_sig", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be")
# A sheet is mostly English, so the words that tell its code page may be anywhere.
_SAMPLE_BYTES = 1_000_000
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
    content = content.strip("\ufeff\0\x1a \t\r\n")
    if content.startswith("```"):  # Copied from a chat.
        return content.partition("\n")[2].removesuffix("```").strip()
    return content


def _decoded(file: bytes, report: Report) -> str:
    from bytesense import from_bytes, hint_from_content  # Slow to load, and few calls need it.

    declared = hint_from_content(file)
    code_pages = [declared] if declared in _DECLARABLE else _CODE_PAGES
    found = from_bytes(file, cp_isolation=[*code_pages, *_UNICODE], sample_size=_SAMPLE_BYTES)
    encoding = found.encoding or "utf_8"
    if encoding in _CODE_PAGES and encoding != declared:
        report.warn(SheetWarningCode.ASSUMED, None, _CODE_PAGE_ASSUMED(encoding=encoding))
    try:
        return file.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal(Code.UNREADABLE_FILE, _DAMAGED) from None


_DAMAGED = Text(
    "The file is damaged or cut short: it is not UTF-8, UTF-16 or other text. Save it again.",
    "Файл повреждён или оборван: это не текст в UTF-8, UTF-16 или иной кодировке. Сохраните его"
    " заново.",
)
_CODE_PAGE_ASSUMED = Text(
    "The file is not Unicode, so it is read as {encoding}. If names look wrong, save it as UTF-8.",
    "Файл не в Юникоде и прочитан как {encoding}. Если названия искажены, сохраните его в UTF-8.",
)
