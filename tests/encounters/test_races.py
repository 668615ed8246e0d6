"""Another process acts between two of a call's visits to the store. Each test forces the order."""

import asyncio
import uuid

import pytest

from tableref.api.services import Services
from tableref.encounters.room import Need, Room
from tableref.encounters.stores.base import Booking, now
from tableref.encounters.stores.sqlite import SqliteStore
from tableref.settings import Settings
from tests.encounters.table import WALL, chip
from tests.support.encounters import RestSeat, refused

MB = 1024 * 1024


@pytest.fixture
def deleted_before(monkeypatch):
    """The next such call of a store finds its encounter just deleted, and its booking released."""

    def arrange(name, id):
        call = getattr(SqliteStore, name)

        async def late(store, subject, *more):
            if getattr(subject, "id", subject) == id:
                monkeypatch.setattr(SqliteStore, name, call)
                await store.delete(id)
                await store.release(id)
            return await call(store, subject, *more)

        monkeypatch.setattr(SqliteStore, name, late)

    return arrange


@pytest.fixture
def with_room(tmp_path):
    """Runs a coroutine on another `Room` over the same store, and gives the ids then booked."""

    async def run(work, **settings):
        services = Services(Settings(data_dir=tmp_path, **settings))
        async with services.running():
            room, store = services.encounters.room, services.encounters.store
            await work(room, store)
            await asyncio.gather(*room._tasks.values())
            return [booking.id async for booking in store.bookings()]

    return lambda work, **settings: asyncio.run(run(work, **settings))


@pytest.fixture
def gm(service, monkeypatch):
    async def nothing(_):
        pass

    monkeypatch.setattr(Room, "_settle_all", nothing)  # It would visit the store at any time.
    gm = RestSeat.create(service(), "gurps", [WALL])
    gm.act("damage", key="first", **chip())
    return gm


@pytest.mark.parametrize(
    ("visit", "call"),
    [
        ("entries", lambda gm: gm.log()),
        ("entries", lambda gm: gm.undo()),
        ("entries", lambda gm: gm.act("damage", key="first", **chip())),
        ("commit", lambda gm: gm.act("damage", **chip())),
        ("commit", lambda gm: gm.add_player()),
    ],
    ids=["log", "undo", "resent", "act", "invite"],
)
def test_a_call_whose_encounter_is_deleted_midway_is_told_so(gm, deleted_before, visit, call):
    deleted_before(visit, gm.id)
    with refused("NOT_FOUND"):
        call(gm)


def test_a_resent_creation_whose_encounter_is_deleted_midway_makes_it_anew(gm, deleted_before):
    key = {"Idempotency-Key": str(uuid.uuid4())}

    def create():
        return gm.client.post("/v1/encounters", json={"ruleset": "gurps"}, headers=key).json()

    first = RestSeat.opened(gm.client, create())
    first.configure(name="In play")
    deleted_before("entries", first.id)
    assert RestSeat.opened(gm.client, create()).show()["version"] == 1


@pytest.mark.parametrize(
    "booking",
    [
        lambda room, id: room.settle(id),
        lambda room, id: room.book_step(id, MB, MB, 2 * MB, Need.GM),
        lambda room, id: room.book_step(id, MB, MB, MB - 1, Need.GM),
    ],
    ids=["settled", "outgrown", "nearly-outgrown"],
)
def test_no_room_stays_booked_for_what_is_deleted_midway(gm, with_room, deleted_before, booking):
    deleted_before("book", gm.id)
    assert with_room(lambda room, _: booking(room, gm.id)) == []


def test_room_that_another_call_frees_midway_is_used(with_room, monkeypatch):
    due = SqliteStore.due

    async def late(store, most):
        await store.release("expired")
        return await due(store, most)

    async def book(room, store):
        await store.book(Booking("expired", "ann", MB), now() - 1, MB, MB)
        await room.book_new("new", "ann", 1000, now() + 3_600_000)

    monkeypatch.setattr(SqliteStore, "due", late)
    assert with_room(book, max_client_size=MB) == ["new"]
