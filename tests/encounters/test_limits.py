"""How large an encounter may grow, and what a step costs as it does."""

import asyncio
import time

import pytest

from tableref.api.graphql.state import pack_state, with_state_opened
from tableref.api.services import Services
from tableref.core.errors import Refusal
from tableref.core.reading import read
from tableref.encounters import limits
from tableref.encounters.access import new_id
from tableref.rulesets import GURPS, RULESETS
from tableref.settings import Settings
from tests.encounters.table import ANN, PATIENT, WALL, chip
from tests.support.encounters import RestSeat, refused
from tests.support.redis import redis_server


def crowd(size):
    return [WALL, *({"id": f"extra{n}"} for n in range(1, size))]


def test_a_graphql_state_holds_200_combatants_but_not_megabytes_more():
    crowd = [read(GURPS.combatant, ANN | {"id": f"ann-{n}"}) for n in range(200)]
    crowd = [who.model_dump(mode="json") for who in crowd]
    opened = with_state_opened("gurps", {"state": pack_state("gurps", crowd)})["combatants"]
    assert [read(GURPS.combatant, who).model_dump(mode="json") for who in opened] == crowd
    with pytest.raises(Refusal, match="2 MB"):
        with_state_opened("gurps", {"state": pack_state("gurps", crowd * 10)})


def test_the_201st_combatant_is_refused(rest):
    gm = rest("gurps", crowd(200))
    with refused("LIMIT_REACHED", status=409):
        gm.add(combatant={"id": "late"})
    assert len(gm.show().combatants) == 200


def test_a_full_state_takes_no_more_but_may_shrink(rest):
    skills = [{"name": f"{n:0200}", "level": 10} for n in range(300)]
    gm = rest("tempo")

    def fill():
        for n in range(200):
            gm.add(combatant={"id": str(n), "skills": skills})

    with refused("LIMIT_REACHED") as problem:
        fill()
    assert "4 MB" in problem["detail"]
    assert len(gm.remove("0").combatants) > 50


def test_a_full_log_loses_nothing_and_an_export_carries_on(service):
    gm = RestSeat.create(service(max_log_entries=3), "gurps", [WALL])
    player = gm.seat("wall")
    gm.act("damage", **chip())
    with refused("LIMIT_REACHED") as problem:
        gm.act("damage", **chip())
    assert "log=false" in problem["accepted"]
    gm.remove_player(player.player)
    assert len(gm.imported(gm.export()).whole_log()) == 4
    fresh = gm.imported(gm.export(log=False))
    assert fresh.act("damage", **chip()).who("wall")["currentHp"] == WALL["hp"] - 2


def test_a_log_is_also_limited_by_its_size(rest, monkeypatch):
    gm = rest("gurps", [WALL])
    monkeypatch.setattr(limits, "MOST_LOG_BYTES", 1000)
    with refused("LIMIT_REACHED"):
        gm.act("damage", **chip())


def test_the_largest_export_can_be_imported():
    assert limits.MOST_LOG_BYTES * 4 / 3 + limits.MOST_STATE_BYTES < limits.MOST_FILE_BYTES


def test_an_idle_encounter_expires(service):
    gm = RestSeat.create(service(encounter_idle_days=0.01 / 86_400), "gurps", [WALL])
    time.sleep(0.02)
    for call in (gm.show, lambda: gm.act("damage", **chip())):
        with refused("NOT_FOUND"):
            call()


async def with_log_of(length, gm, url):
    """A copy of an encounter, with its one entry repeated."""
    services, id = (
        Services(Settings(redis_url=url, store_timeout=PATIENT)),
        new_id(RULESETS["gurps"]),
    )
    async with services.running():
        store = services.encounters.store
        parts, log = (await store.load(gm.id)).parts, await store.entries(gm.id, 0, 1)
        await store.create(id, "stamp", parts, log * length, int(time.time() + 3600) * 1000)
    return RestSeat(gm.client, id, gm.token)


def test_a_step_is_one_round_trip_and_the_same_work_however_long_the_log_or_large_the_crowd(
    service,
):
    with redis_server() as redis:
        client = service(redis_url=redis.url)

        def work(combatants, entries):
            gm = RestSeat.create(client, "gurps", crowd(combatants))
            gm = asyncio.run(with_log_of(entries, gm, redis.url)) if entries else gm
            gm.act("damage", **chip())
            redis.client.config_resetstat()
            gm.act("damage", **chip())
            info = redis.client.info("everything")
            calls = {
                name: stats["calls"] for name, stats in info.items() if name.startswith("cmdstat")
            }
            return calls, info["total_net_input_bytes"] + info["total_net_output_bytes"]

        calls, traffic = work(2, 100)
        assert calls["cmdstat_evalsha"] == 1
        for case in ((2, 10_000), (100, None)):
            assert work(*case) == (calls, pytest.approx(traffic, rel=0.05))
