"""The ASGI application: REST, GraphQL, health checks and metrics."""

import asyncio
import signal
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from types import FrameType
from typing import Any

from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from tableref.api.graphql.sockets import GraphQLSockets
from tableref.api.graphql.view import GraphQLView
from tableref.api.hosting.cors import Cors
from tableref.api.hosting.gate import Gate
from tableref.api.hosting.logs import RequestLog
from tableref.api.hosting.metrics import metrics_route
from tableref.api.hosting.rate_limit import RateLimit
from tableref.api.hosting.router import IndexedRouter
from tableref.api.hosting.visit import Shares
from tableref.api.operations import OPERATIONS
from tableref.api.playground import playground_routes
from tableref.api.rest.openapi import openapi_route
from tableref.api.rest.routes import rest_routes
from tableref.api.services import Services
from tableref.api.start_up import warm_meanwhile, warm_now
from tableref.settings import Settings, load_settings


def create_app(
    settings: Settings | None = None, *, once_warm: Callable[[], None] | None = None
) -> ASGIApp:
    """The service. Without `settings`, they are read from the environment.

    It comes with all its schemas built, unless `once_warm` is given. Then it builds them while it
    serves, and calls that before it reports ready.
    """
    settings = settings or load_settings()
    services = Services(settings)
    if not once_warm:
        warm_now(services.warm_up)
    rate_limit = RateLimit(settings.rate_limit, services.redis) if settings.rate_limit else None
    shares = Shares.of(rate_limit, settings.heavy_queue)
    log = RequestLog()

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        async with services.running():
            warming = once_warm and asyncio.create_task(warm_meanwhile(services.warm_up, once_warm))
            with _on_stop_signal(services.end_streams):
                yield
            if warming:
                warming.cancel()
            if rate_limit:
                rate_limit.close()
        log.flush()

    routes = [
        Route("/graphql", GraphQLView(services)),
        WebSocketRoute("/graphql", GraphQLSockets(services)),
        *rest_routes(OPERATIONS, services),
        openapi_route(services.warm_up),
        metrics_route(),
        *playground_routes(),
    ]
    names = {(operation.method, operation.path): operation.rest_name for operation in OPERATIONS}
    app: Any = Gate(IndexedRouter(routes, lifespan), settings, shares, log, names)
    if settings.trusted_proxies:
        app = ProxyHeadersMiddleware(app, [str(network) for network in settings.trusted_proxies])
    # Outermost, so that a preflight needs no key and every error has its CORS headers.
    return Cors(app, settings.cors_origins)


@contextmanager
def _on_stop_signal(callback: Callable[[], None]) -> Iterator[None]:
    """The server waits for open responses before it tells the application of a shutdown, and a
    stream would never end by itself. So listen in on the server's own signal handlers."""
    loop = asyncio.get_running_loop()
    stops = (signal.SIGTERM, signal.SIGINT)
    handlers = {stop: handler for stop in stops if callable(handler := signal.getsignal(stop))}
    if threading.current_thread() is not threading.main_thread():
        handlers = {}

    def stopping(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        handlers[signal.Signals(number)](number, frame)

    for stop in handlers:
        signal.signal(stop, stopping)
    try:
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
