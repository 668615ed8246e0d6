"""The contract of a store, on SQLite, on Redis, and on a Redis Cluster of three nodes."""

import asyncio
import secrets
import time

import pytest

from tableref.api.services import Services
from tableref.encounters.stores.base import Commit, Mark, Missing
from tableref.settings import Settings
from tests.encounters.table import PATIENT, WALL, chip
from tests.support.encounters import RestSeat
from tests.support.redis import redis_cluster

pytestmark = pytest.mark.anyio

FIRST = Mark(1, "first")


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
def cluster():
    with redis_cluster() as nodes:
        yield nodes


@pytest.fixture(params=["sqlite", "redis", "cluster"])
def where(request):
    if request.param == "sqlite":
        return {}
    if request.param == "redis":
        return {"redis_url": request.getfixturevalue("shared_redis").url}
    return {"redis_url": request.getfixturevalue("cluster")[0].url, "redis_cluster": True}


@pytest.fixture
async def stores(where, tmp_path):
    """The same store, as two processes have it."""
    one, two = (Services(Settings(data_dir=tmp_path, store_timeout=PATIENT, **where)) for _ in "12")
    async with one.running(), two.running():
        yield one.encounters.store, two.encounters.store


@pytest.fixture
def store(stores):
    return stores[0]


def in_seconds(seconds):
    return int((time.time() + seconds) * 1000)


async def created(store, log=(b"entry 1",), seconds=3600):
    id = secrets.token_hex(8)
    await store.create(id, FIRST.stamp, {"a": b"1", "б:{x}": b"\0\xff"}, log, in_seconds(seconds))
    return id


def commit(onto, parts=None, seconds=3600, **fields):
    version = onto.version + 1
    return Commit(
        onto=onto,
        parts=parts or {},
        expires=in_seconds(seconds),
        **{"stamp": f"stamp {version}", "entry": b"entry %d" % version, **fields},
    )


async def test_what_one_process_creates_another_loads(stores):
    found = await stores[1].load(await created(stores[0]))
    assert (found.mark, found.whole, found.receipt) == (FIRST, True, None)
    assert found.parts == {"a": b"1", "б:{x}": b"\0\xff"}


async def test_a_load_gives_only_what_has_changed_since_a_known_version(store):
    id = await created(store)
    assert await store.commit(id, commit(FIRST, {"a": None, "c": b"3"})) is None
    assert await store.commit(id, commit(Mark(2, "stamp 2"), {"d": b"4"})) is None
    since = [await store.load(id, mark) for mark in (FIRST, Mark(2, "stamp 2"), Mark(3, "stamp 3"))]
    assert [found.parts for found in since] == [{"a": None, "c": b"3", "d": b"4"}, {"d": b"4"}, {}]
    assert not any(found.whole for found in since)
    assert set((await store.load(id)).parts) == {"б:{x}", "c", "d"}


@pytest.mark.parametrize("lost", [Mark(1, "another history"), Mark(7, "first")])
async def test_a_version_that_the_store_has_lost_is_not_built_on(store, lost):
    id = await created(store)
    for found in (await store.load(id, lost), await store.commit(id, commit(lost, {"a": b"2"}))):
        assert (found.mark, found.whole, found.parts["a"]) == (FIRST, True, b"1")


async def test_stamps_tell_which_history_a_version_is_of(store):
    id = await created(store)
    await store.commit(id, commit(FIRST))
    assert await store.stamps(id, 0, 3) == ["first", "stamp 2", ""]


async def test_an_id_that_is_taken_is_left_as_it_is(store):
    id = await created(store)
    assert not await store.create(id, "other", {"a": b"9"}, [b"x", b"y"], in_seconds(60))
    assert ((await store.load(id)).parts["a"], await store.entries(id, 0, 9)) == (
        b"1",
        [b"entry 1"],
    )


async def test_large_entries_come_a_few_at_a_time(store):
    assert len(await store.entries(await created(store, [b"x" * 600_000] * 5), 0, 5)) == 2


