"""Logs: one JSON object a line, on standard error. None holds a URL, a header or a body."""

import asyncio
import logging
import sys
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

import orjson

REQUEST_ID: ContextVar[str | None] = ContextVar("request_id", default=None)

_AS_LINE = orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z
_ATOMIC_BYTES = 4096  # A pipe keeps a write of this size whole, so workers' lines do not mix.
_LONGEST_DELAY = 0.1


class RequestLog:
    """A line for each request. Lines are written in batches and not through `logging`, which
    would cost more than a simple ruling does."""

    def __init__(self) -> None:
        self._pending = bytearray()
        self._timer: asyncio.TimerHandle | None = None

    def write(self, entry: dict[str, object]) -> None:
        line = orjson.dumps(entry, option=_AS_LINE)
        if len(self._pending) + len(line) > _ATOMIC_BYTES:
            self.flush()
        self._pending += line
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(_LONGEST_DELAY, self.flush)

    def flush(self) -> None:
        if self._timer:
            self._timer.cancel()
        text, self._pending, self._timer = self._pending.decode(), bytearray(), None
        with suppress(OSError, ValueError):  # A full disk or a closed pipe must not fail a call.
            sys.stderr.write(text)
            sys.stderr.flush()


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "message": _encodable(record.getMessage()),
            "logger": record.name,
        }
        if request_id := REQUEST_ID.get():
            entry["requestId"] = request_id
        if record.exc_info:
            entry["error"] = _encodable(self.formatException(record.exc_info))
        return orjson.dumps(entry, option=orjson.OPT_UTC_Z).decode()


def logging_config(level: str) -> dict[str, Any]:
    handler = {"class": "logging.StreamHandler", "formatter": "json", "filters": [_shows_no_url]}
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": JsonLines}},
        "handlers": {"stderr": handler},
        "root": {"handlers": ["stderr"], "level": level.upper()},
    }


def _shows_no_url(record: logging.LogRecord) -> bool:
    """uvicorn logs each WebSocket's query string, which may hold a token."""
    return '"WebSocket ' not in str(record.msg)


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
