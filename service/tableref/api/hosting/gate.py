"""The middleware that every request passes: its id, key and first charge, its errors, its log."""

import logging
import re
from collections.abc import Awaitable, Mapping
from datetime import UTC, datetime
from random import getrandbits
from time import perf_counter
from traceback import clear_frames

from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tableref.api.graphql.errors import error_response
from tableref.api.hosting import metrics
from tableref.api.hosting.clients import Keys, client_at, take_key_from_query
from tableref.api.hosting.logs import REQUEST_ID, RequestLog
from tableref.api.hosting.metering import metered
from tableref.api.hosting.visit import SCOPE_KEY, Shares, Visit
from tableref.api.problem import internal_error
from tableref.api.rest.problems import problem_response
from tableref.core.errors import Code, Refusal
from tableref.core.text import Text
from tableref.rulesets import RULESETS
from tableref.settings import Settings

PROBES = frozenset({"/healthz", "/startupz", "/readyz", "/metrics"})
"""These are free, need no key, and are logged only when they fail."""

_GIVEN_ID = re.compile(rb"[A-Za-z0-9._-]{1,64}")
_STARTS = frozenset({"http.response.start", "websocket.http.response.start", "websocket.accept"})
_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
_QUICK = tuple(f"/v1/{id}/{part}/" for id in RULESETS for part in ("actions", "tables"))
"""Where a small request is not worth timing step by step. A ruling times itself."""
_SHORT_QUERY = 100
_CALLER_GONE = 499

_log = logging.getLogger(__name__)


class Gate:
    def __init__(
        self,
        app: ASGIApp,
        settings: Settings,
        shares: Shares,
        log: RequestLog,
        operations: Mapping[tuple[str, str], str],
    ) -> None:
        """`operations` has the name of the operation for each method and route."""
        self._app = app
        self._shares = shares
        self._keys = Keys(settings.api_keys) if settings.api_keys else None
        self._needs_key = settings.require_api_key
        self._log = log if _log.isEnabledFor(logging.INFO) else None
        self._operations = operations

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        began, status = perf_counter(), 0
        key, id = take_key_from_query(scope) if scope["query_string"] else None, None
        quick = scope["path"].startswith(_QUICK) and len(scope["query_string"]) < _SHORT_QUERY
        for name, value in scope["headers"]:
            if name == b"x-api-key":
                key = value
            elif name == b"x-request-id" and _GIVEN_ID.fullmatch(value):
                id = value.decode()
            elif name == b"transfer-encoding" or (name == b"content-length" and len(value) > 4):
                quick = False
        holder = self._keys.client(key) if key and self._keys else None
        id = id or f"{getrandbits(64):016x}"
        visit = Visit(self._shares, id, holder or client_at(scope), scope.get("server"))
        scope[SCOPE_KEY] = visit
        REQUEST_ID.set(visit.id)

        def send_with_headers(message: Message) -> Awaitable[None]:
            nonlocal status
            if message["type"] in _STARTS:
                status = message.get("status", 101)
                headers = [*(message.get("headers") or ()), (b"x-request-id", visit.id.encode())]
                message["headers"] = headers
                if visit.verdict and (limit := self._shares.rate_limit):
                    headers += limit.headers(visit.verdict)
            elif message["type"] == "websocket.close":
                status = status or 403
            return send(message)

        try:
            if scope["path"] not in PROBES:
                # Before the key is checked, so that guessing at keys is limited too.
                if self._shares.rate_limit:
                    await visit.prepay(1)
                if not holder and self._keys:
                    self._check_keyless(scope, key)
            if quick or scope["path"] in PROBES:
                await self._app(scope, receive, send_with_headers)
            else:
                await metered(visit, self._app(scope, receive, send_with_headers))
        except Exception as error:
            if visit.turns:  # It may have opened megabytes, which its traceback would keep.
                clear_frames(error.__traceback__)
                visit.end_turn()
            if visit.abandoned and isinstance(error, Refusal | RuntimeError):
                # uvicorn may still write to a closed connection, if it had several requests.
                status, visit.code = status or _CALLER_GONE, Code.BUSY
                return
            if not isinstance(error, Refusal):
                _log.exception("A request failed")
            refusal = error if isinstance(error, Refusal) else internal_error()
            visit.code = refusal.code
            if visit.held:  # The task still holds the error at `release`, so no collection helps.
                error.__traceback__ = error.__context__ = None
            if not status:
                await _refused(scope, refusal)(scope, receive, send_with_headers)
        finally:
            if visit.held or visit.turns:
                visit.release()
            self._record(scope, visit, status, perf_counter() - began)
            if visit.seconds:
                await visit.settle()

    def _check_keyless(self, scope: Scope, key: bytes | None) -> None:
        if key:
            raise Refusal(Code.UNAUTHORIZED, _WRONG_KEY, field="X-API-Key", accepted=_A_KEY)
        if self._needs_key and not _is_page(scope):
            raise Refusal(Code.UNAUTHORIZED, _NO_KEY, field="X-API-Key", accepted=_A_KEY)

    def _record(self, scope: Scope, visit: Visit, status: int, seconds: float) -> None:
        method = scope.get("method", "GET")
        route = getattr(scope.get("route"), "path", None)
        operation = visit.operation or self._operations.get((method, route or scope["path"]))
        metrics.responses(status).inc()
        if visit.code and not visit.counted:
            metrics.calls(operation or "none", visit.code.name).inc()
        if self._log and (route not in PROBES or status != 200):
            entry = {
                "time": datetime.now(UTC),
                "level": "info",
                "message": "request",
                "requestId": visit.id,
                "client": visit.client,
                "method": method if method in _METHODS else "OTHER",
                "route": route,
                "operation": operation,
                "status": status,
                "code": visit.code.name if visit.code else None,
                "ms": int(seconds * 100_000) / 100,
            }
            self._log.write(entry)


def _is_page(scope: Scope) -> bool:
    """The playground, GraphiQL and the schema open in a browser, which has no key to send."""
    if scope["path"] == "/graphql":
        return scope.get("method") in ("GET", "HEAD") and not scope["query_string"]
    return not scope["path"].startswith("/v1/")


def _refused(scope: Scope, refusal: Refusal) -> Response:
    return error_response(refusal) if scope["path"] == "/graphql" else problem_response(refusal)


_WRONG_KEY = Text("This API key is not known here.", "Такой ключ API здесь не известен.")
_NO_KEY = Text("This service needs an API key.", "Этому сервису нужен ключ API.")
_A_KEY = Text("a key from whoever runs the service", "ключ, выданный владельцем сервиса")
