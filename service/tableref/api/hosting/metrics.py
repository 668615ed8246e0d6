"""Prometheus metrics. No label takes its value from a request, so their number is bounded."""

import os
from functools import cache

from anyio import to_thread
from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    REGISTRY,
    CollectorRegistry,
    Counter,
    Histogram,
    disable_created_metrics,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

disable_created_metrics()  # type: ignore[no-untyped-call]

_OPERATIONS = Counter(
    "tableref_operations_total",
    "Calls, by operation and outcome: OK or an error's code.",
    ["operation", "outcome"],
)
_SECONDS = Histogram(
    "tableref_operation_seconds",
    "How long operations ran, with any wait for a thread.",
    ["operation"],
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10),
)
_RESPONSES = Counter("tableref_http_responses_total", "HTTP responses, by status.", ["status"])
RATE_LIMIT_FALLBACKS = Counter(
    "tableref_rate_limit_fallbacks_total", "Charges made in the process because Redis had failed."
)
QUERY_CACHE = Counter(
    "tableref_graphql_cache_total", "Look-ups of parsed and validated queries.", ["result"]
)

# `labels` takes a lock and checks its arguments at every call.
calls = cache(_OPERATIONS.labels)
durations = cache(_SECONDS.labels)
responses = cache(_RESPONSES.labels)


def metrics_route() -> Route:
    registry = REGISTRY
    if os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]

    async def endpoint(request: Request) -> Response:
        text = await to_thread.run_sync(generate_latest, registry)
        return Response(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)

    return Route("/metrics", endpoint)
