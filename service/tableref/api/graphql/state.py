"""`state`: all the combatants in one opaque string, so that a query need not select every field.

Callers keep these strings, so every format that was ever given out must go on opening.
"""

import base64
import zlib
from contextlib import suppress
from typing import Any

import orjson

from tableref.core.errors import Code, Invalid, Refusal
from tableref.core.text import Text
from tableref.encounters import inflating
from tableref.encounters.additions import additions_to
from tableref.rulesets import RULESETS

FORMAT = "1"
_MOST_BYTES = 2 * 1024 * 1024
"""10 kB for each of 200 combatants."""
_MOST_MEMORY = 80 * 1024 * 1024
_LONG = 4096
_LARGE_BYTES = 64 * 1024


def pack_state(ruleset: str, combatants: list[Any]) -> str:
    stored = additions_to(RULESETS[ruleset].combatant).compact(combatants)
    packed = base64.urlsafe_b64encode(zlib.compress(orjson.dumps(stored)))
    return f"{FORMAT}.{ruleset}.{packed.decode()}"


def is_large_state(state: str) -> bool:
    """A short one may still inflate to megabytes."""
    if len(state) > _LONG:
        return True
    try:
        packed = base64.urlsafe_b64decode(state.rpartition(".")[2])
        return len(zlib.decompressobj().decompress(packed, _LARGE_BYTES)) == _LARGE_BYTES
    except (ValueError, zlib.error):
        return False


def with_state_opened(ruleset: str, request: dict[str, Any]) -> dict[str, Any]:
    """The request, with `combatants` in place of any `state`."""
    rest = {name: value for name, value in request.items() if name != "state"}
    if request.get("state") is None:
        return rest
    if request.get("combatants"):
        raise Invalid(_BOTH, "state", _ONE)
    return {**rest, "combatants": _unpack(ruleset, request["state"])}


def _unpack(ruleset: str, state: str) -> Any:
    prefix = f"{FORMAT}.{ruleset}."
    refusal = Invalid(_UNREADABLE, "state", _FROM_A_RESOLUTION(ruleset=ruleset))
    if not state.startswith(prefix):
        raise refusal
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(
            base64.urlsafe_b64decode(state.removeprefix(prefix)), _MOST_BYTES
        )
        _require_openable(text)
        combatants = orjson.loads(text)
    except (ValueError, zlib.error):
        raise refusal from None
    if not inflater.eof:
        raise refusal
    return combatants


def _require_openable(text: bytes) -> None:
    with suppress(Refusal):
        if len(text) < _MOST_BYTES:
            return inflating.require_openable(text, _MOST_MEMORY)
    raise Refusal(Code.TOO_LARGE, _TOO_LARGE(most=_MOST_BYTES >> 20), field="state")


_BOTH = Text("Both state and combatants are given.", "Указаны и state, и combatants.")
_TOO_LARGE = Text(
    "A state may hold at most {most} MB of combatants.",
    "В state может быть не более {most} МБ данных участников.",
)
_ONE = Text("one of the two", "одно из двух")
_UNREADABLE = Text(
    "This is not a state that can be opened here.", "Это состояние не удаётся открыть."
)
_FROM_A_RESOLUTION = Text(
    "the whole state of an earlier {ruleset} resolution",
    "целиком поле state из прежнего ответа системы {ruleset}",
)
