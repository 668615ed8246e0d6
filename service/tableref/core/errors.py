"""The catalogue of refusals. Every transport reports them with the same code, field and rule."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher, get_close_matches
from enum import Enum, unique
from operator import ne
from typing import Protocol

from tableref.core.text import Lang, Text, Voice, Words, say


@unique
class Code(Enum):
    """A stable name for each kind of refusal, with its HTTP status and title."""

    MALFORMED_REQUEST = 400, Text("The request cannot be read", "Запрос не удаётся прочитать")
    INVALID_VALUE = 400, Text("A value is not acceptable", "Недопустимое значение")
    MISSING_FIELD = 400, Text("A required field is missing", "Нет обязательного поля")
    UNKNOWN_FIELD = 400, Text("No such field", "Неизвестное поле")
    UNKNOWN_NAME = 400, Text("No such name", "Неизвестное имя")
    OFF_TABLE = 400, Text("The value is off the table", "Значение вне таблицы")
    UNREADABLE_FILE = 400, Text("The file cannot be imported", "Файл не удаётся импортировать")
    TOO_COMPLEX = 400, Text("The query is too complex", "Запрос слишком сложен")
    UNAUTHORIZED = 401, Text("A valid token or key is needed", "Нужен действующий токен или ключ")
    FORBIDDEN = 403, Text("The token does not allow this", "Токен этого не позволяет")
    NOT_FOUND = 404, Text("Not found", "Не найдено")
    METHOD_NOT_ALLOWED = 405, Text("Method not allowed", "Метод не поддерживается")
    NOT_ACCEPTABLE = 406, Text("No such format", "Нет такого формата")
    STALE_VERSION = 409, Text("The encounter has moved on", "Сцена уже изменилась")
    CONFLICT = 409, Text("The encounter is not ready for this", "Сцена к этому не готова")
    LIMIT_REACHED = 409, Text("A limit has been reached", "Достигнут предел")
    TOO_LARGE = 413, Text("The request is too large", "Запрос слишком велик")
    UNSUPPORTED_MEDIA_TYPE = 415, Text("Unsupported content type", "Неподходящий тип содержимого")
    ILLEGAL_ACTION = 422, Text("The rules forbid this", "Правила этого не позволяют")
    ODDS_OVER_BUDGET = 422, Text("Too much work for exact odds", "Точный расчёт слишком велик")
    IDEMPOTENCY_KEY_REUSED = 422, Text("The key was used for another call", "Ключ уже использован")
    RATE_LIMITED = 429, Text("Too many requests", "Слишком много запросов")
    INTERNAL_ERROR = 500, Text("Internal error", "Внутренняя ошибка")
    STORE_UNAVAILABLE = 503, Text("The store is unavailable", "Хранилище недоступно")
    BUSY = 503, Text("The service is busy", "Сервис занят")

    def __init__(self, status: int, title: Text) -> None:
        self.status = status
        self.title = title


class Refusal(Exception):
    """A request that gets no ruling. It has changed nothing."""

    def __init__(
        self,
        code: Code,
        words: Words,
        *,
        field: str | None = None,
        rule: str | None = None,
        accepted: Words | None = None,
        suggestion: str | None = None,
    ) -> None:
        super().__init__(code.name)
        self.code = code
        self.words = words
        self.field = field
        self.rule = rule
        self.accepted = accepted
        self.suggestion = suggestion
        self.lang: Lang = "en"
        self.others: Sequence[Refusal] = ()
        self.retry_after: int | None = None

    def detail(self, voice: Voice) -> str:
        """One line that says where, what is wrong and what would do."""
        parts = [f"{self.field}:"] if self.field else []
        parts.append(say(self.words, voice))
        if self.suggestion:
            parts.append(_DID_YOU_MEAN(name=self.suggestion).say(voice))
        if self.accepted:
            parts.append(_ACCEPTED(what=self.accepted).say(voice))
        return " ".join(parts)

    def __str__(self) -> str:
        return self.detail(Voice(self.lang))


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


class Illegal(Refusal):
    """A well-formed action that a rule forbids."""

    def __init__(
        self, rule: _HasId, words: Words, field: str | None = None, accepted: Words | None = None
    ) -> None:
        super().__init__(Code.ILLEGAL_ACTION, words, field=field, rule=rule.id, accepted=accepted)


class Invalid(Refusal):
    """A value that makes no sense where it stands."""

    def __init__(
        self, words: Words, field: str | None = None, accepted: Words | None = None
    ) -> None:
        super().__init__(Code.INVALID_VALUE, words, field=field, accepted=accepted)


class Unknown(Refusal):
    """A name that matches nothing, with a close one that does."""

    def __init__(
        self,
        what: Text,
        name: str,
        known: Iterable[str],
        field: str | None = None,
        code: Code = Code.UNKNOWN_NAME,
        if_none: Words | None = None,
    ) -> None:
        names = list(known)
        words = (_NO_SUCH if names or if_none else _NONE_YET)(what=what, name=clipped(name))
        super().__init__(
            code,
            words,
            field=field,
            accepted=one_of(names, if_none or _ONCE_ADDED(name=clipped(name))),
            suggestion=nearest(name, names),
        )


class Misfit(ValueError):
    """Raised by a model's validator, so that pydantic adds the path to a refusal."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(str(refusal))
        self.refusal = refusal


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that this is a misspelling or a part of, if there is one."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    typed = name[:200].casefold()
    if typed in _MEANT and _MEANT[typed] in by_folded:
        return by_folded[_MEANT[typed]]
    alike = get_close_matches(typed, by_folded, n=5, cutoff=0.4)
    return next((by_folded[one] for one in alike if _is_close(typed, one)), None)


