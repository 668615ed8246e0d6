"""The recipes of docs/architecture.md work as it says, and so do those of its released version."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tableref
from tests.support import versions

DOC = (versions.CHECKOUT / "docs" / "architecture.md").read_text(encoding="utf-8")

ACTION_AND_HOUSE_RULE = """
import gc

gc.disable()  # This and `build_types` are how a worker starts, in half the time.
from tableref import odds, resolve
from tableref.api.graphql.schema import build_schema
from tableref.api.hosting.serializers import build_types
from tableref.api.operations import OPERATIONS
from tableref.rulesets import RULESETS

build_types(OPERATIONS)
gurps = RULESETS["gurps"]
assert odds("gurps", "jump", gurps.actions["jump"].example).upright.fraction == "20/27"
assert "gurpsJumpOdds" in str(build_schema())
attack = resolve("gurps", "shoot", gurps.rules["house.bright-laser"].example.request).rolls[0]
assert ("house.bright-laser", 2) in [(line.rule, line.value) for line in attack.modifiers]
"""
TRAIT = """
blow = {
    "combatants": [{"id": "bob", "traits": [{"name": "STONE_BONES", "level": 2}]}],
    "action": {"target": "bob", "damage": "6 cr", "location": "LEFT_ARM"},
}
assert odds("gurps", "damage", blow).crippled.fraction == "0/1"
assert resolve("gurps", "damage", blow).rolls[-1].score == 12
assert "STONE_BONES" in str(build_schema())
"""
SPELL = """
casting = {
    "combatants": [{"id": "ann", "spells": [{"id": "Numb Fingers", "skill": 14}]}, {"id": "bob"}],
    "action": {"actor": "ann", "spell": "numb-fingers", "target": "bob", "energy": 2},
    "dice": {"rolls": [{"key": "cast", "faces": [1, 1, 1]}]},
}
(numb,) = resolve("gurps", "cast", casting).combatants[1].effects
assert (numb.id, numb.level, numb.seconds) == ("numb-fingers", 2, 60)
"""
CONVENTIONS = [
    "tests/clients/test_russian.py",
    "tests/encounters/test_given_by.py::test_every_field_says_who_may_give_it",
    "tests/rulesets/test_effect_hooks.py::test_no_rule_builds_a_line_that_nothing_can_change",
    "tests/rulesets/test_effect_hooks.py::test_every_effect_modifies_rolls_that_exist",
    "tests/rulesets/test_every_action.py",
]


def with_recipes(doc, folder, count):
    """Gives a way to run Python on a copy of the package that has them."""
    package = versions.copy_of_this(folder)
    modules = re.findall(r"```python\n# (\S+)\n(.*?)```", doc, re.DOTALL)
    assert len(modules) == count
    for path, source in modules:
        (package / path).write_text(source, encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return lambda *arguments: subprocess.run(
        [sys.executable, *arguments], cwd=versions.CHECKOUT, env=environment, check=True
    )


def test_one_new_module_is_all_that_each_takes(tmp_path):
    python = with_recipes(DOC, tmp_path, 4)
    python("-c", ACTION_AND_HOUSE_RULE + TRAIT + SPELL)
    python("-m", "pytest", "-q", *CONVENTIONS, "-k", "not test_every_action or jump or bright")


def test_the_released_recipes_still_run_as_written(tmp_path):
    doc = versions.released_file("docs/architecture.md")
    if not doc:
        pytest.skip("The released commit is not in this checkout")
    with_recipes(doc, tmp_path, 2)("-c", ACTION_AND_HOUSE_RULE)


def test_every_module_that_the_page_names_exists():
    package = Path(tableref.__file__).parent
    named = re.findall(r"`((?:core|api|rulesets)/\S+\.py)`", DOC)
    assert len(named) > 10
    assert [path for path in named if not (package / path).exists()] == []
