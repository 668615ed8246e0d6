"""Answers that change only with a release, and so can be cached by their ETag."""

from hashlib import blake2b

from starlette.responses import Response
from starlette.types import Scope

from tableref.api.caller import Call
from tableref.core.model import Schema
from tableref.core.record import Record
from tableref.core.schemas import adapter

CACHE_CONTROL = "public, max-age=3600"
_IN_A_304 = ("ETag", "Cache-Control", "Vary")


class Document:
    """A body with its two responses, made once and sent any number of times."""

    def __init__(
        self, body: bytes, media_type: str, more_headers: dict[str, str] | None = None
    ) -> None:
        self.etag = f'"{blake2b(body, digest_size=12).hexdigest()}"'
        headers = {"ETag": self.etag, "Cache-Control": CACHE_CONTROL, "Vary": "Accept, Origin"}
        headers |= more_headers or {}
        self._whole = Response(body, 200, headers, media_type)
        self._unchanged = Response(None, 304, {name: headers[name] for name in _IN_A_304})

    @classmethod
    def json(cls, answer: Record) -> "Document":
        return cls(adapter(type(answer)).dump_json(answer), "application/json")

    def response_to(self, scope: Scope) -> Response:
        """The whole of it, or 304 if the caller has it already."""
        if held := header(scope, b"if-none-match"):
            tags = {tag.strip().removeprefix("W/") for tag in held.split(",")}
            if tags & {"*", self.etag}:
                return self._unchanged
        return self._whole


def cacheable(call: Call, answer: Document | Record) -> Response:
    document = answer if isinstance(answer, Document) else Document.json(answer)
    return document.response_to(call.caller.connection.scope)


def header(scope: Scope, wanted: bytes) -> str:
    """Starlette's own look-up raises for a missing one, which takes longer than sending a table."""
    for name, value in scope["headers"]:
        if name == wanted:
            return str(value, "latin-1")
    return ""


def describe_caching(operation: Schema) -> None:
    text = {"type": "string"}
    operation["parameters"].append(
        {
            "name": "If-None-Match",
            "in": "header",
            "required": False,
            "description": "The ETag of a copy that the caller holds.",
            "schema": text,
        }
    )
    operation["responses"]["200"]["headers"] = {
        "ETag": {"description": "Changes whenever the answer does.", "schema": text},
        "Cache-Control": {"description": "How long the answer may be kept.", "schema": text},
    }
    operation["responses"]["304"] = {"description": "The caller's copy is current."}
