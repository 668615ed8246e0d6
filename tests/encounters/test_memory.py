"""A real worker under a memory cap, given the files that take the most to open."""

import base64
import json
import random
import re
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import orjson
import pytest

from tableref.encounters.stores.sqlite import FILE_NAME
from tests.encounters.table import PATIENT, WALL, chip
from tests.support.encounters import GraphQLSeat, RestSeat, refused
from tests.support.server import client_from, serving

MB = 1024 * 1024


@pytest.fixture(scope="module")
def worker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("store")
    settings = {"TABLEREF_DATA_DIR": str(folder), "TABLEREF_STORE_TIMEOUT": str(PATIENT)}
    with serving(quiet=True, under=["prlimit", f"--data={768 * MB}:"], **settings) as process:
        process.file = folder / FILE_NAME
        yield process


@pytest.fixture
def gm(worker):
    Path(f"/proc/{worker.pid}/clear_refs").write_text("5")  # Forgets the peak so far.
    with client_from("127.0.0.1", worker.url) as client:
        yield RestSeat.create(client, "gurps", [WALL])
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{worker.pid}/status").read_text())[1])
    assert peak < 400 * 1024


def packed(text):
    return base64.b64encode(zlib.compress(text, 1)).decode()


def unpacked(entry):
    return zlib.decompress(base64.b64decode(entry))


def many(item, size):
    return b"[" + (item + b",") * (size // (len(item) + 1)) + item + b"]"


def with_extra(entry, extra):
    return entry[:-1] + b',"extra":' + extra + b"}"


def sent(gm, file):
    body = file if isinstance(file, bytes) else orjson.dumps(file)
    return gm.client.post("/v1/encounters/import", content=body)


@pytest.mark.parametrize("item", [b"{}", b"[]", b"0.5", b'"ab"'])
def test_an_entry_that_inflates_to_millions_of_values_is_refused(gm, item):
    file = gm.export()
    file["log"] = [packed(with_extra(unpacked(file["log"][0]), many(item, 31 * MB)))]
    assert sent(gm, file).json()["field"] == "log[0]"


def test_so_is_such_a_file_with_nothing_to_inflate(gm):
    for size in (20 * MB, 90 * MB):
        answer = sent(gm, with_extra(orjson.dumps(gm.export()), many(b"{}", size)))
        assert answer.json()["code"] == "UNREADABLE_FILE"


def test_so_is_an_entry_that_defaults_or_errors_would_multiply(gm):
    gm.act("damage", **chip())
    file = gm.export()
    first, second = (json.loads(unpacked(entry)) for entry in file["log"])
    second["ruling"]["rolls"] = [{}] * 260_000
    wall = first["changes"]["combatant:wall"]
    wall["after"]["weapons"] = [{}] * 260_000
    for log in ([packed(orjson.dumps(first))], [file["log"][0], packed(orjson.dumps(second))]):
        assert sent(gm, file | {"log": log}).json()["code"] == "UNREADABLE_FILE"


def test_one_that_an_earlier_release_stored_is_not_opened(gm, worker):
    entry = with_extra(unpacked(gm.export()["log"][0]), many(b"{}", 31 * MB))
    with closing(sqlite3.connect(worker.file)) as db, db:
        db.execute("UPDATE log SET entry = ? WHERE id = ?", (zlib.compress(entry, 1), gm.id))
    with refused("LIMIT_REACHED"):
        gm.log()
    assert gm.act("damage", **chip())["version"] == 2


def test_a_request_that_defaults_would_make_huge_is_refused(gm):
    weapons = [{"id": str(n), "damage": "1d cr"} for n in range(90)]
    with refused("LIMIT_REACHED"):
        RestSeat.create(
            gm.client, "gurps", [{"id": str(n), "weapons": weapons} for n in range(170)]
        )


def test_a_graphql_state_that_inflates_to_empty_objects_is_refused(gm):
    text = b'[{"id":"a","weapons":%b}]' % many(b"{}", 2 * MB - 100)
    state = "1.gurps." + base64.urlsafe_b64encode(zlib.compress(text)).decode()
    query = "query($r: GurpsDamageRequest!) { gurpsDamage(request: $r) { state } }"
    asked = {"query": query, "variables": {"r": chip() | {"state": state}}}
    [error] = gm.client.post("/graphql", json=asked).json()["errors"]
    assert error["extensions"]["status"] in (400, 413)


def test_a_request_of_many_wrong_items_is_refused(gm):
    crowd = [{"id": str(n), "skills": [{}] * 800} for n in range(200)]
    body = orjson.dumps({"ruleset": "gurps", "combatants": crowd})
    assert gm.client.post("/v1/encounters", content=body).status_code == 400


def test_the_largest_entry_of_real_play_goes_out_and_in(gm):
    """An undo that brings a full state back, with names that look like JSON."""
    skills = [{"name": f"{n}" + "{[" * 95, "level": 10} for n in range(1000)]
    with refused("LIMIT_REACHED"):
        [gm.add(combatant={"id": str(n), "skills": skills}) for n in range(200)]
    full = gm.show()["version"]
    gm.undo(toVersion=1)
    count = len(gm.undo(toVersion=full).combatants)
    assert len(gm.imported(gm.export()).created.combatants) == count > 5


def test_the_largest_file_goes_in_and_out(gm):
    gm.configure(name="Long")
    file = gm.export()
    first, step = file["log"][0], json.loads(unpacked(file["log"][1]))
    # Real play would take minutes to fill a log, so these entries are padded.
    padding = base64.b64encode(random.Random(0).randbytes(250_000)).decode()
    log = [first, file["log"][1]]
    for version in range(3, 260):
        entry = step | {"version": version, "changes": {}, "padding": padding}
        log.append(base64.b64encode(zlib.compress(orjson.dumps(entry), 0)).decode())
        if sum(map(len, log)) > 84 * MB:
            break
    copy = RestSeat.opened(gm.client, sent(gm, file | {"log": log}).json())
    assert copy.export()["log"] == log
    assert GraphQLSeat(gm.client, copy.id, copy.token).export()["log"] == log
    twice = f'{{ exportEncounter(id: "{copy.id}", token: "{copy.token}") {{ a: file b: file }} }}'
    [error] = gm.client.post("/graphql", json={"query": twice}).json()["errors"]
    assert error["extensions"]["code"] == "TOO_COMPLEX"
