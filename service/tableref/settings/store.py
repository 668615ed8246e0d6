"""Settings for where encounters are kept."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import BaseModel, Field


class StoreSettings(BaseModel):
    redis_url: str | None = None
    data_dir: Path = Field(default_factory=lambda: user_data_path("tableref"))
