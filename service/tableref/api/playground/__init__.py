"""The playground and the browser client, served as they are."""

from starlette.routing import BaseRoute


def playground_routes() -> list[BaseRoute]:
    return []
