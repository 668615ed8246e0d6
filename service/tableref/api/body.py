"""Reading a request's body, up to a limit."""

from starlette.requests import Request

from tableref.api.hosting.visit import visit_of
from tableref.core.errors import Code, Refusal
from tableref.core.text import Text

MOST_BODY_BYTES = 512 * 1024


async def read_body(request: Request, most: int = MOST_BODY_BYTES) -> bytes:
    chunks, size, more = [], 0, True
    while more:
        message = await request.receive()
        if message["type"] != "http.request":
            raise Refusal(Code.MALFORMED_REQUEST, _CUT_SHORT)
        chunks.append(message.get("body", b""))
        size += len(chunks[-1])
        more = message.get("more_body", False)
        if size > most or (more and len(chunks) == 1 and _declared_size(request) > most):
            raise Refusal(Code.TOO_LARGE, _TOO_LARGE, accepted=_AT_MOST(most=most))
    visit_of(request.scope).size = size
    return b"".join(chunks)


def _declared_size(request: Request) -> int:
    length = request.headers.get("content-length", "")
    return int(length[:30]) if length.isdecimal() else 0


_TOO_LARGE = Text("The body is too large.", "Тело запроса слишком велико.")
_AT_MOST = Text("at most {most} bytes", "не более {most} байт")
_CUT_SHORT = Text("The body was cut short.", "Тело запроса оборвано.")
