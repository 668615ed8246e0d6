"""The command line, and the manual's page as it is written."""

import json
import re
import shlex
from pathlib import Path

import pytest

from tableref.cli import main
from tests.support.custom import adding

PAGE = (Path(__file__).parents[2] / "docs/own-rules.md").read_text(encoding="utf-8")
RULE = adding("check", 2) | {"title": "Благословение богини удачи"}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_pages_commands_print_what_their_comments_say(capsys):
    for name, text in re.findall(r"as `(\S+\.json)`.*?```json\n(.*?)```", PAGE, re.DOTALL):
        Path(name).write_text(text)
    commands = re.findall(r"^tableref (.*)\n((?:# .*\n)+)", PAGE, re.MULTILINE)
    assert len(commands) == 3
    for command, comments in commands:
        assert main(shlex.split(command)) == 0
        printed = capsys.readouterr().out
        for comment in comments.splitlines():
            assert comment.removeprefix("# ") in printed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
@pytest.mark.parametrize("content", [{"custom": [RULE]}, [RULE]], ids=["rules", "list"])
def test_however_the_file_was_saved(capsys, encoding, content):
    text = json.dumps(content, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    Path("rules.json").write_bytes(text.encode(encoding))
    assert main(["resolve", "gurps", "check", "--example", "--rules", "rules.json"]) == 0
    assert f"+2  {RULE['title']}  (GM)" in capsys.readouterr().out


def test_a_requests_own_list_is_not_dropped_for_the_files(capsys):
    Path("rules.json").write_text(json.dumps([RULE]))
    for value, code in ((2, 0), (3, 1)):
        rules = {"custom": [adding("check", value) | {"title": RULE["title"]}]}
        Path("check.json").write_text(json.dumps({"action": {"skill": 10}, "rules": rules}))
        assert main(["resolve", "gurps", "check", "check.json", "--rules", "rules.json"]) == code
    assert "rules.custom: " in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (json.dumps(RULE), "rules.json: This is not a set of rules."),
        (json.dumps({"rules": [RULE]}), '{"custom": [{"id": "my.rule"'),
        (json.dumps({"custom": RULE}), "rules.custom: Cannot take an object."),
        ('{"custom": [\n,]}', "line 2"),
        ("%PDF-1.7", "a PDF document"),
    ],
)
def test_a_wrong_file_is_told_what_to_be(capsys, content, said):
    Path("rules.json").write_text(content)
    assert main(["rules", "gurps", "rules.json"]) == 1
    assert said in capsys.readouterr().err
