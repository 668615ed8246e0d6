"""The playground and the browser client, served as they are."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route
from starlette.staticfiles import StaticFiles

_HERE = Path(__file__).parent
# Not left to `mimetypes`: Windows may call a script plain text, which browsers refuse to run.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "Cache-Control": "no-cache",
    "Vary": "Origin",
    "X-Content-Type-Options": "nosniff",
    # Trusted types make the browser refuse any attempt to parse a string as HTML.
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none';"
        " require-trusted-types-for 'script'"
    ),
}


def playground_routes() -> list[BaseRoute]:
    return [
        _files("/", _HERE / "static", "index.html"),
        _files("/client.js", _HERE, "client.js"),
        _files("/static/{name:path}", _HERE / "static"),
    ]


def _files(path: str, folder: Path, only: str | None = None) -> Route:
    files = StaticFiles(directory=folder)

    async def endpoint(request: Request) -> Response:
        name = only or request.path_params["name"]
        response = await files.get_response(name, request.scope)
        response.headers.update(_HEADERS)
        if kind := _TYPES.get(Path(name).suffix):
            response.headers["Content-Type"] = f"{kind}; charset=utf-8"
        return response

    return Route(path, endpoint)
