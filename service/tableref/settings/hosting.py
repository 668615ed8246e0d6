"""Settings for who may call the service, and how much."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field
from pydantic_settings import NoDecode

from tableref.core.budget import DEFAULT_WORK


def _split(value: object) -> object:
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return value


CommaList = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)]


class HostingSettings(BaseModel):
    cors_origins: CommaList = ("*",)
    odds_work: int = Field(default=DEFAULT_WORK, ge=1)
