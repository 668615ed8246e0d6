"""An encounter's log as Server-Sent Events."""

from contextlib import aclosing

import anyio
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from tableref.api.caller import Call
from tableref.api.problem import Problem, problem
from tableref.core.errors import Refusal
from tableref.core.model import Schema
from tableref.core.schemas import adapter
from tableref.encounters.live import Stream
from tableref.encounters.stores.base import Mark

EVENT_STREAM = "text/event-stream"


class EventStream(Response):
    def __init__(self, call: Call, stream: Stream) -> None:
        self.status_code, self.media_type, self.background = 200, EVENT_STREAM, None
        self.init_headers({"Cache-Control": "no-store", "X-Accel-Buffering": "no"})
        self._stream = stream
        call.caller.visit.stay_open(call.caller.services.settings.max_subscribers)
        # Clients that give no stamp take an event's id for a number.
        self._stamped = call.arguments.stamp is not None
        self._opening = b"stamp: %b\n" % stream.after.stamp.encode() if stream.after.stamp else b""
        if call.arguments.after is None:
            # A browser that loses the connection before any event must still resume from here.
            self._opening = self._id(stream.after) + self._opening

    def _id(self, mark: Mark) -> bytes:
        if self._stamped and mark.stamp:
            return b"id: %d-%b\n" % (mark.version, mark.stamp.encode())
        return b"id: %d\n" % mark.version

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        if scope["method"] != "HEAD":
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(_until_gone, receive, tasks.cancel_scope)
                await self._tell(send)
                tasks.cancel_scope.cancel()
        await send({"type": "http.response.body", "body": b""})

    async def _tell(self, send: Send) -> None:
        async def write(body: bytes) -> None:
            await send({"type": "http.response.body", "body": body, "more_body": True})

        await write(b"retry: 1000\n%s\n" % self._opening)
        try:
            async with aclosing(self._stream.entries) as entries:
                async for entry in entries:
                    await write(
                        b"%bdata: %b\n\n" % (self._id(entry.mark), entry.text)
                        if entry
                        else b": still here\n\n"
                    )
                    del entry  # It may be large, and the next may be long in coming.
        except Refusal as refusal:
            await write(b"event: end\ndata: %s\n\n" % adapter(Problem).dump_json(problem(refusal)))


def version_and_stamp(id: str) -> tuple[str, str | None]:
    version, _, stamp = id.partition("-")
    return (version, stamp) if version and stamp else (id, None)


async def _until_gone(receive: Receive, scope: anyio.CancelScope) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    scope.cancel()


def describe_events(operation: Schema) -> None:
    answer = operation["responses"]["200"]
    entry = answer["content"]["application/json"]["schema"]
    answer["description"] = (
        "An endless stream. Each message has a version as its `id` and a log entry as its `data`."
        " If the request gave a `stamp`, each `id` is a version, a hyphen and that version's stamp."
        " An event named `end` has a problem as its data, and is the last."
    )
    answer["content"] = {EVENT_STREAM: {"schema": {"type": "string"}, "x-data-schema": entry}}
