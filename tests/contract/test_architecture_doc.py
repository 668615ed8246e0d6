"""The action and the house rule that docs/architecture.md adds work as it says."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import tableref

DOC = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text(encoding="utf-8")

TRY_THEM = """
from tableref import odds, resolve
from tableref.api.graphql.schema import build_schema
from tableref.rulesets import RULESETS

gurps = RULESETS["gurps"]
assert odds("gurps", "jump", gurps.actions["jump"].example).upright.fraction == "20/27"
assert "gurpsJumpOdds" in str(build_schema())
attack = resolve("gurps", "shoot", gurps.rules["house.bright-laser"].example.request).rolls[0]
assert ("house.bright-laser", 2) in [(line.rule, line.value) for line in attack.modifiers]
"""


def test_one_new_module_is_all_that_each_takes(tmp_path):
    package = shutil.copytree(Path(tableref.__file__).parent, tmp_path / "tableref")
    modules = re.findall(r"```python\n# (\S+)\n(.*?)```", DOC, re.DOTALL)
    assert len(modules) == 2
    for path, source in modules:
        (package / path).write_text(source, encoding="utf-8")
    subprocess.run([sys.executable, "-c", TRY_THEM], cwd=tmp_path, check=True)
