"""Every failure of a REST call, as `application/problem+json`."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Scope

from tableref.api.problem import Problem, problem, problem_headers
from tableref.core.errors import Code, Refusal, clipped, nearest
from tableref.core.schemas import adapter
from tableref.core.text import Text

PROBLEM_JSON = "application/problem+json"

_MOST_COMPARED = 12


def problem_response(refusal: Refusal) -> Response:
    body = adapter(Problem).dump_json(problem(refusal))
    return Response(body, refusal.code.status, problem_headers(refusal), PROBLEM_JSON)


def not_routed(scope: Scope, error: HTTPException, paths: Sequence[str]) -> Refusal:
    if error.status_code == 405:
        return wrong_method(scope["method"], (error.headers or {}).get("Allow", "GET, HEAD"))
    path = clipped(scope["path"])
    # Comparing it closely with every route would make a 404 the slowest of answers.
    pairs = _pairs(path)
    alike = sorted(paths, key=lambda known: len(pairs ^ _pairs(known)))[:_MOST_COMPARED]
    return Refusal(Code.NOT_FOUND, _NO_ROUTE(path=path), suggestion=nearest(path, alike))


def wrong_method(method: str, allowed: str) -> Refusal:
    return Refusal(Code.METHOD_NOT_ALLOWED, _WRONG_METHOD(method=clipped(method)), accepted=allowed)


@lru_cache(maxsize=1024)
def _pairs(path: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(path.casefold()))


_NO_ROUTE = Text("There is nothing at {path}.", "По адресу {path} ничего нет.")
_WRONG_METHOD = Text("This route does not take {method}.", "Этот адрес не принимает {method}.")
