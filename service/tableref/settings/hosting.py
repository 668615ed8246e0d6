"""Settings for who may call the service, and how much."""

import re
from typing import Annotated, Literal, NamedTuple

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    IPvAnyNetwork,
    PlainValidator,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import NoDecode

from tableref.core.budget import DEFAULT_WORK

_SECONDS = {"second": 1, "minute": 60, "hour": 3_600, "day": 86_400}


class Rate(NamedTuple):
    """So many units of work in a window of so many seconds."""

    quota: int
    seconds: int


def _rate(value: object) -> Rate | None:
    if value is None or isinstance(value, Rate):
        return value
    text = "".join(str(value).lower().split())
    if text == "off":
        return None
    if found := re.fullmatch(rf"([1-9][0-9]{{0,11}})/({'|'.join(_SECONDS)})s?", text):
        return Rate(int(found[1]), _SECONDS[found[2]])
    raise ValueError("expected off, or a rate such as 600/minute (or second, hour, day)")


def _split(value: object) -> object:
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return value


def _origin(text: str) -> str:
    origin = text.lower().removesuffix("/")
    if not re.fullmatch(r"\*|null|[a-z][a-z0-9+.-]*://[^/\s*]+", origin):
        raise ValueError("expected * or origins such as https://table.example:30000")
    # A browser leaves the default port out.
    return re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", origin)


def _key(text: str) -> str:
    if not re.fullmatch(r"[!-~]{1,200}", text):
        raise ValueError("a key is up to 200 ASCII characters, with no spaces")
    return text


_Commas = BeforeValidator(_split)
_Origin = Annotated[str, AfterValidator(_origin)]
_Key = Annotated[str, AfterValidator(_key)]
_Level = Annotated[Literal["info", "warning", "error"], BeforeValidator(str.lower)]


class HostingSettings(BaseModel):
    cors_origins: Annotated[tuple[_Origin, ...], NoDecode, _Commas] = ("*",)
    rate_limit: Annotated[Rate | None, NoDecode, PlainValidator(_rate)] = Rate(6_000, 60)
    api_keys: Annotated[tuple[_Key, ...], NoDecode, _Commas] = Field(default=(), repr=False)
    require_api_key: bool = False
    trusted_proxies: Annotated[tuple[IPvAnyNetwork, ...], NoDecode, _Commas] = ()
    odds_work: int = Field(default=DEFAULT_WORK, ge=1)
    heavy_queue: int = Field(default=64, ge=0)
    """Requests that may wait for a thread in one process."""
    max_connections: int = Field(default=3_000, ge=1)
    """Open in one process."""
    stall_seconds: int = Field(default=60, ge=1)
    """How long a caller may leave a request unfinished or an answer unread."""
    log_level: _Level = "info"
    shutdown_seconds: int = Field(default=20, ge=1)
    """How long requests under way may take to finish."""

    @field_validator("require_api_key")
    @classmethod
    def _someone_can_call(cls, required: bool, info: ValidationInfo) -> bool:
        if required and info.data.get("api_keys") == ():
            raise ValueError("TABLEREF_API_KEYS lists no key")
        return required
