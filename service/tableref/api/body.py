"""Reading a request's body, up to a limit."""

from io import BytesIO

from starlette.requests import Request

from tableref.api.hosting.visit import visit_of
from tableref.core.errors import Code, Refusal
from tableref.core.text import Text

MOST_BODY_BYTES = 512 * 1024


async def read_body(request: Request, most: int = MOST_BODY_BYTES) -> bytes:
    visit = visit_of(request.scope)
    body, more = BytesIO(), True  # Unlike a join, this gives up its bytes without a copy.
    while more:
        message = await request.receive()
        if message["type"] != "http.request":
            raise Refusal(Code.MALFORMED_REQUEST, _CUT_SHORT)
        chunk, more = message.get("body", b""), message.get("more_body", False)
        visit.hold(len(chunk))
        if body.tell() + len(chunk) > most or (more and _declared_size(request) > most):
            raise Refusal(Code.TOO_LARGE, _TOO_LARGE, accepted=_AT_MOST(most=most))
        body.write(chunk)
    if not body.tell() and _declared_size(request) and "upgrade" in request.headers:
        # The HTTP parser skips the body of a request that offers another protocol.
        raise Refusal(Code.MALFORMED_REQUEST, _NO_UPGRADE, field="Upgrade", accepted=_HTTP_1)
    return body.getvalue()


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
