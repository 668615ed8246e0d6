"""Arguments that travel in HTTP headers."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import Field

UNCACHED = {"Cache-Control": "no-store"}


def in_header(name: str, *, or_query: bool = False) -> Any:
    """Marks an optional argument: `Annotated[Text | None, in_header("Idempotency-Key")]`."""
    return Field(json_schema_extra={"x-header": name, **({"x-query": True} if or_query else {})})


def header_value(headers: Mapping[str, str], name: str) -> str | None:
    """A header, or for `Authorization` its bearer token."""
    value = headers.get(name.lower())
    if value and name == "Authorization":
        scheme, _, token = value.partition(" ")
        return token.strip()[:200] if scheme.lower() == "bearer" else None
    return value


def quality(accept: str, media_type: str) -> float:
    """How much an `Accept` header wants a type: 0 if it does not name it."""
    found = re.search(rf"{re.escape(media_type)}(?:[^,]{{0,80}}?;\s*q=([01](?:\.\d+)?))?", accept)
    return float(found[1] or 1) if found else 0


def opening_token(payload: object) -> str | None:
    """The token in a WebSocket's `connection_init`, since a browser can set no header there."""
    if not isinstance(payload, dict):
        return None
    if isinstance(payload.get("headers"), dict):
        payload = payload["headers"] | payload
    given = {name.lower(): value for name, value in payload.items() if isinstance(value, str)}
    return given.get("token") or header_value(given, "Authorization")
