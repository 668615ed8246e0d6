"""A refusal as both transports report it: an RFC 9457 problem."""

from typing import Any

from tableref.core.errors import Code, Refusal
from tableref.core.record import Record, record
from tableref.core.text import Text, Voice, say


@record
class Fault(Record):
    """One thing that is wrong with a request."""

    code: str
    """A stable name for the kind of fault, such as `UNKNOWN_FIELD` or `ILLEGAL_ACTION`."""
    detail: str
    """Where it is, what is wrong and what would do, in one line."""
    field: str | None
    """The path of the field, such as `combatants[0].st`."""
    rule: str | None
    """The id of the rule that forbids the action."""
    accepted: str | None
    """What would be accepted."""
    suggestion: str | None
    """The nearest name that exists."""


@record
class Problem(Fault):
    """Why a request got no answer. It has changed nothing."""

    type: str
    """The code, as a URI."""
    title: str
    """The kind of fault, in words."""
    status: int
    """The HTTP status."""
    others: list[Fault]
    """Any further faults in the same request."""
    retry_after: int | None
    """Seconds to wait before sending it again, where waiting helps."""


def problem(refusal: Refusal) -> Problem:
    voice = Voice(refusal.lang)
    return Problem(
        **_fault(refusal, voice),
        type=f"urn:tableref:problem:{refusal.code.name.lower().replace('_', '-')}",
        title=refusal.code.title.say(voice),
        status=refusal.code.status,
        others=[Fault(**_fault(other, voice)) for other in refusal.others],
        retry_after=refusal.retry_after,
    )


def problem_headers(refusal: Refusal) -> dict[str, str]:
    """What HTTP asks for beside the refusal's status."""
    if refusal.retry_after is not None:
        return {"Retry-After": str(refusal.retry_after)}
    if refusal.code is Code.METHOD_NOT_ALLOWED:
        return {"Allow": str(refusal.accepted)}
    if refusal.code is Code.UNAUTHORIZED:
        return {"WWW-Authenticate": "ApiKey" if refusal.field == "X-API-Key" else "Bearer"}
    return {}


def internal_error() -> Refusal:
    """All that a caller learns of a bug."""
    return Refusal(Code.INTERNAL_ERROR, _INTERNAL)


def _fault(refusal: Refusal, voice: Voice) -> dict[str, Any]:
    return {
        "code": refusal.code.name,
        "detail": refusal.detail(voice),
        "field": refusal.field,
        "rule": refusal.rule,
        "accepted": say(refusal.accepted, voice) if refusal.accepted else None,
        "suggestion": refusal.suggestion,
    }


_INTERNAL = Text(
    "The service failed, and has logged why.", "Сбой в работе сервиса; причина записана в журнал."
)
