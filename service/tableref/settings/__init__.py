"""The service's settings, from environment variables that begin with TABLEREF_."""

import os
from collections.abc import Iterator

from pydantic import ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from tableref.core.errors import nearest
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
        faults = (
            f"{PREFIX}{str(fault['loc'][0]).upper()}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()
        )
        raise BadSetting("\n".join(faults)) from None


def setting_names() -> list[str]:
    return [PREFIX + name.upper() for name in Settings.model_fields]


def unknown_settings() -> Iterator[str]:
    """A warning for each variable that only looks like a setting. These do not stop start-up,
    since Docker and Kubernetes make such variables for any service that is named tableref."""
    known = setting_names()
    for name in os.environ:
        if name.upper().startswith(PREFIX) and name.upper() not in known:
            # The shared prefix would make any name look close.
            close = nearest(name[len(PREFIX) :], [one.removeprefix(PREFIX) for one in known])
            hint = f" The nearest is {PREFIX}{close}." if close else ""
            yield f"{name} is not a setting, and is ignored.{hint}"
