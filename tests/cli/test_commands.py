"""`resolve`, `odds` and `table`, with no server."""

import io
import json

import pytest

from tableref.cli import main

CHECK = {
    "action": {"skill": 12},
    "modifiers": [{"roll": "check", "value": -2, "label": "Гололёд"}],
    "dice": {"seed": "s", "rolls": [{"key": "check", "faces": [3, 3, 3]}]},
}


@pytest.fixture
def run(capsys, monkeypatch):
    def command(*arguments, stdin=b""):
        data = stdin if isinstance(stdin, bytes) else json.dumps(stdin).encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = main(arguments)
        return (status, *capsys.readouterr())

    return command


def test_resolve_prints_each_die_and_modifier(run):
    status, out, _ = run("resolve", "gurps", "check", stdin=CHECK)
    assert status == 0
    assert "3d [3, 3, 3] = 9 against 10: SUCCESS (+1)" in out
    assert "-2  Гололёд  (GM)" in out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_json_is_what_the_api_sends_however_the_file_was_saved(run, client, tmp_path, encoding):
    text = json.dumps(CHECK, indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    (tmp_path / "check.json").write_bytes(text.encode(encoding))
    _, out, _ = run("resolve", "gurps", "check", "--json", str(tmp_path / "check.json"))
    expected = client.post("/v1/gurps/actions/check", json=CHECK).json()
    assert json.loads(out) == expected
    assert client.post("/v1/gurps/actions/check", content=text.encode(encoding)).json() == expected


def test_odds_are_a_bar_chart(run):
    _, out, _ = run("odds", "tempo", "check", stdin={"action": {"skill": 4}})
    assert out.splitlines()[0].split() == ["succeeded", "50.00%", "█" * 20, "1/2"]


def test_a_long_distribution_is_banded_and_loses_nothing(run):
    _, out, _ = run("odds", "gurps", "shoot", "--example")
    bars = out.split("injury, mean")[1].splitlines()[1:]
    assert len(bars) <= 24
    assert sum(float(bar.split()[1].rstrip("%")) for bar in bars) == pytest.approx(100, abs=0.15)


def test_a_refusal_is_the_apis_own_and_fails(run, client):
    request = {"action": {"skill": 2}}
    problem = client.post("/v1/gurps/actions/check", json=request).json()
    assert run("resolve", "gurps", "check", stdin=request) == (
        1,
        "",
        f"{problem['detail']} [{problem['rule']}]\n",
    )
    assert json.loads(run("odds", "gurps", "check", "--json", stdin=request)[1]) == problem


@pytest.mark.parametrize(
    ("arguments", "clue"),
    [
        (("resolve", "gurps", "shot"), '"shoot"'),
        (("resolve", "gurp", "shoot"), '"gurps"'),
        (("resolve", "gurps", "check", "missing.json"), "missing.json"),
        (("resolve", "gurps", "check"), "not JSON"),
        (("table", "gurps", "rapid-fire", "0"), "from 1"),
        (("table", "gurps", "--off", "house.blind-cup"), "house.blind-cap"),
    ],
)
def test_a_mistake_gets_a_clue(run, arguments, clue):
    status, _, error = run(*arguments)
    assert status == 1
    assert clue in error


def test_table_lists_prints_and_looks_up(run):
    assert "speed-range" in run("table", "gurps", "--search", "расстояние")[1]
    assert ["13", "1d", "2d-1"] in map(
        str.split, run("table", "gurps", "damage-by-st")[1].splitlines()
    )
    assert (
        run("table", "gurps", "speed-range", "-", stdin=b"20 m\n")[1] == "20 m: -7  (BOOK, B550)\n"
    )
