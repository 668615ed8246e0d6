"""Finds a route by its path. Starlette tries each in turn, and there are hundreds."""

from collections.abc import Sequence

from starlette.exceptions import HTTPException
from starlette.routing import BaseRoute, Route, Router
from starlette.types import Lifespan, Receive, Scope, Send

from tableref.api.rest.problems import not_routed


class IndexedRouter(Router):
    def __init__(self, routes: Sequence[BaseRoute], lifespan: Lifespan[object]) -> None:
        plain = [route for route in routes if isinstance(route, Route)]
        self._paths = [route.path for route in plain]
        self._fixed = {route.path: route for route in reversed(plain) if "{" not in route.path}
        # The fixed paths are found in the index, so the search should come to the others first.
        ordered = sorted(routes, key=lambda route: not _is_templated(route))
        super().__init__(ordered, redirect_slashes=False, lifespan=lifespan)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = self  # With this set, Starlette raises 404 and 405 and does not write them.
        route = self._fixed.get(scope["path"]) if scope["type"] == "http" else None
        try:
            if route:
                scope["route"], scope["path_params"] = route, {}
                await route.handle(scope, receive, send)
            else:
                await self.app(scope, receive, send)
        except HTTPException as error:
            raise not_routed(scope, error, self._paths) from None


def _is_templated(route: BaseRoute) -> bool:
    return isinstance(route, Route) and route.path.startswith("/v1/") and "{" in route.path
