"""`tableref serve`."""

import gc
import linecache
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import ExitStack, suppress
from enum import EnumType
from tempfile import TemporaryDirectory

MOST_MESSAGE_BYTES = 128 * 1024
_OTHER_FILES = 256
_SWITCH_SECONDS = 0.0002
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def declare(add_command: Callable[..., ArgumentParser]) -> None:
    command = add_command("serve", help="start the service")
    command.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    command.add_argument("--port", type=_between(0, 65_535), default=8000, help="default: 8000")
    command.add_argument(
        "--workers", type=_between(1, 256), default=1, help="processes to run; default: 1"
    )
    command.set_defaults(run=_serve)


def _between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            raise ArgumentTypeError(f"expected a number from {low} to {high}")
        return int(text)

    return number


def worker() -> object:
    """The application, in a process that does nothing else and so can be tuned for it."""
    gc.disable()  # Start-up frees next to nothing, and collecting would take a fifth of its time.
    from tableref.api.hosting.protocols import SOCKETS
    from tableref.app import create_app
    from tableref.settings import load_settings

    settings = load_settings()
    SOCKETS.most = _room_for_connections(settings.max_connections)
    SOCKETS.stall_seconds = settings.stall_seconds
    SOCKETS.trim = _tune_malloc()
    _quicken_fields()
    # The event loop gives up the GIL at every system call, and while odds run in a thread it
    # waits this long to get it back. Python's 5 ms would add up to tens for each request.
    sys.setswitchinterval(_SWITCH_SECONDS)
    return create_app(settings, once_warm=_settle_memory)


def _room_for_connections(wanted: int) -> int:
    """A process that runs out of file descriptors can take no caller at all."""
    if sys.platform == "win32":
        return wanted
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = 2 * wanted + _OTHER_FILES  # Each may also be waiting for Redis.
    if 0 <= allowed < needed:
        with suppress(ValueError, OSError):
            raised = needed if most < 0 else min(needed, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, most))
            allowed = raised
        return min(wanted, max(allowed - _OTHER_FILES, allowed // 2))
    return wanted


def _settle_memory() -> None:
    linecache.clearcache()  # It holds the source that the descriptions were read from.
    # The schemas never die, and looking through them would make each full collection a pause.
    # Collecting first would free only 3 MB, in gaps that scatter every later ruling's objects.
    gc.freeze()
    # A ruling makes thousands of objects and frees them all; collecting every 700 finds nothing.
    gc.set_threshold(20_000)
    gc.enable()


def _quicken_fields() -> None:
    """A class with `__getattr__` makes Python take a slow path to every field. The models' serves
    private attributes, extra fields and pydantic's copies, none of which a worker has. That of
    enums serves nothing, and Python 3.12 drops it."""
    from pydantic import BaseModel

    from tableref.core.combatant import Combatant

    for kind in (BaseModel, Combatant, EnumType):
        if "__getattr__" in vars(kind):
            delattr(kind, "__getattr__")


def _tune_malloc() -> Callable[[], object] | None:
    """By default glibc gives each thread its own heap, and keeps the memory of freed files. Gives
    the call that makes it return all that is free."""
    import ctypes
    import platform

    if platform.libc_ver()[0] != "glibc":
        return None
    libc = ctypes.CDLL(None)
    libc.mallopt(_M_ARENA_MAX, 1)
    libc.mallopt(_M_MMAP_THRESHOLD, 1024 * 1024)
    libc.mallopt(_M_TRIM_THRESHOLD, 2 * 1024 * 1024)
    return lambda: libc.malloc_trim(ctypes.c_size_t(0))


def _serve(options: Namespace) -> int:
    # Imported here, so that the other commands start without the web stack.
    import logging.config

    import uvicorn

    from tableref.api.hosting.logs import logging_config
    from tableref.settings import BadSetting, load_settings, unknown_settings

    try:
        settings = load_settings()
    except BadSetting as error:
        print(error, file=sys.stderr)
        return 2
    logs = logging_config(settings.log_level)
    logging.config.dictConfig(logs)
    for warning in unknown_settings():
        logging.getLogger("tableref").warning(warning)
    with ExitStack() as stack:
        if options.workers > 1:
            # Where the workers keep their metrics, so that any one can report them all.
            folder = stack.enter_context(TemporaryDirectory(prefix="tableref-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        uvicorn.run(
            f"{__name__}:{worker.__name__}",
            factory=True,
            host=options.host,
            port=options.port,
            workers=options.workers,
            http="tableref.api.hosting.protocols:Http",
            ws="tableref.api.hosting.protocols:WebSocket",
            ws_ping_timeout=settings.stall_seconds,
            lifespan="on",
            log_config=logs,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            ws_max_size=MOST_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            timeout_keep_alive=75,  # Longer than proxies keep theirs, so that they close first.
            timeout_graceful_shutdown=settings.shutdown_seconds,
            timeout_worker_healthcheck=60,
        )
    return 0
