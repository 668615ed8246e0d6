"""Builds all that would otherwise keep a worker's first requests waiting."""

import asyncio
import logging
import signal
from collections.abc import Callable

from anyio import to_thread
from graphql import assert_valid_schema

from tableref.api.graphql.schema import build_schema
from tableref.api.hosting.serializers import build_types
from tableref.api.hosting.warm_up import Stage, WarmUp
from tableref.api.operations import OPERATIONS, api_schemas
from tableref.api.rest.openapi import openapi_document
from tableref.core.schemas import share


def _schemas() -> None:
    share(api_schemas())


def _graphql() -> None:
    assert_valid_schema(build_schema()._schema)


def _documents() -> None:
    openapi_document(zipped=True)


def warm_now(warm_up: WarmUp) -> None:
    build_types(OPERATIONS)
    _schemas()
    _graphql()
    for stage in Stage:
        warm_up.reach(stage)


async def warm_meanwhile(warm_up: WarmUp, last_step: Callable[[], None]) -> None:
    """While rulings and odds are already served."""
    try:
        # On the event loop, so that no request builds a type at the same time.
        for operation in OPERATIONS:
            build_types([operation])
            await asyncio.sleep(0)
        for stage, steps in (
            (Stage.SCHEMAS, [_schemas]),
            (Stage.GRAPHQL, [_graphql]),
            (Stage.READY, [_documents, last_step]),
        ):
            for step in steps:
                await to_thread.run_sync(step, abandon_on_cancel=True)
            warm_up.reach(stage)
    except Exception:
        logging.getLogger("tableref").exception("The worker cannot build its schemas, and stops")
        signal.raise_signal(signal.SIGTERM)
