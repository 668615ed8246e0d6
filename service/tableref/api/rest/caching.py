"""Answers that change only with a release, and so can be cached by their ETag."""

from dataclasses import dataclass
from hashlib import blake2b

from starlette.responses import Response

from tableref.api.caller import Call
from tableref.core.model import Schema
from tableref.core.record import Record
from tableref.core.schemas import adapter

CACHE_CONTROL = "public, max-age=3600"


@dataclass(frozen=True, slots=True)
class Document:
    body: bytes
    media_type: str
    headers: dict[str, str]

    @classmethod
    def of(
        cls, body: bytes, media_type: str, more_headers: dict[str, str] | None = None
    ) -> "Document":
        etag = f'"{blake2b(body, digest_size=12).hexdigest()}"'
        headers = {"ETag": etag, "Cache-Control": CACHE_CONTROL, "Vary": "Accept"}
        return cls(body, media_type, headers | (more_headers or {}))

    @classmethod
    def json(cls, answer: Record) -> "Document":
        return cls.of(adapter(type(answer)).dump_json(answer), "application/json")


def cacheable(call: Call, answer: Document | Record) -> Response:
    """The answer, or 304 if the caller has it already."""
    document = answer if isinstance(answer, Document) else Document.json(answer)
    if held := call.caller.connection.headers.get("if-none-match"):
        tags = {tag.strip().removeprefix("W/") for tag in held.split(",")}
        if tags & {"*", document.headers["ETag"]}:
            return Response(status_code=304, headers=document.headers)
    return Response(document.body, headers=document.headers, media_type=document.media_type)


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
