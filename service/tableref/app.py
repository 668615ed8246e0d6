"""The ASGI application: REST, GraphQL and health checks."""

from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp

from tableref.api.graphql.view import GraphQLView
from tableref.api.operations import OPERATIONS
from tableref.api.playground import playground_routes
from tableref.api.rest.openapi import openapi_route
from tableref.api.rest.problems import PROBLEM_HANDLERS
from tableref.api.rest.routes import rest_routes
from tableref.api.services import Services
from tableref.settings import Settings, load_settings


def create_app(settings: Settings | None = None) -> ASGIApp:
    """The service. Without `settings`, they are read from the environment."""
    services = Services(settings or load_settings())
    graphql = GraphQLView(services)
    routes = [
        Route("/graphql", graphql),
        WebSocketRoute("/graphql", graphql),
        *rest_routes(OPERATIONS, services),
        openapi_route(),
        *playground_routes(),
    ]
    app = Starlette(
        routes=routes, exception_handlers=PROBLEM_HANDLERS, lifespan=lambda _: services.running()
    )
    # Outside Starlette's own error handling, so that even a 500 has its CORS headers.
    return CORSMiddleware(
        app,
        allow_origins=services.settings.cors_origins,
        allow_methods=["*"],
        allow_headers=["*"],
        max_age=86_400,
    )
