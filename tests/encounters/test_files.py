"""Export and import, and what was stored in format 1."""

import base64
import json
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from tableref.encounters.stores.sqlite import FILE_NAME
from tests.encounters.table import ANN, BOB, ORC, blow, shot
from tests.support.encounters import GraphQLSeat, RestSeat, refused

# Never write these again: they stand for what users already have.
FORMAT_1 = Path(__file__).parent / "format-1"


def test_an_import_has_the_same_state_log_dice_and_pause_under_new_tokens(start):
    gm = start("gurps", [ANN, BOB, ORC], hidden=["orc"], name="Драка", rules={"preset": "BOOK"})
    bob = gm.seat("bob")
    gm.act("damage", **blow(3))
    gm.act("shoot", **shot(attack=10))
    copy = gm.imported(gm.export())
    assert copy.id != gm.id
    assert copy.whole_log() == gm.whole_log()
    for field in ("version", "name", "combatants", "hidden", "rules", "prompt", "players", "seed"):
        assert copy.show()[field] == gm.show()[field]
    with refused("UNAUTHORIZED"):
        copy.but(token=bob.token).show()
    [issued] = copy.created["playerTokens"]
    answers = [
        seat.answer("defense", option="NONE") for seat in (bob, copy.but(token=issued["token"]))
    ]
    assert answers[0]["rolls"] == answers[1]["rolls"]
    assert copy.undo().who("bob")["currentHp"] == 27


def rewritten(entry, change):
    opened = json.loads(zlib.decompress(base64.b64decode(entry)))
    change(opened)
    return base64.b64encode(zlib.compress(json.dumps(opened).encode())).decode()


def in_log(place, change):
    return lambda file: file["log"].__setitem__(place, rewritten(file["log"][place], change))


@pytest.mark.parametrize(
    ("damage", "field"),
    [
        (lambda file: file.clear(), "type"),
        (lambda file: file.update(format=3), "format"),
        (lambda file: file.update(format=2), "format"),
        (lambda file: file.update(ruleset=["gurps"]), "ruleset"),
        (lambda file: file.update(ruleset="tempo"), "log[0]"),
        (lambda file: file.update(log=[]), "log"),
        (lambda file: file["log"].append("not base64"), "log[3]"),
        (lambda file: file["log"].append(7), "log[3]"),
        (lambda file: file["log"].pop(1), "log[1]"),
        (lambda file: file["log"].pop(), "combatants"),
        (lambda file: file["combatants"][0].update(st=99), "combatants"),
        (in_log(0, lambda entry: entry["changes"].pop("roster")), "log[0]"),
        (in_log(0, lambda entry: entry.update(at="noon")), "log[0]"),
        (in_log(1, lambda entry: entry["ruling"].update(rolls=[{}])), "log[1]"),
        (in_log(1, lambda entry: entry["wordings"]["ru"].pop()), "log[1]"),
        (in_log(2, lambda entry: entry["changes"]["undo"]["after"].update(version=9)), "log[2]"),
    ],
)
def test_a_damaged_file_is_refused_with_the_place(rest, damage, field):
    gm = rest("gurps", [BOB])
    gm.act("damage", **blow(1))
    gm.act("damage", **blow(2))
    file = gm.export()
    damage(file)
    with refused("UNREADABLE_FILE", status=400, field=field):
        gm.imported(file)


def assert_is_the_kept_fight(gm, player):
    now = gm.show()
    assert (now["version"], now["hidden"], now.who("bob")["currentHp"]) == (4, ["orc"], 26)
    for reader in (gm, player, GraphQLSeat(gm.client, gm.id, gm.token)):
        types = [entry["type"] for entry in reader.whole_log(lang="ru")]
        assert types == ["CREATED", "PLAYER_ADDED", "ACTION", "ACTION"]
    assert player.show().who("orc")["hp"] is None
    assert player.answer("defense.bob", option="NONE").outcome["hits"] == 1
    assert [gm.undo().who("bob")["currentHp"] for _ in range(2)] == [26, 30]


def test_an_export_of_format_1_still_opens(client):
    file = json.loads((FORMAT_1 / "export.json").read_text(encoding="utf-8"))
    gm = RestSeat(client, "", "").imported(file)
    assert_is_the_kept_fight(gm, gm.but(token=gm.created["playerTokens"][0]["token"]))


def test_an_encounter_stored_in_format_1_still_opens(service, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((FORMAT_1 / "store.sql").read_text(encoding="utf-8"))
    gm = RestSeat(service(), "gurps-" + "1" * 32, "the GM's token")
    assert_is_the_kept_fight(gm, gm.but(token="the player's token"))


def test_an_encounter_of_a_later_format_is_refused_and_left_alone(service, tmp_path):
    gm = RestSeat.create(service(), "gurps", [BOB])
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.execute("UPDATE parts SET body = ? WHERE name = 'head'", [b'{"format": 3}'])
    with refused("CONFLICT"):
        gm.but(service()).act("damage", **blow(1))


def test_a_logged_combatant_with_a_float_for_a_whole_number_is_refused(rest):
    gm = rest("gurps", [BOB])
    file = gm.export()
    entry = zlib.decompress(base64.b64decode(file["log"][0]))
    assert b'"st":10,' in entry
    edited = zlib.compress(entry.replace(b'"st":10,', b'"st":10.0,'))
    file["log"][0] = base64.b64encode(edited).decode()
    with refused("UNREADABLE_FILE", status=400, field="log[0]"):
        gm.imported(file)