async def test_a_stale_commit_writes_nothing_and_says_what_it_missed(store):
    id = await created(store)
    await store.commit(id, commit(FIRST, {"a": b"2"}))
    found = await store.commit(id, commit(FIRST, {"a": b"3", "z": b"9"}, key="k", receipt="r"))
    assert (found.mark.version, found.parts, found.receipt) == (2, {"a": b"2"}, None)
    assert await store.load(id, FIRST, "k") == found
    assert await store.entries(id, 0, 9) == [b"entry 1", b"entry 2"]


async def test_a_used_key_is_found_before_the_version_is_looked_at(store):
    id = await created(store)
    await store.commit(id, commit(FIRST, key="k", receipt="first"))
    for onto in (FIRST, Mark(2, "stamp 2")):
        found = await store.commit(id, commit(onto, key="k", receipt="second"))
        assert (found.receipt, found.mark.version) == ("first", 2)
    assert (await store.load(id, key="k")).receipt == "first"
    assert (await store.load(await created(store), key="k")).receipt is None


async def test_of_many_commits_onto_one_version_exactly_one_is_written(stores):
    id = await created(stores[0])
    racing = [stores[n % 2].commit(id, commit(FIRST, {"a": b"%d" % n})) for n in range(150)]
    [winner] = [n for n, found in enumerate(await asyncio.gather(*racing)) if found is None]
    assert (await stores[1].load(id)).parts["a"] == b"%d" % winner


async def test_a_long_log_is_created_whole_and_read_by_range(store):
    log = [b"%d " % version * 200 for version in range(1, 3001)]
    id = await created(store, log)
    assert (await store.load(id)).mark.version == 3000
    for after, last in ((0, 2), (1499, 1600), (2998, 4000), (5, 5), (0, 0), (4000, 4100)):
        assert await store.entries(id, after, last) == log[after:last]


async def test_a_deleted_encounter_cannot_be_loaded_or_written_to(store):
    id = await created(store)
    await store.delete(id)
    for call in (store.load(id), store.commit(id, commit(FIRST))):
        with pytest.raises(Missing):
            await call
    assert await store.entries(id, 0, 1) == []


async def test_an_encounter_expires_when_its_last_commit_says(store):
    id = await created(store)
    await store.commit(id, commit(FIRST, {"a": b"2"}, seconds=-1))
    with pytest.raises(Missing):
        await store.load(id)
    await created(store)
    assert await store.entries(id, 0, 2) == []


async def test_a_watcher_hears_of_another_processs_commit_and_deletion(stores):
    id = await created(stores[0])
    with stores[1].watching(id) as bell:
        async with asyncio.timeout(PATIENT):
            await bell.wait()  # It rings once it is listening.
            for change in (stores[0].commit(id, commit(FIRST)), stores[0].delete(id)):
                bell.clear()
                await change
                await bell.wait()
        assert bell.is_set()


async def test_it_says_that_it_is_working(store):
    assert await store.check() is None


def test_two_services_play_one_encounter_on_it(where, service):
    one, two = service(**where), service(**where)
    gm = RestSeat.create(one, "gurps", [WALL])
    for client in (one, two, two, one, two):
        gm.but(client).act("damage", **chip())
    assert gm.undo().who("wall")["currentHp"] == WALL["hp"] - 4
    assert gm.but(two).show() == gm.show()
    assert two.get("/readyz").json()["storeAvailable"]


def test_encounters_spread_over_a_cluster_with_each_ones_keys_together(cluster, service):
    client = service(redis_url=cluster[0].url, redis_cluster=True)
    holders = set()
    for _ in range(60):
        gm = RestSeat.create(client, "tempo")
        gm.add_player(key="k")
        [(node, keys)] = [(n, k) for n in cluster if (k := n.client.keys(f"*{{{gm.id}}}*"))]
        assert all(node.client.ttl(key) > 29 * 86_400 for key in keys)
        holders.add(node)
    assert len(holders) == 3
