"""The store that the settings name."""

from tableref.encounters.stores.base import Store
from tableref.encounters.stores.redis import RedisStore
from tableref.encounters.stores.sqlite import SqliteStore
from tableref.redis_client import Client
from tableref.settings import Settings


def store_for(settings: Settings, redis: Client | None) -> Store:
    if redis:
        return RedisStore(redis, settings.store_timeout)
    return SqliteStore(settings.data_dir, settings.store_timeout)
