"""Reading a request's body, up to a limit."""

from starlette.requests import ClientDisconnect, Request

from tableref.core.errors import Code, Refusal
from tableref.core.text import Text

MOST_BODY_BYTES = 512 * 1024


async def read_body(request: Request, most: int = MOST_BODY_BYTES) -> bytes:
    chunks, size = [], 0
    try:
        async for chunk in request.stream():
            size += len(chunk)
            if size > most:
                raise Refusal(Code.TOO_LARGE, _TOO_LARGE, accepted=_AT_MOST(most=most))
            chunks.append(chunk)
    except ClientDisconnect:
        raise Refusal(Code.MALFORMED_REQUEST, _CUT_SHORT) from None
    return b"".join(chunks)


_TOO_LARGE = Text("The body is too large.", "Тело запроса слишком велико.")
_AT_MOST = Text("at most {most} bytes", "не более {most} байт")
_CUT_SHORT = Text("The body was cut short.", "Тело запроса оборвано.")
