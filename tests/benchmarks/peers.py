"""What tableref is measured against. Each is an application factory for uvicorn."""

import json

import strawberry
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.testclient import TestClient
from strawberry.asgi import GraphQL
from strawberry.schema.config import StrawberryConfig

from tableref.api.caller import Caller
from tableref.api.graphql.schema import build_schema
from tableref.api.services import Services
from tableref.app import create_app
from tableref.settings import Settings
from tests.benchmarks.workload import SHOOT, TABLE, typical_reply


def bare_starlette():
    """No logic: it parses the request and encodes a real reply, or sends a table's bytes."""
    reply = typical_reply()
    with TestClient(create_app(Settings())) as client:
        table = client.get(TABLE).content

    async def shoot(request):
        json.loads(await request.body())
        return JSONResponse(reply)

    async def send_table(request):
        return Response(table, media_type="application/json")

    return Starlette(routes=[Route(SHOOT, shoot, methods=["POST"]), Route(TABLE, send_table)])


def stock_strawberry():
    """The same types and resolvers, with Strawberry's own view and none of its caches."""
    ours, services = build_schema(), Services(Settings())
    config = StrawberryConfig(default_resolver=dict.get, scalar_map=ours.config.scalar_map)

    class View(GraphQL):
        async def get_context(self, request, response):
            return {"caller": Caller(services, request)}

    schema = strawberry.Schema(ours.query, ours.mutation, ours.subscription, config=config)
    return Starlette(routes=[Route("/graphql", View(schema))])
