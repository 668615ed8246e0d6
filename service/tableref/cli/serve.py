"""`tableref serve`."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable


def declare(add_command: Callable[..., ArgumentParser]) -> None:
    command = add_command("serve", help="start the service")
    command.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    command.add_argument("--port", type=_port, default=8000, help="default: %(default)s")
    command.set_defaults(run=_serve)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65_535:
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _serve(options: Namespace) -> int:
    # Imported here, so that the other commands start without the web stack.
    import uvicorn

    from tableref.settings import BadSetting, load_settings

    try:
        load_settings()
    except BadSetting as error:
        print(error, file=sys.stderr)
        return 2
    uvicorn.run(
        "tableref.app:create_app",
        factory=True,
        host=options.host,
        port=options.port,
        access_log=False,
    )
    return 0
