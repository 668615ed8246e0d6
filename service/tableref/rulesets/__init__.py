"""The rulesets, by id. Every module of one is imported, so declaring a thing is all it takes."""

import sys
from importlib import import_module
from pkgutil import walk_packages
from typing import Any

from tableref.core.errors import Code, Unknown
from tableref.core.ruleset import Ruleset
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.tempo.ruleset import TEMPO

RULESETS: dict[str, Ruleset[Any, Any]] = {ruleset.id: ruleset for ruleset in (GURPS, TEMPO)}

# Paths that released docs gave to the authors of actions, and where those modules are now.
_MOVED = {
    "gurps.postures": "gurps.basics.postures",
    "gurps.skills": "gurps.basics.skills",
    "gurps.success": "gurps.basics.success",
}
for _old, _new in _MOVED.items():
    sys.modules[f"{__name__}.{_old}"] = import_module(f"{__name__}.{_new}")

# House rules come last, so that their lines follow the book's in every breakdown. Tables build
# sample combatants, which takes every trait.
_MODULES = [module.name for module in walk_packages(__path__, f"{__name__}.")]
for _name in sorted(_MODULES, key=lambda name: (".house" in name, ".tables" in name)):
    import_module(_name)


def find_ruleset(id: str) -> Ruleset[Any, Any]:
    if id not in RULESETS:
        raise Unknown(Text("ruleset", "система правил"), id, RULESETS, "ruleset", Code.NOT_FOUND)
    return RULESETS[id]
