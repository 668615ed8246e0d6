"""The examples of docs/integrating.md print what their comments say."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

DOC = (Path(__file__).parents[2] / "docs" / "integrating.md").read_text(encoding="utf-8")


def examples(language, service):
    blocks = re.findall(rf"```{language}\n(.*?)```", DOC, re.DOTALL)
    assert blocks
    return "".join(blocks).replace("http://127.0.0.1:8000", service)


def test_the_javascript_runs_in_a_browser(visit, service):
    source = examples("js", service)
    printed = visit("healthz").evaluate(
        f"""async () => {{
          const printed = [];
          const console = {{ log: (...values) => printed.push(values.map(String).join(" ")) }};
          {source}
          return printed;
        }}"""
    )
    assert printed == re.findall(r" // (.*)", source)


@pytest.mark.skipif(not all(map(shutil.which, ["curl", "jq"])), reason="curl or jq is missing")
def test_the_curl_runs_in_a_shell(service):
    source = examples("sh", service)
    done = subprocess.run(source, shell=True, check=True, capture_output=True, text=True)
    assert done.stdout.splitlines() == re.findall(r"^# (.*)", source, re.MULTILINE)
