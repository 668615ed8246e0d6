"""Reading a request's body up to a limit, and sending an answer that may be large."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send

from tableref.api.hosting.visit import LARGE_BYTES, Visit, visit_of
from tableref.api.spool import Spool
from tableref.core.errors import Code, Refusal
from tableref.core.text import Text

MOST_BODY_BYTES = 512 * 1024


async def read_body(request: Request, most: int = MOST_BODY_BYTES) -> bytes:
    visit = visit_of(request.scope)
    body, more = _taken(await request.receive(), request, visit, most, 0)
    if more:
        with Spool() as parts:  # Closing it frees a refused body.
            parts.add(body)
            while more:
                chunk, more = _taken(await request.receive(), request, visit, most, parts.size)
                parts.add(chunk)
            body = parts.whole()
    if not body and _declared_size(request) and "upgrade" in request.headers:
        # The HTTP parser skips the body of a request that offers another protocol.
        raise Refusal(Code.MALFORMED_REQUEST, _NO_UPGRADE, field="Upgrade", accepted=_HTTP_1)
    if visit.size > LARGE_BYTES and most == MOST_BODY_BYTES:  # A file is opened in a thread.
        await visit.take_turn(visit.shares.large_requests)
    return body


async def send_large(
    visit: Visit, response: Response, scope: Scope, receive: Receive, send: Send
) -> None:
    """The server counts what it has been given. An answer counts here while it waits behind one
    that is still unread."""
    visit.end_turn()
    with visit.sending(len(getattr(response, "body", b"")) if visit.connection.unsent else 0):
        await response(scope, receive, send)


def _taken(
    message: Message, request: Request, visit: Visit, most: int, so_far: int
) -> tuple[bytes, bool]:
    """A chunk of the body, and whether more will follow."""
    if message["type"] != "http.request":
        raise Refusal(Code.MALFORMED_REQUEST, _CUT_SHORT)
    chunk, more = message.get("body", b""), message.get("more_body", False)
    visit.size += len(chunk)
    if more or visit.size > LARGE_BYTES:
        visit.hold(len(chunk))
    if so_far + len(chunk) > most or (more and _declared_size(request) > most):
        raise Refusal(Code.TOO_LARGE, _TOO_LARGE, accepted=_AT_MOST(most=most))
    return chunk, more


def _declared_size(request: Request) -> int:
    length = request.headers.get("content-length", "")
    return int(length[:30]) if length.isdecimal() else 0


_TOO_LARGE = Text("The body is too large.", "Тело запроса слишком велико.")
_AT_MOST = Text("at most {most} bytes", "не более {most} байт")
_NO_UPGRADE = Text(
    "A request with a body cannot offer an upgrade to HTTP/2.",
    "Запрос с телом не может предлагать переход на HTTP/2.",
)
_HTTP_1 = Text("plain HTTP/1.1", "обычный HTTP/1.1")
_CUT_SHORT = Text("The body was cut short.", "Тело запроса оборвано.")
