"""The README's examples, run as they are written."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.server import forked

README = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
CURLS = re.findall(r"```sh\n(curl .*?)```", README, re.DOTALL)


@pytest.fixture(scope="module")
def server():
    with forked() as process:
        yield process


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_rifle_burst_gives_the_summary_that_is_shown(server):
    def run(command):
        command = command.replace("http://127.0.0.1:8000", server.url)
        return json.loads(
            subprocess.run(command, shell=True, check=True, capture_output=True).stdout
        )

    rest, graphql = map(run, CURLS[:2])
    assert f'"summary": "{rest["summary"]}"' in README
    assert graphql["data"]["gurpsShoot"]["summary"] == rest["summary"]


@pytest.mark.parametrize("page", ["README.md", "docs/effects.md", "docs/gurps-magic.md"])
def test_the_python_example_prints_what_its_comments_say(capsys, page):
    text = (Path(__file__).parents[2] / page).read_text(encoding="utf-8")
    source = re.search(r"```python\n(.*?)```", text, re.DOTALL)[1]
    exec(source, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", source, re.MULTILINE)
