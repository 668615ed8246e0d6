"""Settings for where encounters are kept, and how much of them."""

from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import AfterValidator, BaseModel, ByteSize, Field, ValidationInfo, field_validator
from pydantic_settings import NoDecode
from redis.asyncio import ConnectionPool

from tableref.settings.hosting import _Commas


def _redis_url(url: str) -> str:
    try:
        # This checks its options, and opens nothing.
        ConnectionPool.from_url(url).make_connection()  # type: ignore[no-untyped-call]
    except ValueError:
        raise ValueError("expected a URL such as redis://host:6379/0") from None
    except TypeError:
        raise ValueError("its query has an option that redis-py does not know") from None
    return url


_RedisUrl = Annotated[str, AfterValidator(_redis_url)]
_Size = Annotated[ByteSize, Field(ge=1_000_000, le=2**50)]


class StoreSettings(BaseModel):
    redis_url: _RedisUrl | None = Field(default=None, repr=False)
    redis_cluster: bool = False
    redis_sentinels: Annotated[tuple[_RedisUrl, ...], NoDecode, _Commas] = Field(
        default=(), repr=False
    )
    redis_sentinel_name: str = "mymaster"
    max_store_size: _Size | None = None
    max_client_size: _Size | None = None
    store_timeout: float = Field(default=1.5, gt=0, le=600)
    """Seconds to wait for the store before answering 503."""
    data_dir: Path = Field(default_factory=lambda: user_data_path("tableref"))
    encounter_idle_days: float = Field(default=30, gt=0, le=36_500)
    encounter_unplayed_days: float = Field(default=7, gt=0, le=36_500)
    max_log_entries: int = Field(default=20_000, ge=1)
    max_subscribers: int = Field(default=2_000, ge=1)
    """Open streams in one process."""
    max_encounter_subscribers: int = Field(default=50, ge=1)
    """Open streams of one encounter in one process."""

    @field_validator("redis_cluster")
    @classmethod
    def _names_a_node(cls, cluster: bool, info: ValidationInfo) -> bool:
        if cluster and "redis_url" in info.data:
            if (url := info.data["redis_url"]) is None:
                raise ValueError("TABLEREF_REDIS_URL names no node")
            if ConnectionPool.from_url(url).connection_kwargs.get("db"):
                raise ValueError("a cluster has only database 0, and TABLEREF_REDIS_URL another")
        return cluster

    @field_validator("redis_sentinels")
    @classmethod
    def _has_a_primary(cls, sentinels: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        if sentinels and info.data.get("redis_cluster"):
            raise ValueError("a cluster has no sentinels")
        if sentinels and not (info.data.get("redis_url", "redis") or "").startswith("redis"):
            raise ValueError("set TABLEREF_REDIS_URL too, for the primary's password and database")
        return sentinels
