"""The audit suite of the GraphQL-over-HTTP specification's reference implementation."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.support.server import forked

AUDITS = Path(__file__).parent / "audits"


def test_all_sixty_one_audits_pass():
    if not (AUDITS / "node_modules").exists():
        pytest.skip("Run .ci/setup/audits")
    with forked() as server:
        command = ["node", AUDITS / "run.js", f"{server.url}/graphql"]
        results = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert [result for result in results if result["status"] != "ok"] == []
    assert len(results) == 61
