"""The service's settings, from environment variables that begin with TABLEREF_."""

from typing import Annotated

from pydantic import BeforeValidator, Field, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from tableref.core.budget import DEFAULT_WORK

PREFIX = "TABLEREF_"


def _split(value: object) -> object:
    return (
        [item.strip() for item in value.split(",") if item.strip()]
        if isinstance(value, str)
        else value
    )


CommaList = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, frozen=True)

    cors_origins: CommaList = ("*",)
    odds_work: int = Field(default=DEFAULT_WORK, ge=1)


class BadSetting(Exception):
    """A setting that stops start-up. The message names it, and never quotes its value."""


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (f"{PREFIX}{str(d['loc'][0]).upper()}: {d['msg']}" for d in error.errors())
        raise BadSetting("\n".join(faults)) from None
