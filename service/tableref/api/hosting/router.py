"""Finds a route by its path. Starlette tries each in turn, and there are hundreds."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from starlette.exceptions import HTTPException
from starlette.routing import BaseRoute, Match, Route, Router
from starlette.types import Lifespan, Receive, Scope, Send

from tableref.api.rest.problems import not_routed

_LONGEST_REMEMBERED = 200


class IndexedRouter(Router):
    def __init__(self, routes: Sequence[BaseRoute], lifespan: Lifespan[object]) -> None:
        plain = [route for route in routes if isinstance(route, Route)]
        self._paths = [route.path for route in plain]
        self._fixed = {route.path: route for route in reversed(plain) if "{" not in route.path}
        # The fixed paths are found in the index, so the search should come to the others first.
        ordered = sorted(routes, key=lambda route: not _is_templated(route))
        super().__init__(ordered, redirect_slashes=False, lifespan=lifespan)
        self._find = lru_cache(maxsize=2048)(self._search)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = self  # With this set, Starlette raises 404 and 405 and does not write them.
        is_plain = scope["type"] == "http" and len(scope["path"]) <= _LONGEST_REMEMBERED
        found = self._find(scope["method"], scope["path"]) if is_plain else None
        try:
            if found:
                scope["route"], scope["path_params"] = found
                await found[0].app(scope, receive, send)
            elif scope["type"] == "http" and (route := self._fixed.get(scope["path"])):
                scope["route"], scope["path_params"] = route, {}
                await route.handle(scope, receive, send)
            else:
                await self.app(scope, receive, send)
        except HTTPException as error:
            raise not_routed(scope, error, self._paths) from None

    def _search(self, method: str, path: str) -> tuple[Route, dict[str, Any]] | None:
        scope = {"type": "http", "method": method, "path": path}
        for route in [self._fixed[path]] if path in self._fixed else self.routes:
            if isinstance(route, Route):
                match, found = route.matches(scope)
                if match is Match.FULL:
                    return route, found["path_params"]
        return None


def _is_templated(route: BaseRoute) -> bool:
    return isinstance(route, Route) and route.path.startswith("/v1/") and "{" in route.path
