"""Telling a file's format from its content, and naming what is not a character."""

import re
from enum import auto
from xml.etree.ElementTree import Element, ParseError

import orjson
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from tableref.core.errors import Code, Refusal, clipped
from tableref.core.model import Choice
from tableref.core.notation import folded
from tableref.core.text import Text, Words
from tableref.sheets.draft import Draft
from tableref.sheets.encoding import as_text, binary_kind
from tableref.sheets.foundry import read_actor
from tableref.sheets.gca import read_gca
from tableref.sheets.gcs import read_gcs
from tableref.sheets.report import Report
from tableref.sheets.values import TOO_MANY_ROWS, Row, at, rows, text, whole

# Many times what a real character has. They bound the work of reading a file.
_MOST_TAGS = 400_000
_MOST_OBJECTS = 60_000
_MOST_VALUES = 600_000
_MOST_NAMED = 30


class SheetFormat(Choice):
    """GURPS Character Sheet, an actor of Foundry's GURPS Game Aid, or GURPS Character
    Assistant 5."""

    GCS = auto()
    FOUNDRY = auto()
    GCA5 = auto()


def read_sheet(file: bytes | str, actor: str | None, report: Report) -> tuple[SheetFormat, Draft]:
    if isinstance(file, bytes) and (kind := binary_kind(file)):
        raise _not_a_character(kind)
    content = as_text(file, report)
    if not content:
        raise _refusal(_EMPTY)
    if content.startswith("<"):
        return SheetFormat.GCA5, read_gca(_gca_character(content), report)
    if content.startswith("--") and "content-disposition" in content[:500].lower():
        raise _refusal(_A_FORM)
    if re.search(r"^\[System\]\s+version\(", content[:500], re.MULTILINE | re.IGNORECASE):
        raise _refusal(_GCA_4)
    if not content.startswith(("{", "[")) or re.match(r"\[[A-Z]", content):
        raise _not_a_character(_NEITHER)
    values = content.count(",") + content.count("[")
    if content.count("{") > _MOST_OBJECTS or values > _MOST_VALUES:
        raise _refusal(TOO_MANY_ROWS)
    try:
        data = orjson.loads(content)
    except orjson.JSONDecodeError as error:
        raise _refusal(_BROKEN(format="JSON", line=error.lineno, column=error.colno)) from None
    data = _chosen(data, actor)
    if system := _system_of(data):
        return SheetFormat.FOUNDRY, read_actor(data, system, report)
    _require_gcs(data)
    return SheetFormat.GCS, read_gcs(data, report)


def _system_of(data: Row) -> Row | None:
    """The statistics of a Game Aid actor."""
    places = (data.get("system"), data.get("data"), data)
    return next((one for one in places if isinstance(at(one, "attributes", "ST"), dict)), None)


def _chosen(data: object, wanted: str | None) -> Row:
    """The file's one character or, of a list of actors, the one with this name, id or number."""
    if isinstance(data, dict):
        if not rows(data.get("actors")):
            return data
        data = data["actors"]
    listed = rows(data)
    actors = list(filter(_system_of, listed)) or (listed if len(listed) == 1 else [])
    if not actors:
        raise _not_a_character(_A_LIST)
    if wanted is None and len(actors) == 1:
        return actors[0]
    numbered = list(enumerate(actors, 1))
    found = [
        (place, one)
        for place, one in numbered
        if wanted and folded(wanted) in (folded(text(one.get(key))) for key in ("name", "_id"))
    ] or [(place, one) for place, one in numbered if str(place) == wanted]
    if len(found) == 1:
        return found[0][1]
    names = [f"{place} {text(one.get('name'))[:40]}" for place, one in found or numbered]
    shown = ", ".join(names[:_MOST_NAMED]) + (", …" if names[_MOST_NAMED:] else "")
    words = _MANY if wanted is None else _SAME_NAME if found else _NO_SUCH_ACTOR
    raise Refusal(Code.UNREADABLE_FILE, words(names=shown, wanted=clipped(wanted or "")))


def _require_gcs(data: Row) -> None:
    attributes = [row for row in rows(data.get("attributes")) if "attr_id" in row]
    if any(isinstance(row.get("calc"), dict) for row in attributes):
        return
    if attributes or ("version" in data and ("ST" in data or data.get("type") == "character")):
        raise _refusal(_OBSOLETE(format=f"JSON {whole(data.get('version')) or 1}"))
    if "version" in data and "rows" in data:
        raise _not_a_character(_A_LIBRARY)
    if "version" in data and data.keys() & {"traits", "advantages", "skills", "equipment"}:
        raise _refusal(_A_TEMPLATE)
    if "version" in data and data.keys() & {"locations", "attributes", "body_type"}:
        raise _not_a_character(_SETTINGS)
    if "type" in data and data.keys() & {"system", "data"}:
        raise _not_a_character(_FOUNDRY_OTHER(type=clipped(text(data["type"]))))
    if "combatant" in data or data.keys() >= {"id", "st"}:
        raise _refusal(_A_COMBATANT)
    raise _not_a_character(_OTHER_JSON)


