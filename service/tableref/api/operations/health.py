"""Liveness and readiness."""

from collections.abc import Iterator

from tableref import __version__
from tableref.api.caller import Call
from tableref.api.operation import Operation
from tableref.core.record import Record, record


@record
class Health(Record):
    """How the service is."""

    status: str
    """`ok` when all is well."""
    version: str
    """The version of tableref."""


async def _health(call: Call) -> Health:
    return Health(status="ok", version=__version__)


def health_operations() -> Iterator[Operation]:
    for name, path, description in (
        ("liveness", "/healthz", "Whether the process is alive."),
        ("readiness", "/readyz", "Whether the service can take requests."),
    ):
        yield Operation(
            name=name,
            method="GET",
            path=path,
            description=description,
            tag="service",
            answer=Health,
            run=_health,
            cost=0,
        )
