"""From a file's bytes to its text."""

import re

from tableref.core.errors import Code, Refusal
from tableref.core.text import Text
from tableref.sheets.report import Report, SheetWarningCode

_UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
_CODE_PAGES = ("cp1252", "cp1251")
_DECLARED = re.compile(
    rb"\A\s*<\?xml[^>]{0,100}encoding=[\"']"
    rb"((?:windows-|cp)125[0-8]|iso-8859-(?:[1-9]|1[3-5])|koi8-[ru])[\"']",
    re.IGNORECASE,
)
# A sheet is mostly English, which would outweigh the few letters that tell its code page. So each
# stretch of ASCII is cut down to the letters that touch those. UTF-16 has no such stretches.
_ASCII = re.compile(
    rb"(?<![\0-\x7f])(?=[\t-~])([A-Za-z]?+)(?:[\t-~]+(?:(?<=([A-Za-z]))|))?"
    rb"(?:(?=[\x80-\xff])|\0+\Z|([\t-~]{3})\Z)"
)
_ENOUGH = 20_000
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
    from chardet import detect  # Slow to load, and only an import needs it.

    declared = [name.decode() for name in _DECLARED.findall(file)]
    code_pages, telling = declared or _CODE_PAGES, _ASCII.sub(rb"\1\2\3", file, count=_ENOUGH)
    found = detect(
        telling,
        include_encodings=(*_UNICODE, *code_pages),
        no_match_encoding=code_pages[0],
    )
    encoding = found["encoding"] or "utf-8"
    is_unicode = encoding.lower() in _UNICODE
    if not (is_unicode or declared):
        report.warn(SheetWarningCode.ASSUMED, None, _CODE_PAGE_ASSUMED(encoding=encoding))
    try:
        return file.decode(encoding, "strict" if is_unicode else "replace")
    except UnicodeDecodeError:
        raise Refusal(Code.UNREADABLE_FILE, _DAMAGED(encoding=encoding.upper())) from None


_DAMAGED = Text(
    "The file starts as {encoding} but is damaged or cut short. Save it again.",
    "Файл начинается в кодировке {encoding}, но повреждён или оборван. Сохраните его заново.",
)
_CODE_PAGE_ASSUMED = Text(
    "The file is not Unicode, so it is read as {encoding}. If names look wrong, save it as UTF-8.",
    "Файл не в Юникоде и прочитан как {encoding}. Если названия искажены, сохраните его в UTF-8.",
)