def _is_close(typed: str, known: str) -> bool:
    """Whole parts that two routes or rule ids share do not make the rest alike."""
    ours, theirs = re.split("[/.]", typed), re.split("[/.]", known)
    for end in (0, -1):
        while len(ours) > 1 and len(theirs) > 1 and ours[end] == theirs[end]:
            del ours[end], theirs[end]
    short, long = sorted(("/".join(ours), "/".join(theirs)), key=len)
    return (
        SequenceMatcher(None, short, long).ratio() >= _CLOSE
        or (len(short) >= 3 and (long.startswith(short) or long.endswith(short)))
        or (len(long) <= 4 and sorted(short) == sorted(long))
        or (len(short) == len(long) == 3 and sum(map(ne, short, long)) == 1)
    )


def one_of(names: Sequence[str], if_none: Words | None = None) -> Words:
    """A list of what is accepted. Where it can be empty, `if_none` says what to do next."""
    if not names:
        return if_none or _NOTHING_FITS
    return ", ".join(names[:_MOST_LISTED]) + (", …" if len(names) > _MOST_LISTED else "")


def titles_of(names: Sequence[Words]) -> Words:
    """The same for names that are accepted in either language, and so listed in the answer's."""
    return _LISTED(names=[*names[:_MOST_LISTED], *(["…"] if len(names) > _MOST_LISTED else [])])


def clipped(text: str) -> str:
    """A user's text, made short and encodable enough to quote."""
    short = text if len(text) <= 80 else text[:80] + "…"
    return short.encode(errors="replace").decode()


def require_unique(names: Iterable[str], field: str) -> None:
    """Refuse a repeated name. `field` has a blank for its place in the list."""
    seen = set()
    for place, name in enumerate(names):
        if name in seen:
            raise Misfit(Invalid(_TWICE(name=name), field.format(place), _EACH_ONCE))
        seen.add(name)


def refuse_repeats(names: Iterable[str], field: str) -> None:
    """The same, outside a model's validator."""
    try:
        require_unique(names, field)
    except Misfit as misfit:
        raise misfit.refusal from None


_MOST_LISTED = 60
_CLOSE = 0.75
# Words that people use, which are spelled more like something else than like what they mean.
_MEANT = {
    "actor": "attacker",
    "attacker": "actor",
    "dr": "armor",
    "head": "skull",
    "range": "distance",
    **dict.fromkeys(("dodge", "parry", "block"), "defense"),
    **dict.fromkeys(("left_eye", "right_eye"), "eye"),
}
_NO_SUCH = Text('There is no {what} "{name}".', "Не найдено: {what} «{name}».")
_DID_YOU_MEAN = Text('Did you mean "{name}"?', "Возможно, нужно «{name}»?")
_LISTED = Text("{names}", "{names}")
_ACCEPTED = Text("Accepted: {what}.", "Допустимо: {what}.")
_NOTHING_FITS = Text(
    "another action, as nothing fits this one now",
    "другое действие, так как для этого сейчас ничего не подходит",
)
_NONE_YET = Text(
    'There is no {what} "{name}", nor any other. Add it first.',
    "Не найдено: {what} «{name}». Список пока пуст, сначала пополните его.",
)
_ONCE_ADDED = Text('"{name}", once it has been added', "«{name}» после добавления")
_TWICE = Text('"{name}" is given twice.', "«{name}» указано дважды.")
_EACH_ONCE = Text("each one once", "каждое по одному разу")
