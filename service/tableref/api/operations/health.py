"""Liveness, start-up and readiness."""

from collections.abc import Iterator
from functools import partial

from starlette.responses import Response

from tableref import __version__
from tableref.api.caller import Call
from tableref.api.headers import UNCACHED
from tableref.api.hosting.warm_up import Stage
from tableref.api.operation import Operation
from tableref.core.model import Schema
from tableref.core.record import Record, record
from tableref.core.schemas import adapter
from tableref.encounters.room import Need


@record
class Health(Record):
    """How the service is."""

    status: str
    """`ok` when all is well."""
    version: str
    """The version of tableref."""


@record
class Readiness(Health):
    """How the service and its store are."""

    store: str
    """Where encounters are kept: `redis` or `sqlite`."""
    store_available: bool
    """Whether the store takes writes and has room for play. If not, `status` is `degraded`: changes
    to encounters are refused, and all other calls work."""
    takes_new_encounters: bool
    """Whether it also has room for new encounters, which are refused first."""


async def _liveness(call: Call) -> Health:
    return Health(status="ok", version=__version__)


async def _started(call: Call) -> Health:
    await call.caller.services.warm_up.until(Stage.READY)
    return await _liveness(call)


async def _readiness(call: Call) -> Readiness:
    await _started(call)
    encounters = call.caller.services.encounters
    room = await encounters.room.left_for()
    return Readiness(
        status="ok" if Need.GM in room else "degraded",
        version=__version__,
        store=encounters.store.name,
        store_available=Need.GM in room,
        takes_new_encounters=Need.NEW in room,
    )


def _as_status(call: Call, answer: Readiness) -> Response:
    status = 200 if answer.store_available else 503
    return Response(adapter(Readiness).dump_json(answer), status, UNCACHED, "application/json")


def _describe_503(operation: Schema) -> None:
    responses = operation["responses"]
    responses["503"] = responses["200"] | {"description": "The store takes no writes."}


def health_operations() -> Iterator[Operation]:
    get = partial(Operation, method="GET", tag="service", cost=0)
    yield get(
        name="liveness",
        path="/healthz",
        description="Whether the process is alive. All but encounter calls work if it is.",
        answer=Health,
        run=_liveness,
    )
    yield get(
        name="startup",
        path="/startupz",
        description="Answers once the worker has built its schemas, whatever the store's state.",
        answer=Health,
        run=_started,
        in_graphql=False,
    )
    yield get(
        name="readiness",
        path="/readyz",
        description="Whether the service has started, and its store of encounters takes writes.",
        answer=Readiness,
        run=_readiness,
        respond=_as_status,
        amend_openapi=_describe_503,
    )
