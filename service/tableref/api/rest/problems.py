"""Every failure of a REST call, as `application/problem+json`."""

from collections.abc import Callable, Mapping
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from tableref.api.problem import Problem, internal_error, problem
from tableref.core.errors import Code, Refusal, clipped, nearest
from tableref.core.schemas import adapter
from tableref.core.text import Text

PROBLEM_JSON = "application/problem+json"


def problem_response(refusal: Refusal, headers: Mapping[str, str] | None = None) -> Response:
    body = adapter(Problem).dump_json(problem(refusal))
    if refusal.retry_after is not None:
        headers = {**(headers or {}), "Retry-After": str(refusal.retry_after)}
    return Response(body, refusal.code.status, headers, PROBLEM_JSON)


async def _refused(request: Request, refusal: Refusal) -> Response:
    return problem_response(refusal)


async def _not_routed(request: Request, error: HTTPException) -> Response:
    path = request.scope["path"]
    if error.status_code == 405:
        allowed = (error.headers or {}).get("Allow")
        words = _WRONG_METHOD(method=clipped(request.method))
        return problem_response(
            Refusal(Code.METHOD_NOT_ALLOWED, words, accepted=allowed), error.headers
        )
    suggestion = nearest(path, (route.path for route in request.app.routes))
    return problem_response(
        Refusal(Code.NOT_FOUND, _NO_ROUTE(path=clipped(path)), suggestion=suggestion)
    )


async def _failed(request: Request, error: Exception) -> Response:
    """Starlette raises the error again afterwards, and the server logs it."""
    return problem_response(internal_error())


PROBLEM_HANDLERS: dict[Any, Callable[..., Any]] = {
    Refusal: _refused,
    HTTPException: _not_routed,
    Exception: _failed,
}

_NO_ROUTE = Text("There is nothing at {path}.", "По адресу {path} ничего нет.")
_WRONG_METHOD = Text("This route does not take {method}.", "Этот адрес не принимает {method}.")
