"""Files as people save them, files that are not characters, and each way to send one."""

import codecs
import io
import json
from argparse import ArgumentParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableref import Refusal
from tableref.cli import character
from tableref.sheets import MOST_FILE_BYTES
from tests.support.sheets import (
    actor,
    gca,
    gcs,
    imported,
    item,
    keyed,
    knight,
    melee,
    resolved,
    warned,
)

PATH = "/v1/gurps/characters/import"
QUERY = """query ($file: String!) {
  gurpsCharacterImport(file: $file, id: "x") { format combatant { id hp } warnings { field } }
}"""
SAVED = {
    "a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "blank lines": lambda text: f"\n{text}\n\n".encode(),
}


def as_text(value, **style):
    return json.dumps(value, **{"indent": 1, "ensure_ascii": False} | style)


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize(
    "text", [as_text(knight()), as_text(actor()), gca(name="Ёж")], ids=range(3)
)
def test_a_sheet_saved_another_way_gives_the_same_result(client, text, save):
    assert client.post(PATH, content=save(text)).json() == imported(text)


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_request_saved_another_way_gives_the_same_result(client, save):
    who = imported(knight())["combatant"]
    action = {"target": who["id"], "damage": "2к реж"}
    request = {"combatants": [who], "action": action, "dice": {"seed": "s"}}
    path = "/v1/gurps/actions/damage"
    answer = client.post(path, content=save(as_text(request, sort_keys=True, indent="\t")))
    assert (answer.status_code, answer.json()) == (200, client.post(path, json=request).json())


@pytest.mark.parametrize("sheet", [knight(), actor(melee=keyed({"name": "a"}, {"name": "b"}))])
def test_the_order_of_keys_does_not_matter(sheet):
    backwards = json.loads(json.dumps(sheet), object_pairs_hook=lambda pairs: dict(pairs[::-1]))
    assert imported(backwards) == imported(sheet)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(
            (name, "cp1251")
            for name in ("Драка", "Пётр", "Иван", "ОРК", "Меч †", "Старый воин с севера")
        ),
        *((name, "cp1252") for name in ("Português", "José", "Ada’s", "Il était déjà très âgé")),
    ],
)
def test_a_windows_code_page_is_read_with_a_warning(name, encoding):
    answer = imported(as_text(gcs(profile={"name": name})).encode(encoding))
    assert (answer["combatant"]["name"], warned(answer)) == (name, {("ASSUMED", None, None)})


@pytest.mark.parametrize(("name", "encoding"), [("Иван", "cp1251"), ("Señor Núñez", "cp1252")])
def test_one_name_tells_the_code_page_of_a_long_english_sheet(name, encoding):
    notes = "A staff† and a long tale of how it was won. " * 2000
    sheet = {"notes": [{"text": notes}]} | gcs(profile={"name": name})
    assert imported(as_text(sheet).encode(encoding))["combatant"]["name"] == name


@pytest.mark.parametrize(
    ("name", "declared", "saved"),
    [
        ("Jёж", "windows-1251", "cp1251"),
        ("Ёж", "KOI8-R", "koi8-r"),
        ("Łoś", "iso-8859-2", "iso-8859-2"),
        ("Łoś", "windows-1250", "cp1250"),
        ("Núñez", "ISO-8859-1", "latin-1"),
        ("Ёж", "windows-1251", "utf-8"),
    ],
)
def test_xml_is_read_in_the_encoding_that_it_declares_unless_it_is_unicode(name, declared, saved):
    answer = imported(gca(name=name).replace("utf-8", declared).encode(saved))
    assert (answer["combatant"]["name"], answer["warnings"]) == (name, [])


