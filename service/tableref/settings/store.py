"""Settings for where encounters are kept, and how much of them."""

from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import AfterValidator, BaseModel, Field
from redis.connection import parse_url


def _redis_url(url: str) -> str:
    try:
        parse_url(url)  # type: ignore[no-untyped-call]
    except ValueError:
        raise ValueError("expected a URL such as redis://host:6379/0") from None
    return url


class StoreSettings(BaseModel):
    redis_url: Annotated[str, AfterValidator(_redis_url)] | None = Field(default=None, repr=False)
    redis_cluster: bool = False
    store_timeout: float = Field(default=1.5, gt=0, le=600)
    """Seconds to wait for the store before answering 503."""
    data_dir: Path = Field(default_factory=lambda: user_data_path("tableref"))
    encounter_idle_days: float = Field(default=30, gt=0, le=36_500)
    max_log_entries: int = Field(default=20_000, ge=1)
    max_subscribers: int = Field(default=2_000, ge=1)
    """Open streams in one process."""
    max_encounter_subscribers: int = Field(default=50, ge=1)
    """Open streams of one encounter in one process."""
