"""Rolling updates and rollbacks: real processes of different versions on one store."""

import re
from contextlib import contextmanager

import pytest
from httpx2 import Client

from tests.encounters.table import ANN, BOB, PATIENT, blow, shot
from tests.support import versions
from tests.support.encounters import RestSeat, refused
from tests.support.server import forked, serving

FIELD = "__import__('dataclasses').field"
LATER_FIELDS = {
    "Wound": "bleeds: bool = False",
    "Health": "luck: int = 0",
    "Weapon": "silvered: bool = False",
    "Turn": "shouted: bool = False",
    "Roll": f"secret: bool = {FIELD}(default=False, kw_only=True)",
    "DamageOutcome": f"scars: list[str] = {FIELD}(default_factory=list)",
    "RangedSettings": "tracers: bool = False",
}

# Written out, since each version has its own fields.
INJURIES = """query($id: String!) {
    log: gurpsEncounterLog(id: $id) { entries { outcome { damage { injury } } } }
}"""


@contextmanager
def on_store(store, code=None):
    settings = {"TABLEREF_DATA_DIR": str(store), "TABLEREF_STORE_TIMEOUT": str(PATIENT)}
    with (
        serving(quiet=True, PYTHONPATH=code, **settings) if code else forked(**settings) as process,
        Client(base_url=process.url, timeout=PATIENT) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return tmp_path_factory.mktemp("store")


@pytest.fixture(scope="module")
def this(store):
    with on_store(store) as client:
        yield client


@pytest.fixture(scope="module")
def released(store, tmp_path_factory):
    if not versions.released_file("README.md"):
        pytest.skip("The released commit is not in this checkout")
    with on_store(store, versions.released(tmp_path_factory.mktemp("released"))) as client:
        yield client


@pytest.fixture(scope="module")
def later(store, tmp_path_factory):
    """This version, with one more field on several types and no other change."""
    package = versions.copy_of_this(tmp_path_factory.mktemp("later"))
    left = dict(LATER_FIELDS)
    for path in [*package.glob("core/*.py"), *package.glob("rulesets/gurps/**/*.py")]:
        source = path.read_text(encoding="utf-8")
        for name in [name for name in left if f"class {name}(" in source]:
            heading = rf'class {name}\(.*\n(    """(?s:.*?)"""\n)?'
            source = re.sub(heading, rf'\g<0>    {left.pop(name)}\n    """New."""\n', source)
            path.write_text(source, encoding="utf-8")
    assert not left
    with on_store(store, str(package.parent)) as client:
        yield client


def fight(client):
    gm = RestSeat.create(client, "gurps", [ANN, BOB], seed="versions")
    gm.seat("bob")
    gm.act("damage", **blow(4))
    gm.act("shoot", **shot(attack=10))
    return gm


def assert_plays_on(gm):
    outcomes = [entry["outcome"] for entry in gm.whole_log()]
    assert outcomes[2]["injury"] == 4
    asked = {"query": INJURIES, "variables": {"id": gm.id}}
    log = gm.client.post("/graphql", json=asked, headers={"Authorization": f"Bearer {gm.token}"})
    assert log.json()["data"]["log"]["entries"][2]["outcome"]["damage"]["injury"] == 4, log.text
    assert gm.answer("defense.bob", option="NONE").outcome["hits"] >= 1
    assert [gm.undo().who("bob")["currentHp"] for _ in range(2)] == [26, 30]


@pytest.mark.parametrize(
    ("writer", "reader"),
    [
        ("released", "this"),
        ("this", "released"),
        ("this", "later"),
        ("later", "this"),
        ("released", "later"),
        ("later", "released"),
    ],
)
def test_what_uses_nothing_new_passes_between_versions(request, writer, reader):
    gm = fight(request.getfixturevalue(writer))
    file = gm.export()
    other = gm.but(request.getfixturevalue(reader))
    assert_plays_on(other.imported(file))
    assert_plays_on(other)
    assert gm.act("damage", **blow(1)).who("bob")["currentHp"] == 29


def test_an_old_entry_gets_the_default_of_a_field_added_since(this, later):
    entry = fight(this).but(later).whole_log()[2]
    assert entry["outcome"]["bleeds"] is False
    assert entry["combatants"][0]["luck"] == 0
    assert entry["combatants"][0]["weapons"][0]["silvered"] is False


def test_a_resent_call_gets_the_answer_that_was_not_stored_in_full(later):
    gm = RestSeat.create(later, "gurps", [ANN, BOB])
    assert gm.act("shoot", key="once", **shot()) == gm.act("shoot", key="once", **shot())


@pytest.mark.parametrize("older", ["this", "released"])
def test_what_is_really_newer_is_refused_and_kept_until_it_is_undone(request, later, older):
    gm = RestSeat.create(later, "gurps", [ANN, BOB])
    old = gm.but(request.getfixturevalue(older))
    gm.edit("bob", combatant={"luck": 2})
    for call in (old.show, lambda: old.act("damage", **blow(1))):
        with refused("CONFLICT") as problem:
            call()
        assert "newer version" in problem["detail"]
    with refused("UNREADABLE_FILE"):
        old.imported(gm.export())
    assert gm.show().who("bob")["luck"] == 2
    assert gm.undo().who("bob")["luck"] == 0
    assert old.act("damage", **blow(1)).who("bob")["currentHp"] == 29


def test_a_graphql_state_opens_in_the_release_before(later, released):
    query = """query($r: GurpsDamageRequest!) {
        gurpsDamage(request: $r) { state combatants { currentHp } }
    }"""

    def hit(client, **given):
        body = {"query": query, "variables": {"r": blow(4) | given}}
        return client.post("/graphql", json=body).json()["data"]["gurpsDamage"]

    state = hit(later, combatants=[BOB])["state"]
    assert hit(released, state=state)["combatants"] == [{"currentHp": 22}]


@pytest.mark.parametrize(
    "newer",
    [
        {"effects": [{"id": "blessed", "modifiers": [{"roll": "attack", "value": 1}]}]},
        {"traits": [{"name": "HARD_TO_KILL"}]},
    ],
    ids=["field", "value"],
)
def test_the_released_version_refuses_what_this_one_added(this, released, newer):
    gm = RestSeat.create(this, "gurps", [BOB | newer])
    with refused("CONFLICT"):
        gm.but(released).show()


def test_the_released_version_refuses_a_tables_own_rules(this, released):
    own = {"id": "my.a", "title": "A", "modifiers": [{"roll": "check", "value": 1}]}
    gm = RestSeat.create(this, "gurps", [BOB], rules={"custom": [own]})
    with refused("CONFLICT"):
        gm.but(released).show()