@pytest.mark.parametrize(
    ("file", "named"),
    [
        (b"", "is empty"),
        (b'{"version": 1, "type": "character", "ST": 10}', "obsolete GCS file (JSON 1)"),
        (b'<character version="5"/>', "obsolete GCS file (XML)"),
        (b'{"version": 5, "rows": []}', "GCS library list"),
        (b'{"version": 5, "traits": []}', "GCS template"),
        (b'{"version": 5, "locations": []}', "GCS settings"),
        (b'{"type": "npc", "system": {"attributes": {"hp": {}}}}', 'of type "npc"'),
        (b'{"version": 5, "attri', "cut short at line 1"),
        (b"[" + b"{}," * 100_000, "far more entries"),
        pytest.param(b"[" + b"[]," * 400_000, "far more entries", id="many lists"),
        (b"[" * 5000, "damaged"),
        (b"<gca5><character>", "XML is damaged"),
        (b'<!DOCTYPE gca5 [<!ENTITY a "b">]><gca5>&a;</gca5>', "entities"),
        (b"<!DOCTYPE html><html>", "web page"),
        (b'<root release="Foundry"><character/></root>', "exported as XML"),
        (b"Encoding=UTF-8\r\n[System]\r\nversion(3)", "Open it in GCA 5"),
        (b"[System]\nversion(3)", "GCA 4"),
        (b"[{}, {}]", "JSON list"),
        (b"<svg/>", 'root "svg"'),
        (b"%PDF-1.7", "PDF"),
        (b"\xff\xfe{\x00\x00", "UTF-16"),
        (b"ST 10, DX 12", "neither JSON nor XML"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_named(client, file, named):
    problem = client.post(PATH, content=file).json()
    assert (problem["status"], problem["code"]) == (400, "UNREADABLE_FILE")
    assert named in problem["detail"]


def test_a_sheet_copied_from_a_chat_may_keep_its_fence():
    assert imported(f"```json\n{as_text(knight())}\n```") == imported(knight())


def test_a_portrait_may_fill_eight_megabytes_and_no_more(client):
    file = json.dumps(gcs(profile={"name": "Ada", "portrait": "A" * 8_000_000})).encode()
    assert client.post(PATH, content=file.ljust(MOST_FILE_BYTES)).json()["warnings"] == []
    assert client.post(PATH, content=file.ljust(MOST_FILE_BYTES + 1)).status_code == 413


def test_a_sheet_with_more_weapons_than_a_combatant_holds_keeps_the_first():
    answer = imported(gcs(equipment=[item("Knife", melee())] * 201))
    assert len(answer["combatant"]["weapons"]) == 200
    assert warned(answer) == {("OUT_OF_RANGE", "weapons", None)}


def test_warnings_and_refusals_come_in_russian(client):
    (warning,) = client.post(f"{PATH}?lang=ru", json=gcs(calc={})).json()["warnings"]
    assert "нет Уклонения" in warning["message"]
    assert "Файл пуст" in client.post(f"{PATH}?lang=ru", content=b"").json()["detail"]


def test_graphql_takes_the_text_of_a_file(client):
    def ask(file):
        return client.post("/graphql", json={"query": QUERY, "variables": {"file": file}}).json()

    assert ask("\ufeff" + gca())["data"]["gurpsCharacterImport"] == {
        "format": "GCA5",
        "combatant": {"id": "x", "hp": 13},
        "warnings": [],
    }
    assert ask("{}")["errors"][0]["extensions"]["code"] == "UNREADABLE_FILE"


def run(*arguments):
    parser = ArgumentParser()
    character.declare(parser.add_subparsers().add_parser)
    options = parser.parse_args(["import", *arguments])
    return options.run(options)


def test_the_command_prints_a_readable_sheet(tmp_path, capsys):
    (file := tmp_path / "knight.gcs").write_text(as_text(knight() | {"version": 6}), "utf-16")
    assert run(str(file)) == 0
    printed = capsys.readouterr().out
    for part in ("HP 9/12", "Dodge 10", "Parry 12", "Block 12", "4, 2 cr", "newer than any"):
        assert part in printed


def test_the_command_reads_standard_input_and_answers_as_the_api_does(client, capsys, monkeypatch):
    for file, status in ((as_text(knight()).encode(), 0), (b"%PDF", 1)):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(file)))
        assert run("--json") == status
        assert json.loads(capsys.readouterr().out) == client.post(PATH, content=file).json()


def slots(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from slots(value[key])


ODD = st.sampled_from(
    [
        None,
        True,
        0,
        -7,
        10**11,
        -(10**11),
        0.5,
        1e300,
        "",
        "-",
        "x" * 300,
        "ß" * 99,
        [],
        [{}],
        {"a": []},
    ]
)


@settings(max_examples=150)
@given(
    st.booleans(), st.lists(st.tuples(st.integers(0, 9999), ODD | st.text(max_size=6)), max_size=12)
)
def test_a_sheet_with_any_fields_spoiled_is_refused_or_can_be_attacked(foundry, spoiled):
    sheet = actor(melee=keyed({"name": "a", "import": 9, "block": "9"})) if foundry else knight()
    places = list(slots(sheet))
    for place, value in spoiled:
        holder, key = places[place % len(places)]
        holder[key] = value
    try:
        who = imported(sheet)["combatant"]
    except Refusal as refusal:
        code = refusal.code.name
    else:
        code = resolved(
            "damage", {"target": who["id"], "damage": "1 cr", "location": "RANDOM"}, who
        )["status"]
    assert code in ("UNREADABLE_FILE", "RESOLVED")