def _gca_character(content: str) -> Element:
    if content[:20].lower().startswith(("<!doctype html", "<html")):
        raise _not_a_character(_A_PAGE)
    if content.count("<") > _MOST_TAGS:
        raise _refusal(TOO_MANY_ROWS)
    try:
        root: Element = fromstring(content, forbid_dtd=True)
    except DefusedXmlException:
        raise _refusal(_ENTITIES) from None
    except ParseError as error:
        line, column = error.position
        raise _refusal(_BROKEN(format="XML", line=line, column=column + 1)) from None
    except ValueError:
        raise _not_a_character(_NEITHER) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if root.tag == "character":
        raise _refusal(_OBSOLETE(format="XML"))
    character = root.find("character")
    if root.tag == "root" and (character is not None or root.find("npc") is not None):
        raise _refusal(_AN_EXPORT)
    if root.tag != "gca5" or character is None or character.find("traits/attributes") is None:
        raise _not_a_character(_OTHER_XML(root=clipped(root.tag)))
    return character


def _refusal(words: Words) -> Refusal:
    return Refusal(Code.UNREADABLE_FILE, words, accepted=_ACCEPTED)


def _not_a_character(kind: Words) -> Refusal:
    return _refusal(_NOT_A_CHARACTER(kind=kind))


_ACCEPTED = Text(
    "a GCS sheet (.gcs) of format 2, 4 or 5, a Foundry GURPS Game Aid actor (.json), or a GCA 5"
    " save (.gca5)",
    "лист GCS (.gcs) формата 2, 4 или 5, актёр Foundry GURPS Game Aid (.json) или файл GCA 5"
    " (.gca5)",
)
_NOT_A_CHARACTER = Text(
    "This is {kind}, not a character. Send the character's own file.",
    "Это {kind}, а не персонаж. Отправьте файл самого персонажа.",
)
_EMPTY = Text("The file is empty.", "Файл пуст.")
_BROKEN = Text(
    "This {format} is damaged or cut short at line {line}, column {column}. Save it again.",
    "Этот {format} повреждён или оборван: строка {line}, столбец {column}. Сохраните его заново.",
)
_OBSOLETE = Text(
    "This is an obsolete GCS file ({format}), which holds no computed values. Open it in GCS and"
    " save it again; if GCS 5 will not open it, re-save it in the last GCS 4 first.",
    "Это устаревший файл GCS ({format}), в нём нет вычисленных значений. Откройте его в GCS и"
    " сохраните заново; если GCS 5 его не открывает, сначала пересохраните в последней GCS 4.",
)
_A_TEMPLATE = Text(
    "This is a GCS template, not a character. Apply it to a sheet in GCS, and send that.",
    "Это шаблон GCS, а не персонаж. Примените его к листу в GCS и отправьте лист.",
)
_GCA_4 = Text(
    "This is a GCA 4 save. Open it in GCA 5, save it as .gca5, and send that.",
    "Это файл GCA 4. Откройте его в GCA 5, сохраните как .gca5 и отправьте новый файл.",
)
_AN_EXPORT = Text(
    "This is a character exported as XML for Foundry or Fantasy Grounds. Send the .gca5 or .gcs"
    " file that it was made from, or import it into Game Aid and send the actor's JSON.",
    "Это персонаж, выгруженный в XML для Foundry или Fantasy Grounds. Отправьте исходный файл .gca5"
    " или .gcs либо импортируйте его в Game Aid и отправьте JSON актёра.",
)
_MANY = Text(
    "This is a list of actors. Give the name or number of one in `actor`: {names}.",
    "Это список актёров. Укажите имя или номер одного из них в `actor`: {names}.",
)
_SAME_NAME = Text(
    'Several actors are called "{wanted}". Give the number of one in `actor`: {names}.',
    "Имя «{wanted}» носят несколько актёров. Укажите номер одного из них в `actor`: {names}.",
)
_NO_SUCH_ACTOR = Text(
    'The list has no actor "{wanted}". Give the name or number of one in `actor`: {names}.',
    "В списке нет актёра «{wanted}». Укажите имя или номер одного из них в `actor`: {names}.",
)
_A_FORM = Text(
    "This is a multipart form. Send the file itself as the body, as `curl --data-binary` does.",
    "Это форма multipart. Отправьте сам файл телом запроса, как это делает `curl --data-binary`.",
)
_A_COMBATANT = Text(
    "This is a combatant already, and needs no import. Put it in a request's `combatants`.",
    "Это уже готовый участник, импорт не нужен. Укажите его в поле `combatants` запроса.",
)
_ENTITIES = Text(
    "XML with a DOCTYPE or entities is refused. Send the file as GCA 5 saves it.",
    "XML с DOCTYPE или сущностями не принимается. Отправьте файл так, как его сохраняет GCA 5.",
)
_NEITHER = Text("a file in neither JSON nor XML", "файл не в формате JSON или XML")
_A_LIST = Text("a JSON list", "список JSON")
_A_PAGE = Text("a web page", "веб-страница")
_A_LIBRARY = Text("a GCS library list", "список из библиотеки GCS")
_SETTINGS = Text("a GCS settings file", "файл настроек GCS")
_FOUNDRY_OTHER = Text(
    'a Foundry document of type "{type}" with no GURPS attributes',
    "документ Foundry типа «{type}» без атрибутов GURPS",
)
_OTHER_JSON = Text("JSON of some other kind", "JSON другого назначения")
_OTHER_XML = Text('XML with the root "{root}"', "XML с корнем «{root}»")
