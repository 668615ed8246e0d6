"""What a store holds, read without opening any encounter."""

from dataclasses import dataclass

import orjson

from tableref.encounters.limits import stored_size
from tableref.encounters.stores.base import Store


@dataclass(frozen=True, slots=True)
class Item:
    id: str
    client: str
    """Who created it. Empty if that is not known."""
    version: int
    size: int
    changed: int
    """In milliseconds since 1970, as is `expires`."""
    expires: int


async def item(store: Store, id: str, client: str = "") -> Item | None:
    if (found := await store.summary(id)) is None:
        return None
    head = orjson.loads(found.head)
    size = stored_size(found.size, found.version, head.get("weight", 0))
    return Item(id, client, found.version, size, head.get("at", 0), head.get("expires", 0))


async def inventory(store: Store) -> tuple[list[Item], set[str]]:
    """Every encounter, the largest first, and the ids that have only remains or a booking."""
    clients = {booking.id: booking.client async for booking in store.bookings()}
    ids = {id async for id in store.ids()} | clients.keys()
    items = [found for id in ids if (found := await item(store, id, clients.get(id, "")))]
    items.sort(key=lambda found: (-found.size, found.id))
    return items, ids - {found.id for found in items}
