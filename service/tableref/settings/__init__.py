"""The service's settings, from environment variables that begin with TABLEREF_."""

from pydantic import ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from tableref.settings.hosting import HostingSettings
from tableref.settings.store import StoreSettings

PREFIX = "TABLEREF_"


class Settings(BaseSettings, HostingSettings, StoreSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)


class BadSetting(Exception):
    """A setting that stops start-up. The message names it, and never quotes its value."""


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (f"{PREFIX}{str(d['loc'][0]).upper()}: {d['msg']}" for d in error.errors())
        raise BadSetting("\n".join(faults)) from None
